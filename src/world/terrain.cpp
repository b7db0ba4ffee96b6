// Editing masks and tile maps in place.
#include "geometry/paint.hpp"
#include "geometry/shape_data.hpp"
#include "geometry/transform.hpp"
#include "world/call.hpp"

namespace abut {

namespace detail {

namespace {

// A body's pose, if it has the type of shape to be edited and all of its grid is within the world.
Pose* terrain_to_edit(WorldData& world, const Call& call, Slot slot, ShapeType type, const char* otherwise) {
    const u32 index = world.cores[slot].pose;
    if (world.cores[slot].is_box || world.poses[index].shape.type() != type) {
        call.refuse("the body", {ErrorCode::invalid_shape, otherwise});
        return nullptr;
    }
    Pose& pose = world.poses[index];
    const Box all = ShapeAccess::data(pose.shape)->full_area();
    const bool fits = within(grown(pose.transform.map_bounds(all) + world.rests[slot].at, 2), geometry_limit);
    if (fits) return &pose;
    call.refuse("the body",
                {ErrorCode::out_of_range, "its grid reaches further than 4,194,304 px from the origin"});
    return nullptr;
}

void refit_terrain(WorldData& world, Slot slot, Pose& pose) {
    pose.refit();
    world.set_bounds(slot, pose.bounds().value_or(Box{}) + world.rests[slot].at);
}

CellRect paint_body(WorldData& world, const char* name, Body body, const Placed& brush, bool set) {
    const Call call(world, name);
    const Slot slot = call.body_to_change(body);
    const Placement placement(brush);
    if (slot == no_slot || !call.accept("the brush", placement.fault_as_mover())) return {};
    Pose* pose = terrain_to_edit(world, call, slot, ShapeType::mask, "its shape is not a mask");
    if (pose == nullptr) return {};
    const CellRect changed = paint(*pose, world.rests[slot].at, placement.figure(), set);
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
CellRect World::fill(Body body, const Placed& brush) {
    return detail::paint_body(*data_, "fill", body, brush, true);
}

void World::set_tile(Body body, Cell cell, Tile tile) {
    using detail::ShapeAccess;
    const Call call(*data_, "set_tile");
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return;
    detail::Pose* pose =
        detail::terrain_to_edit(*data_, call, slot, ShapeType::tiles, "its shape is not a tile map");
    if (pose == nullptr) return;
    Shape& map = pose->shape;
    const bool on_map = cell.x >= 0 && cell.y >= 0 && cell.x < map.columns() && cell.y < map.rows();
    if (!call.require(on_map, "the cell", "outside the map") ||
        !call.require(tile.id <= ShapeAccess::data(map)->parts->size(), "the tile",
                      "its id is past the end of the palette")) {
        return;
    }
    ShapeAccess::edit(map).set_tile(cell.x, cell.y, tile);
    ShapeAccess::refit(map);
    detail::refit_terrain(*data_, slot, *pose);
}

}  // namespace abut
