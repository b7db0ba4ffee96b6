// GameMaker projects, from version 2.3 on. Only the files that a room needs are opened.
#include "formats/gamemaker_sprite.hpp"
#include "formats/readers.hpp"
#include "io/text.hpp"
#include "level/shapes.hpp"

#include <algorithm>

namespace abut::levels {
namespace {

struct Object {
    std::string name{};
    const Object* parent = nullptr;
    std::size_t ancestors = 0;
    /// The path of the sprite that it collides with, or "".
    std::string mask{};
    bool solid = false;
    bool visible = true;
    bool has_step_event = false;
    /// Its variable definitions, and those of its ancestors.
    Properties properties{};
};

/// Values are stored as text. `like` is a value of the variable's type.
Property value_of(Json stored, const Property& like) {
    if (stored.is_number()) return stored.number();
    if (stored.is_bool()) return stored.boolean();
    const std::string_view text = stored.text_or();
    if (std::holds_alternative<bool>(like)) {
        const std::string word = fold(text);
        if (word == "true" || word == "1" || word == "false" || word == "0")
            return word == "true" || word == "1";
    } else if (const auto number = parse_number(trim(text)); number && std::holds_alternative<double>(like)) {
        return *number;
    }
    const bool quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
    return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

void define_variables(Properties& properties, Json definitions) {
    constexpr int string_type = 2;
    constexpr int boolean_type = 3;
    for (const Json definition : definitions.items()) {
        const int type = definition["varType"].int_or(0);
        Property like = 0.0;
        if (type == string_type) like = std::string();
        if (type == boolean_type) like = false;
        properties[std::string(definition["name"].text())] = value_of(definition["value"], like);
    }
}

void override_variables(Properties& properties, Json overrides) {
    for (const Json entry : overrides.items()) {
        const Json name = entry["propertyId"]["name"];
        if (!name) continue;  // Left behind by a variable that was deleted.
        Property& value = properties.try_emplace(std::string(name.text()), 0.0).first->second;
        value = value_of(entry["value"], value);
    }
}

/// A layer's tile words, whichever way they are stored.
void read_words(Json tiles, std::vector<std::uint32_t>& words) {
    const bool compressed = tiles["TileCompressedData"].exists();
    const Json data = tiles[compressed ? "TileCompressedData" : "TileSerialiseData"];
    if (const Json format = tiles["TileDataFormat"]; format.int_or(0) > 1)
        format.fail("unknown tile data format");
    std::size_t count = 0;
    std::int64_t run = 0;  // Above zero, how many words to copy; below, how often to repeat the next.
    for (const Json value : data.items()) {
        const std::int64_t number = value.integer(INT32_MIN, UINT32_MAX);
        if (compressed && run == 0) {
            run = number;
            continue;
        }
        const auto times = static_cast<std::size_t>(run < 0 ? -run : 1);
        if (times > words.size() - count)
            value.fail("more tiles than the layer's " + std::to_string(words.size()) + " cells");
        std::fill_n(&words[count], times, static_cast<std::uint32_t>(number));
        count += times;
        run = std::max<std::int64_t>(run - 1, 0);
    }
    if (count != words.size())
        data.fail("expected " + std::to_string(words.size()) + " tiles, found " + std::to_string(count));
}

class GameMaker final : public Project {
public:
    GameMaker(Json root, Loading& loading) : path_(root.file()), loading_(loading) {
        std::vector<std::string> rooms;
        for (const Json resource : root["resources"].items()) {
            if (resource["Key"].exists()) {
                resource.fail(
                    "this project is from before GameMaker 2.3; open and save it in a newer version");
            }
            const std::string name(resource["id"]["name"].text());
            const std::string_view path = resource["id"]["path"].text();
            const std::string folder = fold(path.substr(0, path.find_first_of("/\\")));
            if (folder == "objects") object_names_.insert(name);
            if (folder == "rooms" && room_paths_.emplace(name, path).second) rooms.push_back(name);
        }
        std::set<std::string> ordered;
        const auto add_room = [&](const std::string& name) {
            if (room_paths_.contains(name) && ordered.insert(name).second) names.push_back(name);
        };
        for (const Json node : root["RoomOrderNodes"].items())
            add_room(std::string(node["roomId"]["name"].text_or()));
        for (const Json node : root["RoomOrder"].items()) add_room(std::string(node["name"].text_or()));
        for (const std::string& name : rooms) add_room(name);
    }

    void read(std::size_t index, Draft& draft) override {
        const JsonFile room = open(room_paths_[names[index]]);
        draft.path = room.root().file();
        draft.defined = object_names_;
        const Json settings = room.root()["roomSettings"];
        draft.level.size = {settings["Width"].integer(0), settings["Height"].integer(0)};
        // A child room's file holds copies of all that it inherits, so its parent is not read.
        read_layers(room.root()["layers"].expect(Json::Type::array), nullptr, draft);
    }

private:
    JsonFile open(std::string_view reference) {
        return JsonFile(loading_.files.read(loading_.files.resolve(path_, reference)));
    }

    Sprite& sprite(const std::string& path) {
        auto known = sprites_.find(path);
        if (known == sprites_.end()) known = sprites_.try_emplace(path, open(path).root(), loading_).first;
        return known->second;
    }

    const Object& object(Json id, Draft& draft) {
        const std::string path(id["path"].text());
        if (const auto known = objects_.find(path); known != objects_.end()) return known->second;
        if (std::ranges::count(descendants_, path) > 0)
            id.fail("the object " + quote(path) + " is its own ancestor: a cycle of parents");
        const auto too_deep = [&] {
            id.fail("past the limit of " + std::to_string(limits::chain) + " parents in a row");
        };
        if (descendants_.size() > limits::chain) too_deep();
        const JsonFile file = open(path);
        const Json root = file.root();
        Object result{.name = std::string(root["name"].text()),
                      .solid = root["solid"].boolean_or(false),
                      .visible = root["visible"].boolean_or(true)};
        constexpr int step_event = 3;
        for (const Json event : root["eventList"].items())
            result.has_step_event |= event["eventType"].int_or(0) == step_event;
        if (const Json parent = root["parentObjectId"]) {
            descendants_.push_back(path);
            result.parent = &object(parent, draft);
            descendants_.pop_back();
            result.ancestors = result.parent->ancestors + 1;
            if (result.ancestors > limits::chain) too_deep();
            draft.keep(result.parent->properties);
            result.properties = result.parent->properties;
        }
        result.mask = root[root["spriteMaskId"] ? "spriteMaskId" : "spriteId"]["path"].text_or();
        define_variables(result.properties, root["properties"]);
        override_variables(result.properties, root["overriddenProperties"]);
        return objects_[path] = std::move(result);
    }

    static void add_kinds(const Object& type, Draft& draft) {
        if (draft.parents.contains(type.name)) return;
        if (type.parent != nullptr) add_kinds(*type.parent, draft);
        draft.add_kind(type.name, type.parent != nullptr ? type.parent->name : "");
    }

    void read_layers(Json layers, const Layer* group, Draft& draft) {
        for (const Json entry : layers.items()) {
            Layer layer{.names = {std::string(entry["name"].text())},
                        .hidden = !entry["visible"].boolean_or(true)};
            if (const Json tileset = entry["tilesetId"]["name"]) layer.names.emplace_back(tileset.text());
            const std::size_t index = draft.add(std::move(layer), group);
            for (const Json instance : entry["instances"].items()) read_instance(instance, index, draft);
            if (entry["tiles"]) read_tiles(entry, index, draft);
            read_layers(entry["layers"], &draft.layers[index], draft);
        }
    }

    void read_instance(Json instance, std::size_t layer, Draft& draft) {
        ++draft.level.objects;
        Item item{.layer = layer};
        item.body.name = instance["name"].text();
        if (instance["ignore"].boolean_or(false)) return;
        if (instance["objectId"].is_null()) {
            draft.warn("The instance " + quote(item.body.name) + " has no object, and is left out.");
            return;
        }
        const Object& type = object(instance["objectId"], draft);
        add_kinds(type, draft);
        item.flagged = type.solid;
        item.hidden = !type.visible || draft.layers[layer].hidden;
        item.watches = !type.visible && type.has_step_event;
        item.body.kind = type.name;
        item.body.properties = type.properties;
        override_variables(item.body.properties, instance["properties"]);
        BodyDef& def = item.body.def;
        def.at = {instance["x"].number(), instance["y"].number()};
        def.scale = {instance["scaleX"].number_or(1), instance["scaleY"].number_or(1)};
        def.angle = -Fixed(instance["rotation"].number_or(0));
        if (!type.mask.empty()) sprite(type.mask).place(item, instance["imageIndex"].number_or(0), draft);
        if (draft.is_stray(item.body)) return;
        if (const std::string fault = body_fault(def); !fault.empty()) instance.fail(fault);
        draft.add(std::move(item));
    }

    void read_tiles(Json entry, std::size_t layer, Draft& draft) {
        const Json tiles = entry["tiles"];
        Chunk chunk =
            draft.blank_chunk({0, 0, static_cast<int>(tiles["SerialiseWidth"].integer(0, limits::cell_reach)),
                               static_cast<int>(tiles["SerialiseHeight"].integer(0, limits::cell_reach))});
        read_words(tiles, chunk.cells);
        constexpr std::uint32_t index_bits = 0x7FFFF;
        constexpr std::uint32_t flag_bits = 0x7000'0000;
        for (std::uint32_t& word : chunk.cells)
            word = (word & index_bits) != 0 ? word & (index_bits | flag_bits) : 0;

        Grid grid{layer, {entry["x"].number_or(0), entry["y"].number_or(0)}, {1, 1}};
        const Json id = entry["tilesetId"];
        if (!id || std::ranges::all_of(chunk.cells, [](std::uint32_t word) { return word == 0; })) {
            draft.add(std::move(grid));
            return;
        }
        const JsonFile file = open(id["path"].text());
        const Json tileset = file.root();
        const auto number = [&](const char* key, int least) {
            return least == 0 && !tileset[key]
                       ? 0
                       : static_cast<int>(tileset[key].integer(least, Shape::max_side));
        };
        const CellRect first{number("tilexoff", 0), number("tileyoff", 0), number("tileWidth", 1),
                             number("tileHeight", 1)};
        const Cell step{first.w + number("tilehsep", 0), first.h + number("tilevsep", 0)};
        Sprite* sheet =
            tileset["spriteId"] ? &sprite(std::string(tileset["spriteId"]["path"].text())) : nullptr;
        const int columns =
            sheet != nullptr ? std::max((sheet->width() - first.x - first.w) / step.x + 1, 1) : 1;
        ItemsByTile().replace(chunk, [&](std::uint32_t word) {
            Item item{.sort = Item::Sort::tile, .layer = layer, .number = word & index_bits};
            item.body.def.shape = Shape::box(0, 0, first.w, first.h);
            const auto index = static_cast<int>(word & index_bits);
            const int row =
                std::min(index / columns, Shape::max_side / step.y + 1);  // Any row below the sheet is blank.
            const CellRect part{first.x + index % columns * step.x, first.y + row * step.y, first.w, first.h};
            const auto bit = [word](unsigned place) { return (word >> place & 1U) != 0; };
            const auto [mirror, flip, turn] = std::array{bit(28), bit(29), bit(30)};
            if (turn && first.w != first.h) {  // It turns about its centre, which no flip of a tile map does.
                item.variant = word & flag_bits;
                if (sheet != nullptr) sheet->cut_tile(item, part, mirror, flip, turn);
            } else {
                item.flips = {
                    .flip_x = turn ? !flip : mirror, .flip_y = turn ? mirror : flip, .transpose = turn};
                if (sheet != nullptr) sheet->cut_tile(item, part, false, false, false);
            }
            return draft.add(std::move(item));
        });
        grid.cell_size = {first.w, first.h};
        grid.uncropped = true;  // `tilemap_get_at_pixel` tells an empty cell from one off the map.
        grid.chunks.push_back(std::move(chunk));
        draft.add(std::move(grid));
    }

    std::string path_;
    Loading& loading_;
    std::set<std::string> object_names_;
    std::map<std::string, std::string> room_paths_;
    std::map<std::string, Object> objects_;
    std::map<std::string, Sprite> sprites_;
    /// The objects whose parents are being read.
    std::vector<std::string> descendants_;
};

}  // namespace

std::unique_ptr<Project> open_gamemaker(const JsonFile& file, Loading& loading) {
    return std::make_unique<GameMaker>(file.root(), loading);
}

}  // namespace abut::levels
