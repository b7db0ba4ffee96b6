#include "motion/footing.hpp"

namespace abut::detail {

Point turning_point(const Figure& figure, const Piece& piece, Point way, Point side, i64 most) {
    const Point start = leading_part(piece, way, side)[1];
    Point end = start;
    for (bool goes_on = most > 0 && figure.has_seams() && !piece.is_round(); std::exchange(goes_on, false);) {
        // The pieces of a turned shape share their corners only nearly.
        const Box joint = grown({end, end}, figure.pose->is_turned() ? 2 * rounding_slack : 0);
        const auto is_at_joint = [&](Point p) { return touches(joint, {p, p}); };
        const Point from = end;
        for_each_piece(figure, {grown(joint, 1)}, [&](const Piece& next) {
            const Point tip = leading_part(next, way, side)[1];
            if (!next.is_round() && next.one_way == piece.one_way &&
                std::ranges::any_of(next.corners(), is_at_joint) &&
                std::pair(dot(way, tip), dot(side, tip)) > std::pair(dot(way, end), dot(side, end)))
                end = tip;
            return true;
        });
        goes_on = end != from && longer_side(end - start) <= most;
    }
    return end;
}

i64 sole_of(const Figure& figure, const Piece& piece, Point ahead, Point up) {
    if (piece.is_box) return along(up, leading_part(piece, -up, ahead)[0]);
    return along(up, turning_point(figure, piece, -up, ahead, geometry_limit)) - piece.radius;
}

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
    return room < Perch::most_gap && sweeper_.cast(perch.mover(), perch.axes.up * -perch.gap).found;
}

ABUT_NOINLINE bool Footing::stays_on(const Perch& perch, i64 step) const {
    const bool climbs_ahead = perch.at.x <= perch.profile.rise_end;
    const Axes axes = climbs_ahead ? perch.axes : perch.axes.backward();
    if (is_step(perch, axes, step)) return true;

    // In a V, the other side bars the way down.
    const Point n = axes.local(perch.normal(climbs_ahead ? -1 : 1));
    const Point downhill = resized(perp(n), 4 * touch_distance) + Point{-1, 1};
    const Point way = axes.global(downhill);
    const auto bars = [&](Point normal) {
        const Point other = axes.local(normal);
        // A slot that widens is met only for having kept clear of this side.
        const bool widens =
            dot(perp(resized(n, one_pixel)), resized(other, one_pixel)) > product(one_pixel, one_pixel / 256);
        return !widens && (other.x > 0 || slope_.allows(-other.x, other.y, true));
    };
    const Figure mover = perch.mover();
    const Stop stop = sweeper_.cast(mover, way);
    if (!stop.found || bars(stop.impact.normal)) return stop.found;
    // Any of the bodies that it meets at once may be that side.
    return !sweeper_.each_meeting(mover, longer_side(way), [&](Slot slot, const Meeting& meeting) {
        const std::optional<Impact> impact = first_impact(meeting.mine, {0, 0}, way, meeting.theirs);
        return slot == stop.id || !impact || impact->inside() || !is_zero(impact->second) ||
               order(impact->time, stop.impact.time) != 0 || !bars(impact->normal) ||
               (meeting.is_one_way() &&
                !sweeper_.lets_rest(meeting, rounded(impact->time, way), impact->normal));
    });
}

Point Footing::crest_of(const Meeting& meeting, const Axes& axes, i64 step) const {
    Point limit = slope_.uphill(i64{1} << 40);
    // A face that is just gentle lies beyond the crest.
    limit.y += limit.y >> 13;
    const Piece& piece = meeting.theirs;
    const Point way = axes.global(perp(limit));
    const Point corner = piece.is_box ? leading_part(piece, way, axes.ahead)[0]
                                      : turning_point(meeting.b, piece, way, -axes.ahead, step);
    return corner + axes.global(perp(slope_.uphill(piece.radius)));
}

// Whether a crest is no more than `step` above gentle ground, behind it and under the mover, nor above the
// part of the mover that meets the piece. So a round foot measures a ledge as a box would.
bool Footing::is_low(const Perch& perch, Point crest, const Axes& axes, i64 step) const {
    i64 rear = axes.local(perch.mover().bounds - crest).lo.x;
    if (step == 0 || rear >= 0) return false;
    const Piece& mine = perch.meeting.mine;
    const Point n = perch.normal();
    const std::array<Point, 2> side = leading_part(mine, -n, axes.up);
    const Point shift = perch.axes.global(perch.at - Point{0, perch.gap}) - resized(n, mine.radius);
    const Point toe = axes.local(side[0] + shift - crest);
    const bool is_undercut = -toe.y > step + touch_distance;
    if (is_undercut) {
        // An undercut side meets a ledge some way up the slope that leads to it. That must lie under it.
        const bool meets_crest = leading_part(perch.meeting.theirs, n, axes.up)[0] == crest &&
                                 axes.local(side[1] + shift - crest).y >= 0;
        if (toe.x >= 0 || !meets_crest) return false;
        rear = scaled({step, -toe.y}, toe.x).whole;
    }
    Piece point;
    point.set_circle(crest, 0);
    const Box behind = axes.global(Box{{rear, -step}, {0, 0}}) + crest;
    return !sweeper_.each_meeting(box_figure(behind), 0, [&](Slot /*slot*/, const Meeting& meeting) {
        // A plank may run right through an undercut side.
        if (!touches(behind, meeting.theirs.bounds) ||
            (is_undercut && overlaps(mine, perch.axes.global(perch.at), meeting.theirs)))
            return true;
        Profile ground;
        ground.trace(point, meeting.theirs, axes, axes.local(shifts_between(point, meeting.theirs)),
                     {rear, 0}, slope_, meeting.is_turned());
        const i64 first = (std::max)(ground.rise_end, rear);
        const i64 last = (std::min)(ground.fall_start, i64{0});
        // Turning a corner can give it a tiny face of any slope.
        if (last - first <= 2 * rounding_slack) return true;
        return ground.height(std::clamp(ground.apex, first, last)) < -step ||
               (ground.height(first) > 0 && ground.height(last) > 0);
    });
}

// Whether the ground goes on gently from a piece's crest, and not as steeply with another piece.
bool Footing::levels_off(const Piece& piece, Point crest, const Axes& axes) const {
    if (piece.is_box) return true;
    const Point above = crest + axes.up * (2 * rounding_slack);
    const Figure speck = box_figure(axes.global(Box{{-1, 0}, {0, 1}}) + above);
    return !sweeper_.cast(speck, axes.global(slope_.uphill(one_pixel / 16))).found;
}

ABUT_NOINLINE bool Footing::is_step(const Perch& perch, const Axes& axes, i64 step) const {
    const Point crest = crest_of(perch.meeting, axes, step);
    return is_low(perch, crest, axes, step) && levels_off(perch.meeting.theirs, crest, axes);
}

bool Footing::may_climb(const Perch& perch, i64 step, bool is_sheer) const {
    const Point crest = crest_of(perch.meeting, perch.axes, step);
    const i64 sole = sole_of(perch.meeting.a, perch.meeting.mine, perch.axes.ahead, perch.axes.up);
    const i64 above_sole = along(perch.axes.up, crest) - sole - perch.at.y;
    return (above_sole <= step + perch.roughness() || is_low(perch, crest, perch.axes, step)) &&
           (is_sheer || levels_off(perch.meeting.theirs, crest, perch.axes));
}

}  // namespace abut::detail
