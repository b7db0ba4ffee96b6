// The public tests that need no world.
#include <abut/query.hpp>

#include "geometry/distance.hpp"
#include "geometry/penetration.hpp"
#include "geometry/placed.hpp"
#include "geometry/ray.hpp"
#include "geometry/sweeper.hpp"

namespace abut {

namespace detail {

namespace {

struct OneObstacle {
    Figure figure;

    template <class Visit>
    bool each(const Path& /*path*/, Visit&& visit) const {
        return visit(0, figure);
    }
};

}  // namespace

}  // namespace detail

using detail::Placement;
using detail::position_fault;
using detail::to_point;

bool overlaps(const Placed& a, const Placed& b) {
    const Placement first(a);
    const Placement second(b);
    return !first.fault() && !second.fault() && detail::overlaps(first.figure(), second.figure());
}

bool contains(const Placed& shape, Vec2 point) { return raycast(shape, point, point).found; }

RayHit raycast(const Placed& shape, Vec2 from, Vec2 to) {
    const Placement target(shape);
    if (target.fault() || position_fault(from) || position_fault(to)) return {};
    const detail::Ray ray{to_point(from), to_point(to - from)};
    const auto crossing = first_crossing(target.figure(), ray);
    return crossing ? describe_entry(target.figure(), ray, *crossing) : describe_miss(ray);
}

SweepHit sweep(const Placed& mover, Vec2 by, const Placed& obstacle) {
    const Placement moving(mover);
    const Placement target(obstacle);
    if (moving.fault_as_mover() || target.fault() || move_fault(moving.figure(), by)) return {};
    const detail::OneObstacle others{target.figure()};
    const detail::Sweeper sweeper(others, {0, 0}, detail::OneWay::always_blocks);
    return sweeper.sweep(moving.figure(), to_point(by)).first;
}

Fixed distance(const Placed& a, const Placed& b) {
    const Placement first(a);
    const Placement second(b);
    if (first.fault() || second.fault()) return detail::invalid_fixed;
    return to_distance(separation(first.figure(), second.figure()));
}

Fixed distance(const Placed& shape, Vec2 point) {
    const Placement target(shape);
    if (target.fault() || position_fault(point)) return detail::invalid_fixed;
    return to_distance(separation(target.figure(), to_point(point)));
}

Vec2 penetration(const Placed& a, const Placed& b) {
    const Placement first(a);
    const Placement second(b);
    return first.fault() || second.fault() ? Vec2{} : to_vec(penetration(first.figure(), second.figure()));
}

Rect bounds(const Placed& shape) {
    const Placement target(shape);
    return target.fault() ? Rect{} : to_rect(target.figure().bounds);
}

Bisection bisect(Vec2 from, Vec2 to, Callback<bool(Vec2, Vec2)> blocked, Fixed precision) {
    if (position_fault(from) || position_fault(to) || !precision.valid() || !blocked) return {};
    if (!blocked(from, to)) return {.point = to, .clear = to};

    // Halving a count of steps along the line, rather than the ends themselves, keeps every probe on the
    // line.
    const detail::Point by = to_point(to - from);
    const detail::i64 steps = longer_side(by);
    Bisection result{.point = to, .clear = from, .found = true};
    for (detail::i64 low = 0, high = steps;
         high - low > 1 && length(result.point - result.clear) > precision;) {
        const detail::i64 middle = (low + high) / 2;
        const Vec2 probe = from + to_vec(rounded({middle, steps}, by));
        const bool is_blocked = blocked(from, probe);
        (is_blocked ? high : low) = middle;
        (is_blocked ? result.point : result.clear) = probe;
    }
    return result;
}

}  // namespace abut
