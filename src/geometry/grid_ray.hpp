// The fast path for rays through masks and tile maps: all that a ray crosses of a row is one test of one
// word.
#pragma once

#include "geometry/rough_ray.hpp"

namespace abut::detail {

/// For a pose that `is_upright_grid`, and its bounds in the world. What is later than `limit` by a step may
/// be missed. A hit has no other piece so near that it could matter to rounding.
RoughHit rough_grid_hit(const Pose& pose, const Box& bounds, const Ray& ray, double limit);

}  // namespace abut::detail
