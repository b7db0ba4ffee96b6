// Fitting a player into a level that knows nothing of the playground.
#pragma once

#include <abut/levels.hpp>

#include <optional>

namespace abut::play {

/// The index of the object that is most likely to be the player or its starting point.
std::optional<std::size_t> find_start(const levels::Level& level);

/// How many times larger than a world of 16 px tiles this one seems. `start` is the bounds of the starting
/// object.
Fixed guess_size(const levels::Level& level, const Rect& start);

/// Whether the level's layout or name suggests that it is seen from above.
bool seems_top_down(const levels::Level& level);

/// The free position for `body` that is nearest to `wish`, up to a few times its own size away.
std::optional<Vec2> free_spot_near(const World& world, Body body, Vec2 wish, const Rect* within = nullptr);

/// A free position within `area`, near its middle and with room to move if there is one. In a world with an
/// up, it is on a floor. The body is left at the last place that was tried.
std::optional<Vec2> free_spot_in(World& world, Body body, const Rect& area);

}  // namespace abut::play
