#include "motion/touch.hpp"

#include <tuple>

namespace abut::detail {

void Touch::merge(const Touch& other, Point up) {
    const i64 total = width + other.width;
    int worse = order(std::pair(gap, is_curved), std::pair(other.gap, other.is_curved));
    if (worse == 0 && normal != other.normal &&
        (cross(normal, other.normal) != 0 || dot(normal, other.normal) < 0))
        worse = more_vertical(normal, other.normal, up) ? -1 : 1;
    const auto key = [](const Touch& t) {
        return std::tuple(-t.widest, t.spot.x, t.spot.y, t.cell.x, t.cell.y);
    };
    const Box both = join(where, other.where);
    if (worse > 0 || (worse == 0 && key(other) < key(*this))) *this = other;
    if (worse == 0) where = both;
    width = total;
}

Cell cell_under(const Figure& figure, const Touch& touch) {
    const Pose& pose = *figure.pose;
    if (pose.is_upright_grid()) {
        const Point steps = touch.spot - figure.bounds.lo;
        return {static_cast<int>(pose.columns.index_at(steps.x)),
                static_cast<int>(pose.rows.index_at(steps.y))};
    }
    Cell first{-1, -1};
    if (pose.shape.type() != ShapeType::mask) return first;
    Piece around;
    around.set_box(grown({touch.spot, touch.spot}, 2 * touch_distance));
    for_each_piece(figure, {.start = around.bounds, .single_pixels = true}, [&](const Piece& pixel) {
        const bool is_sooner =
            first.x < 0 || std::tie(pixel.cell.x, pixel.cell.y) < std::tie(first.x, first.y);
        if (is_sooner && overlaps(around, {0, 0}, pixel)) first = pixel.cell;
        return true;
    });
    return first;
}

}  // namespace abut::detail
