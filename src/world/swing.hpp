// Turning a body's placement about a point, as a parent does to what is attached to it.
#pragma once

#include "world/world_data.hpp"

namespace abut::detail {

inline Point turned_about(Point p, Point pivot, Turn turn) {
    return pivot + combine(p - pivot, perp(p - pivot), turn);
}

inline Piece turned_about(Piece piece, Point pivot, Turn turn) {
    for (std::size_t i = 0; i < piece.count; ++i)
        piece.points[i] = turned_about(piece.points[i], pivot, turn);
    if (piece.count < 3 || !piece.set_hull(piece.count))
        piece.set_round(piece.points[0], piece.points[piece.count - 1], piece.radius);
    return piece;
}

inline Placed swung(Placed placed, Point pivot, Fixed degrees) {
    if (degrees == 0) return placed;
    placed.at = to_vec(turned_about(to_point(placed.at), pivot, turn_of(degrees.raw())));
    placed.angle += degrees;
    return placed;
}

/// How far a box reaches from a point.
inline i64 farthest_from(Point pivot, const Box& box) {
    return length({(std::max)(pivot.x - box.lo.x, box.hi.x - pivot.x),
                   (std::max)(pivot.y - box.lo.y, box.hi.y - pivot.y)});
}

/// How far a point goes as it turns, or a little more: a radian is just over 57 degrees.
inline i64 arc_length(i64 radius, i64 degrees) {
    return divide(product(radius, magnitude(degrees)), 57 * one_pixel).up();
}

}  // namespace abut::detail
