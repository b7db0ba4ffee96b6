#include "scene/fields.hpp"

#include "level/shapes.hpp"

#include <charconv>
#include <utility>

namespace abut::levels {
namespace {

template <std::size_t Count>
std::array<Fixed, Count> read_numbers(Json json, std::string_view form) {
    if (json.expect(Json::Type::array).size() != Count) json.fail("expected " + std::string(form));
    std::array<Fixed, Count> result;
    for (std::size_t i = 0; i < Count; ++i) result[i] = read_fixed(json.at(i));
    return result;
}

std::vector<Vec2> read_points(Json json) {
    if (json.expect(Json::Type::array).size() > Shape::max_points) {
        json.fail("more than the limit of " + std::to_string(Shape::max_points) + " vertices in one shape");
    }
    std::vector<Vec2> points;
    for (const Json point : json.items()) points.push_back(read_vec(point));
    return points;
}

/// How many bytes the first character of some UTF-8 takes.
std::size_t character_bytes(std::string_view text) {
    std::size_t bytes = 1;
    while (bytes < text.size() && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80) ++bytes;
    return bytes;
}

/// The picture of a mask or tile map: `rows` of characters, or `runs`, where a count may stand before each.
class TextPicture {
public:
    explicit TextPicture(Json object)
        : counted_(object["runs"].exists()), lines_(object[counted_ ? "runs" : "rows"]) {
        if (counted_ && object["rows"].exists()) object.fail(R"(give "rows" or "runs", not both)");
        if (lines_.expect(Json::Type::array).size() > Shape::max_side) too_big(lines_, "rows");
        for (const Json line : lines_.items()) {
            int length = 0;
            each_run(line, [&](std::string_view, int count) {
                length += count;
                if (length > Shape::max_side) too_big(line, "columns");
            });
            if (rows_++ == 0) columns_ = length;
            if (length != columns_) {
                line.fail("this row is " + std::to_string(length) + " long, and the first is " +
                          std::to_string(columns_));
            }
        }
    }

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_);
    }

    /// Its cells, row by row, as `meaning(line, character)` gives them.
    template <class T, class Meaning>
    [[nodiscard]] std::vector<T> cells(const Meaning& meaning) const {
        std::vector<T> result;
        result.reserve(area());
        for (const Json line : lines_.items()) {
            each_run(line, [&](std::string_view character, int count) {
                result.insert(result.end(), static_cast<std::size_t>(count), meaning(line, character));
            });
        }
        return result;
    }

private:
    [[noreturn]] static void too_big(Json json, std::string_view what) {
        json.fail("more than the limit of " + std::to_string(Shape::max_side) + " " + std::string(what));
    }

    template <class Visit>
    void each_run(Json line, const Visit& visit) const {
        std::string_view text = line.text();
        while (!text.empty()) {
            const std::size_t digits = counted_ ? text.find_first_not_of("0123456789") : 0;
            if (digits == std::string_view::npos) line.fail("the last count has no character after it");
            int count = digits == 0 ? 1 : 0;
            for (const char digit : text.substr(0, digits)) {
                count = std::min((count * 10) + (digit - '0'), Shape::max_side + 1);
            }
            text.remove_prefix(digits);
            const std::size_t bytes = character_bytes(text);
            visit(text.substr(0, bytes), count);
            text.remove_prefix(bytes);
        }
    }

    bool counted_;
    Json lines_;
    int columns_ = 0;
    int rows_ = 0;
};

}  // namespace

Fixed read_fixed(Json json) {
    const Fixed value = json.number();
    if (!value.valid()) json.fail("the number is out of range");
    return value;
}

Vec2 read_vec(Json json) {
    const auto [x, y] = read_numbers<2>(json, "two numbers, [x, y]");
    return {x, y};
}

Rect read_rect(Json json) {
    const auto [x, y, w, h] = read_numbers<4>(json, "four numbers, [x, y, w, h]");
    return {x, y, w, h};
}

Cell read_cell(Json json) {
    read_numbers<2>(json, "two whole numbers, [column, row]");
    return {static_cast<int>(json.at(0).integer()), static_cast<int>(json.at(1).integer())};
}

std::uint64_t read_bits(Json json) {
    if (!json.is_string()) {
        constexpr std::int64_t exact = std::int64_t{1} << 53;
        if (json.number() >= static_cast<double>(exact)) json.fail(R"(write a number this large as "0x...")");
        return static_cast<std::uint64_t>(json.integer(0, exact));
    }
    const std::string_view text = json.text();
    if (text.starts_with("0x")) {
        std::uint64_t bits = 0;
        const char* last = text.data() + text.size();
        const auto [end, error] = std::from_chars(text.data() + 2, last, bits, 16);
        if (error == std::errc{} && end == last) return bits;
    }
    json.fail(R"(expected a whole number, or "0x" and up to 16 hexadecimal digits)");
}

std::vector<Json> read_names(Json json) {
    if (json.is_string()) return {json};
    std::vector<Json> names;
    for (const Json name : json.items()) names.push_back(name.expect(Json::Type::string));
    return names;
}

Tile read_tile_flags(Json object, std::uint16_t id) {
    return {id, object["flip_x"].boolean_or(false), object["flip_y"].boolean_or(false),
            object["transpose"].boolean_or(false), object["one_way"].boolean_or(false)};
}

void ShapeReader::define(Json shapes) {
    for (const Json shape : shapes.members()) {
        budget_->spend_on_entry(shape.key().size(), shape.file());
        if (!named_.emplace(shape.key(), read(shape)).second) shape.fail("two shapes have this name");
    }
}

Shape ShapeReader::read(Json json) {
    if (json.is_string()) {
        const auto found = named_.find(json.text());
        if (found == named_.end()) json.fail("no shape named " + quote(json.text()) + " comes before this");
        return found->second;
    }
    json.allow_keys(
        {"box", "circle", "capsule", "ellipse", "polygon", "chain", "mask", "tiles", "compound", "sprite"});
    if (json.size() != 1) json.fail("a shape has exactly one key, such as \"box\"");
    const Json value = *json.members().begin();
    Shape shape = read_unchecked(value);
    if (!shape.valid()) value.fail(shape.error());
    pay_for_union(shape, *budget_, value.file());
    return shape.parts().empty() ? paid(shape, *budget_, value.file()) : shape;
}

Shape ShapeReader::read_unchecked(Json value) {
    const std::string_view type = value.key();
    if (type == "box") return Shape::box(read_rect(value));
    if (type == "circle") {
        const auto [x, y, radius] = read_numbers<3>(value, "three numbers, [x, y, radius]");
        return Shape::circle(x, y, radius);
    }
    if (type == "capsule") {
        const auto [x1, y1, x2, y2, radius] =
            read_numbers<5>(value, "five numbers, [x1, y1, x2, y2, radius]");
        return Shape::capsule(x1, y1, x2, y2, radius);
    }
    if (type == "ellipse") {
        const auto [x, y, radius_x, radius_y] = read_numbers<4>(value, "four numbers, [x, y, rx, ry]");
        return Shape::ellipse(x, y, radius_x, radius_y);
    }
    if (type == "polygon") return Shape::polygon(read_points(value));
    if (type == "chain") return Shape::chain(read_points(value));
    if (type == "mask") return read_mask(value);
    if (type == "sprite") return Shape::sprite(read(value));
    if (type == "tiles") return read_tiles(value);
    std::vector<Shape> parts;
    if (value.expect(Json::Type::array).size() > Shape::max_parts) {
        value.fail("more than the limit of " + std::to_string(Shape::max_parts) + " parts");
    }
    for (const Json part : value.items()) parts.push_back(read(part));
    return Shape::compound(parts);
}

Shape ShapeReader::read_mask(Json mask) {
    mask.allow_keys({"rows", "runs", "origin"});
    const TextPicture picture(mask);
    budget_->spend_on_mask(picture.columns(), picture.rows(), mask.file());
    const auto pixels = picture.cells<bool>([](Json line, std::string_view character) {
        if (character != "#" && character != ".") {
            line.fail("a mask is drawn with \".\" and \"#\", not " + quote(character));
        }
        return character == "#";
    });
    const auto columns = static_cast<std::size_t>(picture.columns());
    const auto is_set = [&](int x, int y) -> bool {
        return pixels[(static_cast<std::size_t>(y) * columns) + static_cast<std::size_t>(x)];
    };
    return Shape::mask(picture.columns(), picture.rows(), is_set,
                       mask["origin"].exists() ? read_vec(mask["origin"]) : Vec2{});
}

Shape ShapeReader::read_tiles(Json tiles) {
    tiles.allow_keys({"size", "rows", "runs", "legend"});
    const Vec2 size = read_vec(tiles["size"]);
    if (size.x <= 0 || size.y <= 0) tiles["size"].fail("a cell's size must be above zero");
    const TextPicture picture(tiles);
    budget_->spend_on_tile_map(picture.columns(), picture.rows(), tiles.file());

    std::vector<Shape> palette = {Shape::box(0, 0, size.x, size.y)};
    std::map<std::string_view, Tile> legend;
    for (const Json entry : tiles["legend"].members()) {
        const std::string_view key = entry.key();
        if (key.empty() || character_bytes(key) != key.size() || key == ".") {
            entry.fail("a legend's key is one character, and not \".\"");
        }
        if (palette.size() == UINT16_MAX) entry.fail("more than the limit of 65534 entries in a legend");
        budget_->spend_on_entry(key.size(), entry.file());
        const bool flagged = entry.is_object() && entry["shape"].exists();
        if (flagged) entry.allow_keys({"shape", "flip_x", "flip_y", "transpose", "one_way"});
        palette.push_back(read(flagged ? entry["shape"] : entry));
        const auto id = static_cast<std::uint16_t>(palette.size());
        if (!legend.emplace(key, flagged ? read_tile_flags(entry, id) : Tile{id}).second) {
            entry.fail("this key is in the legend twice");
        }
    }
    legend.emplace(".", Tile{});
    legend.emplace("#", Tile{1});

    const auto cells = picture.cells<Tile>([&](Json line, std::string_view character) {
        const auto found = legend.find(character);
        if (found == legend.end()) line.fail(quote(character) + " is not in the legend");
        return found->second;
    });
    return Shape::tiles(picture.columns(), picture.rows(), size, palette, cells);
}

Placed ShapeReader::read_placed(Json object, Placed placed) {
    if (object["shape"].exists()) placed.shape = read(object["shape"]);
    if (object["at"].exists()) placed.at = read_vec(object["at"]);
    if (object["angle"].exists()) placed.angle = read_fixed(object["angle"]);
    if (const Json scale = object["scale"]; scale.exists()) {
        read_numbers<2>(scale, "two numbers, [sx, sy]");
        placed.scale = {scale.at(0).number(), scale.at(1).number()};
        if (!placed.scale.x.valid() || !placed.scale.y.valid()) scale.fail("the scale is out of range");
    }
    pay_for_placing(placed, *budget_, object.file());
    return placed;
}

Placed ShapeReader::read_placed(Json object) {
    if (!object["shape"].exists()) object["shape"].expect(Json::Type::object);
    return read_placed(object, {});
}

}  // namespace abut::levels
