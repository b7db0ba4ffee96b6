// Drawing the world with any renderer.
#pragma once

#include <abut/body.hpp>

#include <functional>
#include <span>

namespace abut {

/// The pens that `World::draw` calls, in world coordinates. Set the ones you want.
struct Canvas {
    /// Fills a convex piece, clockwise on a screen. A body's pieces and discs are exactly what it collides
    /// with.
    std::function<void(Body body, std::span<const Vec2> points, bool one_way)> polygon{};
    /// A circle, to fill, outline or both.
    std::function<void(Body body, Vec2 centre, Fixed radius, bool one_way)> circle{};
    /// A stretch of a body's outline, without the seams between its pieces; or a segment of a chain. It runs
    /// with the inside on its right as seen on a screen, and comes after the body's pieces.
    std::function<void(Body body, Vec2 from, Vec2 to, bool one_way)> edge{};
    /// A place where an actor or crate touches a body that it collides with. The normal points toward `body`.
    std::function<void(Body body, Body other, Vec2 point, Vec2 normal)> contact{};
    /// A capsule, to fill, outline or both. Without this pen it comes as two circles, a polygon and two
    /// edges.
    std::function<void(Body body, Vec2 first, Vec2 last, Fixed radius, bool one_way)> capsule{};
};

}  // namespace abut
