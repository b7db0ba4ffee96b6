// The grid point nearest a wish that keeps to a set of half-planes: a pushed body's velocity, or where it
// ends.
#pragma once

#include <optional>
#include <span>

#include "math/exact.hpp"

namespace abut::detail {

/// dot(normal, p) >= level, for a surface that moves at `velocity`.
struct Bound {
    Point normal;
    I128 level;
    Point velocity;
    bool turned;
};

struct Projection {
    std::optional<Point> point;
    /// With no point: two bounds that are to blame, or null if it takes more of them.
    const Bound* first = nullptr;
    const Bound* second = nullptr;
};

/// A body between two surfaces rides along one that is within 45 degrees of the other's push; steeper ones
/// jam.
Projection project_velocity(Point wish, std::span<const Bound> bounds);

/// In a thin wedge, the point may be a long way off.
Projection project_position(Point wish, std::span<const Bound> bounds);

}  // namespace abut::detail
