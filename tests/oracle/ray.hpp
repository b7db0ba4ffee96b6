// Rays by rules 9 and 10, with the nudges carried as symbols.
#pragma once

#include "figure.hpp"

#include <array>

namespace oracle {

/// Where the nudged ray's line crosses a part's outline.
struct Crossing {
    /// The share of the ray's length.
    Real time = 0;
    /// The same, over `denominator`: its plain part, and its multiples of the nudge right and the nudge down.
    /// For a circle `denominator` is 0.
    std::array<i128, 3> terms{};
    i128 denominator = 0;
    /// The sign of its plain part, measured from the ray's start and from its end.
    int from_start = 0;
    int from_end = 0;
    /// Outward, of any length.
    Point normal;
    const Part* part = nullptr;
};

/// Below, at or above zero as `a` comes before, with or after `b`. Exact unless a circle is involved.
int compare(const Crossing& a, const Crossing& b);

/// The stretch of a ray's line within one part. For a chain's segment it has no length.
struct Passage {
    Crossing enter;
    Crossing exit;
};

struct RayTrace {
    /// Those that the ray, with its open ends, has a share of; nearest first.
    std::vector<Passage> passages;
    /// It is within the figure both just before and just after its start.
    bool inside = false;
    /// It would be, but it starts on the surface.
    bool at_inner_corner = false;
};

/// For a ray of some length.
RayTrace trace(const Figure& figure, Point from, Point to);

}  // namespace oracle
