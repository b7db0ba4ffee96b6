// The fast path for rays against level and upright faces: exact, in 64 bits, with no division until the end.
#pragma once

#include "geometry/ray.hpp"
#include "math/convert.hpp"

namespace abut::detail {

/// A time along a short ray, at which it crosses a level or upright line. Moments sort as `Crossing`s do. The upper
/// bits count in units of 1 / (by.x * by.y); the lowest says which line the nudge makes it cross second.
using Moment = i64;

/// A ray of some length, less than 2^30 steps along each axis.
class ShortRay {
public:
    /// The first moment after the ray's start.
    static constexpr Moment begin = 2;

    struct Axis {
        i64 from;
        /// How far it goes.
        i64 length;
        /// 1 or -1. The nudge counts as a move.
        i64 way;
        /// A line at some distance ahead is crossed at `distance * pace + offset`.
        i64 pace;
        i64 offset;

        [[nodiscard]] Moment at_distance(i64 distance) const { return std::clamp(distance, i64{-1}, length + 1) * pace + offset; }
        [[nodiscard]] Moment enters(i64 low, i64 high) const { return at_distance((std::min)((low - from) * way, (high - from) * way)); }
        [[nodiscard]] Moment leaves(i64 low, i64 high) const { return at_distance((std::max)((low - from) * way, (high - from) * way)); }
    };

    /// When the ray's whole line is within a box. Moments beyond the ray's ends are only known to be so.
    struct Span {
        Moment enter;
        Moment exit;
    };

    explicit ShortRay(const Ray& ray)
        : x_{ray.from.x, magnitude(ray.by.x), ray.by.x < 0 ? -1 : 1, 0, ray.by.x < 0 ? 1 : 0},
          y_{ray.from.y, magnitude(ray.by.y), ray.by.y < 0 ? -1 : 1, 0, 1 - x_.offset} {
        x_.pace = 2 * (std::max)(y_.length, i64{1});
        y_.pace = 2 * (std::max)(x_.length, i64{1});
        end_ = x_.pace * y_.pace / 2;
        // Along an axis on which it stands still, a line is crossed before the start or after the end.
        if (x_.length == 0) x_.pace = end_ + 2;
        if (y_.length == 0) y_.pace = end_ + 2;
    }

    [[nodiscard]] const Axis& x() const { return x_; }
    [[nodiscard]] const Axis& y() const { return y_; }
    /// The first moment that is not before the ray's end.
    [[nodiscard]] Moment end() const { return end_; }

    [[nodiscard]] Span through(const Box& box) const {
        return {(std::max)(x_.enters(box.lo.x, box.hi.x), y_.enters(box.lo.y, box.hi.y)),
                (std::min)(x_.leaves(box.lo.x, box.hi.x), y_.leaves(box.lo.y, box.hi.y))};
    }

    [[nodiscard]] Point normal_at(Moment moment) const {
        const i64 level = (moment ^ x_.offset) & 1;
        return {(level - 1) * x_.way, -level * y_.way};
    }
    /// How far the ray has gone, to the nearest step.
    [[nodiscard]] Point moved_at(Moment moment) const {
        const auto part = [&](const Axis& axis) { return ((moment & ~1) + axis.pace / 2) / axis.pace * axis.way; };
        return {x_.length == 0 ? 0 : part(x_), y_.length == 0 ? 0 : part(y_)};
    }
    [[nodiscard]] Crossing crossing_at(Moment moment, Cell cell) const {
        const Point n = normal_at(moment);
        const Axis& across = n.x != 0 ? x_ : y_;
        return {{moment / across.pace, across.length}, n, n, cell};
    }

private:
    Axis x_;
    Axis y_;
    Moment end_;
};

}  // namespace abut::detail
