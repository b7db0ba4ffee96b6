// Lifts the bodies in a jam over the ledges that hold them.
#include "motion/push/island.hpp"
#include "motion/push/step.hpp"

namespace abut::detail::pushing {

// The lift over what a body meets first. Where that is several pieces at once, some may be buried.
i64 Island::lift_onto(const End& end, Point ahead, Point up) const {
    const Figure body = world_.figure(end.member.slot);
    const Figure ledge = world_.figure(end.other.slot);
    const Point into = resized(end.normal, -one_pixel / 8);
    std::optional<Ratio> first;
    i64 least = 0;
    for_each_pair(body, into, ledge, 0, 1, [&](const Piece& mine, const Piece& theirs) {
        const Meeting meeting{body, ledge, mine, theirs};
        const std::optional<Impact> impact = first_impact(mine, {0, 0}, into, theirs);
        if (!impact || impact->inside() ||
            (meeting.is_one_way() && !end.is_step && !meeting.faces(end.normal)))
            return true;
        const auto is_steep = [&](Point n) { return -along(ahead, n) > along(up, n); };
        if (!is_steep(impact->normal) && !is_steep(impact->second)) return true;
        const int later = first ? order(impact->time, *first) : -1;
        const i64 lift = later > 0 ? 0 : lift_over(cast_, end.member.slot, meeting, ahead, up);
        if (lift <= 0) return true;
        least = later < 0 ? lift : (std::min)(least, lift);
        first = impact->time;
        return true;
    });
    return least;
}

// Shifts each body that only a ledge holds onto it, in a stride that takes no time. True if any has moved.
bool Island::take_ledges() {
    bool has_moved = false;
    room_.slots.clear();
    for (u32 i = 0; i < 2 * jam().partings().size(); ++i) {
        if (!jam().solver().planes[i / 2].bears) continue;
        const End end = end_of(i / 2, i % 2);
        const End ledge = end_of(i / 2, 1 - i % 2);
        const Slot slot = end.member.slot;
        if (!end.is_loose || ledge.is_loose || ledge.closes() || std::ranges::count(room_.slots, slot) != 0)
            continue;

        auto lifted = std::ranges::find(room_.lifts, slot, &Leg::slot);
        if (lifted == room_.lifts.end()) lifted = room_.lifts.insert(lifted, {slot, {0, 0}});
        const Point ahead = main_axis(-end.normal);
        const Point side{magnitude(ahead.y), magnitude(ahead.x)};
        std::array ways{-side * lift_onto(end, ahead, -side), side * lift_onto(end, ahead, side)};
        if (longer_side(ways[1]) < longer_side(ways[0])) std::swap(ways[0], ways[1]);
        for (const Point way : ways) {
            if (is_zero(way) || longer_side(lifted->by + way) > cast_.rules.step_up ||
                dot(lifted->by, way) < 0 || !lift(end.member, way))
                continue;
            lifted->by += way;
            room_.slots.push_back(slot);
            has_moved = true;
            break;
        }
    }
    return has_moved;
}

// For when the ledges cannot be taken. True if any is one-way, and so is no jam.
bool Island::enter_one_way_steps() {
    bool has_any = false;
    for (u32 i = 0; i < jam().partings().size(); ++i) {
        const End end = end_of(i, 0);
        if (end.is_step && jam().solver().planes[i].bears)
            has_any = cast_.entered.add(end.member.slot, end.other.slot) || has_any;
    }
    return has_any;
}

bool Island::lift(const Stride::Member& body, Point way) {
    room_.leads.assign(1, {body.slot, way});
    for (const Driver& driver : drivers_) {
        if (driver.state == Driver::State::driving) room_.leads.push_back({driver.slot});
    }
    const i64 length = longer_side(way);
    ++attempts_;
    const Pacing pacing{.length = length, .trusted = length, .least = length, .bars_steep_faces = false};
    if (stride().attempt(cast_, room_.leads, pacing).type != Outcome::Type::done) return false;
    commit();
    Record& record = cast_.records[body.slot];
    if (record.by == no_slot && body.source != none) {
        record.pushed = true;
        record.by = jam().members()[body.source].slot;
    }
    return true;
}

}  // namespace abut::detail::pushing
