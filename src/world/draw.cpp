// Drawing the world.
#include "geometry/outline.hpp"
#include "world/obstacles.hpp"

namespace abut {

namespace detail {

namespace {

// The corners of the rectangle between a capsule's ends, clockwise on a screen.
std::array<Vec2, 4> trunk_of(const Piece& capsule) {
    const Point first = capsule.points[0];
    const Point last = capsule.points[1];
    const Point side = resized(capsule.normal(0), capsule.radius);
    return {to_vec(first + side), to_vec(last + side), to_vec(last - side), to_vec(first - side)};
}

void draw_piece(Body body, const Piece& piece, const Canvas& canvas) {
    std::array<Vec2, std::tuple_size_v<decltype(piece.points)>> points;
    std::ranges::transform(piece.corners(), points.begin(), to_vec);
    const Fixed radius = Fixed::from_raw(piece.radius);
    if (!piece.is_round()) {
        if (piece.count > 2 && canvas.polygon)
            canvas.polygon(body, {points.data(), piece.count}, piece.one_way);
    } else if (piece.count == 2 && canvas.capsule) {
        canvas.capsule(body, points[0], points[1], radius, piece.one_way);
    } else {
        for (std::size_t i = 0; i < piece.count && canvas.circle; ++i)
            canvas.circle(body, points[i], radius, piece.one_way);
        if (piece.count == 2 && canvas.polygon) canvas.polygon(body, trunk_of(piece), piece.one_way);
    }
}

void draw_figure(Body body, const Figure& figure, const Box& view, const Canvas& canvas) {
    if (canvas.polygon || canvas.circle || canvas.capsule) {
        for_each_piece(figure, {view}, [&](const Piece& piece) {
            if (touches(piece.bounds, view)) draw_piece(body, piece, canvas);
            return true;
        });
    }
    if (!canvas.edge) return;
    for_each_outline(figure, view, [&](const Piece& piece, Point from, Point to) {
        if (!piece.is_round()) {
            canvas.edge(body, to_vec(from), to_vec(to), piece.one_way);
        } else if (piece.count == 2 && !canvas.capsule) {
            const std::array<Vec2, 4> trunk = trunk_of(piece);
            canvas.edge(body, trunk[0], trunk[1], piece.one_way);
            canvas.edge(body, trunk[2], trunk[3], piece.one_way);
        }
    });
}

void draw_contacts(const WorldData& world, Slot slot, const Canvas& canvas) {
    const Obstacles obstacles(world, slot);
    const BodySweeper sweeper(obstacles, world.up, OneWay::from_above);
    const Figure figure = world.figure(slot);
    // One body at a time, to keep to handle order without a list.
    for (Slot done = 0, other = 0; other != no_slot; done = other + 1) {
        other = no_slot;
        sweeper.each_touch(figure, 0, [&](Slot id, const Meeting& /*meeting*/, const Wedge& /*wedge*/) {
            if (id >= done) other = (std::min)(other, id);
        });
        sweeper.each_touch(figure, 0, [&](Slot id, const Meeting& meeting, const Wedge& wedge) {
            if (id != other || wedge.is_corner()) return;
            const Point point = centre(contact_box(meeting.mine, {0, 0}, meeting.theirs, wedge.first));
            canvas.contact(world.handle(slot), world.handle(id), to_vec(point), to_unit(wedge.first));
        });
    }
}

}  // namespace

}  // namespace detail

void World::draw(const Rect& view, const Canvas& canvas, const Filter& filter) const {
    const detail::WorldData& world = *data_;
    const detail::Call call(world, "draw");
    if (!call.rect(view) || !call.filter(filter)) return;
    const detail::CallbackGuard guard(world);
    const detail::Selection selection(world, filter);
    const detail::Box region = detail::to_box(view);
    const auto is_shown = [&](detail::Slot slot) {
        return world.cores[slot].active && touches(world.cores[slot].bounds, region) &&
               selection.passes(slot);
    };
    const detail::Slot first = filter.only ? world.slot_of(filter.only) : 0;
    const detail::Slot end = filter.only ? first + 1 : world.cores.size();
    for (detail::Slot slot = first; slot < end; ++slot) {
        if (is_shown(slot)) detail::draw_figure(world.handle(slot), selection.figure(slot), region, canvas);
    }
    for (detail::Slot slot = first; slot < end && canvas.contact; ++slot) {
        if (is_shown(slot) && detail::is_pushable(world.cores[slot].role))
            detail::draw_contacts(world, slot, canvas);
    }
}

}  // namespace abut
