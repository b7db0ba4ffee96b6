// A mask or tile map whose cells lie exactly on an upright grid in the world, for the fast paths to step
// through.
#pragma once

#include <bit>

#include "geometry/figure.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

struct GridView {
    const ShapeData* data;
    const Pose& pose;
    const Box& bounds;

    /// For a figure whose pose `is_upright_grid`.
    explicit GridView(const Figure& figure)
        : data(ShapeAccess::data(figure.pose->shape)), pose(*figure.pose), bounds(figure.bounds) {}

    /// The area of a box of cells.
    [[nodiscard]] Box area(const Box& cells) const {
        const Point size = cells.hi - cells.lo;
        const Point corner = bounds.lo + Point{pose.columns.start_of(cells.lo.x, cells.hi.x),
                                               pose.rows.start_of(cells.lo.y, cells.hi.y)};
        return {corner, corner + Point{size.x * pose.columns.size, size.y * pose.rows.size}};
    }

    /// The cells that touch a region of the world, as far as any are filled.
    [[nodiscard]] Box cells_touching(const Box& region) const {
        const Box steps = intersection(grown(region, 1), bounds) - bounds.lo;
        if (!has_area(steps)) return {};
        const Box cells =
            box_around({pose.columns.index_at(steps.lo.x), pose.rows.index_at(steps.lo.y)},
                       {pose.columns.index_at(steps.hi.x - 1), pose.rows.index_at(steps.hi.y - 1)});
        return {cells.lo, cells.hi + Point{1, 1}};
    }

    /// Calls `visit(box, one_way)` for boxes that make up the filled cells which touch a region. False as
    /// soon as it returns false, or a cell is not full.
    template <class Visit>
    bool for_each_box(const Box& region, Visit&& visit) const {
        const Box cells = cells_touching(region);
        return data->bits.for_each_block(cells, [&](Point first, u64 /*all*/, u64 bits) {
            while (bits != 0 && !data->parts) {
                if (!visit(area(Bitmap::take_rectangle(bits) + first), false)) return false;
            }
            for (; bits != 0; bits &= bits - 1) {
                const Point at = first + Point{std::countr_zero(bits) % 8, std::countr_zero(bits) / 8};
                const Tile tile = data->tile(static_cast<int>(at.x), static_cast<int>(at.y));
                if (!data->fills_cell(tile) || !visit(area({at, at + Point{1, 1}}), tile.one_way))
                    return false;
            }
            return true;
        });
    }
};

}  // namespace abut::detail
