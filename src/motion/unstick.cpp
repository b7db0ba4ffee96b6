#include "motion/unstick.hpp"

#include "geometry/shape_data.hpp"
#include "motion/floors.hpp"

namespace abut {

namespace detail {

namespace {

// The bounds of a tile map or a turned mask are loose, and their middle may be well outside it.
Point middle_of(const Figure& figure) {
    std::optional<Box> tight;
    for_each_piece(figure, {figure.bounds}, [&](const Piece& piece) {
        tight = join(tight.value_or(piece.bounds), piece.bounds);
        return true;
    });
    return centre(tight.value_or(figure.bounds));
}

// A shift may take the figure's middle out of what it is in, but never from the open into anything.
bool crosses_a_wall(const BodySweeper& sweeper, const Figure& figure, Point axis, i64 shift, Escape escape) {
    const Point middle = middle_of(figure);
    const Figure speck = box_figure({middle, middle + Point{1, 1}});
    const std::optional<i64> buried = sweeper.clearance(speck, axis, shift);
    if (buried && sweeper.cast(speck.shifted(axis * *buried), axis * (shift - *buried)).found) return true;
    return escape == Escape::directly && sweeper.enters_another(figure, axis * shift);
}

}  // namespace

std::optional<Point> freeing_shift(const BodySweeper& sweeper, const Figure& figure, Point up, i64 limit,
                                   Escape escape) {
    if (sweeper.is_free(figure)) return Point{0, 0};
    if (is_zero(up)) up = {0, -1};
    std::optional<Point> best;
    for (const Point axis : {up, -perp(up), perp(up), -up}) {
        const std::optional<i64> shift = limit > 0 ? sweeper.clearance(figure, axis, limit) : std::nullopt;
        if (!shift || !in_range(figure.shifted(axis * *shift)) ||
            crosses_a_wall(sweeper, figure, axis, *shift, escape))
            continue;
        best = axis * *shift;
        limit = *shift - 1;
    }
    return best;
}

std::optional<Point> freeing_shift(const WorldData& world, Slot slot, i64 limit, Escape escape) {
    const Obstacles obstacles(world, slot);
    const Point up = up_of(world, slot);
    return freeing_shift({obstacles, up, OneWay::never_blocks}, world.placed_figure(slot), up, limit, escape);
}

namespace {

bool fits_as(const WorldData& world, const Call& call, Slot slot, const Placed& placed) {
    const Placement placement(placed);
    if (!call.position("at", placed.at) || !call.accept("the shape", placement.fault_as_mover()))
        return false;
    const Obstacles obstacles(world, slot);
    Figure figure = placement.figure();
    figure.one_way = world.cores[slot].one_way;
    figure.is_solid = world.cores[slot].role == Role::solid;
    return BodySweeper(obstacles, world.up, OneWay::never_blocks).is_free(figure);
}

}  // namespace

}  // namespace detail

using detail::Call;
using detail::no_slot;
using detail::Slot;

bool World::fits(Body body, const Shape& shape, Vec2 at) const {
    const Call call(*data_, "fits");
    const Slot slot = call.body(body);
    if (slot == no_slot) return false;
    const Placed own = data_->placed(slot);
    return detail::fits_as(*data_, call, slot, {shape, at, own.scale, own.angle});
}

bool World::fits(Body body, Vec2 at) const {
    const Slot slot = Call(*data_, "fits").body(body);
    return slot != no_slot && fits(body, data_->placed(slot).shape, at);
}

bool World::separate(Body body, Fixed limit) {
    const Call call(*data_, "separate");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot || !call.size("the limit", limit)) return false;
    if (detail::has_chain(data_->placed(slot).shape)) return call.refuse("the body", detail::chain_as_mover);
    if (!data_->cores[slot].active) return true;
    std::optional<detail::Point> shift = freeing_shift(*data_, slot, limit.raw());
    if (!shift) shift = freeing_shift(*data_, slot, limit.raw(), detail::Escape::through_neighbours);
    if (!shift || !call.in_range(data_->can_shift(slot, *shift))) return false;
    data_->shift(slot, *shift);
    return true;
}

}  // namespace abut
