// Pieces with sharp corners are tested by separating axes. With a radius, it is a point against what one core
// sweeps around the other, grown by both radii.
#include "geometry/convex.hpp"

#include "geometry/round.hpp"

namespace abut::detail {

namespace {

bool round_overlaps(const Piece& a, Point shift, const Piece& b) {
    const i64 radius = a.radius + b.radius;
    const Point arm = arm_between(a, shift, b);
    if (!is_zero(arm)) return length_squared(arm) < product(radius, radius);
    return for_each_face(a, shift, b, [&](Point n, I128 gap) {
        return gap <= 0 || order_to_root(gap, radius, length_squared(n)) < 0;
    });
}

// For a circle that starts clear of a point, `from` it.
bool enters_around(Point from, i64 radius, Point by) {
    const I128 approach = -dot(from, by);
    if (approach <= 0) return false;
    const I128 speed = length_squared(by);
    return approach >= speed ? length_squared(from + by) < product(radius, radius)
                             : order_to_root(absolute(cross(by, from)), radius, speed) < 0;
}

std::optional<Impact> round_impact(const Piece& a, Point shift, Point by, const Piece& b) {
    if (round_overlaps(a, shift, b)) return Impact{{0, 1}, {0, 0}, {0, 0}};
    const i64 radius = a.radius + b.radius;

    // A line enters a convex region only once, so a face that it enters by settles it.
    std::optional<Impact> first;
    bool misses = false;
    for_each_face(a, shift, b, [&](Point n, I128 gap) {
        const I128 square = length_squared(n);
        if (gap <= 0 || order_to_root(gap, radius, square) < 0) return true;
        const I128 closing = -dot(n, by);
        misses = order_to_root(gap - closing, radius, square) >= 0;
        if (misses) return false;
        const auto mine = leading_part(a, -n, perp(n));
        const auto theirs = leading_part(b, n, perp(n));
        const auto side = [&](Point end) { return side_of_moved(end - shift, n, radius, by); };
        if (side(theirs[0] - mine[1]) * side(theirs[1] - mine[0]) > 0) return true;
        first = {time_to_face(gap, closing, n, radius), n, {0, 0}};
        return false;
    });
    if (first || misses) return first;

    Point first_arm{0, 0};
    for (const Point mine : a.corners()) {
        for (const Point theirs : b.corners()) {
            const Point arm = mine + shift - theirs;
            if (!enters_around(arm, radius, by)) continue;
            const Ratio time = time_to_circle(arm, by, radius);
            if (first && order(time, first->time) >= 0) continue;
            first = {time, {0, 0}, {0, 0}};
            first_arm = arm;
        }
    }
    if (first) first->normal = radial(first_arm, by, first->time, radius);
    return first;
}

}  // namespace

std::array<Point, 2> leading_part(const Piece& piece, Point n, Point across) {
    if (piece.is_box && on_axis(n)) {
        const Box& box = piece.bounds;
        const Point low{n.x > 0 ? box.hi.x : box.lo.x, n.y > 0 ? box.hi.y : box.lo.y};
        const Point high{n.x < 0 ? box.lo.x : box.hi.x, n.y < 0 ? box.lo.y : box.hi.y};
        return across.x + across.y > 0 ? std::array{low, high} : std::array{high, low};
    }
    std::array<Point, 2> ends{piece.points[0], piece.points[0]};
    for (const Point p : piece.corners().subspan(1)) {
        const int further = sign_of(dot(n, p - ends[0]));
        if (further > 0) ends = {p, p};
        if (further == 0) ends[dot(across, p - ends[0]) > 0 ? 1 : 0] = p;
    }
    return ends;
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
    if (a.is_round() || b.is_round()) return round_overlaps(a, shift, b);
    if (a.is_segment() && b.is_segment()) return false;
    return for_each_face(a, shift, b, [](Point /*n*/, I128 gap) { return gap < 0; });
}

std::optional<Impact> first_impact(const Piece& a, Point shift, Point by, const Piece& b) {
    if (!overlaps(swept(a.bounds + shift, by), b.bounds)) return std::nullopt;
    if (a.is_round() || b.is_round()) return round_impact(a, shift, by, b);
    if (a.is_segment() && b.is_segment()) return std::nullopt;

    // They overlap while every axis has a negative gap: from the last gap to close until the first to open.
    Impact impact{{0, 1}, {0, 0}, {0, 0}};
    Ratio exit{1, 1};
    const bool possible = for_each_face(a, shift, b, [&](Point n, I128 gap) {
        const I128 closing = -dot(n, by);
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

}  // namespace abut::detail
