#include "motion/project.hpp"

#include <algorithm>
#include <functional>

#include "geometry/contact.hpp"
#include "geometry/settle.hpp"

namespace abut::detail {

namespace {

// Each wedge in a chain can multiply a speed. Past this one, it jams.
constexpr i64 top_speed = 4 * geometry_limit;

bool keeps_to(std::span<const Bound> bounds, Point p) {
    return longer_side(p) <= top_speed && std::all_of(bounds.begin(), bounds.end(), [&](const Bound& bound) {
               return dot(bound.normal, p) >= bound.level;
           });
}

class Nearest {
public:
    Nearest(Point wish, std::span<const Bound> bounds) : wish_(wish), bounds_(bounds) {}

    [[nodiscard]] const std::optional<Point>& point() const { return point_; }

    bool offer(Point p) {
        if (!keeps_to(bounds_, p)) return false;
        const int further = point_ ? order(length_squared(p - wish_), length_squared(*point_ - wish_)) : -1;
        if (further < 0 || (further == 0 && point_ && precedes(p, *point_))) point_ = p;
        return true;
    }

    void offer_on_face(const Bound& bound) {
        const I128 shortfall = bound.level - dot(bound.normal, wish_);
        if (shortfall <= 0) return;
        round_where({shortfall, length_squared(bound.normal)}, bound.normal,
                    [&](Point change) { return offer(wish_ + change); });
    }

    // Where two faces cross, by Cramer's rule. The sharper the wedge, the further off its first grid point
    // is.
    void offer_in_corner(const Bound& a, const Bound& b) {
        const I128 turn = cross(a.normal, b.normal);
        if (turn == 0) return;
        const I256 size = widen(absolute(turn));
        const i64 orientation = sign_of(turn);
        const I256 x = (wide_product(a.level, b.normal.y) - wide_product(b.level, a.normal.y)) * orientation;
        const I256 y = (wide_product(b.level, a.normal.x) - wide_product(a.level, b.normal.x)) * orientation;
        const I256 most = size * top_speed;
        if (x > most || -x > most || y > most || -y > most) return;
        const Quotient at_x = divide(x, size);
        const Quotient at_y = divide(y, size);
        if (at_x.exact && at_y.exact && offer({at_x.whole, at_y.whole})) return;
        constexpr i64 around = 3;
        for (i64 dy = -around; dy <= around; ++dy) {
            for (i64 dx = -around; dx <= around; ++dx) offer({at_x.nearest() + dx, at_y.nearest() + dy});
        }
    }

private:
    Point wish_;
    std::span<const Bound> bounds_;
    std::optional<Point> point_;
};

// Whether the surface of `along` is within 45 degrees of a direction.
bool runs_with(const Bound& along, Point direction, bool leeway) {
    return is_within(absolute(dot(along.normal, direction)), absolute(cross(along.normal, direction)),
                     leeway);
}

// The push is that of the pusher's face or, if that leans, the way that the pusher is going, provided that
// this does not shoot the body out like a pip.
bool may_ride(const Bound& a, const Bound& b, Point velocity) {
    const bool leeway = a.turned || b.turned;
    if (dot(a.normal, b.normal) >= 0 || runs_with(b, a.normal, leeway)) return true;
    const Point closing = a.velocity - b.velocity;
    const I128 fastest = length_squared(closing) * I128{2} + product(16, longer_side(closing) + 1);
    const auto rides = [&](const Bound& surface) {
        return runs_with(surface, closing, leeway) && length_squared(velocity - surface.velocity) <= fastest;
    };
    return rides(a) || rides(b);
}

Projection blame(std::span<const Bound> bounds) {
    for (const Bound& a : bounds) {
        for (const Bound& b : bounds) {
            if (a.normal == -b.normal && a.level + b.level > 0) return {std::nullopt, &a, &b};
        }
    }
    return {};
}

// Visits each pair of bounds with the best grid point near the corner of the two, as `placed` places them.
template <class Place, class Visit>
void for_each_corner(Point wish, std::span<const Bound> bounds, Place&& placed, Visit&& visit) {
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            Nearest corner(wish, bounds);
            corner.offer_in_corner(placed(bounds[i]), placed(bounds[j]));
            if (const std::optional<Point> found = corner.point()) visit(bounds[i], bounds[j], *found);
        }
    }
}

template <class MayRide>
Projection project(Point wish, std::span<const Bound> bounds, MayRide&& is_allowed) {
    if (keeps_to(bounds, wish)) return {wish};
    Nearest allowed(wish, bounds);
    for (const Bound& bound : bounds) allowed.offer_on_face(bound);
    if (allowed.point()) return {allowed.point()};

    Nearest any(wish, bounds);
    Projection jam;
    for_each_corner(wish, bounds, std::identity{}, [&](const Bound& a, const Bound& b, Point found) {
        any.offer(found);
        if (is_allowed(a, b, found)) {
            allowed.offer(found);
        } else if (any.point() == found) {
            jam = {std::nullopt, &a, &b};
        }
    });
    const std::optional<Point> best = any.point();
    const std::optional<Point> permitted = allowed.point();
    if (!best) return blame(bounds);
    return permitted && longer_side(*permitted - *best) <= 2 * rounding_slack ? Projection{permitted} : jam;
}

// There is sure to be a grid point where a wedge is a step wide.
template <class MayRide>
std::optional<Point> deeper_in_wedge(Point wish, std::span<const Bound> bounds, MayRide&& is_allowed) {
    const auto narrowed = [](Bound bound) {
        if (!on_axis(bound.normal))
            bound.level = bound.level + (magnitude(bound.normal.x) + magnitude(bound.normal.y)) / 2;
        return bound;
    };
    Nearest allowed(wish, bounds);
    for_each_corner(wish, bounds, narrowed, [&](const Bound& a, const Bound& b, Point found) {
        if (is_allowed(a, b, found)) allowed.offer(found);
    });
    return allowed.point();
}

}  // namespace

Projection project_velocity(Point wish, std::span<const Bound> bounds) {
    const Projection result = project(wish, bounds, may_ride);
    if (result.point || result.first != nullptr) return result;
    // Between slanted faces that it just fits there may be no grid point near by, but it can go along with
    // them.
    Nearest along_with(wish, bounds);
    for (const Bound& bound : bounds) along_with.offer(bound.velocity);
    if (along_with.point()) return {along_with.point()};
    // In a thin wedge one step of rounding across it is many along it. That is no pip, if it stays within
    // four flush gaps, so only the faces' angles are judged.
    return {deeper_in_wedge(wish, bounds, [&](const Bound& a, const Bound& b, Point velocity) {
        return may_ride(a, b, a.velocity) && longer_side(velocity - wish) <= 4 * touch_distance;
    })};
}

Projection project_position(Point wish, std::span<const Bound> bounds) {
    const auto always = [](const Bound& /*a*/, const Bound& /*b*/, Point /*p*/) { return true; };
    const Projection result = project(wish, bounds, always);
    if (result.point || result.first != nullptr) return result;
    return {deeper_in_wedge(wish, bounds, always)};
}

}  // namespace abut::detail
