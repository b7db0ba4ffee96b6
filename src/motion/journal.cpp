#include "motion/journal.hpp"

#include <algorithm>

#include "geometry/pairs.hpp"
#include "world/sensors.hpp"

namespace abut::detail {

void Journal::shift(Slot slot, Point by) {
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
            const auto [sensor, body] = is_sensor ? std::pair(leg.slot, other) : std::pair(other, leg.slot);
            if (!notices(world_, sensor, body)) return 1.0;
            const auto found = std::ranges::lower_bound(moving, other, {}, &Leg::slot);
            const Point by = found != moving.end() && found->slot == other ? leg.by - found->by : leg.by;
            const Figure theirs = world_.figure(other);
            // A chain can only be the second of a pair.
            const bool swap = figure.pose != nullptr && has_chain(figure.pose->shape);
            const std::optional<Impact> impact =
                swap ? first_impact(theirs, -by, figure) : first_impact(figure, by, theirs);
            if (impact && !impact->inside())
                lists_.crossed.push_back({world_.handle(sensor), world_.handle(body)});
            return 1.0;
        });
    }
}

void Journal::commit() {
    lists_.entries.clear();
    if (!lists_.crossed.empty()) remember_crossings(world_, lists_.crossed);
}

void Journal::undo() {
    for (; !lists_.entries.empty(); lists_.entries.pop_back())
        world_.shift(lists_.entries.back().slot, -lists_.entries.back().by);
}

}  // namespace abut::detail
