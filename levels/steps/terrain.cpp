// The ops that read and edit masks and tile maps.
#include "steps/ops.hpp"

#include <array>
#include <string>

namespace abut::levels {
namespace {

constexpr std::int64_t most_printed_pixels = 1 << 24;

Value changed_pixels(const Step& step, const CellRect& changed) {
    Value out = Value::object();
    if (step.flag("detail")) out.add("changed", Rect{changed.x, changed.y, changed.w, changed.h});
    return out;
}

void check_printable(const Step& step, int columns, int rows) {
    if (std::int64_t{std::max(columns, 1)} * rows > most_printed_pixels)
        step.json.fail("more than the limit of 16777216 pixels to print");
}

template <class IsSet>
Value pixel_rows(int columns, int rows, const IsSet& is_set) {
    Value list = Value::list();
    for (int y = 0; y < rows; ++y) {
        std::string row;
        for (int x = 0; x < columns; ++x) row += is_set(x, y) ? '#' : '.';
        list.add(std::move(row));
    }
    return list;
}

Value op_carve(const Step& step) {
    if (!step.flag("loose")) return changed_pixels(step, step.world.carve(step.body(), step.placed()));
    std::vector<Shape> parts;
    Value out = changed_pixels(step, step.world.carve(step.body(), step.placed(), parts));
    Value loose = Value::list();
    for (const Shape& part : parts) {
        check_printable(step, part.columns(), part.rows());
        const auto is_set = [&](int x, int y) { return part.pixel(x, y); };
        loose.add(Value::object(
            {{"rows", pixel_rows(part.columns(), part.rows(), is_set)}, {"origin", part.origin()}}));
    }
    out.add("loose", std::move(loose));
    return out;
}

Value op_fill(const Step& step) { return changed_pixels(step, step.world.fill(step.body(), step.placed())); }

Value op_pixels(const Step& step) {
    const Cell corner = read_cell(step["cell"]);
    const Cell size = read_cell(step["size"]);
    check_printable(step, size.x, size.y);
    std::vector<std::uint8_t> pixels;
    step.world.pixels(step.body(), {corner.x, corner.y, size.x, size.y}, pixels);
    step.stage.check(step.json);
    auto next = pixels.begin();
    return Value::object({{"rows", pixel_rows(size.x, size.y, [&](int, int) { return *next++ != 0; })}});
}

Value op_set_pixels(const Step& step) {
    const Cell corner = read_cell(step["cell"]);
    CellRect rect{corner.x, corner.y};
    std::vector<std::uint8_t> pixels;
    for (const Json row : step["rows"].expect(Json::Type::array).items()) {
        const std::string_view text = row.text();
        if (rect.h++ == 0) rect.w = static_cast<int>(text.size());
        if (std::ssize(text) != rect.w) row.fail("the rows differ in length");
        if (text.find_first_not_of(".#") != std::string_view::npos)
            row.fail(R"(a mask is drawn with "." and "#")");
        for (const char pixel : text) pixels.push_back(pixel == '#' ? 1 : 0);
    }
    return changed_pixels(step, step.world.set_pixels(step.body(), rect, pixels));
}

Value op_cell(const Step& step) {
    const Shape shape = step.world.get(step.body()).shape;
    const Cell cell = read_cell(step["cell"]);
    if (shape.type() == ShapeType::mask) return Value::object({{"set", shape.pixel(cell.x, cell.y)}});
    if (shape.type() != ShapeType::tiles) step["body"].fail("the body is not a mask or a tile map");
    const Tile tile = shape.tile(cell.x, cell.y);
    return Value::object({{"tile", int{tile.id}},
                          {"flip_x", tile.flip_x},
                          {"flip_y", tile.flip_y},
                          {"transpose", tile.transpose},
                          {"one_way", tile.one_way}});
}

Value op_set_tile(const Step& step) {
    const auto id = static_cast<std::uint16_t>(step["tile"].integer(0, UINT16_MAX));
    step.world.set_tile(step.body(), read_cell(step["cell"]), read_tile_flags(step.json, id));
    return Value::object();
}

constexpr auto terrain_table = std::to_array<Op>({
    {"carve", "body PLACED loose detail", op_carve},
    {"fill", "body PLACED detail", op_fill},
    {"pixels", "body cell size", op_pixels},
    {"set_pixels", "body cell rows detail", op_set_pixels},
    {"cell", "body cell", op_cell},
    {"set_tile", "body cell tile flip_x flip_y transpose one_way", op_set_tile},
});

}  // namespace

std::span<const Op> terrain_ops() { return terrain_table; }

}  // namespace abut::levels
