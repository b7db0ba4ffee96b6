// Between the public numbers and grid steps.
#pragma once

#include <abut/vec.hpp>

#include <bit>

#include "math/exact.hpp"

namespace abut::detail {

inline constexpr Fixed invalid_fixed = Fixed::from_raw(invalid_raw);

constexpr Point to_point(Vec2 v) { return {v.x.raw(), v.y.raw()}; }
constexpr Vec2 to_vec(Point p) { return {Fixed::from_raw(p.x), Fixed::from_raw(p.y)}; }
/// For a point that is known to be in range.
constexpr Vec2 as_vec(Point p) { return std::bit_cast<Vec2>(p); }
constexpr Box to_box(const Rect& r) { return {{r.x.raw(), r.y.raw()}, {r.right().raw(), r.bottom().raw()}}; }
constexpr Rect to_rect(const Box& b) {
    const Vec2 corner = to_vec(b.lo);
    const Vec2 size = to_vec(b.hi - b.lo);
    return {corner.x, corner.y, size.x, size.y};
}
inline Vec2 to_unit(Point direction) { return to_vec(resized(direction, one_pixel)); }

/// Whether it is valid and no further than `limit` steps from zero.
constexpr bool within(i64 raw, i64 limit) {
    return static_cast<u64>(raw) + static_cast<u64>(limit) <= 2 * static_cast<u64>(limit);
}
constexpr bool within(Point p, i64 limit) { return within(p.x, limit) && within(p.y, limit); }
constexpr bool within(const Box& b, i64 limit) { return within(b.lo, limit) && within(b.hi, limit); }

}  // namespace abut::detail
