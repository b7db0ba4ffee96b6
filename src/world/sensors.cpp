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
    for (Slot ahead = leader; ahead != no_slot; ahead = world.leader_of(ahead)) {
        if (!call.require(ahead != follower, "the body to follow", "it is this body, or follows it")) return;
    }
    world.tether(follower, leader);
}

}  // namespace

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
    const std::vector<BodyPair>& before = world.sensed;
    std::set_difference(now.begin(), now.end(), before.begin(), before.end(),
                        std::back_inserter(out.entered));
    std::set_difference(before.begin(), before.end(), now.begin(), now.end(), std::back_inserter(out.exited));
    world.sensed = now;
}

void World::ride(Body body, Body carrier) {
    const Call call(*data_, "ride");
    const Slot slot = call.body_to_change(body);
    if (slot != no_slot && call.require(detail::is_pushable(data_->cores[slot].role), "the body",
                                        "only an actor or a crate can ride")) {
        detail::tie(*data_, call, slot, carrier);
    }
}

void World::attach(Body sensor, Body parent) {
    const Call call(*data_, "attach");
    const Slot slot = call.body_to_change(sensor);
    if (slot != no_slot &&
        call.require(data_->cores[slot].role == Role::sensor, "the body", "only a sensor can be attached")) {
        detail::tie(*data_, call, slot, parent);
    }
}

Body World::leader(Body body) const {
    const Slot slot = Call(*data_, "leader").body(body);
    return slot == no_slot ? Body{} : data_->handle(data_->leader_of(slot));
}

}  // namespace abut
