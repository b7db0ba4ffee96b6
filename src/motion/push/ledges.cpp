// Lifts the bodies in a jam over the ledges that hold them.
#include "motion/footing.hpp"
#include "motion/push/island.hpp"

namespace abut::detail::pushing {

namespace {

// Where the outline from a piece on is at 45 degrees, between the two ways.
Point shoulder(const Figure& figure, const Piece& piece, Point first, Point second, i64 most) {
    // A shade more than the root of a half, so that a round foot ends clear of the steep part.
    const i64 out = piece.is_round() ? piece.radius * 46'345 / one_pixel + 2 : 0;
    return turning_point(figure, piece, first + second, first, most) + (first + second) * out;
}

}  // namespace

// Whether there is something fixed just behind a point, and no more than a step below it.
bool Island::has_ground(Slot slot, Point at, Point ahead, Point up) const {
    const Figure probe = box_figure(box_around(at, at - up * (cast_.rules.step_up + 1) - ahead));
    bool is_open = true;
    world_.index.overlap(probe.bounds, [&](Slot other) {
        return is_open = cast_.may_yield(other) || !collide(world_.cores[slot], world_.cores[other]) ||
                         !overlaps(probe, world_.figure(other));
    });
    return !is_open;
}

// How far a piece must rise to get over another. Onto a low one it steps whole. Otherwise its toe need only
// come level with the other's brow, if that is within a step of its sole or of the ground before it.
i64 Island::lift_over(Slot slot, const Meeting& meeting, Point ahead, Point up) const {
    const auto& [body, ledge, mine, theirs] = meeting;
    const i64 step_up = cast_.rules.step_up;
    const Point brow = shoulder(ledge, theirs, -ahead, up, step_up);
    const Point toe = shoulder(body, mine, ahead, -up, step_up);
    const i64 sole = sole_of(body, mine, ahead, up);
    const i64 whole = (std::max)(front_along(theirs.bounds, up), along(up, brow)) - sole;
    const i64 rise = along(up, brow - toe);
    if (whole <= step_up) return whole;
    if (rise <= 0 || along(up, brow) - sole <= step_up) return rise;
    // The ground is looked for at the foot of the riser, or as far out as 45 degrees if that is nearer.
    const i64 base = std::clamp(front_along(theirs.bounds, -ahead) + along(ahead, brow), i64{0}, step_up + 1);
    const bool is_near = rise - along(ahead, brow - toe) <= 2 * step_up;
    return is_near && has_ground(slot, brow - ahead * base, ahead, up) ? (std::min)(rise, step_up) : whole;
}

// The same for what a body meets first. Where that is several pieces at once, some may be buried.
i64 Island::lift_onto(const End& end, Point ahead, Point up) const {
    const Figure body = world_.figure(end.member.slot);
    const Figure ledge = world_.figure(end.other.slot);
    const Point into = resized(end.normal, -one_pixel / 8);
    std::optional<Ratio> first;
    i64 least = 0;
    for_each_pair(body, into, ledge, 0, 1, [&](const Piece& mine, const Piece& theirs) {
        const Meeting meeting{body, ledge, mine, theirs};
        const std::optional<Impact> impact = first_impact(mine, {0, 0}, into, theirs);
        if (!impact || impact->inside() || (meeting.is_one_way() && !meeting.faces(end.normal))) return true;
        const auto is_steep = [&](Point n) { return -along(ahead, n) > along(up, n); };
        if (!is_steep(impact->normal) && !is_steep(impact->second)) return true;
        const int later = first ? order(impact->time, *first) : -1;
        const i64 lift = later > 0 ? 0 : lift_over(end.member.slot, meeting, ahead, up);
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
