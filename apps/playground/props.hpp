// Small parts that several scenes share.
#pragma once

#include "demo.hpp"

#include <cstdint>
#include <vector>

namespace abut::play {

/// Random numbers that are the same on every platform, and roll back with whatever holds them.
struct Dice {
    std::uint64_t state = 1;

    Fixed between(Fixed low, Fixed high) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * Fixed::from_raw(static_cast<std::int64_t>(state >> 48));
    }
};

/// A platform that goes back and forth between two places.
struct Shuttle {
    Body body{};
    Vec2 from{};
    Vec2 to{};
    /// How many frames it waits at each end.
    int pause = 0;
    int waited = 0;

    /// Its move for this frame.
    Push next(const World& world, Fixed speed);
};

/// A crate or an actor that does nothing but fall.
struct Loose {
    Body body{};
    Fixed fall{};

    void step(World& world, Fixed size = 1);
};

/// How far a push carried a body.
Vec2 carried_by(const Report& report, Body body);

/// A hitscan gun with a laser sight. Its shots shove crates.
struct Gun {
    struct Shot {
        Vec2 from{};
        RayHit hit{};
        int age = 0;
    };

    Vec2 muzzle{};
    /// What the sight rests on.
    RayHit sight{};
    std::vector<Shot> shots{};
    int cooldown = 0;

    /// Aims from the middle of the player and perhaps fires. Gives what a shot hit.
    RayHit step(World& world, const Player& player, const Input& input);
    /// Draws the sight, the shots, and the eyes of whoever holds it.
    void draw(const View& view, const World& world, const Player& player) const;
};

}  // namespace abut::play
