// Shapes made of many others: masks, tile maps and compounds.
#include <set>

#include "geometry/pixels.hpp"
#include "geometry/shape_data.hpp"
#include "math/convert.hpp"
#include "math/hash.hpp"

namespace abut {

namespace detail {

void ShapeData::set_tile(int x, int y, Tile fresh) {
    if (fresh.id == 0) fresh = {};
    const Tile old = tile(x, y);
    if (old == fresh) return;
    tiles.edit(x >> 4, y >> 4).tiles[TilePage::place(x, y)] = fresh;
    const auto digest = [&](Tile t) {
        return Hash(x, y, t.id, t.flip_x, t.flip_y, t.transpose, t.one_way).value();
    };
    hash += digest(fresh) - digest(old);
    transposed_tiles += static_cast<i64>(fresh.transpose) - static_cast<i64>(old.transpose);
    const auto partial = [&](Tile t) { return static_cast<i64>(t.id != 0 && !fills_cell(t)); };
    partial_tiles += partial(fresh) - partial(old);
    const u64 bit = u64{1} << Bitmap::place(x, y);
    bits.set_block(x >> 3, y >> 3, (bits.block(x >> 3, y >> 3) & ~bit) | (fresh.id != 0 ? bit : 0));
}

void ShapeAccess::refit(Shape& shape) {
    ShapeData& data = *shape.data_;
    const bool is_sprite = shape.is_sprite_;
    is_sprite ? data.bits.use_all() : data.bits.trim();
    Box box{};
    if (has_area(data.bits.used())) {
        box = data.area(data.bits.used());
        box = {box.lo - data.overhang(), box.hi + data.overhang()};
    }
    shape = make(shape.type_, box, std::move(shape.data_));
    shape.is_sprite_ = is_sprite;
}

namespace {

ShapeFault start_grid(ShapeData& data, int columns, int rows, i64 most_cells, Vec2 corner, Vec2 cell) {
    if (columns < 0 || rows < 0) return ShapeFault::negative_size;
    if (columns > Shape::max_side || rows > Shape::max_side || i64{columns} * rows > most_cells) {
        return ShapeFault::too_large;
    }
    const Vec2 end = corner + Vec2{cell.x * columns, cell.y * rows};
    if (const ShapeFault fault = check_local(std::array{corner, cell, end}); fault != ShapeFault::none)
        return fault;
    if (cell.x <= 0 || cell.y <= 0) return ShapeFault::cell_size;
    data.bits = Bitmap(columns, rows);
    data.corner = to_point(corner);
    data.cell = to_point(cell);
    data.has_grid = true;
    data.hash = Hash(data.hash, columns, rows, data.corner, data.cell).value();
    return ShapeFault::none;
}

Shape finish_grid(ShapeType type, std::shared_ptr<ShapeData> data) {
    if (data->bits.columns() == 0 || data->bits.rows() == 0) return {};
    Shape shape = ShapeAccess::make(type, {}, std::move(data));
    ShapeAccess::refit(shape);
    return shape;
}

template <class IsSet>
Shape make_mask(int columns, int rows, Vec2 origin, IsSet is_set) {
    auto data = std::make_shared<ShapeData>();
    const ShapeFault fault = start_grid(*data, columns, rows, Shape::max_pixels, -origin, {1, 1});
    if (fault != ShapeFault::none) return ShapeAccess::invalid(fault);
    std::vector<u64> band;
    for (int top = 0; top < rows; top += 8) {
        band.assign(static_cast<std::size_t>(columns + 7) / 8, 0);
        for (int y = top; y < (std::min)(top + 8, rows); ++y) {
            for (int x = 0; x < columns; ++x) {
                band[static_cast<std::size_t>(x >> 3)] |= static_cast<u64>(is_set(x, y))
                                                          << Bitmap::place(x, y);
            }
        }
        for (std::size_t i = 0; i < band.size(); ++i)
            data->bits.set_block(static_cast<int>(i), top >> 3, band[i]);
    }
    return finish_grid(ShapeType::mask, std::move(data));
}

bool holds_grid(std::size_t count, int columns, int rows) {
    return columns < 0 || rows < 0 || static_cast<i64>(count) == i64{columns} * rows;
}

// Takes over the parts, and what is true of them.
ShapeFault take_parts(ShapeData& data, std::span<const Shape> parts) {
    Hash hash;
    data.part_count = 0;
    data.depth = 1;
    for (const Shape& part : parts) {
        if (!part.valid()) return ShapeAccess::fault(part);
        hash.add(hash_of(part));
        const ShapeData* inner = ShapeAccess::data(part);
        data.has_circle |= part.type() == ShapeType::circle;
        data.part_count += inner != nullptr ? inner->part_count : 1;
        if (inner == nullptr) continue;
        data.depth = (std::max)(data.depth, inner->depth + 1);
        data.cell_count = (std::max)(data.cell_count, inner->cell_count);
        data.has_chain |= inner->has_chain;
        data.has_grid |= inner->has_grid;
        data.has_circle |= inner->has_circle;
        data.fragile |= inner->fragile;
    }
    if (data.depth > Shape::max_depth) return ShapeFault::too_deep;
    if (data.part_count > Shape::max_parts) return ShapeFault::too_many_parts;
    data.hash = hash.value();
    data.parts = std::make_shared<const std::vector<Shape>>(parts.begin(), parts.end());
    return ShapeFault::none;
}

std::array<Point, 2> overhangs_of(std::span<const Shape> palette, Point cell) {
    Box reach{{0, 0}, {0, 0}};
    for (const Shape& shape : palette) reach = join(reach, ShapeAccess::bounds(shape));
    const auto beyond = [&](const Box& box) {
        return Point{(std::max)(-box.lo.x, box.hi.x - cell.x), (std::max)(-box.lo.y, box.hi.y - cell.y)};
    };
    return {beyond(reach), beyond(join(reach, {{reach.lo.y, reach.lo.x}, {reach.hi.y, reach.hi.x}}))};
}

// Each once, however often the parts repeat it.
void collect_polygons(std::span<const Shape> parts, std::set<u64>& seen,
                      std::vector<const ShapeData*>& polygons) {
    for (const Shape& part : parts) {
        const ShapeData* data = ShapeAccess::data(part);
        if (data == nullptr || !seen.insert(hash_of(part)).second) continue;
        if (part.type() == ShapeType::polygon) polygons.push_back(data);
        if (part.type() == ShapeType::compound) collect_polygons(*data->parts, seen, polygons);
    }
}

// Whether a polygon's corner lies part of the way along a slanted edge. Past a sensible amount of work, the
// safe answer is yes.
bool has_slanted_junction(std::span<const Shape> parts) {
    constexpr std::size_t most_work = std::size_t{1} << 22;
    std::vector<const ShapeData*> polygons;
    std::set<u64> seen;
    collect_polygons(parts, seen, polygons);
    if (polygons.size() < 2) return false;
    std::vector<Box> corners;
    for (const ShapeData* polygon : polygons) {
        for (const Point p : polygon->points) corners.push_back({p, p});
        if (corners.size() > most_work / 16) return true;
    }
    const BoxTree tree(corners);
    std::size_t work = 0;
    for (const ShapeData* polygon : polygons) {
        Point a = polygon->points.back();
        for (const Point b : polygon->points) {
            const auto is_clear = [&](u32 i) {
                const Point p = corners[i].lo;
                return ++work < most_work && (p == a || p == b || cross(b - a, p - a) != 0);
            };
            if (!on_axis(b - a) && !tree.touching(box_around(a, b), is_clear)) return true;
            a = b;
        }
    }
    return false;
}

}  // namespace

Shape blank_mask(int columns, int rows, Vec2 origin) {
    auto data = std::make_shared<ShapeData>();
    const ShapeFault fault = start_grid(*data, columns, rows, Shape::max_pixels, -origin, {1, 1});
    return fault == ShapeFault::none ? finish_grid(ShapeType::mask, std::move(data))
                                     : ShapeAccess::invalid(fault);
}

}  // namespace detail

using detail::ShapeAccess;
using detail::ShapeFault;

Shape Shape::mask(int columns, int rows, Callback<bool(int, int)> is_set, Vec2 origin) {
    if (!is_set) return ShapeAccess::invalid(ShapeFault::no_pixel_source);
    return detail::make_mask(columns, rows, origin, is_set);
}

Shape Shape::mask(int columns, int rows, std::span<const std::uint8_t> pixels, Vec2 origin) {
    if (!detail::holds_grid(pixels.size(), columns, rows))
        return ShapeAccess::invalid(ShapeFault::wrong_count);
    return detail::make_mask(columns, rows, origin, [&](int x, int y) {
        const int index = y * columns + x;
        return pixels[static_cast<std::size_t>(index)] != 0;
    });
}

Shape Shape::sprite(Shape shape) {
    shape.is_sprite_ = shape.type_ == ShapeType::box || shape.type_ == ShapeType::mask;
    if (shape.type_ == ShapeType::mask) {
        ShapeAccess::edit(shape);
        ShapeAccess::refit(shape);
    }
    return shape;
}

Shape Shape::tiles(int columns, int rows, Vec2 cell_size, std::span<const Shape> palette,
                   std::span<const Tile> cells) {
    if (palette.size() > UINT16_MAX) return ShapeAccess::invalid(ShapeFault::too_many_parts);
    auto data = std::make_shared<detail::ShapeData>();
    ShapeFault fault = detail::take_parts(*data, palette);
    if (fault == ShapeFault::none) {
        fault = detail::start_grid(*data, columns, rows, max_cells / data->cell_count, {}, cell_size);
    }
    if (fault != ShapeFault::none) return ShapeAccess::invalid(fault);
    if (!cells.empty() && !detail::holds_grid(cells.size(), columns, rows)) {
        return ShapeAccess::invalid(ShapeFault::wrong_count);
    }

    data->cell_count *= detail::i64{columns} * rows;
    data->overhangs = detail::overhangs_of(palette, data->cell);
    if (!within(data->full_area(), detail::local_limit)) {
        return ShapeAccess::invalid(ShapeFault::too_far);
    }
    data->has_plain_palette = std::ranges::all_of(palette, [](const Shape& shape) {
        detail::Piece piece;
        return shape.type() == ShapeType::empty || make_own_piece(shape, piece);
    });
    data->tiles = {(columns + 15) / 16, (rows + 15) / 16};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].id > palette.size()) return ShapeAccess::invalid(ShapeFault::unknown_tile);
        if (cells[i].id != 0)
            data->set_tile(static_cast<int>(i) % columns, static_cast<int>(i) / columns, cells[i]);
    }
    return detail::finish_grid(ShapeType::tiles, std::move(data));
}

Shape Shape::compound(std::span<const Shape> parts) {
    auto data = std::make_shared<detail::ShapeData>();
    if (const ShapeFault fault = detail::take_parts(*data, parts); fault != ShapeFault::none) {
        return ShapeAccess::invalid(fault);
    }
    std::vector<detail::Box> boxes;
    detail::Box all{};
    for (const Shape& part : parts) {
        const detail::Box box = boxes.emplace_back(ShapeAccess::bounds(part));
        if (box.lo != box.hi) all = all.lo == all.hi ? box : join(all, box);
    }
    if (all.lo == all.hi) return {};
    data->tree = detail::BoxTree(boxes);
    data->fragile = data->fragile || detail::has_slanted_junction(parts);
    return ShapeAccess::make(ShapeType::compound, all, std::move(data));
}

}  // namespace abut
