// Follows a ray through a quadtree from leaf to leaf, and tests each leaf's boxes against its line all at
// once.
#pragma once

#include "index/quadtree.hpp"

namespace abut::detail {

/// The ray's place is only known to within a few steps, which the tree's margin makes up for.
class Tracer {
public:
    /// Rays of some length, up to 16,384 px along each axis.
    static constexpr bool takes(Point by) {
        return static_cast<u64>((magnitude(by.x) | magnitude(by.y)) - 1) < (u64{1} << 30) - 1;
    }

    Tracer(Point from, Point by) : from_(from), x_(by.x), y_(by.y) {
        const double scale = steepest / static_cast<double>(longer_side(by));
        normal_ = {static_cast<double>(by.y) * scale, static_cast<double>(-by.x) * scale};
    }

    /// Calls `visit(id)`, which gives the time beyond which nothing matters, for the boxes along the ray.
    template <class Visit>
    void run(const Quadtree& tree, Visit& visit) {
        const Point from = from_ - tree.origin();
        const Box extent = tree.extent();
        const Box around = intersection(box_around(from, from + Point{x_.by, y_.by}), extent);
        if (around.lo.x > around.hi.x || around.lo.y > around.hi.y) return;
        const auto holds = [&](Point p) {
            return static_cast<u64>(p.x | p.y) <= static_cast<u64>(extent.hi.x);
        };
        const auto at = [&](i64 time) {
            return from + Point{x_.by * time >> time_bits, y_.by * time >> time_bits};
        };
        i64 time = 0;
        Point p = from;
        if (!holds(p)) {
            time = (std::max)(x_.time_into(from.x, extent.hi.x), y_.time_into(from.y, extent.hi.y));
            p = at(time);
        }
        while (time <= limit_ && holds(p)) {
            const Quadtree::Leaf leaf = tree.leaf_at(p);
            const Point corner = leaf.square.lo - from;
            time = (std::min)(x_.time_out_of(corner.x, leaf.square.side()),
                              y_.time_out_of(corner.y, leaf.square.side()));
            p = at(time);
            const Ticks ticks = Ticks::of(around, leaf.square);
            const std::int16_t level = line_in(corner, leaf.square.level);
            u32 index = leaf.bucket;
            do {
                const Bucket& b = tree.bucket(index);
                for (u32 lanes = crossed(b, ticks, level); lanes != 0; lanes &= lanes - 1) {
                    limit_ = (std::min)(limit_, static_cast<i64>(visit(b.ids[first_lane(lanes)]) * whole));
                }
                index = b.next();
            } while (index != 0);
        }
    }

private:
    static constexpr int time_bits = 31;
    static constexpr i64 whole = i64{1} << time_bits;
    /// The larger part of the normal. Along it, a tick counts for `steepest / 256`.
    static constexpr double steepest = 8192;

    struct Axis {
        i64 by;
        i64 length;
        /// The time that a step takes, times 2^30.
        i64 pace;

        explicit Axis(i64 move)
            : by(move),
              length(magnitude(move) + 1),
              pace(static_cast<i64>(0x1p61 / static_cast<double>((std::max)(magnitude(move), i64{1})))) {}

        /// When the ray has gone one or two steps further than `distance`. After the end, if it never does.
        [[nodiscard]] i64 time_past(i64 distance) const {
            return (std::min)(distance + 2, length + 1) * pace >> 30;
        }
        [[nodiscard]] i64 time_out_of(i64 low, i64 side) const {
            return time_past(by < 0 ? -low : low + side);
        }
        [[nodiscard]] i64 time_into(i64 from, i64 last) const {
            const i64 distance = by < 0 ? from - last : -from;
            return distance > 0 ? time_past(distance) : 0;
        }
    };

    /// `dot(normal, p) / 256` for the points p of the ray, in a leaf's ticks.
    [[nodiscard]] std::int16_t line_in(Point corner, int level) const {
        const double height =
            normal_[0] * static_cast<double>(corner.x) + normal_[1] * static_cast<double>(corner.y);
        return static_cast<std::int16_t>(static_cast<i64>(-height) >> (level - Ticks::bits + 8));
    }

    /// The boxes that touch the ray's bounds and have corners on both sides of its line.
    [[nodiscard]] u32 crossed(const Bucket& b, Ticks around, std::int16_t level) const {
        using simd::load;
        using simd::splat;
        const auto a = static_cast<std::int16_t>(normal_[0]);
        const auto c = static_cast<std::int16_t>(normal_[1]);
        // A box ends within the tick after its `hi`. The rest of the allowance is for rounding.
        const int ahead = ((std::max)(int{a}, 0) + (std::max)(int{c}, 0)) / 256 + 5;
        const int behind = ((std::min)(int{a}, 0) + (std::min)(int{c}, 0)) / 256 - 5;
        const simd::Bytes highest =
            simd::excess(load(a < 0 ? b.lo_x : b.hi_x), a, load(c < 0 ? b.lo_y : b.hi_y), c,
                         static_cast<std::int16_t>(level - ahead));
        const simd::Bytes lowest =
            simd::excess(load(a < 0 ? b.hi_x : b.lo_x), a, load(c < 0 ? b.hi_y : b.lo_y), c,
                         static_cast<std::int16_t>(level - behind));
        const simd::Bytes apart = (load(b.lo_x) > splat(around.hi_x)) | (splat(around.lo_x) > load(b.hi_x)) |
                                  (load(b.lo_y) > splat(around.hi_y)) | (splat(around.lo_y) > load(b.hi_y));
        return simd::negatives(lowest) & ~simd::negatives(highest | apart);
    }

    Point from_;
    Axis x_;
    Axis y_;
    std::array<double, 2> normal_{};
    i64 limit_ = whole;
};

}  // namespace abut::detail
