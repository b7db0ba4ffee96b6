// Follows a ray through a quadtree from leaf to leaf, and times its way through each leaf's boxes all at
// once.
#pragma once

#include "geometry/ray.hpp"
#include "index/quadtree.hpp"

namespace abut::detail {

/// Rays of some length, up to 16,384 px along each axis.
constexpr bool is_traceable(Point by) {
    return static_cast<u64>((magnitude(by.x) | magnitude(by.y)) - 1) < (u64{1} << 30) - 1;
}

/// A ray whose ends are within the limit of the index's units, and what is to be done with the boxes along
/// it.
struct Trace : Ray {
    /// It may lower the limit, but not below zero.
    void (*visit)(Trace&, u32 id);
    /// Nothing matters beyond this share of the ray.
    double limit = 1;
};

void follow(Trace& trace, const Quadtree& tree);

}  // namespace abut::detail
