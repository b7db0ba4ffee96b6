// The least shift that parts two shapes.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// The least shift of `a` that leaves it clear of `b`, to within a few steps and exact between level or
/// upright faces; zero if they do not overlap. Equal shifts prefer up, left, right, down.
Point penetration(const Figure& a, const Figure& b);

}  // namespace abut::detail
