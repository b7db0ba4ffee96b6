// Writes a level or a world as a scene.
#include "io/files.hpp"
#include "io/json_writer.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"
#include "scene/fields.hpp"
#include "scene/value.hpp"

#include <abut/scene.hpp>

#include <map>
#include <new>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

namespace abut::levels {
namespace {

std::string numbers_text(std::initializer_list<Fixed> numbers) {
    JsonItems items;
    for (const Fixed number : numbers) {
        if (!number.valid()) throw Failure("a number is invalid");
        items.push_back(decimal(number));
    }
    return json_list(items);
}

std::string vec_text(Vec2 vec) { return numbers_text({vec.x, vec.y}); }

std::string bits_text(std::uint64_t bits) {
    return bits < (std::uint64_t{1} << 32) ? std::to_string(bits) : json_string("0x" + hex_digits(bits));
}

std::string properties_text(const Properties& properties) {
    JsonMembers members;
    for (const auto& [key, property] : properties) {
        if (const auto* flag = std::get_if<bool>(&property)) {
            members.push_back({key, *flag ? "true" : "false"});
        } else if (const auto* number = std::get_if<double>(&property)) {
            members.push_back({key, double_decimal(*number)});
        } else if (const auto* text = std::get_if<std::string>(&property)) {
            members.push_back({key, json_string(*text)});
        }
    }
    return json_object(members);
}

/// The character for a legend's n-th entry: letters, and then ideographs, which no editor normalises.
std::string legend_character(std::size_t n) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    constexpr std::size_t common_ideographs = 0x5200;
    if (n < letters.size()) return {letters[n]};
    n -= letters.size();
    std::string text;
    append_utf8(text, static_cast<std::int32_t>(n < common_ideographs ? 0x4E00 + n : 0x20000 + n));
    return text;
}

/// A mask's or tile map's picture: as `rows` if it is narrow enough to read, and otherwise as `runs`.
template <class CharacterAt>
JsonMember picture_member(const Shape& shape, const CharacterAt& character_at) {
    const int columns = shape.columns();
    const bool counted = columns > 100;
    JsonItems lines;
    std::size_t bytes = 0;
    for (int y = 0; y < shape.rows(); ++y) {
        std::string line;
        for (int x = 0; x < columns;) {
            const std::string_view character = character_at(x, y);
            const int start = x++;
            while (counted && x < columns && character_at(x, y) == character) ++x;
            if (x - start > 1) line += std::to_string(x - start);
            line += character;
        }
        bytes += line.size();
        if (bytes > limits::file_bytes) throw Failure("a picture is too large for a scene file");
        lines.push_back(json_string(line));
    }
    return {counted ? "runs" : "rows", json_list(lines, 2)};
}

/// The same for equal shapes, in a time that does not depend on their size. None for one that no world takes.
std::optional<std::uint64_t> digest_of(const Shape& shape) {
    World world;
    world.on_error([](const Error&) {});
    return world.add({.shape = shape}) ? std::optional(world.hash()) : std::nullopt;
}

class SceneWriter {
public:
    std::string scene(const Level& level, std::string_view about, const JsonMembers& options,
                      const JsonItems& steps) {
        JsonMembers top = {{"abut", "1"}};
        if (!about.empty()) top.push_back({"about", json_string(about)});
        if (level.up != WorldOptions{}.up)
            top.push_back({"up", level.up == Vec2{} ? "null" : vec_text(level.up)});
        top.insert(top.end(), options.begin(), options.end());
        if (level.size != Vec2{}) top.push_back({"size", vec_text(level.size)});
        if (level.offset != Vec2{}) top.push_back({"offset", vec_text(level.offset)});
        if (!level.properties.empty()) top.push_back({"properties", properties_text(level.properties)});

        JsonMembers kinds;
        for (const LevelKind& kind : level.kinds) {
            kinds.push_back({kind.name, kind.parent.empty() ? "null" : json_string(kind.parent)});
        }
        JsonItems bodies;
        for (const LevelBody& body : level.bodies) {
            try {
                bodies.push_back(body_text(body));
            } catch (const Failure& failure) {
                throw Failure("body " + quote(body.name) + ": " + failure.what());
            }
        }
        if (!kinds.empty()) top.push_back({"kinds", json_object(kinds, 1)});
        if (!shapes_.empty()) top.push_back({"shapes", json_object(shapes_, 1)});
        top.push_back({"bodies", json_list(bodies, 1)});
        top.push_back({"steps", json_list(steps, 1)});
        return json_object(top, 0) + "\n";
    }

private:
    std::string body_text(const LevelBody& body) {
        const BodyDef& def = body.def;
        const BodyDef usual;
        if (!def.scale.x.valid() || !def.scale.y.valid() || !def.angle.valid())
            throw Failure("a number is invalid");
        JsonMembers members;
        const auto add = [&](bool wanted, const char* key, const std::string& value) {
            if (wanted) members.push_back({key, value});
        };
        add(true, "name", json_string(body.name));
        add(true, "shape", shape_text(def.shape));
        add(def.at != usual.at, "at", vec_text(def.at));
        add(def.scale != usual.scale, "scale",
            json_list({factor_decimal(def.scale.x), factor_decimal(def.scale.y)}));
        add(def.angle != 0, "angle", decimal(def.angle));
        add(def.role != usual.role, "role",
            json_string(role_names[static_cast<std::size_t>(def.role) % role_names.size()]));
        add(!body.kind.empty(), "kind", json_string(body.kind));
        add(def.layers != usual.layers, "layers", bits_text(def.layers));
        add(def.mask != usual.mask, "mask", bits_text(def.mask));
        add(def.one_way, "one_way", def.facing == Vec2{} ? "true" : vec_text(def.facing));
        add(!def.one_way && def.facing != Vec2{}, "facing", vec_text(def.facing));
        add(def.up != Vec2{}, "up", vec_text(def.up));
        add(!def.active, "active", "false");
        add(def.user != 0, "user", bits_text(def.user));
        add(!body.id.empty(), "id", json_string(body.id));
        add(!body.layer.empty(), "layer", json_string(body.layer));
        add(!body.properties.empty(), "properties", properties_text(body.properties));
        add(!body.frames.empty(), "frames", shapes_text(body.frames));
        return json_object(members);
    }

    std::string shapes_text(const std::vector<Shape>& shapes) {
        JsonItems items;
        for (const Shape& shape : shapes) items.push_back(shape_text(shape));
        return json_list(items);
    }

    /// Thousands of bodies may share one large mask, so each shape is read once.
    std::string shape_text(const Shape& shape) {
        const bool plain = shape.type() == ShapeType::box || shape.type() == ShapeType::circle;
        const std::optional<std::uint64_t> digest = plain ? std::nullopt : digest_of(shape);
        if (!digest) return new_shape_text(shape);
        std::string& text = texts_[*digest];
        if (text.empty()) text = new_shape_text(shape);
        return text;
    }

    /// A short shape in place, and a long one by name, so that it is written once however often it is used.
    std::string new_shape_text(const Shape& shape) {
        std::string text = json_object({shape_member(shape)});
        if (shape.is_sprite()) text = json_object({{"sprite", text}});
        if (text.size() <= 80 && text.find('\n') == std::string::npos) return text;
        const auto [entry, is_new] =
            names_.emplace(std::move(text), "shape" + std::to_string(names_.size() + 1));
        if (is_new) shapes_.push_back({entry->second, entry->first});
        return json_string(entry->second);
    }

    JsonMember shape_member(const Shape& shape) {
        const Rect box = shape.bounds();
        switch (shape.type()) {
            case ShapeType::empty: return {"box", "[0, 0, 0, 0]"};
            case ShapeType::box: return {"box", numbers_text({box.x, box.y, box.w, box.h})};
            case ShapeType::circle:
                return {"circle", numbers_text({shape.origin().x, shape.origin().y, shape.radius()})};
            case ShapeType::capsule: {
                const std::vector<Vec2> ends = shape.points();
                return {"capsule",
                        numbers_text({ends[0].x, ends[0].y, ends[1].x, ends[1].y, shape.radius()})};
            }
            case ShapeType::polygon: return {"polygon", points_text(shape)};
            case ShapeType::chain: return {"chain", points_text(shape)};
            case ShapeType::mask: return {"mask", mask_text(shape)};
            case ShapeType::tiles: return {"tiles", tiles_text(shape)};
            case ShapeType::compound: return {"compound", shapes_text(shape.parts())};
            case ShapeType::invalid: break;
        }
        throw Failure(shape.error());
    }

    static std::string points_text(const Shape& shape) {
        JsonItems points;
        for (const Vec2 point : shape.points()) points.push_back(vec_text(point));
        return json_list(points);
    }

    static std::string mask_text(const Shape& shape) {
        const auto pixel = [&](int x, int y) -> std::string_view { return shape.pixel(x, y) ? "#" : "."; };
        return json_object({{"origin", vec_text(shape.origin())}, picture_member(shape, pixel)});
    }

    std::string legend_entry(const Shape& shape, Tile tile, Vec2 size) {
        // Flips that change nothing would only make the picture hard to read.
        const bool full = shape.type() == ShapeType::box && shape.bounds() == Rect{0, 0, size.x, size.y};
        if (full && size.x == size.y) tile = {.one_way = tile.one_way};
        JsonMembers members = {{"shape", shape_text(shape)}};
        if (tile.flip_x) members.push_back({"flip_x", "true"});
        if (tile.flip_y) members.push_back({"flip_y", "true"});
        if (tile.transpose) members.push_back({"transpose", "true"});
        if (tile.one_way) members.push_back({"one_way", "true"});
        return members.size() == 1 ? shape_text(shape) : json_object(members);
    }

    std::string tiles_text(const Shape& shape) {
        const std::vector<Shape> palette = shape.parts();
        const Vec2 size = shape.cell_size();
        // Tiles that are written alike share a character.
        std::map<std::string, std::string> by_entry = {{shape_text(Shape::box(0, 0, size.x, size.y)), "#"}};
        std::map<std::tuple<std::uint16_t, bool, bool, bool, bool>, std::string> by_tile;
        JsonMembers legend;
        const auto character_at = [&](int x, int y) -> std::string_view {
            const Tile tile = shape.tile(x, y);
            if (tile.id == 0) return ".";
            std::string& character =
                by_tile[{tile.id, tile.flip_x, tile.flip_y, tile.transpose, tile.one_way}];
            if (character.empty()) {
                const auto [entry, is_new] = by_entry.emplace(legend_entry(palette[tile.id - 1U], tile, size),
                                                              legend_character(legend.size()));
                if (is_new) legend.push_back({entry->second, entry->first});
                if (legend.size() >= UINT16_MAX)
                    throw Failure("more than the limit of 65534 entries in a legend");
                character = entry->second;
            }
            return character;
        };
        JsonMembers members = {{"size", vec_text(size)}, picture_member(shape, character_at)};
        if (!legend.empty()) members.push_back({"legend", json_object(legend, 2)});
        return json_object(members);
    }

    std::map<std::uint64_t, std::string> texts_;
    std::map<std::string, std::string> names_;
    JsonMembers shapes_;
};

/// Gives each body a name of its own.
void name_bodies(std::vector<LevelBody>& bodies) {
    std::set<std::string> taken;
    std::vector<LevelBody*> unnamed;
    for (LevelBody& body : bodies) {
        body.name = showable(body.name);
        if (body.name.empty() || !taken.insert(body.name).second) unnamed.push_back(&body);
    }
    std::map<std::string, std::size_t> numbers;
    for (LevelBody* body : unnamed) {
        if (body->name.empty()) body->name = body->kind.empty() ? "body" : body->kind;
        const std::string base = body->name;
        while (!taken.insert(body->name).second)
            body->name = base + "_" + std::to_string(++numbers[base] + 1);
    }
}

Level level_of(const World& world, const std::vector<Body>& bodies, Callback<std::string(Body)> name) {
    Level level{.up = world.options().up};
    std::set<Kind> kinds;
    for (const Body body : bodies) {
        const BodyDef def = world.get(body);
        level.bodies.push_back({.name = name ? name(body) : "", .kind = world.name(def.kind), .def = def});
        Kind kind = def.kind;
        while (kind && kinds.insert(kind).second) kind = world.parent(kind);
    }
    for (const Kind kind : kinds) level.kinds.push_back({world.name(kind), world.name(world.parent(kind))});
    name_bodies(level.bodies);
    return level;
}

/// The steps that make each body follow its leader again.
JsonItems leader_steps(const World& world, const std::vector<Body>& bodies, const Level& level) {
    JsonItems steps;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body leader = world.leader(bodies[i]);
        if (!world.contains(leader)) continue;
        const auto place =
            static_cast<std::size_t>(std::ranges::lower_bound(bodies, leader) - bodies.begin());
        const bool sensor = level.bodies[i].def.role == Role::sensor;
        steps.push_back(
            json_object({{"op", json_string(sensor ? "attach" : "ride")},
                         {"body", json_string(level.bodies[i].name)},
                         {sensor ? "parent" : "carrier", json_string(level.bodies[place].name)}}));
    }
    return steps;
}

/// Runs `work`, and gives why it failed, or "".
template <class Work>
std::string failure_of(const Work& work) {
    try {
        work();
        return "";
    } catch (const Failure& failure) {
        return failure.what();
    } catch (const std::bad_alloc&) {
        return "out of memory";
    }
}

template <class Write>
SceneText scene_text(const Write& write) {
    SceneText result;
    result.error = failure_of([&] {
        std::string text = write();
        if (text.size() > limits::file_bytes)
            throw Failure("the scene would be over the limit on a file's size");
        result.text = std::move(text);
    });
    return result;
}

}  // namespace

SceneText to_scene(const Level& level, std::string_view about) {
    if (!level) return {.error = level.error};
    return scene_text([&] {
        Level named = level;
        name_bodies(named.bodies);
        return SceneWriter().scene(named, about, {}, {});
    });
}

SceneText to_scene(const World& world, Callback<std::string(Body)> name, std::string_view about) {
    return scene_text([&] {
        std::vector<Body> bodies;
        world.bodies(bodies);
        const Level level = level_of(world, bodies, name);
        JsonMembers options;
        if (const Fixed unstick = world.options().unstick; unstick != WorldOptions{}.unstick) {
            options.push_back({"unstick", decimal(unstick)});
        }
        return SceneWriter().scene(level, about, options, leader_steps(world, bodies, level));
    });
}

std::string save_file(std::string_view path, std::string_view bytes, std::span<const std::string> inputs) {
    return failure_of([&] { write_file(std::string(path), bytes, inputs); });
}

}  // namespace abut::levels
