// The tests between two pieces. Throughout, `a` is the mover, displaced by `shift`, and normals point toward
// it.
#pragma once

#include <optional>

#include "geometry/piece.hpp"
#include "math/hints.hpp"

namespace abut::detail {

/// The greatest `dot(n, p - origin)` over a piece's core.
template <class Number = I128>
Number core_reach(const Piece& piece, Point n, Point origin = {0, 0}) {
    if (piece.count == 1) return dot<Number>(n, piece.points[0] - origin);
    if (piece.is_box) {
        const Box box = piece.bounds - origin;
        return dot<Number>(n, {choose(n.x >> 63, box.lo.x, box.hi.x), choose(n.y >> 63, box.lo.y, box.hi.y)});
    }
    Number most = dot<Number>(n, piece.points[0] - origin);
    for (const Point p : piece.corners().subspan(1)) most = (std::max)(most, dot<Number>(n, p - origin));
    return most;
}

/// What a radius adds to a reach, rounded up.
inline I128 rim_along(Point n, i64 radius) { return radius == 0 ? 0 : times_length(radius, n).up(); }

/// The greatest `dot(n, p)` over a piece, rounded up.
inline I128 reach(const Piece& piece, Point n) { return core_reach(piece, n) + rim_along(n, piece.radius); }

/// How far apart the pieces are along `n`, times its length. If this is not negative they do not overlap.
inline I128 gap_along(const Piece& a, Point shift, const Piece& b, Point n) {
    return dot(n, shift) - core_reach(a, -n) - core_reach(b, n) - rim_along(n, a.radius + b.radius);
}

/// The face or corner of a piece's core that lies furthest along `n`, with its ends in the order of `across`.
std::array<Point, 2> leading_part(const Piece& piece, Point n, Point across);

/// If either piece is round and the nearest points of their cores are both corners, the way from that of `b`
/// to that of `a`; otherwise zero.
Point arm_between(const Piece& a, Point shift, const Piece& b);

/// Calls `visit(n, gap between the cores)` for the faces of both, until one returns false.
template <class Number = I128, class Visit>
bool for_each_face(const Piece& a, Point shift, const Piece& b, Visit&& visit) {
    // Along a face's normal, a core reaches as far as that face.
    for (std::size_t i = 0; i < b.faces(); ++i) {
        const Point n = b.normal(i);
        if (!visit(n, -core_reach<Number>(a, -n, b.points[i] - shift))) return false;
    }
    for (std::size_t i = 0; i < a.faces() && !(a.is_box && b.is_box); ++i) {
        const Point n = -a.normal(i);
        if (!visit(n, -core_reach<Number>(b, n, a.points[i] + shift))) return false;
    }
    return true;
}

/// Calls `visit(n, gap_along(a, shift, b, n))` for directions among which one separates the pieces, if any
/// does, until one returns false.
template <class Visit>
bool for_each_gap(const Piece& a, Point shift, const Piece& b, Visit&& visit) {
    const i64 radius = a.radius + b.radius;
    if (!for_each_face(a, shift, b, [&](Point n, I128 gap) { return visit(n, gap - rim_along(n, radius)); }))
        return false;
    if (radius == 0) return true;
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
    /// From 0 to 1. Exact, but for a round piece, where it may be late by far less than a grid step.
    Ratio time;
    /// Zero if they overlap from the start.
    Point normal;
    /// The other face, where a corner meets a corner; otherwise zero.
    Point second;

    [[nodiscard]] bool inside() const { return is_zero(normal); }
};

/// Nothing if they do not overlap at any time of the move. That much is always exact.
std::optional<Impact> first_impact(const Piece& a, Point shift, Point by, const Piece& b);

}  // namespace abut::detail
