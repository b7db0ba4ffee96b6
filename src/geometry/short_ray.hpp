// The fast path for rays against level and upright faces: exact, in 64 bits, with no division until the end.
#pragma once

#include "geometry/ray.hpp"
#include "math/convert.hpp"
#include "math/hints.hpp"

namespace abut::detail {

/// A time along a short ray, at which it crosses a level or upright line. Moments sort as `Crossing`s do. The
/// upper bits count in units of 1 / (by.x * by.y); the lowest says which line the nudge makes it cross
/// second.
using Moment = i64;

/// A ray of some length, less than 2^30 steps along each axis.
class ShortRay {
public:
    /// The first moment after the ray's start.
    static constexpr Moment begin = 2;

    struct Axis {
        i64 from;
        /// All ones if it goes backward. The nudge goes forward.
        i64 back;
        /// How far it goes.
        i64 length;
        /// A line at some distance ahead is crossed at `distance * pace + offset`.
        i64 pace = 0;
        i64 offset = 0;

        Axis(i64 start, i64 by) : from(start), back(by >> 63), length(ahead(by)) {}

        /// Between a displacement and a distance ahead, either way.
        [[nodiscard]] i64 ahead(i64 v) const { return (v ^ back) - back; }
        [[nodiscard]] Moment at_distance(i64 distance) const {
            return std::clamp(distance, i64{-1}, length + 1) * pace + offset;
        }
        [[nodiscard]] Moment enters(i64 low, i64 high) const {
            return at_distance(ahead(choose(back, high, low) - from));
        }
        [[nodiscard]] Moment leaves(i64 low, i64 high) const {
            return at_distance(ahead(choose(back, low, high) - from));
        }
    };

    /// When the ray's whole line is within a box. Moments beyond the ray's ends are only known to be so.
    struct Span {
        Moment enter;
        Moment exit;
    };

    explicit ShortRay(const Ray& ray) : x_(ray.from.x, ray.by.x), y_(ray.from.y, ray.by.y) {
        x_.offset = x_.back & 1;
        y_.offset = 1 - x_.offset;
        x_.pace = 2 * (y_.length + static_cast<i64>(y_.length == 0));
        y_.pace = 2 * (x_.length + static_cast<i64>(x_.length == 0));
        end_ = x_.pace * y_.pace >> 1;
        // Along an axis on which it stands still, a line is crossed before the start or after the end.
        x_.pace += less_mask(x_.length, 1) & 2;
        y_.pace += less_mask(y_.length, 1) & 2;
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
        return {x_.ahead(level - 1), y_.ahead(-level)};
    }
    /// How far the ray has gone, to the nearest step.
    [[nodiscard]] Point moved_at(Moment moment) const {
        const auto part = [&](const Axis& axis) {
            const auto steps =
                static_cast<u64>((moment & ~1) + (axis.pace >> 1)) / static_cast<u64>(axis.pace);
            return axis.ahead((std::min)(static_cast<i64>(steps), axis.length));
        };
        return {part(x_), part(y_)};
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
