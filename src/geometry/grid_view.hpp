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

    /// For a pose that `is_upright_grid`, and its bounds in the world.
    GridView(const Pose& of, const Box& within)
        : data(ShapeAccess::data(of.shape)), pose(of), bounds(within) {}
    explicit GridView(const Figure& figure) : GridView(*figure.pose, figure.bounds) {}

    /// The area of a box of cells.
    [[nodiscard]] Box area(const Box& cells) const {
        const Point size = cells.hi - cells.lo;
        const Point corner = bounds.lo + Point{pose.columns.start_of(cells.lo.x, cells.hi.x),
                                               pose.rows.start_of(cells.lo.y, cells.hi.y)};
        return {corner, corner + Point{size.x * pose.columns.size, size.y * pose.rows.size}};
    }

    [[nodiscard]] Box area(Cell cell) const { return area({{cell.x, cell.y}, {cell.x + 1, cell.y + 1}}); }

    /// Makes the piece of a tile that fills this area, in a map that `has_plain_palette`. False if it is
    /// empty.
    bool make_tile_piece(Tile tile, const Box& cell, Piece& piece) const {
        const Shape& shape = (*data->parts)[tile.id - 1U];
        if (!(tile.flip_x || tile.flip_y || tile.transpose) && pose.transform.is_shift())
            return make_own_piece(shape, piece, cell.lo);
        const bool flip_x = tile.flip_x != (pose.columns.mirror != 0);
        const bool flip_y = tile.flip_y != (pose.rows.mirror != 0);
        const Point start{flip_x ? cell.hi.x : cell.lo.x, flip_y ? cell.hi.y : cell.lo.y};
        const Point scale{(pose.scale.x.raw() >> matrix_bits) * (tile.flip_x ? -1 : 1),
                          (pose.scale.y.raw() >> matrix_bits) * (tile.flip_y ? -1 : 1)};
        const auto place = [&](Point p) {
            if (tile.transpose) p = {p.y, p.x};
            return start + Point{p.x * scale.x, p.y * scale.y};
        };
        const Box own = ShapeAccess::bounds(shape);
        const Box box = box_around(place(own.lo), place(own.hi));
        if (shape.type() == ShapeType::box) {
            piece.set_box(box);
            return true;
        }
        if (!make_own_piece(shape, piece)) return false;
        piece.bounds = box;
        const std::span corners(piece.points.data(), piece.count);
        for (Point& corner : corners) corner = place(corner);
        if ((flip_x != flip_y) != tile.transpose && piece.count > 2) std::ranges::reverse(corners);
        if (piece.count > 4) std::ranges::rotate(corners, std::ranges::min_element(corners, precedes));
        return true;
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
