// Pieces with sharp corners are tested by separating axes. With a radius, it is a point against what one core
// sweeps around the other, grown by both radii.
#include "geometry/convex.hpp"

#include "geometry/round.hpp"
#include "math/hints.hpp"

namespace abut::detail {

namespace {

// Boxes, circles and upright or level capsules have boxes for cores, and two of those need no search.
bool has_square_core(const Piece& piece) {
    return piece.is_box || (piece.is_round() && on_axis(piece.after(0) - piece.points[0]));
}

// The shifts of `a` that make such cores touch, less `shift`.
Box touching_shifts(const Piece& a, Point shift, const Piece& b) {
    return grown({b.bounds.lo - a.bounds.hi, b.bounds.hi - a.bounds.lo}, -a.radius - b.radius) - shift;
}

// From the nearest point of a box to the origin.
Point out_of(const Box& box) {
    return {(std::max)(-box.hi.x, (std::min)(-box.lo.x, i64{0})),
            (std::max)(-box.hi.y, (std::min)(-box.lo.y, i64{0}))};
}

// Whether the pieces, whose bounds meet on the way, are so small that every product of two lengths fits a
// word.
bool are_small(const Piece& a, const Piece& b, Point by) {
    const Point span = (a.bounds.hi - a.bounds.lo) + (b.bounds.hi - b.bounds.lo);
    return (span.x | span.y | magnitude(by.x) | magnitude(by.y)) < i64{1} << 28;
}

template <class Number>
std::array<Point, 2> leading_corners(const Piece& piece, Point n, Point across) {
    // No more than two corners can lead.
    std::size_t first = 0;
    std::size_t last = 0;
    Number most = 0;
    for (std::size_t i = 1; i < piece.count; ++i) {
        const Number ahead = dot<Number>(n, piece.points[i] - piece.points[0]);
        first = ahead > most ? i : first;
        last = ahead >= most ? i : last;
        most = (std::max)(most, ahead);
    }
    const bool in_order = dot<Number>(across, piece.points[last] - piece.points[first]) > 0;
    return {piece.points[in_order ? first : last], piece.points[in_order ? last : first]};
}

template <class Number>
bool round_overlaps(const Piece& a, Point shift, const Piece& b) {
    const i64 radius = a.radius + b.radius;
    if (has_square_core(a) && has_square_core(b))
        return length_squared(out_of(touching_shifts(a, shift, b))) < product(radius, radius);
    // Most often a face settles it: the cores meet, or it lies between the two.
    bool cores_meet = (std::max)(a.count, b.count) > 2;
    const bool is_near = for_each_face<Number>(a, shift, b, [&](Point n, Number gap) {
        if (gap <= 0) return true;
        cores_meet = false;
        return order_to_root(gap, radius, dot<Number>(n, n)) < 0;
    });
    if (!is_near || cores_meet) return is_near;
    return length_squared(arm_between(a, shift, b)) < product(radius, radius);
}

// For a circle that starts clear of a point, `from` it.
template <class Number>
bool enters_around(Point from, i64 radius, Point by) {
    const Number approach = -dot<Number>(from, by);
    const Number speed = dot<Number>(by, by);
    const Number aside = dot<Number>(perp(by), from);
    return order_to_root((std::max)(aside, -aside), radius, speed) < 0 && approach > 0 &&
           (approach < speed || length_squared(from + by) < product(radius, radius));
}

// A point that starts at the origin, against all that is within a radius of a box that its move comes near.
template <class Number>
std::optional<Impact> rounded_box_impact(const Box& core, i64 radius, Point by) {
    Point arm = out_of(core);
    if (length_squared(arm) < product(radius, radius)) return Impact{{0, 1}, {0, 0}, {0, 0}};
    // If it starts outside the box around it all, it comes in by the side that it reaches last.
    const Point gap{magnitude(arm.x) - radius, magnitude(arm.y) - radius};
    if (gap.x >= 0 || gap.y >= 0) {
        const Point speed{-sign(arm.x) * by.x, -sign(arm.y) * by.y};
        if (gap.x >= (std::max)(speed.x, i64{0}) || gap.y >= (std::max)(speed.y, i64{0})) return std::nullopt;
        const bool is_upright =
            gap.y < 0 || (gap.x >= 0 && product(gap.x, speed.y) > product(gap.y, speed.x));
        const Point axis = is_upright ? Point{1, 0} : Point{0, 1};
        const Point across{axis.y, axis.x};
        const Ratio time{along(axis, gap), along(axis, speed)};
        const I128 place = product(along(axis, gap), along(across, by));
        const bool is_before = place < product(along(across, core.lo), along(axis, speed));
        const bool is_past = place > product(along(across, core.hi), along(axis, speed));
        const Point n = axis * sign(along(axis, arm));
        if (!is_before && !is_past && along(across, core.hi - core.lo) > 0) return Impact{time, n, {0, 0}};
        arm = axis * along(axis, arm) - across * along(across, is_before ? core.lo : core.hi);
    }
    if (!enters_around<Number>(arm, radius, by)) return std::nullopt;
    const Ratio time = time_to_circle(arm, by, radius);
    return Impact{time, radial(arm, by, time, radius), {0, 0}};
}

template <class Number>
std::optional<Impact> round_impact(const Piece& a, Point shift, Point by, const Piece& b) {
    const i64 radius = a.radius + b.radius;
    if (has_square_core(a) && has_square_core(b))
        return rounded_box_impact<Number>(touching_shifts(a, shift, b), radius, by);

    // A line enters a convex region only once, so a face that it enters by settles it.
    std::optional<Impact> first;
    bool misses = false;
    bool starts_clear = false;
    for_each_face<Number>(a, shift, b, [&](Point n, Number gap) {
        if (gap <= 0) return true;
        const Number square = dot<Number>(n, n);
        if (order_to_root(gap, radius, square) < 0) return true;
        starts_clear = true;
        const Number closing = -dot<Number>(n, by);
        misses = closing <= 0 || order_to_root(gap - closing, radius, square) >= 0;
        if (misses) return false;
        const auto mine = leading_corners<Number>(a, -n, perp(n));
        const auto theirs = leading_corners<Number>(b, n, perp(n));
        const auto side = [&](Point end) { return side_of_moved<Number>(end - shift, n, radius, by); };
        if (side(theirs[0] - mine[1]) * side(theirs[1] - mine[0]) > 0) return true;
        first = {time_to_face(gap, closing, n, radius), n, {0, 0}};
        return false;
    });
    if (first || misses) return first;
    if (!starts_clear && round_overlaps<Number>(a, shift, b)) return Impact{{0, 1}, {0, 0}, {0, 0}};

    Point first_arm{0, 0};
    for (const Point mine : a.corners()) {
        for (const Point theirs : b.corners()) {
            const Point arm = mine + shift - theirs;
            if (!enters_around<Number>(arm, radius, by)) continue;
            const Ratio time = time_to_circle(arm, by, radius);
            if (first && order(time, first->time) >= 0) continue;
            first = {time, {0, 0}, {0, 0}};
            first_arm = arm;
        }
    }
    if (first) first->normal = radial(first_arm, by, first->time, radius);
    return first;
}

template <class Number>
ABUT_FLATTEN ABUT_NOINLINE bool overlaps_in(const Piece& a, Point shift, const Piece& b) {
    if (a.is_round() || b.is_round()) return round_overlaps<Number>(a, shift, b);
    if (a.is_segment() && b.is_segment()) return false;
    return for_each_face<Number>(a, shift, b, [](Point /*n*/, Number gap) { return gap < 0; });
}

template <class Number>
ABUT_FLATTEN ABUT_NOINLINE std::optional<Impact> impact_in(const Piece& a, Point shift, Point by,
                                                           const Piece& b) {
    if (a.is_round() || b.is_round()) return round_impact<Number>(a, shift, by, b);
    if (a.is_segment() && b.is_segment()) return std::nullopt;

    // They overlap while every axis has a negative gap: from the last gap to close until the first to open.
    Impact impact{{0, 1}, {0, 0}, {0, 0}};
    Ratio exit{1, 1};
    const bool possible = for_each_face<Number>(a, shift, b, [&](Point n, Number gap) {
        const Number closing = -dot<Number>(n, by);
        if (gap < 0) {
            if (gap >= closing && order(Ratio{-gap, -closing}, exit) < 0) exit = {-gap, -closing};
            return true;
        }
        if (gap >= closing) return false;
        const int later = impact.inside() ? 1 : order(Ratio{gap, closing}, impact.time);
        if (later > 0) impact = {{gap, closing}, n, {0, 0}};
        if (later == 0 && cross(n, impact.normal) != 0) impact.second = n;
        return true;
    });
    if (!possible || order(impact.time, exit) >= 0) return std::nullopt;
    return impact;
}

}  // namespace

std::array<Point, 2> leading_part(const Piece& piece, Point n, Point across) {
    if (piece.is_box) {
        const Box& box = piece.bounds;
        const Point low{n.x > 0 ? box.hi.x : box.lo.x, n.y > 0 ? box.hi.y : box.lo.y};
        const Point high{n.x < 0 ? box.lo.x : box.hi.x, n.y < 0 ? box.lo.y : box.hi.y};
        return across.x + across.y > 0 ? std::array{low, high} : std::array{high, low};
    }
    const bool is_small = (longer_side(piece.bounds.hi - piece.bounds.lo) | longer_side(n) |
                           longer_side(across)) < i64{1} << 31;
    return is_small ? leading_corners<i64>(piece, n, across) : leading_corners<I128>(piece, n, across);
}

Point arm_between(const Piece& a, Point shift, const Piece& b) {
    if (!a.is_round()) return b.is_round() ? -arm_between(b, -shift, a) : Point{0, 0};
    for (std::size_t i = 0; i < a.count; ++i) {
        const Point arm = from_nearest_corner(b, a.points[i] + shift);
        if (!is_zero(arm) && dot(arm, a.after(i) - a.points[i]) >= 0) return arm;
    }
    return {0, 0};
}

bool overlaps(const Piece& a, Point shift, const Piece& b) {
    if (!overlaps(a.bounds + shift, b.bounds)) return false;
    if (a.is_box && b.is_box) return true;
    return are_small(a, b, {0, 0}) ? overlaps_in<i64>(a, shift, b) : overlaps_in<I128>(a, shift, b);
}

ABUT_NOINLINE std::optional<Impact> first_impact(const Piece& a, Point shift, Point by, const Piece& b) {
    if (!overlaps(swept(a.bounds + shift, by), b.bounds)) return std::nullopt;
    return are_small(a, b, by) ? impact_in<i64>(a, shift, by, b) : impact_in<I128>(a, shift, by, b);
}

}  // namespace abut::detail
