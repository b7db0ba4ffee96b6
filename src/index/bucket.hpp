// What a leaf of the index holds: coarse copies of a few boxes, laid out to be tested all at once.
#pragma once

#include "math/grid.hpp"
#include "math/hints.hpp"
#include "math/simd.hpp"

#include <bit>

namespace abut::detail {

/// A square of 2^level units, whose corner is a multiple of its side.
struct Square {
    Point lo;
    int level;

    static constexpr Square around(Point p, int level) {
        const i64 keep = -(i64{1} << level);
        return {{p.x & keep, p.y & keep}, level};
    }
    [[nodiscard]] constexpr i64 side() const { return i64{1} << level; }
    [[nodiscard]] constexpr Box box() const { return {lo, lo + Point{side() - 1, side() - 1}}; }
    [[nodiscard]] constexpr Square quarter(int i) const {
        return {lo + Point{i & 1, i >> 1} * (side() / 2), level - 1};
    }
};

/// A box in half the bytes.
using Quad = std::array<u32, 4>;
constexpr Quad packed(const Box& box) {
    return {static_cast<u32>(box.lo.x), static_cast<u32>(box.lo.y), static_cast<u32>(box.hi.x),
            static_cast<u32>(box.hi.y)};
}
constexpr Box unpacked(const Quad& quad) { return {{quad[0], quad[1]}, {quad[2], quad[3]}}; }

/// Within a leaf, places are in ticks: 8192ths of its side, rounded down. A box is cut off a little outside
/// the leaf, as a ray's way through the leaves is not exact.
inline constexpr int tick_bits = 13;
inline constexpr std::int16_t leaf_ticks = 1 << tick_bits;
inline constexpr i64 overhang_ticks = 16;

/// An id in the low 24 bits, and above it a note that the index keeps for its owner.
using Key = u32;
inline constexpr int id_bits = 24;
constexpr u32 id_of(Key key) { return key & ((u32{1} << id_bits) - 1); }

/// Up to fifteen boxes in two cache lines, and their keys in a third. Sets of lanes are bit masks.
struct alignas(64) Bucket {
    static constexpr std::size_t capacity = simd::lanes - 1;
    static constexpr u32 all = (1U << capacity) - 1;

    /// Left, top, right and bottom.
    using Ticks = std::array<std::int16_t, 4>;
    using Region = std::array<simd::Shorts, 4>;

    std::array<simd::ShortArray, 4> sides{};
    /// The last is no key but the link to the leaf's next bucket.
    simd::WordArray keys{};

    Bucket() {
        for (std::size_t lane = 0; lane < simd::lanes; ++lane) vacate(lane);
        link(0);
    }

    static constexpr Ticks ticks_of(const Box& box, const Square& leaf) {
        const Box b = box - leaf.lo;
        const auto tick = [&](i64 v) {
            return static_cast<std::int16_t>(
                std::clamp<i64>(v >> (leaf.level - tick_bits), -overhang_ticks, leaf_ticks + overhang_ticks));
        };
        return {tick(b.lo.x), tick(b.lo.y), tick(b.hi.x), tick(b.hi.y)};
    }
    /// The same in every lane, for the leaf around `p`.
    static Region region_of(const Box& box, Point p, int level) {
        return simd::sides(box, p, level - tick_bits);
    }

    void fetch() const {
        prefetch(&sides.front());
        prefetch(&sides.back());
        prefetch(&keys);
    }

    /// Zero if there is none.
    [[nodiscard]] u32 next() const { return keys[capacity]; }
    void link(u32 bucket) { keys[capacity] = bucket; }

    [[nodiscard]] simd::Shorts side(std::size_t i) const { return simd::load(sides[i]); }
    [[nodiscard]] Ticks ticks(std::size_t lane) const {
        return {sides[0][lane], sides[1][lane], sides[2][lane], sides[3][lane]};
    }
    void set(std::size_t lane, Key key, const Ticks& ticks) {
        for (std::size_t i = 0; i < 4; ++i) sides[i][lane] = ticks[i];
        keys[lane] = key;
    }
    /// Inside out and before the leaf, so a ray misses it and a region is either apart or has met it before.
    void vacate(std::size_t lane) { set(lane, ~Key{0}, {-16'000, -16'000, -32'000, -32'000}); }

    [[nodiscard]] u32 used() const { return ~simd::negatives(side(2)) & all; }
    [[nodiscard]] u32 holding(Key key) const { return simd::matches(keys, key) & all; }

    /// How many ticks the region reaches into each box; negative if they do not touch.
    [[nodiscard]] simd::Shorts depth(const Region& region) const {
        return lesser(lesser(region[2] - side(0), region[3] - side(1)),
                      lesser(side(2) - region[0], side(3) - region[1]));
    }
    /// Negative where both the box and the region begin before the leaf, so that another leaf has them both.
    [[nodiscard]] simd::Shorts met_before(const Region& region) const {
        return (side(0) & region[0]) | (side(1) & region[1]);
    }
};

// Of some lanes, not none.
inline std::size_t first_lane(u64 lanes) {
#if defined(__GNUC__)
    return static_cast<unsigned>(__builtin_ctzll(lanes));
#else
    return static_cast<std::size_t>(std::countr_zero(lanes));
#endif
}
inline std::size_t last_lane(u32 lanes) { return static_cast<std::size_t>(31 - std::countl_zero(lanes | 1)); }
inline u32 not_negative(const simd::Shorts& values) { return simd::negatives(values) ^ 0xFFFF; }

}  // namespace abut::detail
