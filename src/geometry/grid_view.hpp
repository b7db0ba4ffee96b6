// A mask or tile map whose cells lie exactly on an upright grid in the world, for the fast paths to step
// through.
#pragma once

#include <bit>

#include "geometry/figure.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

struct GridView {
    /// Between 1/1024 px and this.
    static constexpr i64 largest_cell = 256 * one_pixel;

    /// Null if the figure is anything else.
    const ShapeData* data = nullptr;
    /// Where the first cell starts.
    Point corner{};
    /// The size of a cell, and which way the cells count up: 1, or -1 if it is mirrored.
    Point cell{};
    Point way{};

    /// Takes a grid that is not turned, is scaled by whole numbers, and has nothing that sticks out of a
    /// cell.
    explicit GridView(const Figure& figure) {
        const Pose& pose = *figure.pose;
        const ShapeData* grid = ShapeAccess::data(pose.shape);
        constexpr int factor_bits = 40;
        const Point scale{pose.scale.x.raw() >> factor_bits, pose.scale.y.raw() >> factor_bits};
        if (grid == nullptr || grid->cell.x == 0 || pose.angle != 0 || !is_zero(grid->overhang()) ||
            scale * (i64{1} << factor_bits) != Point{pose.scale.x.raw(), pose.scale.y.raw()}) {
            return;
        }
        corner = figure.at + Point{grid->corner.x * scale.x, grid->corner.y * scale.y};
        cell = {grid->cell.x * magnitude(scale.x), grid->cell.y * magnitude(scale.y)};
        way = signs(scale);
        if ((std::min)(cell.x, cell.y) >= 64 && longer_side(cell) <= largest_cell) data = grid;
    }

    /// The area of a box of cells.
    [[nodiscard]] Box area(const Box& cells) const {
        const auto place = [&](Point p) {
            return corner + Point{p.x * cell.x * way.x, p.y * cell.y * way.y};
        };
        return box_around(place(cells.lo), place(cells.hi));
    }

    /// The cells that touch a region of the world, as far as any are filled.
    [[nodiscard]] Box cells_touching(const Box& region) const {
        const auto local = [&](Point p) { return Point{(p.x - corner.x) * way.x, (p.y - corner.y) * way.y}; };
        const Box box = box_around(local(region.lo), local(region.hi));
        return intersection(data->bits.used(), {{(box.lo.x - 1) / cell.x, (box.lo.y - 1) / cell.y},
                                                {box.hi.x / cell.x + 1, box.hi.y / cell.y + 1}});
    }

    /// Calls `visit(box, one_way)` for boxes that make up the filled cells which touch a region. False as
    /// soon as it returns false, or a cell is not full.
    template <class Visit>
    bool for_each_box(const Box& region, Visit&& visit) const {
        const Box cells = cells_touching(region);
        return data->bits.for_each_block(cells, [&](Point first, u64 bits) {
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

    /// Whether a filled cell is a box that fills it.
    [[nodiscard]] bool is_full(Cell at) const {
        return data->partial_tiles == 0 || data->fills_cell(data->tile(at.x, at.y));
    }
};

}  // namespace abut::detail
