// Follows a ray through a quadtree from leaf to leaf, and times its way through each leaf's boxes all at
// once.
#pragma once

#include "geometry/ray.hpp"
#include "index/quadtree.hpp"
#include "index/units.hpp"

namespace abut::detail {

/// Rays of some length, up to 16,384 px along each axis.
constexpr bool is_traceable(Point by) {
    return static_cast<u64>((magnitude(by.x) | magnitude(by.y)) - 1) < (u64{1} << 30) - 1;
}

/// A ray whose ends are within the limit of the index's units.
struct Trace : Ray {
    /// Nothing matters beyond this share of the ray. A visit may lower it, but not below zero.
    double limit = 1;
};

/// A line in whole units, never more than three from the ray, which the boxes' margin makes up for. It moves
/// along both axes. Nothing here branches on its direction, which the processor cannot foresee.
class Course {
public:
    explicit Course(const Trace& trace)
        : back_{trace.by.x >> 63, trace.by.y >> 63},
          start_(mirrored(units::of(trace.from))),
          length_{(mirrored(trace.by).x >> units::step_bits) + 1,
                  (mirrored(trace.by).y >> units::step_bits) + 1},
          slope_{ratio(length_.x, length_.y), ratio(length_.y, length_.x)} {}

    /// All ones along an axis on which it goes backward.
    [[nodiscard]] Point back() const { return back_; }

    // A way is how far it has gone along each axis.
    [[nodiscard]] Point whole_way() const { return length_; }
    [[nodiscard]] Point way_at(double time) const {
        return {static_cast<i64>(time * static_cast<double>(length_.x)),
                static_cast<i64>(time * static_cast<double>(length_.y))};
    }
    /// To where it leaves the square of `inner + 1` units around `p`, or ends.
    [[nodiscard]] Point way_out(Point p, i64 inner) const {
        const Point edge{(std::min)((mirrored(p).x | inner) + 1 - start_.x, length_.x),
                         (std::min)((mirrored(p).y | inner) + 1 - start_.y, length_.y)};
        return {(std::min)(edge.x, edge.y * slope_.x >> slope_bits),
                (std::min)(edge.y, edge.x * slope_.y >> slope_bits)};
    }
    [[nodiscard]] Point place(Point way) const { return mirrored(start_ + way); }

private:
    static constexpr int slope_bits = 30;

    /// Rounded up, so that a way out always reaches one edge or the other.
    static i64 ratio(i64 a, i64 b) {
        return static_cast<i64>(static_cast<double>(a) * 0x1.0000000001p30 / static_cast<double>(b)) + 1;
    }
    [[nodiscard]] Point mirrored(Point p) const { return {p.x ^ back_.x, p.y ^ back_.y}; }

    Point back_;
    Point start_;
    Point length_;
    Point slope_;
};

/// Times within a leaf are in beats. A tick along x takes |by.y| of them and a tick along y takes |by.x|,
/// scaled to at most half a beat. That needs no division and cannot overflow. The price is that boxes along a
/// level or upright ray all seem to be met at once.
class Clock {
public:
    explicit Clock(const Course& course)
        : front_x_(static_cast<std::size_t>(course.back().x & 2)),
          front_y_(static_cast<std::size_t>(course.back().y & 2) + 1) {
        const Point length = course.whole_way();
        const Point back = course.back();
        const int excess = 32 - std::countl_zero(static_cast<u32>(length.x | length.y | 1));
        pace_ = length.y << 15 >> excess;
        rate_ = {(pace_ ^ back.x) - back.x, ((length.x << 15 >> excess) ^ back.y) - back.y};
    }

    /// What each axis reads where the course comes into a leaf.
    [[nodiscard]] Point at_entry(Point p, const Square& leaf) const {
        const i64 inner = leaf.side() - 1;
        return {beats((p.x & inner) * rate_.x, leaf), beats((p.y & inner) * rate_.y, leaf)};
    }
    /// No earlier than the course has gone `further` along x from there.
    [[nodiscard]] simd::Shorts after(Point entry, i64 further, const Square& leaf) const {
        return simd::shorts(entry.x + (std::min)(beats(further * (pace_ + 1), leaf), i64{leaf_ticks}) +
                            doubt + 1);
    }

    // These go by the x axis, and err early and late.
    [[nodiscard]] simd::Shorts enters(const Bucket& bucket, Point entry) const {
        return greater(
            greater(crosses(bucket, front_x_, rate_.x), simd::shorts(entry.x - doubt)),
            crosses(bucket, front_y_, rate_.y) - (simd::shorts(entry.y - entry.x) + simd::shorts(doubt)));
    }
    [[nodiscard]] simd::Shorts leaves(const Bucket& bucket, Point entry, simd::Shorts latest) const {
        return lesser(
            lesser(crosses(bucket, front_x_ ^ 2, rate_.x), latest),
            crosses(bucket, front_y_ ^ 2, rate_.y) - (simd::shorts(entry.y - entry.x) - simd::shorts(doubt)));
    }

private:
    /// Rounding puts two times less than four beats out of order.
    static constexpr i64 doubt = 3;

    static i64 beats(i64 product, const Square& leaf) { return product >> (leaf.level + 16 - tick_bits); }
    static simd::Shorts crosses(const Bucket& bucket, std::size_t side, i64 rate) {
        return high_product(bucket.side(side), simd::shorts(rate));
    }

    /// The sides of a box that the course comes to first.
    std::size_t front_x_;
    std::size_t front_y_;
    /// In 65536ths of a beat for a tick: along x, and along each axis with its sign.
    i64 pace_ = 0;
    Point rate_{};
};

/// Fetches the first few leaves along a ray side by side, which in a large tree beats waiting for each.
ABUT_FLATTEN ABUT_NOINLINE inline void fetch_ahead(const Trace& trace, const Quadtree& tree) {
    constexpr int leaves = 4;
    Point p = units::of(trace.from);
    const Course course(trace);
    for (int i = 0; i < leaves; ++i) {
        const Quadtree::Leaf leaf = tree.leaf_at(p);
        tree.bucket(leaf.bucket).fetch();
        const Point out = course.way_out(p, leaf.square.side() - 1);
        if (out == course.whole_way()) return;
        p = course.place(out);
    }
}

/// Calls `search.expect(id)` for some of the boxes along the search's ray as early as it can, so that they
/// can be fetched, and `search.visit(id)` for all of them, roughly near to far.
template <class Search>
ABUT_FLATTEN ABUT_NOINLINE void follow(Search& search, const Quadtree& tree) {
    const Trace& trace = search;
    Point p = units::of(trace.from);
    Quadtree::Leaf leaf = tree.leaf_at(p);
    const Course course(trace);
    const Clock clock(course);
    Point end = trace.limit < 1 ? course.way_at(trace.limit) : course.whole_way();

    for (i64 gone = 0;;) {
        const Bucket* bucket = &tree.bucket(leaf.bucket);
        prefetch(&bucket->keys);
        const Square square = leaf.square;
        const Point entry = clock.at_entry(p, square);
        const Point out = course.way_out(p, square.side() - 1);
        simd::Shorts latest = clock.after(entry, end.x - gone, square);
        for (;; bucket = &tree.bucket(bucket->next())) {
            const simd::Shorts enter = clock.enters(*bucket, entry);
            const simd::Shorts missed = enter > clock.leaves(*bucket, entry, latest);
            if (u32 lanes = not_negative(missed); lanes != 0) {
                search.expect(id_of(bucket->keys[first_lane(lanes)]));
                search.expect(id_of(bucket->keys[last_lane(lanes)]));
                // The nearest goes first, and mostly leaves no other that matters.
                u32 next = least_lanes(greater(enter, missed ^ simd::shorts(INT16_MIN)));
                do {
                    const std::size_t lane = first_lane(next);
                    search.visit(id_of(bucket->keys[lane]));
                    end = course.way_at(trace.limit);
                    latest = clock.after(entry, end.x - gone, square);
                    next = lanes &= ~(1U << lane | negatives(enter > latest));
                } while (lanes != 0);
            }
            if (bucket->next() == 0) break;
        }
        if (out.x + out.y >= end.x + end.y) return;
        gone = out.x;
        p = course.place(out);
        leaf = tree.leaf_at(p);
    }
}

}  // namespace abut::detail
