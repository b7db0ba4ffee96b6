// Points and rays against pieces and figures.
//
// A point or ray counts as nudged right by an infinitesimal e and down by a far smaller f (simulation of
// simplicity: Edelsbrunner and Mucke, 1990). It then never passes through a corner or runs along an edge.
#pragma once

#include <abut/query.hpp>

#include <optional>

#include "geometry/figure.hpp"

namespace abut::detail {

struct Ray {
    Point from;
    Point by;
};

/// Where a ray crosses a surface: at the time (time.num + nudge.x * e + nudge.y * f) / time.den.
struct Crossing {
    Ratio time;
    Point nudge;
    /// Outward. Zero where the ray starts or ends inside.
    Point normal;
    Cell cell;
};

int order(const Crossing& a, const Crossing& b);

bool holds(const Piece& piece, Point p);
/// The cell that holds the point, or (-1, -1) if the figure has no cells; nothing if it does not hold the
/// point.
std::optional<Cell> cell_holding(const Figure& figure, Point p);

/// Where the ray first enters the figure. What is later than `limit` may be missed, and it must be
/// known to meet nothing before `earliest`.
std::optional<Crossing> first_crossing(const Figure& figure, const Ray& ray, double limit = 1,
                                       double earliest = 0);
/// Where it comes out again, having entered; time 1 and no normal if it does not.
Crossing next_exit(const Figure& figure, const Ray& ray, const Crossing& entry);
/// Where it enters again, having come out.
std::optional<Crossing> next_entry(const Figure& figure, const Ray& ray, const Crossing& exit);

/// The public forms, all but the body.
RayHit describe_entry(const Figure& figure, const Ray& ray, const Crossing& entry);
RayHit describe_exit(const Figure& figure, const Ray& ray, const Crossing& exit);
RayHit describe_miss(const Ray& ray);

}  // namespace abut::detail
