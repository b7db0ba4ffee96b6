// The fast path for rays: a hit timed in doubles, wherever their error cannot change the answer. It takes
// rays of some length, less than 2^30 steps along each axis.
#pragma once

#include <cstdint>

#include "geometry/packed_piece.hpp"
#include "geometry/ray.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

struct RoughHit {
    enum Verdict : std::uint8_t {
        miss,
        /// Only the exact test can tell. There is no hit before `time`.
        unsure,
        // The ray meets one of these after its start, and well clear of any corner.
        upright,
        level,
        slanted,
        /// Or a slanted face at a radius from its core.
        curved,
    };

    Verdict verdict;
    /// Where the ray is at this time is within 2^-15 of a step of the truth.
    double time = 0;
    Cell cell{-1, -1};
    /// Of any length: for a slanted face it is exact, and for a curve good to 30 bits.
    std::array<double, 2> normal{};
    /// For a slanted face, how far the ray starts in front of it, times the length of the normal.
    i64 height = 0;
};

constexpr double to_real(i64 value) { return static_cast<double>(value); }

/// A ray is in doubt about a corner that it passes this close to, in steps.
inline constexpr i64 rough_clearance = 4;

// For a ray that comes within a step of the bounds. A piece without a radius that it misses, it misses by
// `rough_clearance`. Only the last is for circles.
RoughHit rough_hit(const Cutting& piece, const Ray& ray);
RoughHit rough_hit(const PackedPiece& piece, const Box& bounds, const Ray& ray);
inline RoughHit rough_circle_hit(Point middle, i64 radius, const Ray& ray) {
    const Point arm = ray.from - middle;
    const double speed = to_real(along(ray.by, ray.by));
    const double aside = to_real(along(perp(ray.by), arm));
    const double widest = to_real(radius * radius) * speed;
    // This is off by less than 2^-50 of `widest`. Unless the ray grazes, the root then errs by 2^-43 radii.
    const double depth = widest - aside * aside;
    if (depth < widest * -0x1p-16) return {RoughHit::miss};
    if (depth < widest * 0x1p-16 || radius < 1 << 12) return {RoughHit::unsure};
    const double time = (to_real(-along(arm, ray.by)) - std::sqrt(depth)) * (1 / speed);
    if (time * to_real(longer_side(ray.by)) < 1) return {RoughHit::unsure};
    return {RoughHit::curved,
            time,
            {-1, -1},
            {to_real(arm.x) + time * to_real(ray.by.x), to_real(arm.y) + time * to_real(ray.by.y)}};
}

/// Gives the point, normal and distance of a slanted or curved hit, as `describe_entry` would if there were
/// no other piece near. False if rounding them is too close to call.
bool describe_roughly(const RoughHit& rough, const Ray& ray, RayHit& hit);

}  // namespace abut::detail
