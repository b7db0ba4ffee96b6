// Follows a ray through a quadtree from leaf to leaf, and times its way through each leaf's boxes all at
// once.
#pragma once

#include <cmath>

#include "index/quadtree.hpp"

namespace abut::detail {

/// The ray's place is only known to within a few steps, which the tree's margin makes up for. Nothing here
/// branches on its direction, which the processor cannot foresee.
class Tracer {
public:
    /// Rays of some length, up to 16,384 px along each axis.
    static constexpr bool takes(Point by) {
        return static_cast<u64>((magnitude(by.x) | magnitude(by.y)) - 1) < (u64{1} << 30) - 1;
    }

    Tracer(Point from, Point by)
        : from_(from),
          length_((std::max)(std::abs(static_cast<double>(by.x)), std::abs(static_cast<double>(by.y)))),
          x_(by.x, length_, 0),
          y_(by.y, length_, 1) {}

    /// When the ray's whole line comes between a box's upright sides, and between its level ones; and when it
    /// leaves the box. Each has the right sign and is off by less than 2^-50 of itself. Along an axis on
    /// which the ray stands still, a side is crossed at 0 or outside -1 to 1.
    struct Passage {
        double upright;
        double level;
        double exit;
    };
    [[nodiscard]] Passage through(const Box& box) const {
        const Box b = box - from_;
        const double left = x_.time_to(b.lo.x);
        const double right = x_.time_to(b.hi.x);
        const double top = y_.time_to(b.lo.y);
        const double bottom = y_.time_to(b.hi.y);
        return {(std::min)(left, right), (std::min)(top, bottom),
                (std::min)((std::max)(left, right), (std::max)(top, bottom))};
    }

    /// Calls `visit(id)` for the boxes along the ray up to the time `limit`, which becomes what it returns.
    template <class Visit>
    void run(const Quadtree& tree, double& limit, Visit& visit) const {
        if (const Bucket* few = tree.few()) {
            for (u32 lanes = few->used(); lanes != 0; lanes &= lanes - 1)
                limit = visit(few->id(first_lane(lanes)));
            return;
        }
        const Point from = from_ - tree.origin();
        const i64 last = tree.extent().hi.x;
        const auto is_within = [&](Point p) { return static_cast<u64>(p.x | p.y) <= static_cast<u64>(last); };
        const auto place_at = [&](double time) {
            return from + Point{static_cast<i64>(x_.by * time), static_cast<i64>(y_.by * time)};
        };
        double time = 0;
        Point p = from;
        if (!is_within(p)) {
            time = (std::max)(x_.time_into(from.x, last), y_.time_into(from.y, last));
            if (time > limit) return;
            p = place_at(time);
        }
        if (!is_within(p)) return;
        for (Quadtree::Leaf leaf = tree.leaf_at(p);;) {
            const i64 inner = leaf.square.side() - 1;
            const double leaves =
                (std::min)(x_.time_out_of(p.x, inner, from.x), y_.time_out_of(p.y, inner, from.y));
            const auto beats_left = [&] {
                const i64 beats =
                    static_cast<i64>((limit - time) * length_) >> (leaf.square.level - beat_bits);
                return simd::shorts((std::min)(beats, whole_leaf) + doubt);
            };
            const simd::Shorts x = x_.beats_to(p.x & inner, leaf.square.level);
            const simd::Shorts y = y_.beats_to(p.y & inner, leaf.square.level);
            // Looked up now, the next leaf is on its way while this one is tested.
            p = place_at((std::min)(leaves, 1.0));
            const Quadtree::Leaf next = tree.leaf_at(p);
            prefetch(&tree.bucket(next.bucket).sides);
            prefetch(&tree.bucket(next.bucket).keys);
            u32 index = leaf.bucket;
            do {
                const Bucket& b = tree.bucket(index);
                const simd::Shorts enter =
                    greater(greater(x_.enters(b, x), y_.enters(b, y)), simd::shorts(0));
                const simd::Shorts missed =
                    enter > lesser(lesser(x_.leaves(b, x), y_.leaves(b, y)), beats_left());
                if (u32 lanes = simd::negatives(missed) ^ 0xFFFF; lanes != 0) {
                    // The nearest goes first, and mostly leaves no other that matters.
                    std::size_t lane = first_lane(lanes & ~simd::negatives(enter > least(enter, missed)));
                    for (;; lane = first_lane(lanes)) {
                        limit = visit(b.id(lane));
                        lanes &= ~(1U << lane | simd::negatives(enter > beats_left()));
                        if (lanes == 0) break;
                    }
                }
                index = b.next();
            } while (index != 0);

            if (leaves > limit || !is_within(p)) return;
            time = leaves;
            leaf = next;
        }
    }

private:
    // Within a leaf, places are in 256ths of a tick and times in beats, from when the ray comes in. Going a
    // leaf's side along the ray's longer axis takes 512 beats.
    static constexpr int place_bits = Ticks::bits + 8;
    static constexpr int beat_bits = 9;
    static constexpr i64 whole_leaf = i64{1} << beat_bits;
    /// Rounding makes an entry at most 2 beats late, and an exit at most 3 early.
    static constexpr i64 doubt = 5;

    struct Axis {
        double by;
        /// All ones if it goes backward. `v ^ back` mirrors a coordinate.
        i64 back;
        /// The time that a step right or down takes: 1 / by, or a great deal.
        double pace;
        /// The side of a box that it comes to first, in a bucket.
        std::size_t front;
        /// The beats that 2^16 places take, and how many to add to an exit.
        simd::Shorts rate{};
        simd::Shorts lateness{};

        Axis(i64 move, double length, std::size_t low_side)
            : by(static_cast<double>(move)),
              back(move >> 63),
              pace(1 / (by + 0x1p-60)),
              front(low_side + static_cast<std::size_t>(back & 2)) {
            // The rate of an axis along which it barely moves is cut to fit, which hastens exits. Then every
            // box that it has yet to leave is taken to last for the whole leaf.
            constexpr double slowest = INT16_MAX;
            const double wanted = length * (2 * whole_leaf) * pace;
            rate = simd::shorts(static_cast<i64>((std::max)(-slowest, (std::min)(slowest, wanted))));
            lateness = simd::shorts(doubt + whole_leaf * static_cast<i64>(std::abs(wanted) > slowest));
        }

        [[nodiscard]] double time_to(i64 steps) const { return static_cast<double>(steps) * pace; }
        /// When the ray is two or three steps past a leaf.
        [[nodiscard]] double time_out_of(i64 at, i64 inner, i64 from) const {
            return time_to((((at ^ back) | inner) ^ back) - (from - (back ^ 3)));
        }
        [[nodiscard]] double time_into(i64 from, i64 last) const {
            const i64 distance = ((last & back) ^ back) - (from ^ back);
            return distance > 0 ? std::abs(time_to(distance + 2)) : 0;
        }

        [[nodiscard]] simd::Shorts beats_to(i64 steps, int level) const {
            return high_product(simd::shorts(steps >> (level - place_bits)), rate);
        }
        // A low side is taken to be at the start of its tick, and a high one at the end.
        [[nodiscard]] simd::Shorts enters(const Bucket& bucket, simd::Shorts start) const {
            return high_product(joined(simd::load(bucket.sides[front]), simd::byte_mask(back)), rate) - start;
        }
        [[nodiscard]] simd::Shorts leaves(const Bucket& bucket, simd::Shorts start) const {
            return high_product(joined(simd::load(bucket.sides[front ^ 2]), ~simd::byte_mask(back)), rate) -
                   (start - lateness);
        }
    };

    Point from_;
    /// Along its longer axis.
    double length_;
    Axis x_;
    Axis y_;
};

}  // namespace abut::detail
