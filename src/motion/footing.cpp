#include "motion/footing.hpp"

namespace abut::detail {

Footing::Footing(Point up, const WalkOptions& options)
    : up_(up),
      limit_(options.max_slope == 45 ? Turn{1 << 20, 1 << 20} : turn_of(options.max_slope.raw())),
      step_up_(options.step_up.raw()) {}

bool Footing::is_gentle(Point n, Point axis, bool leeway) const {
    const i64 rise = along(axis, n);
    const I128 lean = product(magnitude(along(perp(axis), n)), limit_.cos);
    return rise > 0 && is_within(lean, product(rise, limit_.sin), leeway);
}

Point Footing::along_face(Point n, i64 run) const {
    return side() * run + up_ * divide(product(-along(side(), n), run), along(up_, n)).up();
}

void Footing::annotate(const Mover& mover, Touch& touch, const Meeting& meeting) const {
    const Point n = touch.normal;
    touch.on_their_face = has_face(meeting.theirs, n);
    if (along(up_, n) <= 0) return;

    const Stretch stretch = facing_shifts(meeting.mine, meeting.theirs, n);
    const auto sideways = [&](I128 shift) { return scaled({shift, length_squared(n)}, along(up_, n)).up(); };
    touch.run = {sideways(-stretch.low), sideways(stretch.high)};
    touch.radius = meeting.mine.radius + meeting.theirs.radius;
    touch.is_floor = is_gentle(n, up_, meeting.is_turned());
    if (touch.is_floor) return;
    // One grid step sideways would take it more than a step's height along this face, so it is a wall.
    if (step_up_ > 0 && product(step_up_, along(up_, n)) < product(1, magnitude(along(side(), n)))) return;
    touch.is_floor =
        touch.on_their_face ? is_low_bevel(mover, touch, meeting) : is_low_corner(touch, meeting);
    // A steep face is a floor for a step's height only.
    const i64 most = divide(product(step_up_, along(up_, n)), magnitude(along(side(), n))).up();
    for (i64& run : touch.run) run = (std::min)(run, most);
}

// The two would meet on the steepest floor with no more than a step's rise: the walker by its sole, and the
// corner's piece by its crest. A concave walker may have several soles, so the nearest and the lowest count.
bool Footing::is_low_corner(const Touch& touch, const Meeting& meeting) const {
    const Point floor_normal =
        resized(up_ * limit_.cos + side() * (sign(along(side(), touch.normal)) * limit_.sin), one_pixel);
    const auto furthest = [&](const Piece& piece, i64 way, Point best) {
        for (Point p : piece.corners()) {
            p += resized(floor_normal * way, piece.radius);
            const int further = sign_of(dot(floor_normal * way, p - best));
            if (further > 0 || (further == 0 && along(up_, p - best) * way < 0)) best = p;
        }
        return best;
    };
    const i64 lowest = along(up_, furthest(meeting.theirs, 1, meeting.theirs.points[0])) - step_up_;
    Point sole = furthest(meeting.mine, -1, meeting.mine.points[0]);
    if (along(up_, sole) < lowest) return false;
    for_each_piece(meeting.a, {meeting.a.bounds}, [&](const Piece& piece) {
        sole = furthest(piece, -1, sole);
        return true;
    });
    return along(up_, sole) >= lowest;
}

// The face leads up to a floor and down to one, with no more than a step between them.
bool Footing::is_low_bevel(const Mover& mover, const Touch& touch, const Meeting& meeting) const {
    const Point n = touch.normal;
    const i64 uphill = along(side(), n) < 0 ? 1 : -1;
    const i64 run = touch.run_toward(uphill);
    if (touch.is_curved(uphill) || run < 0 ||
        product(run, magnitude(along(side(), n))) > product(step_up_, along(up_, n)))
        return false;
    const auto lands = [&](Point shift, Point way) {
        const Stop stop = mover.sweeper().cast(meeting.a.shifted(shift), way);
        return stop.found && is_gentle(stop.impact.normal, up_);
    };
    const Point top = along_face(n, uphill * run);
    const i64 depth = step_up_ - along(up_, top) + touch_distance;
    const i64 downhill = -uphill * divide(product(depth, along(up_, n)), magnitude(along(side(), n))).up();
    return lands(top + side() * (uphill * rounding_slack) + up_ * touch_distance,
                 up_ * -(step_up_ + 2 * touch_distance)) &&
           lands({0, 0}, side() * downhill - up_ * depth);
}

}  // namespace abut::detail
