// Every page of terrain takes a byte, and every page that is not empty several, so that a few bytes cannot
// stand for a great deal of memory.
#include "state/shape_bytes.hpp"

#include "geometry/pixels.hpp"
#include "math/convert.hpp"

namespace abut::detail {

namespace {

namespace shape_tag {
constexpr u64 empty = 0;
constexpr u64 box = 1;
constexpr u64 sprite_box = 2;
constexpr u64 circle = 3;
// From here on they are numbered.
constexpr u64 capsule = 4;
constexpr u64 polygon = 5;
constexpr u64 chain = 6;
constexpr u64 mask = 7;
constexpr u64 sprite_mask = 8;
constexpr u64 tiles = 9;
constexpr u64 compound = 10;
/// And up: the shape with that number.
constexpr u64 numbered = 32;
}  // namespace shape_tag

u64 tag_of(const Shape& shape) {
    switch (shape.type()) {
        case ShapeType::box: return shape.is_sprite() ? shape_tag::sprite_box : shape_tag::box;
        case ShapeType::circle: return shape_tag::circle;
        case ShapeType::capsule: return shape_tag::capsule;
        case ShapeType::polygon: return shape_tag::polygon;
        case ShapeType::chain: return shape_tag::chain;
        case ShapeType::mask: return shape.is_sprite() ? shape_tag::sprite_mask : shape_tag::mask;
        case ShapeType::tiles: return shape_tag::tiles;
        case ShapeType::compound: return shape_tag::compound;
        case ShapeType::empty:
        case ShapeType::invalid: break;
    }
    return shape_tag::empty;
}

u64 code_of(Tile tile) {
    return u64{tile.id} << 4 | static_cast<u64>(tile.flip_x) | static_cast<u64>(tile.flip_y) << 1 |
           static_cast<u64>(tile.transpose) << 2 | static_cast<u64>(tile.one_way) << 3;
}

Tile tile_of(u64 code) {
    return {static_cast<std::uint16_t>(code >> 4), (code & 1) != 0, (code & 2) != 0, (code & 4) != 0,
            (code & 8) != 0};
}

constexpr int pixel_page = 64;
constexpr int tile_page = 16;

template <class Visit>
void for_each_page(const Bitmap& grid, int side, Visit&& visit) {
    for (int y = 0; y * side < grid.rows(); ++y) {
        for (int x = 0; x * side < grid.columns(); ++x) visit(x, y);
    }
}

// A bit for each of 64 values that differs from the one before it, and then `write(before, value)` for those.
template <class Write>
void write_runs(ByteWriter& out, std::span<const u64, 64> values, u64 before, Write&& write) {
    u64 starts = 0;
    for (std::size_t i = 0; i < 64; ++i)
        starts |= static_cast<u64>(values[i] != (i == 0 ? before : values[i - 1])) << i;
    out.fixed(starts, 8);
    for (const u64 value : values) {
        if (value != before) write(before, value);
        before = value;
    }
}

template <class Read>
std::array<u64, 64> read_runs(ByteReader& in, u64 before, Read&& read) {
    std::array<u64, 64> values{};
    const u64 starts = in.fixed(8);
    for (std::size_t i = 0; i < 64; ++i)
        values[i] = before = ((starts >> i) & 1) != 0 ? read(before) : before;
    return values;
}

bool page_follows(ByteReader& in) {
    return in.number(1, "a page of terrain is neither empty nor given") != 0;
}

}  // namespace

void ShapeWriter::write(const Shape& shape) {
    const ShapeData* data = ShapeAccess::data(shape);
    if (const auto known = numbers_.find(data); known != numbers_.end())
        return out_.number(shape_tag::numbered + known->second);
    out_.number(tag_of(shape));
    const Box bounds = ShapeAccess::bounds(shape);
    if (shape.type() == ShapeType::box) {
        out_.change({0, 0}, bounds.lo);
        out_.change(bounds.lo, bounds.hi);
    } else if (shape.type() == ShapeType::circle) {
        out_.change({0, 0}, centre(bounds));
        out_.change(0, shape.radius().raw());
    }
    if (data == nullptr) return;

    if (shape.type() == ShapeType::mask) {
        write_mask(*data);
    } else if (shape.type() == ShapeType::tiles) {
        write_tiles(*data);
    } else if (shape.type() == ShapeType::compound) {
        write_parts(*data);
    } else {
        write_points(*data);
        if (shape.type() == ShapeType::capsule) out_.change(0, data->radius);
    }
    numbers_.emplace(data, numbers_.size());
}

Shape ShapeReader::read(int depth) {
    const u64 tag = in_.number();
    if (tag >= shape_tag::numbered) {
        const u64 number = tag - shape_tag::numbered;
        if (!in_.require(number < numbered_.size(), "a shape is used before it is given")) return {};
        return numbered_[static_cast<std::size_t>(number)];
    }
    if (!in_.require(depth <= Shape::max_depth, ShapeAccess::invalid(ShapeFault::too_deep).error()))
        return {};
    Shape shape = read_spelled(tag, depth);
    if (!in_.require(shape.valid(), shape.error()) ||
        !in_.require(tag_of(shape) == tag, "a shape has no size"))
        return {};
    if (tag >= shape_tag::capsule) numbered_.push_back(shape);
    return shape;
}

Shape ShapeReader::read_spelled(u64 tag, int depth) {
    switch (tag) {
        case shape_tag::empty: return {};
        case shape_tag::box:
        case shape_tag::sprite_box: {
            const Vec2 corner = to_vec(in_.change({0, 0}));
            const Vec2 size = to_vec(in_.change({0, 0}));
            const Shape box = Shape::box(corner.x, corner.y, size.x, size.y);
            return tag == shape_tag::box ? box : Shape::sprite(box);
        }
        case shape_tag::circle: {
            const Vec2 middle = to_vec(in_.change({0, 0}));
            return Shape::circle(middle.x, middle.y, Fixed::from_raw(in_.change(0)));
        }
        case shape_tag::capsule: {
            const std::vector<Vec2> ends = read_points();
            if (!in_.require(ends.size() == 2, "a capsule has other than two ends")) return {};
            return Shape::capsule(ends[0].x, ends[0].y, ends[1].x, ends[1].y, Fixed::from_raw(in_.change(0)));
        }
        case shape_tag::polygon: return Shape::polygon(read_points());
        case shape_tag::chain: return Shape::chain(read_points());
        case shape_tag::mask: return read_mask();
        case shape_tag::sprite_mask: return Shape::sprite(read_mask());
        case shape_tag::tiles: return read_tiles(depth);
        case shape_tag::compound: return Shape::compound(read_parts(depth));
        default: in_.require(false, "a shape is of no known type"); return {};
    }
}

void ShapeWriter::write_points(const ShapeData& data) {
    out_.number(data.points.size());
    for (Point before{0, 0}; const Point point : data.points)
        out_.change(std::exchange(before, point), point);
}

std::vector<Vec2> ShapeReader::read_points() {
    std::vector<Vec2> points(in_.count());
    for (Point at{0, 0}; Vec2 & point : points) point = to_vec(at = in_.change(at));
    return points;
}

void ShapeWriter::write_parts(const ShapeData& data) {
    out_.number(data.parts->size());
    for (const Shape& part : *data.parts) write(part);
}

std::vector<Shape> ShapeReader::read_parts(int depth) {
    std::vector<Shape> parts;
    for (std::size_t left = in_.count(); left > 0 && in_.good(); --left) parts.push_back(read(depth + 1));
    return parts;
}

// Zero unless there is a byte left for each page.
Cell ShapeReader::read_size(int page_side) {
    const char* too_large = ShapeAccess::invalid(ShapeFault::too_large).error();
    const auto columns = static_cast<int>(in_.number(Shape::max_side, too_large));
    const auto rows = static_cast<int>(in_.number(Shape::max_side, too_large));
    const auto pages = [&](int cells) {
        return static_cast<std::size_t>((cells + page_side - 1) / page_side);
    };
    in_.require(columns > 0 && rows > 0, "a shape has no size");
    return in_.require(pages(columns) * pages(rows) <= in_.left(), ByteReader::cut_short)
               ? Cell{columns, rows}
               : Cell{};
}

// A row of a page is told by the bytes in which it differs from the one above. Above the first is solid
// ground.
void ShapeWriter::write_mask(const ShapeData& data) {
    out_.change({0, 0}, -data.corner);
    out_.number(static_cast<u64>(data.bits.columns()));
    out_.number(static_cast<u64>(data.bits.rows()));
    for_each_page(data.bits, pixel_page, [&](int x, int y) {
        const Bitmap::Page* page = data.bits.page(x, y);
        const bool is_empty = page == nullptr || page->filled == 0;
        out_.number(is_empty ? 0 : 1);
        if (is_empty) return;
        write_runs(out_, page->rows, ~u64{0}, [&](u64 above, u64 row) {
            const auto byte = [&](int i) { return ((above ^ row) >> 8 * i) & 0xFF; };
            u64 differing = 0;
            for (int i = 0; i < 8; ++i) differing |= static_cast<u64>(byte(i) != 0) << i;
            out_.fixed(differing, 1);
            for (; differing != 0; differing &= differing - 1)
                out_.fixed(byte(std::countr_zero(differing)), 1);
        });
    });
}

Shape ShapeReader::read_mask() {
    const Vec2 origin = to_vec(in_.change({0, 0}));
    const Cell size = read_size(pixel_page);
    Shape mask = blank_mask(size.x, size.y, origin);
    if (mask.type() != ShapeType::mask) return mask;
    Bitmap& bits = ShapeAccess::edit(mask).bits;
    for_each_page(bits, pixel_page, [&](int x, int y) {
        if (!page_follows(in_)) return;
        const auto next_row = [&](u64 row) {
            for (u64 differing = in_.fixed(1); differing != 0; differing &= differing - 1)
                row ^= in_.fixed(1) << 8 * std::countr_zero(differing);
            return row;
        };
        const Bitmap::Page page{~u64{0}, read_runs(in_, ~u64{0}, next_row)};
        for (int i = 0; i < 64 && in_.good(); ++i) {
            const Cell at{x * 8 + i % 8, y * 8 + i / 8};
            const u64 block = page.block(at.x, at.y);
            const u64 in_picture = Bitmap::bits_within(Box{{0, 0}, {size.x, size.y}} - Point{at.x, at.y} * 8);
            if (in_.require((block & ~in_picture) == 0, "a pixel is set outside its picture"))
                bits.set_block(at.x, at.y, block);
        }
    });
    ShapeAccess::refit(mask);
    return mask;
}

void ShapeWriter::write_tiles(const ShapeData& data) {
    write_parts(data);
    out_.change({0, 0}, data.cell);
    out_.number(static_cast<u64>(data.bits.columns()));
    out_.number(static_cast<u64>(data.bits.rows()));
    for_each_page(data.bits, tile_page, [&](int x, int y) {
        const TilePage* page = data.tiles.find(x, y);
        const bool is_empty =
            page == nullptr || std::ranges::all_of(page->tiles, [](Tile t) { return t.id == 0; });
        out_.number(is_empty ? 0 : 1);
        if (is_empty) return;
        std::array<u64, 256> codes{};
        std::ranges::transform(page->tiles, codes.begin(), code_of);
        for (std::size_t first = 0; first < codes.size(); first += 64) {
            write_runs(out_, std::span(codes).subspan(first).first<64>(), 0,
                       [&](u64 /*before*/, u64 code) { out_.number(code); });
        }
    });
}

Shape ShapeReader::read_tiles(int depth) {
    const std::vector<Shape> palette = read_parts(depth);
    const Vec2 cell_size = to_vec(in_.change({0, 0}));
    const Cell size = read_size(tile_page);
    Shape map = Shape::tiles(size.x, size.y, cell_size, palette);
    if (map.type() != ShapeType::tiles) return map;
    ShapeData& data = ShapeAccess::edit(map);
    const auto next_code = [&](u64 /*before*/) {
        return in_.number(palette.size() * 16 + 15, ShapeAccess::invalid(ShapeFault::unknown_tile).error());
    };
    for_each_page(data.bits, tile_page, [&](int x, int y) {
        if (!page_follows(in_)) return;
        for (int i = 0; i < tile_page * tile_page;) {
            for (const u64 code : read_runs(in_, 0, next_code)) {
                const Cell at{x * tile_page + i % tile_page, y * tile_page + i / tile_page};
                if (code != 0 && in_.require(at.x < size.x && at.y < size.y, "a tile is outside its map"))
                    data.set_tile(at.x, at.y, tile_of(code));
                ++i;
            }
        }
    });
    ShapeAccess::refit(map);
    return map;
}

}  // namespace abut::detail
