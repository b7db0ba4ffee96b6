#include "motion/floors.hpp"

#include "motion/footing.hpp"

namespace abut {

namespace detail {

void for_each_floor(const WorldData& world, Slot slot, Callback<void(const Floor&)> visit) {
    const Point up = up_of(world, slot);
    if (is_zero(up)) return;
    const Axes axes{perp(up), up};
    const Figure figure = world.figure(slot);
    const Gait gait = world.gait_of(slot);
    const Obstacles obstacles(world, slot);
    const BodySweeper sweeper(obstacles, up,
                              gait.drops_through() ? OneWay::never_blocks : OneWay::from_above);
    const Footing footing(sweeper, Slope(gait.max_slope()));

    std::optional<Floor> floor;
    const auto hand_over = [&] {
        if (!floor) return;
        floor->normal = reduced(floor->normal);
        visit(*floor);
        floor.reset();
    };
    bool has_box = false;
    const auto each_perch = [&](const auto& offer) {
        const Box below = swept(figure.bounds, up * -Perch::most_gap);
        if (has_box) return;
        obstacles.each({below}, [&](Slot other, const Figure& under) {
            if (!overlaps(below, under.bounds)) return true;
            // A box right on a box, as the rest would find it.
            const Box shared = intersection(figure.bounds, under.bounds);
            const Point size = axes.local(shared.hi - shared.lo);
            if (figure.pose == nullptr && under.pose == nullptr && !figure.one_way && !under.one_way &&
                size.y == 0 && size.x != 0 && has_area(figure.bounds) && has_area(under.bounds)) {
                has_box = true;
                visit(Touch::of(other, up, shared, under.bounds, {-1, -1}));
                return true;
            }
            const auto try_pair = [&](const Piece& mine, const Piece& theirs) {
                const Box shifts = axes.local(shifts_between(mine, theirs));
                if (shifts.lo.x >= 0 || shifts.hi.x <= 0) return true;
                const Meeting meeting{figure, under, mine, theirs};
                Profile profile;
                profile.trace(mine, theirs, axes, shifts, {-Perch::most_gap, Perch::most_gap},
                              footing.slope(), meeting.is_turned());
                const i64 gap = -profile.height(0);
                if (gap >= 0 && gap <= Perch::most_gap)
                    offer(Perch{other, meeting, profile, axes, {0, 0}, gap});
                return true;
            };
            for_each_pair_within(figure, box_around({0, 0}, up * -Perch::most_gap), under, try_pair);
            hand_over();
            return true;
        });
    };
    footing.each_floor(gait.step(), each_perch, [&](const Perch& perch) {
        floor ? floor->merge(perch.touch(), up) : void(floor = perch.touch());
    });
}

namespace {

// The body that this one rides, if any: the one it was tied to, or else its floor if that has carried.
Slot carrier_of(const WorldData& world, Slot slot) {
    if (world.cores[slot].role == Role::solid) return no_slot;
    if (const Slot leader = world.leader_of(slot); leader != no_slot && world.cores[leader].active)
        return leader;
    if (!is_pushable(world.cores[slot].role) || !world.cores[slot].active) return no_slot;
    std::optional<Floor> widest;
    for_each_floor(world, slot, [&](const Floor& floor) {
        if (!widest || floor.outranks(*widest)) widest = floor;
    });
    return widest && world.cores[widest->slot].carries ? widest->slot : no_slot;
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
