#include "motion/bounce.hpp"

#include "geometry/lie.hpp"

namespace abut::detail {

namespace {

/// A rebound slower than this is none.
constexpr i64 least_rebound = one_pixel / 2;
/// The strongest gravity, in a frame, under which a bounce is sure to die down.
constexpr i64 most_gravity = one_pixel;
// It takes this much more friction to start a slide than to keep one up. Otherwise a body would creep down a
// slope that is at the limit, and rock for ever between two pixels whose lies lean toward each other.
constexpr i64 face_roughness = one_pixel / 32;
constexpr i64 pixel_roughness = one_pixel / 3;

/// A vector as its part along a surface, and its speed into it.
struct Approach {
    Point along;
    i64 into;

    Approach(Point v, Point normal) {
        const Point across = rounded({dot(v, normal), length_squared(normal)}, normal);
        along = v - across;
        into = dot(v, normal) < 0 ? length(across) : -length(across);
    }
};

i64 share_of(i64 value, i64 fixed_share) { return scaled({fixed_share, one_pixel}, value).nearest(); }

}  // namespace

Point lie_at(const WorldData& world, const Obstacles& obstacles, std::span<const Contact> met) {
    const auto pixel_of = [&](const Contact& contact) {
        return pixel_size_at(world.figure(world.slot_of(contact.body)), contact.cell);
    };
    if (std::ranges::any_of(met, [&](const Contact& contact) { return pixel_of(contact) == 0; }))
        return {0, 0};
    return lie_among(obstacles, to_point(met.front().point), pixel_of(met.front()));
}

Flight Bounciness::bounce(Flight flight, const Barrier& barrier, Point normal, Point lie) const {
    if (is_zero(lie)) return rebound(flight, normal, face_roughness);
    if (dot(flight.velocity, lie) < 0) flight = rebound(flight, lie, pixel_roughness);
    if (!barrier.blocks(flight.way)) return flight;
    // A step of the slope is in the way. It slides over that, and keeps its velocity, unless it meets it head
    // on.
    const Point over = barrier.slide(flight.way, normal);
    const bool is_head_on = 16 * longer_side(over) < longer_side(flight.way);
    return is_head_on ? rebound(flight, normal, face_roughness) : Flight{flight.velocity, over};
}

Flight Bounciness::rebound(const Flight& flight, Point normal, i64 roughness) const {
    if (restitution_ == one_pixel && friction_ == 0) {
        const auto turned = [&](Point v) { return dot(v, normal) < 0 ? mirrored(v, normal) : v; };
        return {turned(flight.velocity), turned(flight.way)};
    }
    const Approach whole(flight.velocity, normal);
    const Approach rest(flight.way, normal);
    const i64 impact = (std::max)(whole.into, i64{0});
    i64 speed = share_of(impact, restitution_);
    i64 height = share_of((std::max)(rest.into, i64{0}), restitution_);
    if (restitution_ < one_pixel && speed < least_rebound) speed = height = 0;
    // A game adds a whole frame's gravity to the move, so one that meets the floor early gains up to that
    // much speed by going back up. Where that could make up for what the bounce takes, it would hop for ever.
    if (restitution_ < one_pixel && impact - speed <= most_gravity)
        height = std::clamp(speed - height, i64{0}, height);

    // Coulomb's friction, which unlike a share of the speed can hold a body still on a slope.
    const i64 sliding = length(whole.along);
    const i64 grip = share_of(impact + speed, friction_);
    const bool slides = sliding > grip + (speed == 0 && friction_ > 0 ? share_of(impact, roughness) : 0);
    const Ratio kept = slides ? Ratio{sliding - grip, sliding} : Ratio{0, 1};
    const auto leaving = [&](const Approach& before, i64 away) {
        Point v = rounded(kept, before.along) + resized(normal, (std::max)(away, -before.into));
        while (dot(v, normal) < 0) v += signs(normal);
        return v;
    };
    return {leaving(whole, speed), leaving(rest, height)};
}

}  // namespace abut::detail
