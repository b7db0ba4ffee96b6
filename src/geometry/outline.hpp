// A figure's outline: the edges of its pieces, less the seams.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// Calls `visit(piece, from, to)` for the stretches of outline near a region, clockwise on a screen. A round
/// piece is given once, with the ends of its core.
void for_each_outline(const Figure& figure, const Box& region,
                      Callback<void(const Piece&, Point, Point)> visit);

/// Whether another of the figure's pieces lies just outside all of a piece's face, which has these ends.
bool is_seam(const Figure& figure, Point from, Point to, Point outward);

/// Calls `visit(outward normal, way along it)` for each stretch of outline that leads away from a point. A
/// curve counts as its tangent, and chains do not count.
void for_each_face_at(const Figure& figure, Point p, Callback<void(Point, Point)> visit);

}  // namespace abut::detail
