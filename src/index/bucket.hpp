// What a leaf of the index holds: coarse copies of a few boxes, laid out to be tested all at once.
#pragma once

#include "math/grid.hpp"
#include "math/simd.hpp"

#include <bit>

namespace abut::detail {

/// A square of 2^level steps, whose corner is a multiple of its side.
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

/// A box that touches a square, measured in ticks: 128ths of the square's side, rounded down. A side that
/// lies before the square is -1, and one that lies beyond it is the last tick.
struct Ticks {
    static constexpr int bits = 7;
    static constexpr int last = (1 << bits) - 1;

    std::int8_t lo_x;
    std::int8_t lo_y;
    std::int8_t hi_x;
    std::int8_t hi_y;

    static constexpr Ticks of(const Box& box, const Square& square) {
        const Box b = box - square.lo;
        const int shift = square.level - bits;
        const auto low = [&](i64 v) { return static_cast<std::int8_t>((std::max)(v >> shift, i64{-1})); };
        const auto high = [&](i64 v) { return static_cast<std::int8_t>((std::min)(v >> shift, i64{last})); };
        return {low(b.lo.x), low(b.lo.y), high(b.hi.x), high(b.hi.y)};
    }
};

/// An id, with its top bit set if it is one of the crowd: the boxes that some queries have no use for.
using Key = u32;
inline constexpr Key crowd_bit = u32{1} << 31;
constexpr u32 id_of(Key key) { return key & ~crowd_bit; }

/// Up to fifteen boxes in one cache line, and their keys in the next. Sets of lanes are bit masks.
struct alignas(64) Bucket {
    static constexpr std::size_t capacity = simd::lanes - 1;
    static constexpr u32 all = (1U << capacity) - 1;
    /// As the high sides of a vacant lane: below anything that a query asks for.
    static constexpr std::int8_t nowhere = -128;

    /// In the order of `Ticks`.
    std::array<simd::ByteArray, 4> sides{};
    /// The last is no key but the link to the leaf's next bucket.
    simd::WordArray keys{};

    Bucket() {
        for (std::size_t lane = 0; lane < simd::lanes; ++lane) vacate(lane);
        link(0);
    }

    /// Zero if there is none.
    [[nodiscard]] u32 next() const { return keys[capacity]; }
    void link(u32 bucket) { keys[capacity] = bucket; }

    [[nodiscard]] u32 id(std::size_t lane) const { return id_of(keys[lane]); }
    [[nodiscard]] Ticks ticks(std::size_t lane) const {
        return {sides[0][lane], sides[1][lane], sides[2][lane], sides[3][lane]};
    }
    void set(std::size_t lane, Key key, Ticks ticks) {
        sides[0][lane] = ticks.lo_x;
        sides[1][lane] = ticks.lo_y;
        sides[2][lane] = ticks.hi_x;
        sides[3][lane] = ticks.hi_y;
        keys[lane] = key;
    }
    void vacate(std::size_t lane) { set(lane, ~Key{0}, {0, 0, nowhere, nowhere}); }

    [[nodiscard]] u32 used() const { return ~simd::negatives(simd::load(sides[2])) & all; }
    [[nodiscard]] u32 holding(Key key) const { return simd::matches(keys, key) & all; }
    [[nodiscard]] u32 crowd() const { return simd::negatives(keys); }

    using Region = std::array<simd::Bytes, 4>;

    [[nodiscard]] u32 touching(const Region& region) const { return ~simd::negatives(apart(region)) & all; }
    /// A box that shares several leaves with the region counts only in the first: not where both of them
    /// begin before the leaf.
    [[nodiscard]] u32 first_touching(const Region& region) const {
        return ~simd::negatives(apart(region) | (simd::load(sides[0]) & region[0]) |
                                (simd::load(sides[1]) & region[1])) &
               all;
    }

private:
    [[nodiscard]] simd::Bytes apart(const Region& region) const {
        using simd::load;
        return ((load(sides[0]) > region[2]) | (load(sides[1]) > region[3])) |
               ((region[0] > load(sides[2])) | (region[1] > load(sides[3])));
    }
};

inline std::size_t first_lane(u32 lanes) { return static_cast<std::size_t>(std::countr_zero(lanes)); }

}  // namespace abut::detail
