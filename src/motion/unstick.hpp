// Getting a body out of overlap.
#pragma once

#include <optional>

#include "world/obstacles.hpp"

namespace abut::detail {

/// A wall may be made of many bodies, so from deep in one the way out leads through others. But it may as
/// well lead through the wall that the body was crushed against, so that is a last resort.
enum class Escape : std::uint8_t { directly, through_neighbours };

/// The shortest shift along one axis, up to `limit`, that frees the figure without taking it through a wall:
/// zero if it is free already. Equal shifts prefer up, left, right, down.
std::optional<Point> freeing_shift(const BodySweeper& sweeper, const Figure& figure, Point up, i64 limit,
                                   Escape escape = Escape::directly);

/// The same for a body where it is.
std::optional<Point> freeing_shift(const WorldData& world, Slot slot, i64 limit,
                                   Escape escape = Escape::directly);

}  // namespace abut::detail
