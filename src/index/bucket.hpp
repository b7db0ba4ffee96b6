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

/// Up to fifteen boxes in one cache line, and their ids in the next. Sets of lanes are bit masks.
struct alignas(64) Bucket {
    static constexpr std::size_t capacity = simd::lanes - 1;
    static constexpr u32 all = (1U << capacity) - 1;
    static constexpr u32 no_id = ~u32{0};
    /// As the high sides of a vacant lane: below anything that a query asks for.
    static constexpr std::int8_t nowhere = -128;

    simd::ByteArray lo_x{};
    simd::ByteArray lo_y{};
    simd::ByteArray hi_x{};
    simd::ByteArray hi_y{};
    /// The last is no id but the link to the leaf's next bucket.
    simd::WordArray ids{};

    Bucket() {
        hi_x.fill(nowhere);
        hi_y.fill(nowhere);
        ids.fill(no_id);
        link(0);
    }

    /// Zero if there is none.
    [[nodiscard]] u32 next() const { return ids[capacity]; }
    void link(u32 bucket) { ids[capacity] = bucket; }

    [[nodiscard]] u32 used() const { return ~simd::negatives(simd::load(hi_x)) & all; }
    [[nodiscard]] u32 holding(u32 id) const { return simd::matches(ids, id) & all; }
    [[nodiscard]] Ticks ticks(std::size_t lane) const {
        return {lo_x[lane], lo_y[lane], hi_x[lane], hi_y[lane]};
    }

    void set(std::size_t lane, u32 id, Ticks ticks) {
        lo_x[lane] = ticks.lo_x;
        lo_y[lane] = ticks.lo_y;
        hi_x[lane] = ticks.hi_x;
        hi_y[lane] = ticks.hi_y;
        ids[lane] = id;
    }
    void vacate(std::size_t lane) { set(lane, no_id, {0, 0, nowhere, nowhere}); }

    /// The boxes that touch a region. One that shares several leaves with the region counts only in the
    /// first: not where both of them begin before the leaf.
    [[nodiscard]] u32 first_touching(Ticks region) const {
        const auto apart = [](const simd::ByteArray& lo, const simd::ByteArray& hi, std::int8_t from,
                              std::int8_t to) {
            return (simd::load(lo) > simd::splat(to)) | (simd::splat(from) > simd::load(hi)) |
                   (simd::load(lo) & simd::splat(from));
        };
        return ~simd::negatives(apart(lo_x, hi_x, region.lo_x, region.hi_x) |
                                apart(lo_y, hi_y, region.lo_y, region.hi_y)) &
               all;
    }
};

inline std::size_t first_lane(u32 lanes) { return static_cast<std::size_t>(std::countr_zero(lanes)); }

}  // namespace abut::detail
