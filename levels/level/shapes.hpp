// Shapes as editors draw them. All in `Fixed`, so a level has the same bits on every machine.
#pragma once

#include "io/budget.hpp"

#include <abut/body.hpp>

#include <vector>

namespace abut::levels {

/// The upright box around a placed rectangle.
Rect placed_bounds(const Rect& rect, Scale scale, Fixed angle, Vec2 at = {});

/// Whether its position and its shape, if that is valid, are near enough to the origin for a world.
bool is_within_reach(const BodyDef& def);

/// Why a world would refuse the body, or "".
std::string body_fault(const BodyDef& def);

/// A polygon, forgiving repeated points; if it crosses itself or has no area, a chain around it. With
/// `closed` false, a chain. Empty if it has fewer than two different points.
Shape outline(std::vector<Vec2> points, bool closed);

/// The one shape, or their union, without those that are empty.
Shape united(std::vector<Shape> parts);

/// The shape with its placement worked into its coordinates. Not for masks or tile maps.
Shape baked(const Placed& placed);

/// Pays for the vertices of a shape that has just been made, and gives it back.
Shape paid(Shape shape, Budget& budget, const std::string& who);

/// Pays for going over the vertices of a shape again, if it is turned or scaled.
void pay_for_placing(const Placed& placed, Budget& budget, const std::string& who);

/// Pays for a union of parts that have been paid for.
void pay_for_union(const Shape& shape, Budget& budget, const std::string& who);

}  // namespace abut::levels
