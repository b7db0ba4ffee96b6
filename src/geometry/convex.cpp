// Polygons against polygons, by separating axes.
#include "geometry/convex.hpp"

namespace abut::detail {

I128 reach_of_outline(const Piece& piece, Point n) {
    I128 most = dot(n, piece.points[0]);
    if (piece.is_circle()) {
        const bool is_small = product(piece.radius, magnitude(n.x) + magnitude(n.y)) < i64{1} << 62;
        if (is_small) return most + root(length_squared(n * piece.radius) - 1) + 1;
        const I256 square = wide_product(length_squared(n), product(piece.radius, piece.radius));
        return most + root(square - 1) + 1;
    }
    for (const Point p : piece.corners().subspan(1)) most = (std::max)(most, dot(n, p));
    return most;
}

bool overlaps(const Piece& a, Point shift, const Piece& b) {
    if (!overlaps(a.bounds + shift, b.bounds)) return false;
    if (a.is_box && b.is_box) return true;
    if (a.is_circle()) return circle_overlaps(a.points[0] + shift, a.radius, b);
    if (b.is_circle()) return circle_overlaps(b.points[0] - shift, b.radius, a);
    if (a.is_segment() && b.is_segment()) return false;
    return for_each_gap(a, shift, b, [](Point /*n*/, I128 gap) { return gap < 0; });
}

std::optional<Impact> first_impact(const Piece& a, Point shift, Point by, const Piece& b) {
    if (!overlaps(swept(a.bounds + shift, by), b.bounds)) return std::nullopt;
    if (a.is_circle()) return circle_impact(a.points[0] + shift, a.radius, by, b);
    if (b.is_circle()) {
        std::optional<Impact> impact = circle_impact(b.points[0] - shift, b.radius, -by, a);
        if (impact) impact->normal = -impact->normal;
        return impact;
    }
    if (a.is_segment() && b.is_segment()) return std::nullopt;

    // They overlap while every axis has a negative gap: from the last gap to close until the first to open.
    Impact impact{{0, 1}, {0, 0}, {0, 0}};
    Ratio exit{1, 1};
    const bool possible = for_each_gap(a, shift, b, [&](Point n, I128 gap) {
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
