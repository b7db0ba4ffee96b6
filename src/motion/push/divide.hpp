// A plane between two pieces. If it holds at both ends of a straight move, it holds all the way.
#pragma once

#include <array>
#include <optional>

#include "geometry/contact.hpp"

namespace abut::detail::pushing {

/// The solver works in 256ths of a grid step, with normals about 2^50 long.
inline constexpr int fine_bits = 8;
inline constexpr i64 fine_step = i64{1} << fine_bits;
inline constexpr int normal_bits = 50;

/// Just the same direction, with a length of 2^50 or up to a thousandth less.
Point unit_normal(Point direction);
/// How far `p` reaches along such a normal, in its own units and rounded down.
inline i64 fine_along(Point normal, Point p) { return narrow(dot(normal, p) >> normal_bits); }

inline i64 front_along(const Box& box, Point axis) {
    return along(axis, axis.x + axis.y > 0 ? box.hi : box.lo);
}

struct Divide {
    /// From `unit_normal`, toward the first piece.
    Point normal;
    /// The gap along it in fine steps, rounded down.
    i64 room;
    /// How far the first can slide each way, along `perp(normal)`, with the same parts facing each other.
    i64 low;
    i64 high;
    /// Of the curve that the surface goes on in.
    i64 radius;
    /// The point of each that is nearest to the other, but for their radii.
    std::array<Point, 2> tips;
    /// Where a level or upright one lies along its axis.
    i64 place;
    /// Another plane would part them as well.
    bool at_corner = false;

    [[nodiscard]] bool is_flat() const { return !at_corner && low < 0 && high > 0; }
    /// A stride closes such a gap with no stop on the way.
    [[nodiscard]] bool is_near() const {
        return room <= (on_axis(normal) && radius == 0 ? touch_distance : one_pixel / 32) * fine_step;
    }
    /// Whether it is closer, or else first in an order that depends on geometry alone.
    [[nodiscard]] bool precedes(const Divide& other) const;
};

/// Along any direction. The room is negative if that does not part them.
Divide divide_along(const Piece& a, const Piece& b, Point direction);
/// The widest that parts them; nothing if they overlap.
std::optional<Divide> widest_divide(const Piece& a, const Piece& b);
/// For a move that meets `b`: the face that it meets. At a corner, one that it can slide along, then the one
/// that it would meet if it were `lag` further on, and then the more vertical.
std::optional<Divide> divide_at(const Piece& a, Point by, const Piece& b, const Impact& impact, Point up,
                                Point lag);
/// The widest, or the least overlapped. With a `hint`, of those that lie about as it does.
Divide best_divide(const Piece& a, const Piece& b, Point hint = {0, 0});
/// The best once `a` has moved, but measured from where it is.
Divide divide_after(const Piece& a, Point by, const Piece& b, Point hint);

}  // namespace abut::detail::pushing
