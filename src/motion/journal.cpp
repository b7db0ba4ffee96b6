#include "motion/journal.hpp"

#include <algorithm>

#include "geometry/pairs.hpp"
#include "world/sensors.hpp"
#include "world/swing.hpp"

namespace abut::detail {

ABUT_FLATTEN void Journal::shift(Slot slot, Point by) {
    if (is_zero(by)) return;
    in_range_ = in_range_ && world_.can_shift(slot, by);
    if (!in_range_) return;
    lists_.entries.push_back({slot, by, 0});
    world_.shift(slot, by);
}

void Journal::travel(std::span<const Leg> legs) {
    if (world_.sensor_count != 0) note_crossings(legs);
    for (const Leg& leg : legs) shift(leg.slot, leg.by);
}

void Journal::note_crossings(std::span<const Leg> legs) {
    std::vector<Leg>& moving = lists_.moving;
    moving.clear();
    i64 fastest = 0;
    for (const Leg& leg : legs) {
        if (is_zero(leg.by)) continue;
        fastest = (std::max)(fastest, longer_side(leg.by));
        moving.push_back(leg);
        world_.for_each_attached(leg.slot, [&](Slot sensor) { moving.push_back({sensor, leg.by}); });
    }
    std::ranges::sort(moving, {}, &Leg::slot);
    for (const Leg& leg : moving) {
        if (!world_.cores[leg.slot].active) continue;
        const Figure figure = world_.figure(leg.slot);
        const bool is_sensor = world_.cores[leg.slot].role == Role::sensor;
        // A sensor also looks for what is moving toward its path.
        const i64 margin = is_sensor && legs.size() > 1 ? fastest : 0;
        world_.index.cast(grown(figure.bounds, margin), leg.by, [&](Slot other) {
            const auto found = std::ranges::lower_bound(moving, other, {}, &Leg::slot);
            note_crossing(leg.slot, other,
                          found != moving.end() && found->slot == other ? leg.by - found->by : leg.by);
            return 1.0;
        });
    }
}

// If one of the two is a sensor that notices the other, and the first goes into the second.
void Journal::note_crossing(Slot slot, Slot other, Point by) {
    const bool is_sensor = world_.cores[slot].role == Role::sensor;
    const auto [sensor, body] = is_sensor ? std::pair(slot, other) : std::pair(other, slot);
    if (!notices(world_, sensor, body)) return;
    const Figure mine = world_.figure(slot);
    const Figure theirs = world_.figure(other);
    // A chain can only be the second of a pair.
    const bool swap = mine.pose != nullptr && has_chain(mine.pose->shape);
    const std::optional<Impact> impact =
        swap ? first_impact(theirs, -by, mine) : first_impact(mine, by, theirs);
    if (impact && !impact->inside()) lists_.crossed.push_back({world_.handle(sensor), world_.handle(body)});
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
    const Figure before = world_.figure(slot);
    const Figure& after = placement.figure();
    if (world_.sensor_count != 0 && world_.cores[slot].active) {
        const i64 radius = farthest_from(pivot, before.bounds);
        const Box region = grown(before.bounds, arc_length(radius, degrees.raw() % (360 * one_pixel)));
        const Turn turn = turn_of(degrees.raw());
        world_.index.overlap(region, [&](Slot other) {
            const bool is_sensor = world_.cores[slot].role == Role::sensor;
            const auto [sensor, body] = is_sensor ? std::pair(slot, other) : std::pair(other, slot);
            if (!touches(region, world_.cores[other].bounds) || !notices(world_, sensor, body)) return true;
            // Near the other, the arc is all but a straight move.
            const Figure theirs = world_.figure(other);
            const Point spot = centre(intersection(region, theirs.bounds));
            note_crossing(slot, other, turned_about(spot, pivot, turn) - spot);
            if (overlaps(after, theirs) && !overlaps(before, theirs))
                lists_.crossed.push_back({world_.handle(sensor), world_.handle(body)});
            return true;
        });
    }
    lists_.entries.push_back({slot, after.at - world_.rests[slot].at, degrees});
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
