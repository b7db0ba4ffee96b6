// What a Shape holds, in its own coordinates.
#pragma once

#include <abut/shape.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/bitmap.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/piece.hpp"

namespace abut::detail {

/// A shape's own coordinates reach across the world and back.
inline constexpr i64 local_limit = 2 * geometry_limit;

enum class ShapeFault : std::uint8_t {
    none,
    not_a_number,
    too_far,
    negative_size,
    too_few_points,
    too_many_points,
    no_area,
    crosses_itself,
    too_large,
    wrong_count,
    no_pixel_source,
    cell_size,
    unknown_tile,
    too_many_parts,
    too_deep,
};

/// The cells of a tile map, in pages of 16 x 16.
struct TilePage {
    static constexpr std::size_t place(int x, int y) {
        return static_cast<std::size_t>((y & 15) * 16 + (x & 15));
    }

    std::array<Tile, 256> tiles{};
};

/// A convex piece of a polygon, with its corners as `Piece::set_hull` leaves them.
struct Cutting {
    Box bounds;
    std::size_t count;
    std::array<Point, piece_corners> points;

    [[nodiscard]] std::span<const Point> corners() const { return {points.data(), count}; }
};

/// All of a shape but a box or a circle, for which the bounds say it all.
struct ShapeData {
    /// Of everything but `bits`, which keeps its own.
    u64 hash = 0;

    // What is true of it or of a shape within it.
    int depth = 0;
    i64 part_count = 1;
    i64 cell_count = 1;
    bool has_chain = false;
    bool has_grid = false;
    bool has_circle = false;
    /// A corner lies along another part's slanted edge, where rounding could open a crack.
    bool fragile = false;

    /// A polygon's or chain's points, or a capsule's ends, as given.
    std::vector<Point> points;
    i64 radius = 0;
    std::vector<Cutting> pieces;
    /// A compound's parts or a tile map's palette.
    std::shared_ptr<const std::vector<Shape>> parts;
    /// Over a polygon's pieces, a chain's segments or a compound's parts.
    BoxTree tree;

    // A mask or a tile map.
    Bitmap bits;
    Point corner{};
    Point cell{};
    PageGrid<TilePage> tiles;
    /// How far the palette sticks out of a cell: as it is, and transposed.
    std::array<Point, 2> overhangs{};
    i64 transposed_tiles = 0;
    /// How many tiles are something other than a box that fills the cell.
    i64 partial_tiles = 0;
    /// Whether each shape of the palette is a single piece, or empty.
    bool has_plain_palette = false;

    [[nodiscard]] Point overhang() const { return overhangs[transposed_tiles > 0 ? 1 : 0]; }
    /// The area of a box of cells.
    [[nodiscard]] Box area(const Box& cells) const {
        return Box{{cells.lo.x * cell.x, cells.lo.y * cell.y}, {cells.hi.x * cell.x, cells.hi.y * cell.y}} +
               corner;
    }
    /// All that its cells could ever cover.
    [[nodiscard]] Box full_area() const {
        const Box all = area({{0, 0}, {bits.columns(), bits.rows()}});
        return {all.lo - overhangs[1], all.hi + overhangs[1]};
    }
    [[nodiscard]] Tile tile(int x, int y) const {
        const TilePage* page = tiles.find(x >> 4, y >> 4);
        return page != nullptr ? page->tiles[TilePage::place(x, y)] : Tile{};
    }
    /// Whether a tile that is not empty is a box that fills its cell.
    [[nodiscard]] bool fills_cell(Tile tile) const;
    void set_tile(int x, int y, Tile fresh);
};

struct ShapeAccess {
    static Box bounds(const Shape& shape) {
        return {{shape.left_, shape.top_}, {shape.right_, shape.bottom_}};
    }
    /// Null for an empty, invalid, box or circle shape.
    static const ShapeData* data(const Shape& shape) { return shape.data_.get(); }
    static ShapeFault fault(const Shape& shape) { return static_cast<ShapeFault>(shape.fault_); }

    static Shape make(ShapeType type, const Box& bounds, std::shared_ptr<ShapeData> data = {});
    static Shape box(const Box& bounds, bool is_sprite);
    static Shape invalid(ShapeFault fault);

    /// A mask's or tile map's data, for this shape alone to change. Call `refit` afterwards.
    static ShapeData& edit(Shape& shape) { return unshared(shape.data_); }
    static void refit(Shape& shape);
};

inline bool ShapeData::fills_cell(Tile tile) const {
    const Shape& shape = (*parts)[tile.id - 1U];
    return shape.type() == ShapeType::box && ShapeAccess::bounds(shape) == Box{{0, 0}, cell} &&
           (!tile.transpose || cell.x == cell.y);
}

u64 hash_of(const Shape& shape);

/// Makes the piece of a shape that is just one, neither scaled nor turned. False for any other shape.
inline bool make_own_piece(const Shape& shape, Piece& piece, Point at = {0, 0}) {
    const Box bounds = ShapeAccess::bounds(shape) + at;
    const ShapeData* data = ShapeAccess::data(shape);
    switch (shape.type()) {
        case ShapeType::box: piece.set_box(bounds); return true;
        case ShapeType::circle: piece.set_circle_within(bounds); return true;
        case ShapeType::capsule:
            piece.set_round(data->points[0] + at, data->points[1] + at, data->radius);
            return true;
        case ShapeType::polygon:
            piece.set_polygon(data->pieces[0].corners(), bounds - at, at);
            return data->pieces.size() == 1;
        default: return false;
    }
}

inline bool has_chain(const Shape& shape) {
    const ShapeData* data = ShapeAccess::data(shape);
    return data != nullptr && data->has_chain;
}

/// Why these cannot be a shape's coordinates, if they cannot.
ShapeFault check_local(std::span<const Vec2> points);

}  // namespace abut::detail
