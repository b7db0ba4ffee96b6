#include "motion/footing.hpp"

namespace abut::detail {

ABUT_NOINLINE bool Footing::is_close(const Perch& perch) {
    const Point n = perch.profile.normal(perch.at.x, 0);
    return gap_within(product(perch.gap, n.y), n, touch_distance);
}

ABUT_NOINLINE bool Footing::lets_rest(const Perch& perch) const {
    return sweeper_.lets_rest(perch.meeting, perch.axes.global(perch.at), perch.normal());
}

// Just past a seam in a slope, the tip of the piece before is still within rounding of a flat sole.
ABUT_NOINLINE bool Footing::is_buried(const Perch& perch) const {
    const i64 room = (std::min)(perch.at.x - perch.profile.rise_end, perch.profile.fall_start - perch.at.x);
    return room < Perch::most_gap &&
           sweeper_.cast(perch.meeting.a.shifted(perch.axes.global(perch.at)), perch.axes.up * -perch.gap)
               .found;
}

ABUT_NOINLINE bool Footing::stays_on(const Perch& perch, i64 step) const {
    const bool climbs_ahead = perch.at.x <= perch.profile.rise_end;
    const Axes axes = climbs_ahead ? perch.axes : perch.axes.backward();
    const Figure mover = perch.meeting.a.shifted(perch.axes.global(perch.at));
    if (is_step(perch.meeting.theirs, mover.bounds, axes, step)) return true;

    // In a V, the other side bars the way down.
    const Point n = axes.local(perch.normal(climbs_ahead ? -1 : 1));
    const Point downhill = resized(perp(n), 4 * touch_distance) + Point{-1, 1};
    const Stop stop = sweeper_.cast(mover, axes.global(downhill));
    const Point other = axes.local(stop.impact.normal);
    return stop.found && (other.x > 0 || slope_.allows(-other.x, other.y, true));
}

Point Footing::crest_of(const Piece& piece, const Axes& axes) const {
    Point limit = slope_.uphill(i64{1} << 40);
    // A face that is just gentle lies beyond the crest.
    limit.y += limit.y >> 13;
    const std::array<Point, 2> ends = leading_part(piece, axes.global(perp(limit)), axes.ahead);
    return ends[0] + axes.global(perp(slope_.uphill(piece.radius)));
}

bool Footing::is_low(Point crest, const Box& mover, const Axes& axes, i64 step) const {
    const i64 rear = axes.local(mover - crest).lo.x;
    if (step == 0 || rear >= 0) return false;
    Piece point;
    point.set_circle(crest, 0);
    const Box behind = axes.global(Box{{rear, -step}, {0, 0}}) + crest;
    return !sweeper_.each_meeting(box_figure(behind), 0, [&](Slot /*slot*/, const Meeting& meeting) {
        if (!touches(behind, meeting.theirs.bounds)) return true;
        Profile ground;
        ground.trace(point, meeting.theirs, axes, {rear, 0}, slope_, meeting.is_turned());
        const i64 first = (std::max)(ground.rise_end, rear);
        const i64 last = (std::min)(ground.fall_start, i64{0});
        // Turning a corner can give it a tiny face of any slope.
        if (last - first <= 2 * rounding_slack) return true;
        return ground.height(std::clamp(ground.apex, first, last)) < -step || (ground.height(first) > 0 && ground.height(last) > 0);
    });
}

bool Footing::levels_off(const Piece& piece, Point crest, const Axes& axes) const {
    if (piece.is_box) return true;
    const Point above = crest + axes.up * (2 * rounding_slack);
    const Figure speck = box_figure(axes.global(Box{{-1, 0}, {0, 1}}) + above);
    return !sweeper_.cast(speck, axes.global(slope_.uphill(one_pixel / 16))).found;
}

ABUT_NOINLINE bool Footing::is_step(const Piece& piece, const Box& mover, const Axes& axes, i64 step) const {
    const Point crest = crest_of(piece, axes);
    return is_low(crest, mover, axes, step) && levels_off(piece, crest, axes);
}

}  // namespace abut::detail
