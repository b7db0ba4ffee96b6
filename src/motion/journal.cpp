#include "motion/journal.hpp"

#include <algorithm>
#include <utility>

#include "geometry/contact.hpp"
#include "geometry/pairs.hpp"
#include "world/sensors.hpp"
#include "world/swing.hpp"

namespace abut::detail {

namespace {

// The arc is taken in straight sweeps, each of which turns it by about 1/64 px.
bool swings_into(const Figure& figure, Point pivot, const Leg& leg, const Figure& other) {
    const i64 arc = arc_length(farthest_from(pivot, figure.bounds), leg.turn);
    const i64 count = std::clamp(arc / (one_pixel / 64), i64{1}, i64{256});
    const i64 reach = arc + length(leg.by);
    return !for_each_pair(figure, leg.by, other, arc, 1, [&](const Piece& mine, const Piece& theirs) {
        const auto is_in_reach = [&](Point n, I128 gap) { return gap_within(gap, n, reach); };
        if (!for_each_gap(mine, {0, 0}, theirs, is_in_reach)) return true;
        const Point middle = centre(mine.bounds);
        Turn turn;
        for (i64 i = 0; i < count; ++i) {
            const Turn next = turn_of(leg.turn * (i + 1) / count);
            const Point gone = rounded({i, count}, leg.by);
            const Point way = turned_about(middle, pivot, next) - turned_about(middle, pivot, turn) +
                              rounded({i + 1, count}, leg.by) - gone;
            if (first_impact(turned_about(mine, pivot, std::exchange(turn, next)), gone, way, theirs))
                return false;
        }
        return true;
    });
}

}  // namespace

ABUT_FLATTEN void Journal::shift(Slot slot, Point by) {
    if (is_zero(by)) return;
    in_range_ = in_range_ && world_.can_shift(slot, by);
    if (!in_range_) return;
    lists_.entries.push_back({slot, by, 0});
    world_.shift(slot, by);
}

void Journal::travel(std::span<const Leg> legs) {
    if (world_.sensor_count != 0) note_crossings(legs);
    for (const Leg& leg : legs) {
        shift(leg.slot, leg.by);
        if (leg.turn != 0) turn(leg.slot, Fixed::from_raw(leg.turn));
    }
}

void Journal::note_crossings(std::span<const Leg> legs) {
    std::vector<Course>& moving = lists_.moving;
    moving.clear();
    i64 fastest = 0;
    for (const Leg& leg : legs) {
        if (is_zero(leg.by) && leg.turn == 0) continue;
        fastest = (std::max)(fastest, longer_side(leg.by));
        const Point pivot = world_.rests[leg.slot].at;
        moving.push_back({leg, pivot});
        world_.for_each_attached(leg.slot,
                                 [&](Slot sensor) { moving.push_back({{sensor, leg.by, leg.turn}, pivot}); });
    }
    std::ranges::sort(moving, {}, &Leg::slot);
    for (const Course& leg : moving) {
        const BodyCore& core = world_.cores[leg.slot];
        if (!core.active) continue;
        // A sensor, and what turns, also looks for what is moving toward its path.
        i64 margin = (core.role == Role::sensor || leg.turn != 0) && legs.size() > 1 ? fastest : 0;
        if (leg.turn != 0)
            margin += arc_length(farthest_from(leg.pivot, core.bounds), leg.turn) + touch_distance;
        world_.index.cast(grown(core.bounds, margin), leg.by, [&](Slot other) {
            const auto found = std::ranges::lower_bound(moving, other, {}, &Leg::slot);
            const Course theirs =
                found != moving.end() && found->slot == other ? *found : Course{{other, {0, 0}}, {0, 0}};
            if (theirs.turn == 0 || leg.turn != 0) note_crossing(leg, theirs);
            return 1.0;
        });
    }
}

// If one of the two is a sensor that notices the other, and the first goes into the second.
void Journal::note_crossing(const Course& own, const Course& other) {
    const bool is_sensor = world_.cores[own.slot].role == Role::sensor;
    const auto [sensor, body] = is_sensor ? std::pair(own.slot, other.slot) : std::pair(other.slot, own.slot);
    if (!notices(world_, sensor, body)) return;
    const Figure mine = world_.figure(own.slot);
    const Figure theirs = world_.figure(other.slot);
    const Point by = own.by - other.by;
    const auto goes_into = [&] {
        // A chain can only be the second of a pair.
        const bool swap = mine.pose != nullptr && has_chain(mine.pose->shape);
        const std::optional<Impact> impact =
            swap ? first_impact(theirs, -by, mine) : first_impact(mine, by, theirs);
        return impact && !impact->inside();
    };
    // The arc is rough, but its end must be exact.
    const auto ends_in = [&] {
        const Placement first(swung(world_.placed(own.slot), own.pivot, Fixed::from_raw(own.turn)));
        const Placement second(swung(world_.placed(other.slot), other.pivot, Fixed::from_raw(other.turn)));
        return !first.fault() && !second.fault() && overlaps(first.figure().shifted(by), second.figure());
    };
    if (own.turn == 0 ? goes_into()
                      : !overlaps(mine, theirs) &&
                            (swings_into(mine, own.pivot, {own.slot, by, own.turn}, theirs) || ends_in()))
        lists_.crossed.push_back({world_.handle(sensor), world_.handle(body)});
}

void Journal::turn(Slot slot, Fixed degrees) {
    const Point pivot = world_.rests[slot].at;
    swing(slot, pivot, degrees);
    world_.for_each_attached(slot, [&](Slot sensor) { swing(sensor, pivot, degrees); });
}

void Journal::swing(Slot slot, Point pivot, Fixed degrees) {
    const Placement placement(swung(world_.placed(slot), pivot, degrees));
    in_range_ = in_range_ && !placement.fault();
    if (!in_range_) return;
    lists_.entries.push_back({slot, placement.figure().at - world_.rests[slot].at, degrees});
    world_.set_placement(slot, placement);
}

ABUT_NOINLINE void Journal::commit() {
    lists_.entries.clear();
    for (const Slot slot : lists_.carriers) world_.cores[slot].carries = true;
    if (!lists_.crossed.empty()) remember_crossings(world_, lists_.crossed);
}

ABUT_NOINLINE void Journal::undo_to(Mark mark, Callback<void(Slot, Point)> undone) {
    lists_.crossed.resize(mark.crossed);
    for (; lists_.entries.size() > mark.entries; lists_.entries.pop_back()) {
        const Entry& entry = lists_.entries.back();
        if (entry.turn == 0) {
            world_.shift(entry.slot, -entry.by);
            if (undone) undone(entry.slot, entry.by);
            continue;
        }
        Placed placed = world_.placed(entry.slot);
        placed.at -= to_vec(entry.by);
        placed.angle -= entry.turn;
        world_.set_placement(entry.slot, Placement(placed));
    }
}

}  // namespace abut::detail
