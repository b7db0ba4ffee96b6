// The fast path for rays through masks and tile maps: all that a ray crosses of a row is one test of one
// word.
#pragma once

#include <cstdint>

#include "geometry/ray.hpp"

namespace abut::detail {

struct QuickHit {
    enum Verdict : std::uint8_t {
        miss,
        /// It meets a level or upright face after its start, and well clear of the face's ends.
        face,
        unsure,
    };

    Verdict verdict;
    // Only for a face. The time is off by less than 2^-50 of itself.
    bool is_upright = false;
    Cell cell{-1, -1};
    double time = 0;
};

// These take a pose that `is_upright_grid`, its bounds in the world, and a ray of some length, less than 2^30
// steps along each axis. What is later than `limit` by more than 2^-45 may be missed.

/// The first filled cell that the ray is in after its start. It may lie a little beyond the ray's end.
std::optional<Cell> first_filled_cell(const Pose& pose, const Box& bounds, const Ray& ray, double limit);
QuickHit quick_grid_hit(const Pose& pose, const Box& bounds, const Ray& ray, double limit);

}  // namespace abut::detail
