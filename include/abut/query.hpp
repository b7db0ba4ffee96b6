// What queries answer, and the same tests on placed shapes with no world.
#pragma once

#include <abut/body.hpp>

namespace abut {

/// Where a ray hits. True if it does.
struct RayHit {
    Body body{};
    /// On the surface and never strictly inside it, so a ricochet can start here. For a miss, the ray's end.
    Vec2 point{};
    /// The outward unit normal; zero for a miss, or when `inside`.
    Vec2 normal{};
    /// From the ray's start to `point`.
    Fixed distance{};
    /// The tile map's cell or the mask's pixel; (-1, -1) for other shapes.
    Cell cell{-1, -1};
    /// The ray started within the body.
    bool inside = false;
    bool found = false;

    explicit operator bool() const { return found; }
};

/// One stretch of a ray that lies within a body.
struct RaySpan {
    /// Where it goes in.
    RayHit enter{};
    /// Where it comes out, with the outward normal there. If the ray ends first, that end, flagged `inside`.
    RayHit exit{};
};

/// How far a shape can go. True if something stops it.
struct SweepHit {
    Body body{};
    /// The shape's position where it stops, flush; for a miss, at the end of the move.
    Vec2 at{};
    /// The unit normal, toward the shape; zero for a miss, or when `inside`.
    Vec2 normal{};
    /// The middle of where they touch.
    Vec2 point{};
    /// From the start to `at`.
    Fixed distance{};
    /// The shape started in overlap.
    bool inside = false;
    bool found = false;

    explicit operator bool() const { return found; }
};

/// The body closest to a point. True if there is one.
struct Nearest {
    Body body{};
    /// Its closest point: the query's own if that is within it.
    Vec2 point{};
    Fixed distance{};

    explicit operator bool() const { return static_cast<bool>(body); }
};

/// A field of view.
struct Cone {
    /// The direction of its middle, of any length but zero.
    Vec2 toward{1, 0};
    /// From one edge to the other.
    Fixed degrees = 360;
};

struct BodyPair {
    Body first{};
    Body second{};

    friend constexpr auto operator<=>(const BodyPair&, const BodyPair&) = default;
};

// These follow the rules of the `World` members of like names. With no world there is no error handler and no
// up: bad input gives the neutral result, and a one-way tile is an ordinary one.

/// Whether the shapes share area. Touching is not overlap.
[[nodiscard]] bool overlaps(const Placed& a, const Placed& b);
/// Whether the shape holds the point. A box holds its top and left edges, as a pixel does.
[[nodiscard]] bool contains(const Placed& shape, Vec2 point);
[[nodiscard]] RayHit raycast(const Placed& shape, Vec2 from, Vec2 to);
[[nodiscard]] SweepHit sweep(const Placed& mover, Vec2 by, const Placed& obstacle);
/// The gap between the shapes: 0 only if they touch or overlap, and invalid if either is empty.
[[nodiscard]] Fixed distance(const Placed& a, const Placed& b);
[[nodiscard]] Fixed distance(const Placed& shape, Vec2 point);
/// The least shift of `a` that parts it from `b`; zero if they do not overlap.
[[nodiscard]] Vec2 penetration(const Placed& a, const Placed& b);
[[nodiscard]] Rect bounds(const Placed& shape);

/// What `bisect` found. True if the line is blocked.
struct Bisection {
    /// The end of a blocked line from the start, within `precision` of the obstacle; for a miss, the line's
    /// end.
    Vec2 point{};
    /// The end of the longest line found clear; the start if there is none.
    Vec2 clear{};
    bool found = false;

    explicit operator bool() const { return found; }
};

/// Finds where a line is first blocked by halving it, for a game that has only a yes-or-no line test of its
/// own. `blocked(a, b)` is called about log2(length / precision) + 1 times, with `a` always `from`. A
/// precision below one grid step counts as one. Bad input is a miss.
[[nodiscard]] Bisection bisect(Vec2 from, Vec2 to, Callback<bool(Vec2, Vec2)> blocked,
                               Fixed precision = 1.0 / 256);

}  // namespace abut
