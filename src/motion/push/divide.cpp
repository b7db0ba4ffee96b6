#include "motion/push/divide.hpp"

#include <bit>
#include <tuple>

namespace abut::detail::pushing {

namespace {

constexpr i64 unit_length = i64{1} << normal_bits;

// For a direction that is known to part them.
Divide parting_along(const Piece& a, const Piece& b, Point direction) {
    Divide divide = divide_along(a, b, direction);
    divide.room = (std::max)(divide.room, i64{0});
    return divide;
}

// The ends of the corners that reach furthest along a normal, measured across it.
struct Front {
    I128 reach;
    I128 first;
    I128 last;
    Point tip;
};

Front front_of(const Piece& piece, Point normal, Point across) {
    Front front{dot(normal, piece.points[0]), dot(across, piece.points[0]), 0, piece.points[0]};
    front.last = front.first;
    for (const Point p : piece.corners().subspan(1)) {
        const I128 reach = dot(normal, p);
        if (reach < front.reach) continue;
        const I128 side = dot(across, p);
        front = reach > front.reach
                    ? Front{reach, side, side, p}
                    : Front{reach, (std::min)(front.first, side), (std::max)(front.last, side), front.tip};
    }
    return front;
}

}  // namespace

Point unit_normal(Point direction) {
    if (on_axis(direction)) return signs(direction) * unit_length;
    const int spare = 29 - static_cast<int>(std::bit_width(static_cast<u64>(longer_side(direction))));
    if (spare > 0) direction = direction * (i64{1} << spare);
    return direction * (std::max)(unit_length / (length(direction) + 1), i64{1});
}

bool Divide::precedes(const Divide& other) const {
    const auto key = [](const Divide& d) {
        return std::tuple(d.at_corner, d.room, d.normal.x, d.normal.y, d.low - d.high, d.low, d.radius);
    };
    return key(*this) < key(other);
}

Divide divide_along(const Piece& a, const Piece& b, Point direction) {
    const Point n = unit_normal(direction);
    const Front mine = front_of(a, -n, perp(n));
    const Front theirs = front_of(b, n, perp(n));
    const i64 radius = a.radius + b.radius;
    const i64 size = radius == 0 || on_axis(n) ? unit_length : root(length_squared(n)) + 1;
    return {n,
            narrow((-mine.reach - theirs.reach - product(radius, size)) >> (normal_bits - fine_bits)),
            narrow((theirs.first - mine.last) >> normal_bits),
            -narrow((mine.first - theirs.last) >> normal_bits),
            radius,
            {mine.tip, theirs.tip},
            along({sign(magnitude(n.x)), sign(magnitude(n.y))}, n.x + n.y > 0 ? b.bounds.hi : b.bounds.lo)};
}

std::optional<Divide> widest_divide(const Piece& a, const Piece& b) {
    std::optional<Divide> widest;
    bool at_corner = false;
    for_each_gap(a, {0, 0}, b, [&](Point n, I128 gap) {
        if (gap < 0 || (widest && cross(n, widest->normal) == 0)) return true;
        at_corner = widest.has_value();
        const Divide divide = parting_along(a, b, n);
        if (!widest || divide.room > widest->room) widest = divide;
        return true;
    });
    if (widest) widest->at_corner = at_corner && widest->radius == 0;
    return widest;
}

std::optional<Divide> divide_at(const Piece& a, Point by, const Piece& b, const Impact& impact, Point up,
                                Point lag) {
    if (is_zero(impact.second)) {
        // A curve's normal is rounded, and may then not quite part them.
        const Divide divide = divide_along(a, b, impact.normal);
        if (divide.room >= 0) return divide;
        return divide.radius == 0 ? parting_along(a, b, impact.normal) : widest_divide(a, b);
    }
    // Going along the one face from the corner leads away from the other's plane.
    const auto can_slide = [&](Point n, Point second) {
        return sign_of(cross(n, by)) * sign_of(cross(n, second)) <= 0;
    };
    const bool slides_first = can_slide(impact.normal, impact.second);
    const I128 lean = dot(unit_normal(impact.normal) - unit_normal(impact.second), lag);
    bool takes_first = lean != 0 ? lean > 0 : more_vertical(impact.normal, impact.second, up);
    if (slides_first != can_slide(impact.second, impact.normal)) takes_first = slides_first;
    Divide divide = parting_along(a, b, takes_first ? impact.normal : impact.second);
    divide.at_corner = true;
    return divide;
}

Divide best_divide(const Piece& a, const Piece& b, Point hint) {
    std::optional<Divide> best;
    const auto offer = [&](Point n) {
        if (!is_zero(hint) && dot(n, hint) < absolute(cross(n, hint)) * I128{4}) return true;
        const Divide divide = divide_along(a, b, n);
        if (!best || divide.room > best->room) best = divide;
        return true;
    };
    for_each_axis(a, {0, 0}, b, offer);
    if (!is_zero(hint)) offer(hint);
    return best ? *best : divide_along(a, b, {0, -1});
}

Divide divide_after(const Piece& a, Point by, const Piece& b, Point hint) {
    Piece moved;
    moved.assign(a);
    moved.translate(by);
    Divide divide = best_divide(moved, b, hint);
    const i64 slide = fine_along(perp(divide.normal), by);
    divide.room -= fine_along(divide.normal, by * fine_step) + static_cast<i64>(!on_axis(divide.normal));
    divide.low += slide;
    divide.high += slide;
    return divide;
}

}  // namespace abut::detail::pushing
