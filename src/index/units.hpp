// The index's own coordinates: 256ths of a pixel, rounded down and offset so that they fit 31 unsigned bits.
#pragma once

#include "math/grid.hpp"

namespace abut::detail::units {

inline constexpr int step_bits = 8;
inline constexpr int per_pixel_bits = pixel_bits - step_bits;
/// Near the middle of the range, and far from the dividing lines of every level of a quadtree.
inline constexpr i64 zero = 0x3D55'5555;
/// All that is further from the origin, in steps, counts as this far.
inline constexpr i64 limit = position_limit + 10'000 * one_pixel;
/// Boxes are listed this many units larger on every side, so that a ray's way among them need not be exact.
inline constexpr i64 margin = 8;

/// For a point within the limit.
constexpr Point of(Point p) { return {(p.x >> step_bits) + zero, (p.y >> step_bits) + zero}; }
constexpr Point clamped(Point p) {
    return of({std::clamp(p.x, -limit, limit), std::clamp(p.y, -limit, limit)});
}

/// Boxes that touch still do so in units.
constexpr Box of(const Box& box) {
    if (encloses(grown({}, limit), box)) [[likely]]
        return {of(box.lo), of(box.hi)};
    return {clamped(box.lo), clamped(box.hi)};
}

/// All the steps that fall in a box of units.
constexpr Box in_steps(const Box& box) {
    constexpr i64 endless = i64{1} << 43;
    const auto low = [](i64 v) { return (v - zero) << step_bits; };
    const auto from = [&](i64 v) { return low(v) <= -limit ? -endless : low(v); };
    const auto to = [&](i64 v) { return low(v) >= limit ? endless : low(v + 1) - 1; };
    return {{from(box.lo.x), from(box.lo.y)}, {to(box.hi.x), to(box.hi.y)}};
}

}  // namespace abut::detail::units
