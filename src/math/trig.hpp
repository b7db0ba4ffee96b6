// Sine and cosine in integers alone.
#pragma once

#include "math/grid.hpp"

namespace abut::detail {

inline constexpr int turn_bits = 62;

/// A rotation, in units of 2^-62. Exact at quarter turns, and otherwise within a few units.
struct Turn {
    i64 cos = i64{1} << turn_bits;
    i64 sin = 0;
};

/// The rotation by `steps / steps_per_quarter` quarter turns.
Turn turn_of(i64 steps, i64 steps_per_quarter = 90 * one_pixel);

/// `u * cos + v * sin`, to the nearest step.
Point combine(Point u, Point v, Turn turn);

}  // namespace abut::detail
