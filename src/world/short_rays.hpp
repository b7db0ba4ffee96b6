// The fast path for `raycast` and `raycast_any`.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

inline bool is_short(const Ray& ray, const Filter& filter) { return Tracer::takes(ray.by) && !filter.only; }

RayHit short_raycast(const Selection& selection, const Ray& ray);
bool short_raycast_any(const Selection& selection, const Ray& ray);

}  // namespace abut::detail
