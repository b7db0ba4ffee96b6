#include "geometry/contact.hpp"

namespace abut::detail {

namespace {

// The face or corner of a piece that lies furthest along `n`, with its ends in the order of `across`. For a
// circle, its centre.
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

bool is_beside(const Piece& polygon, Point p) {
    if (!touches(grown({p, p}, touch_distance), polygon.bounds)) return false;
    for (std::size_t i = 0; i < polygon.count && !polygon.is_box; ++i) {
        const Point n = polygon.normal(i);
        if (!gap_within(dot(n, p - polygon.points[i]), n, touch_distance)) return false;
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

std::optional<Wedge> touch_between(const Piece& a, Point shift, const Piece& b, i64 slack) {
    if (a.is_box && b.is_box) return touch_between_boxes(a.bounds + shift, b.bounds, slack);
    const i64 slanted_slack = (std::max)(slack, rounding_slack);
    if (!touches(grown(a.bounds + shift, slanted_slack), b.bounds)) return std::nullopt;
    if (a.is_segment() && b.is_segment()) return std::nullopt;
    const Point arm = a.is_circle() || b.is_circle() ? arm_between(a, shift, b) : Point{0, 0};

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
    // A circle has no corners: next to one it touches along that arm alone.
    const bool close =
        is_zero(arm) ? for_each_gap(a, shift, b, consider) : consider(arm, gap_along(a, shift, b, arm));
    return close ? wedge : std::nullopt;
}

bool needs_no_slack(const Piece& a, const Piece& b, const Wedge& wedge) {
    if (a.is_box && b.is_box) return touches(a.bounds, b.bounds);
    if (wedge.is_corner() || a.is_circle() || b.is_circle())
        return touch_between(a, {0, 0}, b, 0).has_value();
    const Point n = wedge.first;
    return touches(grown(a.bounds, rounding_slack), b.bounds) &&
           gap_within(gap_along(a, {0, 0}, b, n), n, on_axis(n) ? 0 : rounding_slack);
}

Stretch facing_shifts(const Piece& a, const Piece& b, Point n) {
    const Point across = perp(n);
    const auto mine = leading_part(a, -n, across);
    const auto theirs = leading_part(b, n, across);
    return {dot(across, theirs[0] - mine[1]), dot(across, theirs[1] - mine[0])};
}

std::array<Point, 2> contact_ends(const Piece& a, Point shift, const Piece& b, Point n) {
    const Point across = perp(n);
    auto mine = leading_part(a, -n, across);
    auto theirs = leading_part(b, n, across);
    for (Point& end : mine) end += shift;
    // Within rounding of a corner the two parts may be far apart. Then the end of one is on a face next to
    // the other.
    for (std::size_t i = 0; i < 2 && !a.is_circle() && !b.is_circle(); ++i) {
        if (gap_within(dot(i == 0 ? across : -across, theirs[i] - mine[1 - i]), n, touch_distance)) continue;
        const Point end = is_beside(a, theirs[i] - shift) ? theirs[i] : mine[1 - i];
        return {end, end};
    }
    if (b.is_circle()) theirs[0] = theirs[1] = theirs[0] + resized(n, b.radius);
    if (theirs[0] == theirs[1]) return theirs;
    if (a.is_circle()) mine[0] = mine[1] = mine[0] - resized(n, a.radius);
    if (mine[0] == mine[1]) return mine;
    return {dot(across, mine[0] - theirs[0]) > 0 ? mine[0] : theirs[0],
            dot(across, mine[1] - theirs[1]) < 0 ? mine[1] : theirs[1]};
}

bool has_face(const Piece& piece, Point n) {
    if (piece.is_box) return (n.x == 0) != (n.y == 0);
    for (std::size_t i = 0; i < piece.count && !piece.is_circle(); ++i) {
        if (cross(piece.normal(i), n) == 0 && dot(piece.normal(i), n) > 0) return true;
    }
    return piece.is_circle();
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
