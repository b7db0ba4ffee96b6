#include "motion/support.hpp"

#include "world/obstacles.hpp"

namespace abut {

namespace detail {

namespace {

// The common case, with the answer that the general one gives.
std::optional<Support> support_between_boxes(const Box& rider, Point displaced, const Box& carrier,
                                             Point up) {
    const auto span = [](const Box& box, Point axis) -> std::pair<i64, i64> {
        return std::minmax({along(axis, box.lo), along(axis, box.hi)});
    };
    const auto [my_low, my_high] = span(rider, perp(up));
    const auto [their_low, their_high] = span(carrier, perp(up));
    const i64 width = (std::min)(my_high, their_high) - (std::max)(my_low, their_low);
    const i64 gap = span(rider, up).first - span(carrier, up).second;
    if (width <= 0 || gap < 0 || gap > touch_distance || !has_area(rider) || !has_area(carrier))
        return std::nullopt;
    const i64 offset = along(perp(up), displaced);
    const Stretch stretch{their_low - my_high + offset, their_high - my_low + offset};
    return Support{{up, gap - along(up, displaced), stretch, 0, false, false},
                   width,
                   intersection(rider, carrier + up * gap)};
}

}  // namespace

Face face_of(const Meeting& meeting, Point displaced, Point normal) {
    const Point n = reduced(normal);
    const Stretch stretch = facing_shifts(meeting.mine, meeting.theirs, n);
    const I128 offset = dot(perp(n), displaced);
    return {n,
            gap_along(meeting.mine, -displaced, meeting.theirs, n),
            {stretch.low + offset, stretch.high + offset},
            stretch.low == stretch.high ? meeting.mine.radius + meeting.theirs.radius : 0,
            meeting.is_one_way(),
            meeting.is_turned()};
}

std::optional<Support> support_between(const Figure& rider, Point displaced, const Figure& carrier,
                                       Point up) {
    const Figure there = rider.shifted(displaced);
    if (is_zero(up) || !overlaps(swept(there.bounds, up * -(2 * touch_distance)), carrier.bounds))
        return std::nullopt;
    if (there.pose == nullptr && carrier.pose == nullptr && !there.one_way && !carrier.one_way)
        return support_between_boxes(there.bounds, displaced, carrier.bounds, up);
    std::optional<Face> best;
    i64 width = 0;
    std::optional<Box> all;
    for_each_pair(there, carrier, touch_distance, [&](const Piece& mine, const Piece& theirs) {
        const Meeting meeting{there, carrier, mine, theirs};
        const std::optional<Wedge> wedge = touch_between(mine, {0, 0}, theirs, touch_distance);
        if (!wedge || !wedge->blocks(-up)) return true;
        const Point n = more_vertical(wedge->first, wedge->second, up) ? wedge->first : wedge->second;
        if (!is_within(magnitude(along(perp(up), n)), along(up, n), meeting.is_turned())) return true;
        if (meeting.is_one_way() && !meeting.lets_rest({0, 0}, n)) return true;

        const Box where = contact_box(mine, {0, 0}, theirs, n);
        all = join(all.value_or(where), where);
        width += magnitude(along(perp(up), where.hi - where.lo));
        const Face face = face_of(meeting, displaced, n);
        if (best && best->normal == n && best->gap == face.gap) {
            best->stretch = join(best->stretch, face.stretch);
            best->radius = (std::min)(best->radius, face.radius);
            best->one_way = best->one_way && face.one_way;
        } else if (!best || (best->normal == n ? face.gap < best->gap : more_vertical(n, best->normal, up))) {
            best = face;
        }
        return true;
    });
    if (!best) return std::nullopt;
    return Support{*best, width, all.value_or(Box{})};
}

namespace {

// The body that this one rides, if any: the one it was tied to, or else its widest support if pushes move
// that.
Slot carrier_of(const WorldData& world, Slot slot) {
    if (world.cores[slot].role == Role::solid) return no_slot;
    if (const Slot leader = world.leader_of(slot); leader != no_slot && world.cores[leader].active)
        return leader;
    if (!is_pushable(world.cores[slot].role) || !world.cores[slot].active) return no_slot;
    const Figure figure = world.figure(slot);
    Slot widest = no_slot;
    i64 most = -1;
    Obstacles(world, slot).each({grown(figure.bounds, touch_distance)}, [&](Slot other, const Figure& under) {
        const std::optional<Support> support = support_between(figure, {0, 0}, under, world.up);
        if (support && (support->width > most || (support->width == most && other < widest))) {
            widest = other;
            most = support->width;
        }
        return true;
    });
    return widest != no_slot && world.cores[widest].carries ? widest : no_slot;
}

}  // namespace

}  // namespace detail

Vec2 World::pixel_position(Body body) const {
    using detail::no_slot;
    using detail::Point;
    const detail::WorldData& world = *data_;
    const detail::Slot own = detail::Call(world, "pixel_position").body(body);
    if (own == no_slot) return {};
    const auto floored = [](Point p) {
        return Point{p.x >> detail::pixel_bits, p.y >> detail::pixel_bits} * detail::one_pixel;
    };

    Point pixel{0, 0};
    detail::Slot rider = own;
    // Shapes that interlock can rest on each other. Brent's method notices coming round again.
    detail::Slot landmark = own;
    for (std::size_t steps = 1;; ++steps) {
        const detail::Slot carrier = detail::carrier_of(world, rider);
        if (carrier == no_slot) return to_vec(pixel + floored(world.rests[rider].at));
        if (carrier == landmark) return to_vec(floored(world.rests[own].at));
        if ((steps & (steps - 1)) == 0) landmark = carrier;
        pixel += floored(world.rests[rider].at - world.rests[carrier].at);
        rider = carrier;
    }
}

}  // namespace abut
