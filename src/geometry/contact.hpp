// How two pieces that touch lie against each other.
#pragma once

#include <optional>

#include "geometry/convex.hpp"

namespace abut::detail {

/// A gap of up to 1/4096 px counts as touching for floors and riders.
inline constexpr i64 touch_distance = 16;
/// The most that rounding to the grid leaves between a body and the slanted face that stopped it.
inline constexpr i64 rounding_slack = 2;

/// Whether a gap along `n`, in the units of `gap_along`, is at most `steps`.
inline bool gap_within(I128 gap, Point n, i64 steps) {
    if (gap <= 0) return true;
    if (gap > product(steps, magnitude(n.x) + magnitude(n.y))) return false;
    return order_products(gap, gap, steps * steps, length_squared(n)) <= 0;
}

/// The ways that one piece bars to another that touches it: those that go against both normals. They are the
/// same unless a corner meets a corner.
struct Wedge {
    Point first;
    Point second;

    friend bool operator==(const Wedge&, const Wedge&) = default;

    [[nodiscard]] bool is_corner() const { return first != second; }
    [[nodiscard]] bool blocks(Point way) const {
        return dot(first, way) < 0 && (!is_corner() || dot(second, way) < 0);
    }
    /// The way from the corner along one of its faces.
    [[nodiscard]] Point along_face(Point n) const { return n == first ? -perp(first) : perp(second); }
};

/// How the pieces touch, with normals in lowest terms; nothing if they overlap or are too far apart. Level
/// and upright faces may be `slack` steps apart, and others that or `rounding_slack`.
std::optional<Wedge> touch_between(const Piece& a, Point shift, const Piece& b, i64 slack);

/// Whether `value <= limit`, for the two sides of a slope. A turned shape's corners are rounded, so with
/// `leeway` its slope may be a hair over and still count as the angle that it was turned by.
inline bool is_within(I128 value, I128 limit, bool leeway) {
    return value <= (leeway ? limit + (limit >> 14) : limit);
}

/// The two ends of where the pieces touch, the same point for a corner or a curve.
std::array<Point, 2> contact_ends(const Piece& a, Point shift, const Piece& b, Point n);

inline Box contact_box(const Piece& a, Point shift, const Piece& b, Point n) {
    const std::array<Point, 2> ends = contact_ends(a, shift, b, n);
    return box_around(ends[0], ends[1]);
}

/// Whether `n` is the outward normal of a part of the piece that is no corner.
bool has_face(const Piece& piece, Point n);

/// The unit axis direction nearest to `p`; at a tie, the vertical one.
inline Point main_axis(Point p) {
    return magnitude(p.x) > magnitude(p.y) ? Point{sign(p.x), 0} : Point{0, sign(p.y)};
}

/// Whether `a` is a better normal than `b` to stand for a corner: nearer to `up` or to its opposite.
bool more_vertical(Point a, Point b, Point up);

}  // namespace abut::detail
