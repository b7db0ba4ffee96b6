// The first look at a figure on a short ray's way, which mostly spares it the general test.
#pragma once

#include "geometry/grid_ray.hpp"

namespace abut::detail {

/// What is later than `limit` by more than 2^-45 may count as a miss.
inline QuickHit quick_hit(const Figure& figure, const Ray& ray, double limit) {
    if (figure.pose != nullptr && figure.pose->is_upright_grid()) return quick_grid_hit(figure, ray, limit);
    return {QuickHit::unsure};
}

}  // namespace abut::detail
