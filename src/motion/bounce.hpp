// What a bounce does to a move.
#pragma once

#include <abut/motion.hpp>

#include <span>

#include "world/obstacles.hpp"

namespace abut::detail {

/// A move's velocity, and what is left of its way.
struct Flight {
    Point velocity;
    Point way;
};

class Bounciness {
public:
    Bounciness() = default;
    /// For options that have been checked.
    explicit Bounciness(const MoveOptions& options)
        : restitution_(options.restitution.raw()), friction_(options.friction.raw()) {}

    /// Off the face of a barrier that has this normal, or off the lie of the terrain there if that is not
    /// zero.
    [[nodiscard]] Flight bounce(Flight flight, const Barrier& barrier, Point normal, Point lie) const;

private:
    /// Neither part of the result goes into the surface.
    [[nodiscard]] Flight rebound(const Flight& flight, Point normal, i64 roughness) const;

    i64 restitution_ = one_pixel;
    i64 friction_ = 0;
};

/// The lie of the terrain at a move's contacts, or zero if any of them is not with pixels.
Point lie_at(const WorldData& world, const Obstacles& obstacles, std::span<const Contact> met);

}  // namespace abut::detail
