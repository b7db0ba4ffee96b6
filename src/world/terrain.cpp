// Editing masks and tile maps in place.
#include "geometry/paint.hpp"
#include "geometry/pixels.hpp"
#include "geometry/shape_data.hpp"
#include "geometry/transform.hpp"
#include "world/call.hpp"

namespace abut {

namespace detail {

namespace {

bool has_type(const WorldData& world, const Call& call, Slot slot, ShapeType type) {
    const BodyCore& core = world.cores[slot];
    return (!core.is_box && world.poses[core.pose].shape.type() == type) ||
           call.refuse(ErrorCode::invalid_shape, "the shape of body {} is not a {}", world.handle(slot),
                       type == ShapeType::mask ? "mask" : "tile map");
}

bool check_cells(const Call& call, const CellRect& rect) {
    return call.require(rect.w >= 0 && rect.h >= 0,
                        "the rectangle is {} by {}, but a size must not be negative", rect.w, rect.h) &&
           (i64{rect.w} * rect.h <= Shape::max_pixels ||
            call.refuse(ErrorCode::limit, "the rectangle is {} by {}, which is more than 2^30 pixels", rect.w,
                        rect.h));
}

// A body's pose, if it has the type of shape to be edited and all of its grid is within the world.
Pose* terrain_to_edit(WorldData& world, const Call& call, Slot slot, ShapeType type) {
    if (!has_type(world, call, slot, type)) return nullptr;
    Pose& pose = world.poses[world.cores[slot].pose];
    const Box all = ShapeAccess::data(pose.shape)->full_area();
    const bool fits = within(grown(pose.transform.map_bounds(all) + world.rests[slot].at, 2), geometry_limit);
    if (fits) return &pose;
    call.refuse(ErrorCode::out_of_range,
                "the grid of body {} reaches further than 4,194,304 px from the origin", world.handle(slot));
    return nullptr;
}

void refit_terrain(WorldData& world, Slot slot, Pose& pose) {
    pose.refit();
    world.set_bounds(slot, pose.bounds().value_or(Box{}) + world.rests[slot].at);
}

CellRect paint_body(WorldData& world, const char* name, Body body, const Placed& brush, bool set,
                    std::vector<Shape>* loose = nullptr) {
    const Call call(world, name);
    const Slot slot = call.body_to_change(body);
    const Placement placement(brush);
    if (slot == no_slot || !call.accept("the brush", placement.fault_as_mover())) return {};
    Pose* pose = terrain_to_edit(world, call, slot, ShapeType::mask);
    if (pose == nullptr) return {};
    const Shape before = loose != nullptr ? pose->shape : Shape{};
    CellRect changed = paint(*pose, world.rests[slot].at, placement.figure(), set);
    if (loose != nullptr)
        changed = to_cells(take_loose(pose->shape, ShapeAccess::data(before)->bits, to_box(changed), *loose));
    refit_terrain(world, slot, *pose);
    return changed;
}

}  // namespace

}  // namespace detail

using detail::Call;
using detail::no_slot;
using detail::Slot;

CellRect World::carve(Body body, const Placed& brush) {
    return detail::paint_body(*data_, "carve", body, brush, false);
}
CellRect World::carve(Body body, const Placed& brush, std::vector<Shape>& loose) {
    loose.clear();
    return detail::paint_body(*data_, "carve", body, brush, false, &loose);
}
CellRect World::fill(Body body, const Placed& brush) {
    return detail::paint_body(*data_, "fill", body, brush, true);
}

void World::pixels(Body body, const CellRect& rect, std::vector<std::uint8_t>& out) const {
    out.clear();
    const Call call(*data_, "pixels");
    const Slot slot = call.body(body);
    if (slot == no_slot || !detail::check_cells(call, rect) ||
        !detail::has_type(*data_, call, slot, ShapeType::mask)) {
        return;
    }
    out.resize(static_cast<std::size_t>(rect.w) * static_cast<std::size_t>(rect.h));
    read_pixels(detail::ShapeAccess::data(data_->figure(slot).pose->shape)->bits, detail::to_box(rect), out);
}

CellRect World::set_pixels(Body body, const CellRect& rect, std::span<const std::uint8_t> pixels) {
    const Call call(*data_, "set_pixels");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot || !detail::check_cells(call, rect) ||
        !call.require(std::ssize(pixels) == detail::i64{rect.w} * rect.h,
                      "there are {} pixels for a rectangle of {} by {}", pixels.size(), rect.w, rect.h)) {
        return {};
    }
    detail::Pose* pose = detail::terrain_to_edit(*data_, call, slot, ShapeType::mask);
    if (pose == nullptr) return {};
    const detail::Box changed = detail::write_pixels(pose->shape, detail::to_box(rect), pixels);
    detail::refit_terrain(*data_, slot, *pose);
    return to_cells(changed);
}

void World::set_tile(Body body, Cell cell, Tile tile) {
    using detail::ShapeAccess;
    const Call call(*data_, "set_tile");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return;
    detail::Pose* pose = detail::terrain_to_edit(*data_, call, slot, ShapeType::tiles);
    if (pose == nullptr) return;
    Shape& map = pose->shape;
    const std::size_t last_id = ShapeAccess::data(map)->parts->size();
    const bool on_map = cell.x >= 0 && cell.y >= 0 && cell.x < map.columns() && cell.y < map.rows();
    if (!call.require(on_map, "the cell ({}, {}) is outside the map of {} by {}", cell.x, cell.y,
                      map.columns(), map.rows()) ||
        !call.require(tile.id <= last_id, "the tile's id is {}, but the palette ends at {}", tile.id,
                      last_id)) {
        return;
    }
    ShapeAccess::edit(map).set_tile(cell.x, cell.y, tile);
    ShapeAccess::refit(map);
    detail::refit_terrain(*data_, slot, *pose);
}

}  // namespace abut
