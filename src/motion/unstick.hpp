// Getting a body out of overlap.
#pragma once

#include <optional>

#include "world/obstacles.hpp"

namespace abut::detail {

/// The shortest shift along one axis, up to `limit`, that frees the figure without taking it through a wall:
/// zero if it is free already. Equal shifts prefer up, left, right, down.
std::optional<Point> freeing_shift(const BodySweeper& sweeper, const Figure& figure, Point up, i64 limit);

/// The same for a body where it is.
std::optional<Point> freeing_shift(const WorldData& world, Slot slot, i64 limit);

}  // namespace abut::detail
