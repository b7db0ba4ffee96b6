#include "geometry/lie.hpp"

#include "geometry/ray.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

namespace {

bool has_pixels(const Shape& shape) {
    const ShapeData* data = ShapeAccess::data(shape);
    if (data == nullptr || !data->has_grid) return false;
    return shape.type() == ShapeType::mask || std::ranges::any_of(*data->parts, has_pixels);
}

}  // namespace

i64 pixel_size_at(const Figure& figure, Cell cell) {
    if (figure.pose == nullptr) return 0;
    const Shape& shape = figure.pose->shape;
    const Tile tile = shape.tile(cell.x, cell.y);
    if (!has_pixels(tile.id == 0 ? shape : (*ShapeAccess::data(shape)->parts)[tile.id - 1U])) return 0;
    const Scale scale = figure.pose->scale;
    return (std::max)(longer_side({scale.x.raw(), scale.y.raw()}) >> (matrix_bits - pixel_bits), i64{2});
}

void Lie::add(const Figure& figure) {
    if (figure.pose == nullptr || !has_pixels(figure.pose->shape)) return;
    const Point first = region().lo + Point{pixel_ / 2, pixel_ / 2};
    const auto samples_before = [&](i64 offset) {
        return std::clamp((offset + pixel_ - 1) / pixel_, i64{0}, side);
    };
    for_each_piece(figure, {region()}, [&](const Piece& piece) {
        const Box box = piece.bounds - first;
        const Box samples{{samples_before(box.lo.x), samples_before(box.lo.y)},
                          {samples_before(box.hi.x), samples_before(box.hi.y)}};
        for (i64 y = samples.lo.y; y < samples.hi.y; ++y) {
            for (i64 x = samples.lo.x; x < samples.hi.x; ++x) {
                if (piece.is_box || holds(piece, first + Point{x, y} * pixel_))
                    rows_[static_cast<std::size_t>(y)] |= u32{1} << x;
            }
        }
        return true;
    });
}

Point Lie::normal() const {
    Point sum{0, 0};
    for (i64 y = 0; y < side; ++y) {
        for (i64 x = 0; x < side; ++x) {
            // The weights fade to nothing at the rim, so that the answer changes smoothly from place to
            // place.
            const Point arm{2 * x + 1 - side, 2 * y + 1 - side};
            const i64 weight = (std::max)(side * side - along(arm, arm), i64{0});
            sum -= arm * (weight * ((rows_[static_cast<std::size_t>(y)] >> x) & 1));
        }
    }
    return reduced(sum);
}

}  // namespace abut::detail
