// Sensor events, and tying one body to another.
#include "world/sensors.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "geometry/pairs.hpp"
#include "world/call.hpp"

namespace abut {

namespace detail {

namespace {

void list_sensed(const WorldData& world, Slot sensor, std::vector<BodyPair>& out) {
    if (!world.cores[sensor].active) return;
    const Figure figure = world.figure(sensor);
    world.index.overlap(figure.bounds, [&](Slot body) {
        if (notices(world, sensor, body) && overlaps(figure, world.figure(body))) {
            out.push_back({world.handle(sensor), world.handle(body)});
        }
        return true;
    });
}

void tie(WorldData& world, const Call& call, Slot follower, Body to) {
    const Slot leader = to ? call.body(to, "the body to follow") : no_slot;
    if (to && leader == no_slot) return;
    if (call.require(!world.follows(leader, follower),
                     "body {} cannot follow body {}, as it would then follow itself", world.handle(follower),
                     to))
        world.tether(follower, leader);
}

}  // namespace

void remember_crossings(WorldData& world, std::vector<BodyPair>& pairs) {
    // A game that never asks would otherwise keep every bullet that it ever fired.
    constexpr std::size_t most_kept_whole = 16'384;
    std::vector<BodyPair>& all = world.crossed;
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    std::erase_if(pairs, [&](const BodyPair& pair) { return std::ranges::binary_search(all, pair); });
    if ((all.size() + pairs.size()) / most_kept_whole > all.size() / most_kept_whole) {
        std::erase_if(all, [&](const BodyPair& pair) {
            return world.slot_of(pair.first) == no_slot || world.slot_of(pair.second) == no_slot;
        });
    }
    // Merged from the back, in place.
    std::size_t old = all.size();
    all.resize(old + pairs.size());
    for (std::size_t fresh = pairs.size(), end = all.size(); fresh > 0;)
        all[--end] = old > 0 && pairs[fresh - 1] < all[old - 1] ? all[--old] : pairs[--fresh];
}

}  // namespace detail

using detail::Call;
using detail::no_slot;
using detail::Slot;

void World::sensor_events(SensorEvents& out) {
    out.entered.clear();
    out.exited.clear();
    detail::WorldData& world = *data_;
    if (!Call(world, "sensor_events").may_write()) return;
    std::vector<BodyPair>& now = world.sensed_scratch;
    now.clear();
    for (Slot word = 0; word < world.sensor_bits.size(); ++word) {
        for (detail::u64 bits = world.sensor_bits[word]; bits != 0; bits &= bits - 1) {
            detail::list_sensed(world, word * 64 + static_cast<Slot>(std::countr_zero(bits)), now);
        }
    }
    std::sort(now.begin(), now.end());
    const auto list_changes = [&](const auto& from, const auto& to, std::vector<BodyPair>& changes) {
        std::ranges::set_union(to, world.crossed, std::back_inserter(changes));
        std::erase_if(changes, [&](const BodyPair& pair) { return std::ranges::binary_search(from, pair); });
    };
    list_changes(world.sensed, now, out.entered);
    list_changes(now, world.sensed, out.exited);
    world.crossed.clear();
    world.sensed = now;
}

void World::ride(Body body, Body carrier) {
    const Call call(*data_, "ride");
    const Slot slot = call.body_to_change(body);
    if (slot != no_slot &&
        call.require(detail::is_pushable(data_->cores[slot].role),
                     "body {} is {}, but only an actor or a crate can ride", body, data_->cores[slot].role)) {
        detail::tie(*data_, call, slot, carrier);
    }
}

void World::attach(Body sensor, Body parent) {
    const Call call(*data_, "attach");
    const Slot slot = call.body_to_change(sensor);
    if (slot != no_slot &&
        call.require(data_->cores[slot].role == Role::sensor,
                     "body {} is {}, but only a sensor can be attached", sensor, data_->cores[slot].role)) {
        detail::tie(*data_, call, slot, parent);
    }
}

Body World::leader(Body body) const {
    const Slot slot = Call(*data_, "leader").body(body);
    return slot == no_slot ? Body{} : data_->handle(data_->leader_of(slot));
}

}  // namespace abut
