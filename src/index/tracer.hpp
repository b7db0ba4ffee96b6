// Follows a ray through a quadtree from leaf to leaf, and tests each leaf's boxes against its line all at
// once.
#pragma once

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

    Tracer(Point from, Point by) : from_(from), x_(by.x), y_(by.y) {
        const int width = static_cast<int>(std::bit_width(static_cast<u64>(x_.length | y_.length | 1)));
        normal_ = {by.y * 8192 >> width, by.x * -8192 >> width};
    }

    /// Calls `visit(id)` for the boxes along the ray, for as long as `matters(moved)`: whether anything
    /// matters beyond a point that is a step or two from the ray.
    template <class Visit, class Matters>
    void run(const Quadtree& tree, Visit& visit, Matters& matters) const {
        const Point from = from_ - tree.origin();
        const i64 last = tree.extent().hi.x;
        const auto is_within = [&](Point p) { return static_cast<u64>(p.x | p.y) <= static_cast<u64>(last); };
        const auto moved_at = [&](i64 time) {
            return Point{x_.by * time >> time_bits, y_.by * time >> time_bits};
        };
        Point p = from;
        if (!is_within(p)) {
            const i64 time = (std::max)(x_.time_into(from.x, last), y_.time_into(from.y, last));
            p += moved_at(time);
            if (time > whole || !is_within(p)) return;
        }
        const simd::Corners bounds = simd::corners(
            {{x_.least(p.x, from.x), y_.least(p.y, from.y)}, {x_.most(p.x, from.x), y_.most(p.y, from.y)}});
        const Line line(normal_);
        for (;;) {
            const Quadtree::Leaf leaf = tree.leaf_at(p);
            const i64 inner = leaf.square.side() - 1;
            const auto around = simd::sides(bounds, p, leaf.square.level - Ticks::bits);
            const i64 height =
                along(normal_, {p.x & inner, p.y & inner}) >> (leaf.square.level - Ticks::bits + 8);
            u32 index = leaf.bucket;
            do {
                const Bucket& b = tree.bucket(index);
                for (u32 lanes = line.crosses(b, height) & b.touching(around); lanes != 0; lanes &= lanes - 1)
                    visit(b.id(first_lane(lanes)));
                index = b.next();
            } while (index != 0);

            const i64 time =
                (std::min)(x_.time_out_of(p.x, inner, from.x), y_.time_out_of(p.y, inner, from.y));
            const Point moved = moved_at(time);
            p = from + moved;
            if (!matters(moved) || time > whole || !is_within(p)) return;
        }
    }

private:
    static constexpr int time_bits = 31;
    static constexpr i64 whole = i64{1} << time_bits;

    struct Axis {
        i64 by;
        /// All ones if it goes backward. `v ^ back` mirrors a coordinate.
        i64 back;
        i64 length;
        /// The time that a step takes, times 2^30.
        i64 pace;

        explicit Axis(i64 move)
            : by(move),
              back(move >> 63),
              length((move ^ back) - back),
              pace(static_cast<i64>(0x1p61 / static_cast<double>(length + static_cast<i64>(move == 0)))) {}

        /// The bounds of the ray from `at` on.
        [[nodiscard]] i64 least(i64 at, i64 from) const {
            return (std::max)((std::min)(at, from + by), i64{0});
        }
        [[nodiscard]] i64 most(i64 at, i64 from) const { return (std::max)(at, from + by); }

        /// When the ray has gone `distance` or a step less. After the end, if it never does.
        [[nodiscard]] i64 time_at(i64 distance) const {
            return (std::min)(distance, length + 2) * pace >> 30;
        }
        [[nodiscard]] i64 time_out_of(i64 at, i64 inner, i64 from) const {
            return time_at(((at ^ back) | inner) - ((from ^ back) - 3));
        }
        [[nodiscard]] i64 time_into(i64 from, i64 last) const {
            const i64 distance = ((last & back) ^ back) - (from ^ back);
            return distance > 0 ? time_at(distance + 2) : 0;
        }
    };

    /// The ray's whole line, in a leaf's ticks: where `dot(normal, p) / 256` is some height.
    class Line {
    public:
        explicit Line(Point normal)
            : a_(simd::factor(normal.x)),
              b_(simd::factor(normal.y)),
              high_x_(normal.x < 0 ? 0 : 2),
              high_y_(normal.y < 0 ? 1 : 3),
              // A box ends within the tick after its high sides. The rest of the allowance is for rounding.
              ahead_((((normal.x & ~(normal.x >> 63)) + (normal.y & ~(normal.y >> 63))) >> 8) + 6),
              behind_((((normal.x & (normal.x >> 63)) + (normal.y & (normal.y >> 63))) >> 8) - 6) {}

        /// The boxes with corners on both sides of it.
        [[nodiscard]] u32 crosses(const Bucket& bucket, i64 height) const {
            const auto below = [&](std::size_t x, std::size_t y, i64 level) {
                return simd::negatives(simd::excess(simd::load(bucket.sides[x]), a_,
                                                    simd::load(bucket.sides[y]), b_, simd::factor(level)));
            };
            return below(high_x_ ^ 2, high_y_ ^ 2, height - behind_) &
                   ~below(high_x_, high_y_, height - ahead_);
        }

    private:
        simd::Factor a_;
        simd::Factor b_;
        /// The sides that meet at the corner furthest along the normal.
        std::size_t high_x_;
        std::size_t high_y_;
        i64 ahead_;
        i64 behind_;
    };

    Point from_;
    Axis x_;
    Axis y_;
    /// Its larger part is 4096 to 8192.
    Point normal_{};
};

}  // namespace abut::detail
