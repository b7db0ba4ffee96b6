// A moving point against all that is within a radius of a corner or of a face. Whether they meet is decided
// by comparing squares; only times need a root, which is taken so that they are late by far less than a grid
// step.
#pragma once

#include "geometry/piece.hpp"

namespace abut::detail {

/// From the nearest point of a piece's core to `p`, if that point is a corner; otherwise zero.
Point from_nearest_corner(const Piece& piece, Point p);

/// When a point that starts at `from` a circle's centre enters it. The line must meet the circle.
Ratio time_to_circle(Point from, Point by, i64 radius);
/// The direction of `from + time * by`, a point on a circle, to about 30 bits.
Point radial(Point from, Point by, const Ratio& time, i64 radius);

/// When a point that is `height` in front of a face and `closing` on it, both times the length of its normal,
/// is `radius` from it. Exact if the normal is a unit axis.
Ratio time_to_face(I128 height, I128 closing, Point n, i64 radius);
/// On which side of the line from the origin along `by` a point lies, once it is moved by `radius` along `n`.
template <class Number = I128>
int side_of_moved(Point p, Point n, i64 radius, Point by) {
    return -order_to_root(dot<Number>(perp(n), by) * I128{radius}, dot<Number>(perp(by), p),
                          dot<Number>(n, n));
}

/// Where a line goes into a circle or a capsule.
struct RoundEntry {
    /// It is 0 or 1 only if that is exact. Times outside that range are only known to be so.
    Ratio time;
    /// The corner that it goes in around, or the face that it goes in by.
    std::size_t index;
    bool by_face;
};

/// The order of the radius and how near the line comes to the core; and the way from the core to the line.
struct Pass {
    int depth;
    Point outward;
};
Pass pass_of(const Piece& round, Point from, Point by);
/// For a line whose pass has no negative depth.
RoundEntry entry_into(const Piece& round, Point from, Point by);
RoundEntry exit_from(const Piece& round, Point from, Point by);

}  // namespace abut::detail
