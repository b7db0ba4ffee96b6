// The polygon that stands for an ellipse.
#pragma once

#include "math/exact.hpp"
#include "math/trig.hpp"

namespace abut::detail {

/// An ellipse with the perpendicular half-axes `u` and `v`.
struct Ellipse {
    Point middle;
    Point u;
    Point v;
    /// A chord over 1/n of a circle strays by R * pi^2 / (2 n^2), which this keeps below 1/80 px.
    i64 sides_per_quarter = 5 * (root(I128{(std::max)(length(u), length(v)) >> pixel_bits}) + 1);

    [[nodiscard]] i64 sides() const { return 4 * sides_per_quarter; }
    [[nodiscard]] Point corner(i64 i) const { return middle + combine(u, v, turn_of(i, sides_per_quarter)); }
};

}  // namespace abut::detail
