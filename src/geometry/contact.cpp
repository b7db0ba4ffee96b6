#include "geometry/contact.hpp"

namespace abut::detail {

namespace {

bool is_beside(const Piece& piece, Point p) {
    if (!touches(grown({p, p}, touch_distance), piece.bounds)) return false;
    if (piece.is_round()) {
        Piece spot;
        spot.set_circle(p, touch_distance);
        return overlaps(spot, {0, 0}, piece);
    }
    for (std::size_t i = 0; i < piece.count && !piece.is_box; ++i) {
        const Point n = piece.normal(i);
        if (!gap_within(dot(n, p - piece.points[i]), n, touch_distance)) return false;
    }
    return true;
}

std::optional<Wedge> touch_between_boxes(const Box& a, const Box& b, i64 slack) {
    const Point before = b.lo - a.hi;
    const Point after = a.lo - b.hi;
    const Point gap{(std::max)(before.x, after.x), (std::max)(before.y, after.y)};
    if ((gap.x < 0 && gap.y < 0) || gap.x > slack || gap.y > slack) return std::nullopt;
    const Point sideways{after.x >= 0 ? 1 : -1, 0};
    const Point vertical{0, after.y >= 0 ? 1 : -1};
    if (gap.y < 0) return Wedge{sideways, sideways};
    if (gap.x < 0) return Wedge{vertical, vertical};
    return sideways.x == vertical.y ? Wedge{sideways, vertical} : Wedge{vertical, sideways};
}

}  // namespace

ABUT_FLATTEN ABUT_NOINLINE std::optional<Wedge> touch_between(const Piece& a, Point shift, const Piece& b,
                                                              i64 slack) {
    if (a.is_box && b.is_box) return touch_between_boxes(a.bounds + shift, b.bounds, slack);
    const i64 slanted_slack = (std::max)(slack, rounding_slack);
    if (!touches(grown(a.bounds + shift, slanted_slack), b.bounds)) return std::nullopt;
    if (a.is_segment() && b.is_segment()) return std::nullopt;
    const Point arm = arm_between(a, shift, b);

    std::optional<Wedge> wedge;
    const auto consider = [&](Point n, I128 gap) {
        if (gap < 0) return true;
        if (!gap_within(gap, n, on_axis(n) ? slack : slanted_slack)) return false;
        n = reduced(n);
        if (!wedge) wedge = {n, n};
        if (cross(n, wedge->first) > 0) wedge->first = n;
        if (cross(wedge->second, n) > 0) wedge->second = n;
        return true;
    };
    const i64 radius = a.radius + b.radius;
    const auto consider_face = [&](Point n, I128 gap) {
        return gap < product(radius, longer_side(n)) || consider(n, gap - rim_along(n, radius));
    };
    // A round piece has no corners: next to one it touches along that arm alone.
    const bool close = is_zero(arm) ? for_each_face(a, shift, b, consider_face)
                                    : consider(arm, length_squared(arm) - rim_along(arm, radius));
    return close ? wedge : std::nullopt;
}

ABUT_NOINLINE std::array<Point, 2> contact_ends(const Piece& a, Point shift, const Piece& b, Point n) {
    const Point across = perp(n);
    const auto rim = [&](const Piece& piece) {
        return piece.is_round() ? resized(n, piece.radius) : Point{0, 0};
    };
    if (a.is_circle() || b.is_circle()) {
        const auto [first, last] = leading_part(b, n, across);
        const Point end = first == last ? first + rim(b) : a.points[0] + shift - rim(a);
        return {end, end};
    }
    auto mine = leading_part(a, -n, across);
    auto theirs = leading_part(b, n, across);
    const Point my_rim = shift - rim(a);
    const Point their_rim = rim(b);
    for (Point& end : mine) end += my_rim;
    for (Point& end : theirs) end += their_rim;
    // Within rounding of a corner the two parts may be far apart. Then the end of one is on a face next to
    // the other.
    for (std::size_t i = 0; i < 2; ++i) {
        if (gap_within(dot(i == 0 ? across : -across, theirs[i] - mine[1 - i]), n, touch_distance)) continue;
        const Point end = is_beside(a, theirs[i] - shift) ? theirs[i] : mine[1 - i];
        return {end, end};
    }
    if (theirs[0] == theirs[1]) return theirs;
    if (mine[0] == mine[1]) return mine;
    return {dot(across, mine[0] - theirs[0]) > 0 ? mine[0] : theirs[0],
            dot(across, mine[1] - theirs[1]) < 0 ? mine[1] : theirs[1]};
}

bool has_face(const Piece& piece, Point n) {
    if (piece.is_box) return (n.x == 0) != (n.y == 0);
    if (piece.is_round()) return true;
    for (std::size_t i = 0; i < piece.count; ++i) {
        if (cross(piece.normal(i), n) == 0 && dot(piece.normal(i), n) > 0) return true;
    }
    return false;
}

bool more_vertical(Point a, Point b, Point up) {
    if (is_zero(up)) up = {0, -1};
    const Point side = perp(up);
    const int steeper = order(product(magnitude(along(up, a)), magnitude(along(side, b))),
                              product(magnitude(along(up, b)), magnitude(along(side, a))));
    if (steeper != 0) return steeper > 0;
    const Point a_quadrant{-sign(along(up, a)), sign(along(side, a))};
    const Point b_quadrant{-sign(along(up, b)), sign(along(side, b))};
    return precedes(a_quadrant, b_quadrant);
}

}  // namespace abut::detail
