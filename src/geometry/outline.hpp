// A figure's outline: the edges of its pieces, less the seams.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// Calls `visit(piece, from, to)` for the stretches of outline near a region, clockwise on a screen. A round
/// piece is given once, with the ends of its core.
void for_each_outline(const Figure& figure, const Box& region,
                      Callback<void(const Piece&, Point, Point)> visit);

/// Calls `visit(outward normal, way along it)` for each stretch of outline that leads away from a point. A
/// curve counts as its tangent, and chains do not count.
void for_each_face_at(const Figure& figure, Point p, Callback<void(Point, Point)> visit);

}  // namespace abut::detail
