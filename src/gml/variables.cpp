// GameMaker's instance variables, and tile data.
#include <abut/gml.hpp>

#include "gml/cells.hpp"
#include "gml/selection.hpp"

namespace abut::gml {

Fixed Instance::x() const {
    const Alias alias(__func__);
    return world_->position(id_).x;
}
Fixed Instance::y() const {
    const Alias alias(__func__);
    return world_->position(id_).y;
}
Fixed Instance::bbox_left() const {
    const Alias alias(__func__);
    return world_->bounds(id_).x;
}
Fixed Instance::bbox_top() const {
    const Alias alias(__func__);
    return world_->bounds(id_).y;
}
Fixed Instance::bbox_right() const {
    const Alias alias(__func__);
    return world_->bounds(id_).right();
}
Fixed Instance::bbox_bottom() const {
    const Alias alias(__func__);
    return world_->bounds(id_).bottom();
}
Shape Instance::mask_index() const {
    const Alias alias(__func__);
    return world_->get(id_).shape;
}
Fixed Instance::image_angle() const {
    const Alias alias(__func__);
    return -world_->angle(id_);
}
Factor Instance::image_xscale() const {
    const Alias alias(__func__);
    return world_->get(id_).scale.x;
}
Factor Instance::image_yscale() const {
    const Alias alias(__func__);
    return world_->get(id_).scale.y;
}

void Instance::x(Fixed value) {
    const Alias alias(__func__);
    world_->place(id_, {value, y()});
}
void Instance::y(Fixed value) {
    const Alias alias(__func__);
    world_->place(id_, {x(), value});
}
void Instance::mask_index(const Shape& shape) {
    const Alias alias(__func__);
    world_->set_shape(id_, shape);
}
void Instance::image_angle(Fixed degrees) {
    const Alias alias(__func__);
    world_->set_angle(id_, -degrees);
}
void Instance::image_xscale(Factor value) {
    const Alias alias(__func__);
    world_->set_scale(id_, {value, image_yscale()});
}
void Instance::image_yscale(Factor value) {
    const Alias alias(__func__);
    world_->set_scale(id_, {image_xscale(), value});
}

bool Instance::instance_exists(const ObjArg& obj) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj);
    if (const Body only = selection.filter().only) return world_->active(only);
    bool found = false;
    std::vector<Body> stays_empty;
    world_->bodies(stays_empty, selection.filter(), [&](Body body) {
        found = found || selection(body);
        return false;
    });
    return found;
}

int Instance::tilemap_get_at_pixel(Body tilemap, Fixed x, Fixed y) const {
    const Alias alias(__func__);
    const BodyDef def = world_->get(tilemap);
    if (!accepts_point(*world_, {x, y}) || def.shape.type() != ShapeType::tiles) return -1;
    const Cell cell = Cells(def).at({x, y});
    if (cell.x < 0 || cell.y < 0 || cell.x >= def.shape.columns() || cell.y >= def.shape.rows()) return -1;
    // GameMaker mirrors, flips and then makes a quarter turn, which is to transpose and mirror.
    const Tile tile = def.shape.tile(cell.x, cell.y);
    const bool mirror = tile.transpose ? tile.flip_y : tile.flip_x;
    const bool flip = tile.transpose ? !tile.flip_x : tile.flip_y;
    return tile.id | (mirror ? tile_mirror : 0) | (flip ? tile_flip : 0) | (tile.transpose ? tile_rotate : 0);
}

}  // namespace abut::gml
