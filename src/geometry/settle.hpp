// From the exact place of a contact to a grid point beside it.
#pragma once

#include <optional>

#include "math/exact.hpp"

namespace abut::detail {

/// The nearest of the grid points around `share * by` that is `acceptable`. A coordinate that is on the grid
/// is kept.
template <class Acceptable>
std::optional<Point> round_where(const Ratio& share, Point by, Acceptable&& acceptable) {
    const auto [x, y] = scaled(share, by);
    const Point nearest{x.nearest(), y.nearest()};
    const Point other{x.whole + x.up() - nearest.x, y.whole + y.up() - nearest.y};
    if (acceptable(nearest)) return nearest;
    if (!x.exact && acceptable(Point{other.x, nearest.y})) return Point{other.x, nearest.y};
    if (!y.exact && acceptable(Point{nearest.x, other.y})) return Point{nearest.x, other.y};
    if (!x.exact && !y.exact && acceptable(other)) return other;
    return std::nullopt;
}

/// How far a move of `by` goes when it meets a face at `time`: to a grid point that is on the near side of
/// that face and `is_free`. In a wedge that has none close by it falls back along its path, in the end to its
/// start.
template <class IsFree>
Point settle(const Ratio& time, Point by, Point normal, IsFree&& is_free) {
    const auto acceptable = [&](Point moved) {
        if (is_zero(moved)) return true;
        return order_products(dot(normal, moved), time.den, dot(normal, by), time.num) >= 0 && is_free(moved);
    };
    if (const auto moved = round_where(time, by, acceptable)) return *moved;
    const i64 steps = longer_side(by);
    const i64 taken = scaled(time, steps).up();
    for (i64 back = 1; back < taken; back += 1 + back / 8) {
        if (const auto moved = round_where({taken - back, steps}, by, acceptable)) return *moved;
    }
    return {0, 0};
}

}  // namespace abut::detail
