// Points and boxes in whole grid steps (1/65536 px): the numbers that the library computes with.
#pragma once

#include <algorithm>
#include <cstdint>

namespace abut::detail {

using i64 = std::int64_t;
using u64 = std::uint64_t;
using u32 = std::uint32_t;

inline constexpr int pixel_bits = 16;
inline constexpr i64 one_pixel = i64{1} << pixel_bits;
/// The largest coordinate of a position.
inline constexpr i64 position_limit = 4'000'000 * one_pixel;
/// The largest coordinate of a placed shape, which may overhang the last position: 2^22 px.
inline constexpr i64 geometry_limit = i64{1} << 38;

constexpr i64 magnitude(i64 v) { return v < 0 ? -v : v; }
constexpr int sign(i64 v) { return static_cast<int>(v > 0) - static_cast<int>(v < 0); }

/// A point or a displacement. Left uninitialised by default, so that arrays of them cost nothing.
struct Point {
    i64 x;
    i64 y;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator*(Point a, i64 k) { return {a.x * k, a.y * k}; }
    constexpr Point& operator+=(Point b) { return *this = *this + b; }
    constexpr Point& operator-=(Point b) { return *this = *this - b; }
};

constexpr bool is_zero(Point p) { return p.x == 0 && p.y == 0; }
constexpr bool on_axis(Point p) { return p.x == 0 || p.y == 0; }
/// A quarter turn, +x toward +y.
constexpr Point perp(Point p) { return {-p.y, p.x}; }
constexpr Point signs(Point p) { return {sign(p.x), sign(p.y)}; }
constexpr i64 longer_side(Point p) { return (std::max)(magnitude(p.x), magnitude(p.y)); }
/// How far `p` reaches along a unit axis.
constexpr i64 along(Point axis, Point p) { return axis.x * p.x + axis.y * p.y; }
constexpr bool precedes(Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

/// An upright box from `lo` to `hi`.
struct Box {
    Point lo;
    Point hi;

    friend constexpr bool operator==(const Box&, const Box&) = default;
    friend constexpr Box operator+(const Box& b, Point p) { return {b.lo + p, b.hi + p}; }
    friend constexpr Box operator-(const Box& b, Point p) { return {b.lo - p, b.hi - p}; }
};

constexpr Box box_around(Point a, Point b) {
    return {{(std::min)(a.x, b.x), (std::min)(a.y, b.y)}, {(std::max)(a.x, b.x), (std::max)(a.y, b.y)}};
}
constexpr Box join(const Box& a, const Box& b) {
    return {{(std::min)(a.lo.x, b.lo.x), (std::min)(a.lo.y, b.lo.y)},
            {(std::max)(a.hi.x, b.hi.x), (std::max)(a.hi.y, b.hi.y)}};
}
constexpr Box intersection(const Box& a, const Box& b) {
    return {{(std::max)(a.lo.x, b.lo.x), (std::max)(a.lo.y, b.lo.y)},
            {(std::min)(a.hi.x, b.hi.x), (std::min)(a.hi.y, b.hi.y)}};
}
constexpr Box grown(const Box& b, i64 by) { return {b.lo - Point{by, by}, b.hi + Point{by, by}}; }
/// All that `b` covers on its way through a displacement.
constexpr Box swept(const Box& b, Point by) { return join(b, b + by); }
constexpr bool has_area(const Box& b) { return b.lo.x < b.hi.x && b.lo.y < b.hi.y; }
constexpr Point centre(const Box& b) { return {(b.lo.x + b.hi.x) >> 1, (b.lo.y + b.hi.y) >> 1}; }

/// Whether the boxes share a point, edges included.
constexpr bool touches(const Box& a, const Box& b) {
    return ((b.hi.x - a.lo.x) | (a.hi.x - b.lo.x) | (b.hi.y - a.lo.y) | (a.hi.y - b.lo.y)) >= 0;
}
/// Whether the boxes share more than an edge.
constexpr bool overlaps(const Box& a, const Box& b) {
    // One branch, not four: the signs of the differences tell.
    return ((a.lo.x - b.hi.x) & (b.lo.x - a.hi.x) & (a.lo.y - b.hi.y) & (b.lo.y - a.hi.y)) < 0;
}
constexpr bool encloses(const Box& outer, const Box& inner) {
    return ((inner.lo.x - outer.lo.x) | (inner.lo.y - outer.lo.y) | (outer.hi.x - inner.hi.x) |
            (outer.hi.y - inner.hi.y)) >= 0;
}

}  // namespace abut::detail
