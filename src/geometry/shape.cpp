// Boxes, circles and capsules, and reading any shape back.
#include <abut/shape.hpp>

#include "geometry/shape_data.hpp"
#include "math/convert.hpp"
#include "math/hash.hpp"

namespace abut {

namespace detail {

Shape ShapeAccess::make(ShapeType type, const Box& bounds, std::shared_ptr<ShapeData> data) {
    Shape shape;
    shape.type_ = type;
    shape.left_ = bounds.lo.x;
    shape.top_ = bounds.lo.y;
    shape.right_ = bounds.hi.x;
    shape.bottom_ = bounds.hi.y;
    shape.data_ = std::move(data);
    return shape;
}

Shape ShapeAccess::box(const Box& bounds, bool is_sprite) {
    Shape shape = make(ShapeType::box, bounds);
    shape.is_sprite_ = is_sprite;
    return shape;
}

Shape ShapeAccess::invalid(ShapeFault fault) {
    Shape shape;
    shape.type_ = ShapeType::invalid;
    shape.fault_ = static_cast<std::uint8_t>(fault);
    return shape;
}

ShapeFault check_local(std::span<const Vec2> points) {
    for (const Vec2 point : points) {
        if (!point.valid()) return ShapeFault::not_a_number;
        if (!within(to_point(point), local_limit)) return ShapeFault::too_far;
    }
    return ShapeFault::none;
}

u64 hash_of(const Shape& shape) {
    Hash hash(shape.type(), ShapeAccess::bounds(shape));
    if (const ShapeData* data = ShapeAccess::data(shape)) hash.add(data->hash, data->bits.hash());
    if (shape.is_sprite()) hash.add(true);
    return hash.value();
}

namespace {

// A box or a circle, from its corners.
Shape plain_shape(ShapeType type, Vec2 lo, Vec2 hi) {
    const Box box{to_point(lo), to_point(hi)};
    if (!within(box, local_limit)) return ShapeAccess::invalid(check_local(std::array{lo, hi}));
    if (hi.x < lo.x || hi.y < lo.y) return ShapeAccess::invalid(ShapeFault::negative_size);
    return has_area(box) ? ShapeAccess::make(type, box) : Shape{};
}

}  // namespace

}  // namespace detail

using detail::ShapeAccess;
using detail::ShapeFault;

Shape Shape::box(Fixed x, Fixed y, Fixed w, Fixed h) {
    return detail::plain_shape(ShapeType::box, {x, y}, {x + w, y + h});
}

Shape Shape::circle(Fixed x, Fixed y, Fixed radius) {
    return detail::plain_shape(ShapeType::circle, {x - radius, y - radius}, {x + radius, y + radius});
}

Shape Shape::capsule(Fixed x1, Fixed y1, Fixed x2, Fixed y2, Fixed radius) {
    Shape first = circle(x1, y1, radius);
    Shape last = circle(x2, y2, radius);
    if (!last.valid()) return last;
    if (first.type() != ShapeType::circle || (x1 == x2 && y1 == y2)) return first;
    auto data = std::make_shared<detail::ShapeData>();
    data->points = {detail::to_point({x1, y1}), detail::to_point({x2, y2})};
    data->radius = radius.raw();
    data->has_circle = true;
    data->hash = detail::Hash(data->points[0], data->points[1], data->radius).value();
    return ShapeAccess::make(ShapeType::capsule, join(ShapeAccess::bounds(first), ShapeAccess::bounds(last)),
                             std::move(data));
}

const char* Shape::error() const {
    switch (ShapeAccess::fault(*this)) {
        case ShapeFault::none: break;
        case ShapeFault::not_a_number: return "a coordinate or size is not a valid number";
        case ShapeFault::too_far: return "it reaches more than 8,388,608 px from its origin";
        case ShapeFault::negative_size: return "a size or radius is negative";
        case ShapeFault::too_few_points: return "a polygon needs 3 different points, and a chain 2";
        case ShapeFault::too_many_points: return "it has more than 16,384 points (Shape::max_points)";
        case ShapeFault::no_area: return "the polygon has no area";
        case ShapeFault::crosses_itself: return "the polygon crosses or touches itself";
        case ShapeFault::too_large:
            return "the grid has more than 65,536 columns or rows, 2^30 pixels or 2^26 tile cells";
        case ShapeFault::wrong_count: return "the number of pixels or cells is not columns times rows";
        case ShapeFault::no_pixel_source: return "the function that gives the mask's pixels is not set";
        case ShapeFault::cell_size: return "a tile map's cells need a positive width and height";
        case ShapeFault::unknown_tile: return "a tile's id is past the end of the palette";
        case ShapeFault::too_many_parts:
            return "it has more than 1,048,576 parts (Shape::max_parts) or 65,535 palette entries";
        case ShapeFault::too_deep: return "shapes are nested more than 8 deep (Shape::max_depth)";
    }
    return "";
}

Rect Shape::bounds() const { return detail::to_rect(ShapeAccess::bounds(*this)); }

Vec2 Shape::origin() const {
    if (type_ == ShapeType::circle) return detail::to_vec(centre(ShapeAccess::bounds(*this)));
    return data_ ? detail::to_vec(-data_->corner) : Vec2{};
}

Fixed Shape::radius() const {
    if (type_ == ShapeType::circle) return Fixed::from_raw((right_ - left_) / 2);
    return Fixed::from_raw(data_ ? data_->radius : 0);
}

std::vector<Vec2> Shape::points() const {
    std::vector<Vec2> result;
    if (!data_) return result;
    result.reserve(data_->points.size());
    for (const detail::Point point : data_->points) result.push_back(detail::to_vec(point));
    return result;
}

std::vector<Shape> Shape::parts() const {
    return data_ && data_->parts ? *data_->parts : std::vector<Shape>{};
}
int Shape::columns() const { return data_ ? data_->bits.columns() : 0; }
int Shape::rows() const { return data_ ? data_->bits.rows() : 0; }
Vec2 Shape::cell_size() const { return data_ ? detail::to_vec(data_->cell) : Vec2{}; }
bool Shape::pixel(int x, int y) const { return data_ && type_ == ShapeType::mask && data_->bits.get(x, y); }

Tile Shape::tile(int x, int y) const {
    return data_ && type_ == ShapeType::tiles && data_->bits.get(x, y) ? data_->tile(x, y) : Tile{};
}

}  // namespace abut
