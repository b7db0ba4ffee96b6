// The tests between two pieces. Throughout, `a` is the mover, displaced by `shift`, and normals point toward
// it.
#pragma once

#include <optional>

#include "geometry/piece.hpp"

namespace abut::detail {

/// The greatest `dot(n, p)` over a piece. For a circle it is rounded up.
I128 reach_of_outline(const Piece& piece, Point n);
inline I128 reach(const Piece& piece, Point n) {
    if (!piece.is_box && !on_axis(n)) return reach_of_outline(piece, n);
    const Box& box = piece.bounds;
    return dot(n, {n.x > 0 ? box.hi.x : box.lo.x, n.y > 0 ? box.hi.y : box.lo.y});
}

/// How far apart the pieces are along `n`, times its length. If this is not negative they do not overlap.
inline I128 gap_along(const Piece& a, Point shift, const Piece& b, Point n) {
    return dot(n, shift) - reach(a, -n) - reach(b, n);
}

/// From the nearest point of `b`'s outline to a circle's centre, if that point is a corner or another centre;
/// otherwise zero. Reversed if the circle is `b`.
Point arm_between(const Piece& a, Point shift, const Piece& b);

/// Calls `visit(n, gap_along(a, shift, b, n))` for directions among which one separates the pieces, if any
/// does, until one returns false.
template <class Visit>
bool for_each_gap(const Piece& a, Point shift, const Piece& b, Visit&& visit) {
    // Along a face's normal, a piece reaches as far as that face.
    for (std::size_t i = 0; i < b.count && !b.is_circle(); ++i) {
        const Point n = b.normal(i);
        if (!visit(n, dot(n, shift - b.points[i]) - reach(a, -n))) return false;
    }
    for (std::size_t i = 0; i < a.count && !a.is_circle() && !(a.is_box && b.is_box); ++i) {
        const Point n = -a.normal(i);
        if (!visit(n, dot(n, shift + a.points[i]) - reach(b, n))) return false;
    }
    if (!a.is_circle() && !b.is_circle()) return true;
    const Point arm = arm_between(a, shift, b);
    const Point n = on_axis(arm) ? signs(arm) : arm;
    return is_zero(n) || visit(n, gap_along(a, shift, b, n));
}

/// The same directions, without their gaps.
template <class Visit>
bool for_each_axis(const Piece& a, Point shift, const Piece& b, Visit&& visit) {
    return for_each_gap(a, shift, b, [&](Point n, I128 /*gap*/) { return visit(n); });
}

bool overlaps(const Piece& a, Point shift, const Piece& b);

/// When and how a moving piece first enters another.
struct Impact {
    /// From 0 to 1. Exact, but for a circle, where it may be late by far less than a grid step.
    Ratio time;
    /// Zero if they overlap from the start.
    Point normal;
    /// The other face, where a corner meets a corner; otherwise zero.
    Point second;

    [[nodiscard]] bool inside() const { return is_zero(normal); }
};

/// Nothing if they do not overlap at any time of the move. That much is always exact.
std::optional<Impact> first_impact(const Piece& a, Point shift, Point by, const Piece& b);

/// The same for a circle at `middle`.
bool circle_overlaps(Point middle, i64 radius, const Piece& b);
std::optional<Impact> circle_impact(Point middle, i64 radius, Point by, const Piece& b);

/// When a point that starts at `from` a circle's centre is on that circle. The line must meet it.
struct Chord {
    Ratio enter;
    Ratio exit;
};
Chord chord_through(Point from, Point by, i64 radius);
/// The direction of `from + time * by`, a point on a circle, to about 30 bits.
Point radial(Point from, Point by, const Ratio& time, i64 radius);

}  // namespace abut::detail
