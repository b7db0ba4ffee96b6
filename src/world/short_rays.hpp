// The fast path for `raycast` and `raycast_any`.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

inline bool is_short(const Selection& selection, const Ray& ray) {
    return is_traceable(ray.by) && within(ray.from + ray.by, position_limit) && !selection.names_few(1);
}

RayHit short_raycast(const Selection& selection, const Ray& ray);
bool short_raycast_any(const Selection& selection, const Ray& ray);

/// By the fast path if it can.
RayHit first_hit(const Selection& selection, const Ray& ray);

/// All that `World::raycast` does, which keeps only its commonest case to itself.
RayHit checked_raycast(const WorldData& world, Vec2 from, Vec2 to, const Filter& filter,
                       const Predicate& predicate);

}  // namespace abut::detail
