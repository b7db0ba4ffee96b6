// Distances between figures and points.
#pragma once

#include <optional>

#include "geometry/figure.hpp"
#include "math/convert.hpp"

namespace abut::detail {

/// A distance in 256ths of a grid step, rounded up, so that it is zero only for a touch.
struct Separation {
    static constexpr int fine_bits = 8;

    i64 fine;
    /// The nearest point of the figure.
    Point point;

    /// Rounded up.
    [[nodiscard]] i64 steps() const { return (fine + (1 << fine_bits) - 1) >> fine_bits; }
};

/// To the nearest step, but never zero for a gap; invalid for nothing.
inline Fixed to_distance(const std::optional<Separation>& gap) {
    if (!gap) return invalid_fixed;
    const i64 nearest = (gap->fine + (1 << (Separation::fine_bits - 1))) >> Separation::fine_bits;
    return Fixed::from_raw((std::max)(nearest, i64{sign(gap->fine)}));
}

/// More than the distance across the world.
inline constexpr i64 beyond_everything = 8 * geometry_limit;

/// Nothing if a figure is empty. One that is more than `limit` steps away may be missed.
std::optional<Separation> separation(const Figure& figure, Point p, i64 limit = beyond_everything);
std::optional<Separation> separation(const Figure& a, const Figure& b);

}  // namespace abut::detail
