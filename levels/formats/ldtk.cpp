// LDtk projects. A level's bodies are measured from its own top left corner.
#include "formats/readers.hpp"
#include "level/shapes.hpp"

#include <algorithm>
#include <tuple>

namespace abut::levels {
namespace {

using Names = std::vector<std::string>;

Names names_in(Json list) {
    Names names;
    for (const Json name : list.items()) names.emplace_back(name.text());
    return names;
}

/// A name that is repeated in many others.
std::string_view short_name(Json name) {
    if (name.text_or().size() > limits::name_bytes)
        name.fail("past the limit of " + std::to_string(limits::name_bytes) + " bytes for a name");
    return name.text_or();
}

/// A tile's custom data is free text, and only a lone word is surely meant as a tag. A number would be taken
/// for an IntGrid value.
bool is_one_word(std::string_view text) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto belongs = [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
    };
    return !text.empty() && text.size() <= limits::name_bytes && is_letter(text.front()) &&
           std::ranges::all_of(text, belongs);
}

void check_count(std::size_t count, Json next, const char* what) {
    if (count == limits::definitions) next.fail("past the limit of " + std::to_string(count) + " " + what);
}

Vec2 pair_of(Json list) { return {list.at(0).number(), list.at(1).number()}; }

Properties fields_of(Json owner, Draft& draft) {
    Properties properties;
    for (const Json field : owner["fieldInstances"].items()) {
        set_property(properties, std::string(field["__identifier"].text()), field["__value"], draft);
    }
    return properties;
}

struct ValueDef {
    std::string name{};
    std::string group{};
};

struct LayerDef {
    bool parallax = false;
    /// The point of a cell where the same point of a tile of another size goes, as fractions.
    Vec2 tile_pivot{};
};

using Tags = std::set<std::string_view>;

/// The tiles in one cell: the topmost, and the tags of all.
struct Stack {
    std::uint32_t number = 0;
    int flips = 0;
    Tags tags{};

    friend auto operator<=>(const Stack&, const Stack&) = default;
};

struct EntityDef {
    Vec2 size{};
    Vec2 pivot{};
    Names tags{};
};

class Ldtk final : public Project {
public:
    explicit Ldtk(JsonFile file) : file_(std::move(file)) {
        const Json root = file_.root();
        add_world(root, "");
        for (const Json world : root["worlds"].items())
            add_world(world, std::string(short_name(world["identifier"])) + "/");
        const Json defs = root["defs"];
        for (const Json layer : defs["layers"].items()) define_layer(layer);
        for (const Json entity : defs["entities"].items()) {
            const std::string name(entity["identifier"].text());
            const EntityDef& def =
                entities_[name] = {{entity["width"].number_or(0), entity["height"].number_or(0)},
                                   {entity["pivotX"].number_or(0), entity["pivotY"].number_or(0)},
                                   names_in(entity["tags"])};
            defined_.insert(name);
            defined_.insert(def.tags.begin(), def.tags.end());
        }
        for (const Json tileset : defs["tilesets"].items()) {
            const int uid = tileset["uid"].int_or(0);
            if (const Json side = tileset["tileGridSize"])
                tile_sides_[uid] = side.integer(1, Shape::max_side);
            for (const Json tag : tileset["enumTags"].items()) {
                const std::string_view name = tag["enumValueId"].text();
                defined_.emplace(name);
                for (const Json id : tag["tileIds"].items()) tile_tags_[{uid, id.int_or(0)}].push_back(name);
            }
            for (const Json entry : tileset["customData"].items()) {
                const std::string_view data = entry["data"].text_or();
                if (!is_one_word(data)) continue;
                defined_.emplace(data);
                tile_tags_[{uid, entry["tileId"].int_or(0)}].push_back(data);
            }
        }
    }

    void read(std::size_t index, Draft& draft) override {
        const auto [level, placed] = levels_[index];
        draft.defined = defined_;
        if (placed) draft.level.offset = {level["worldX"].number_or(0), level["worldY"].number_or(0)};
        Files& files = draft.loading.files;
        files.note_picture(level.file(), level["bgRelPath"].text_or());
        for (const Json tileset : file_.root()["defs"]["tilesets"].items()) {
            draft.loading.budget.items.spend(1, draft.path);
            files.note_picture(level.file(), tileset["relPath"].text_or());
        }
        if (level["layerInstances"] || !level["externalRelPath"]) {
            read_level(level, draft);
            return;
        }
        const JsonFile external(files.read(files.resolve(level.file(), level["externalRelPath"].text())));
        draft.path = external.root().file();
        read_level(external.root(), draft);
    }

private:
    void add_world(Json world, const std::string& prefix) {
        const bool placed = !world["worldLayout"].text_or().starts_with("Linear");
        for (const Json level : world["levels"].items()) {
            check_count(names.size(), level, "levels");
            names.push_back(prefix + std::string(level["identifier"].text()));
            levels_.emplace_back(level, placed);
        }
    }

    void define_layer(Json layer) {
        const std::string name(short_name(layer["identifier"]));
        defined_.insert(name);
        layers_[name] = {
            layer["parallaxFactorX"].number_or(0) != 0 || layer["parallaxFactorY"].number_or(0) != 0,
            {layer["tilePivotX"].number_or(0), layer["tilePivotY"].number_or(0)}};
        std::map<int, std::string_view> groups;
        for (const Json group : layer["intGridValuesGroups"].items()) {
            groups[group["uid"].int_or(0)] = short_name(group["identifier"]);
        }
        int position = 0;
        for (const Json value : layer["intGridValues"].items()) {
            const int number = value["value"].int_or(++position);
            check_count(values_.size(), value, "IntGrid values");
            const ValueDef& def = values_[{name, number}] = {
                std::string(value["identifier"].text_or()), std::string(groups[value["groupUid"].int_or(0)])};
            for (const std::string& tag : {def.name, def.group, std::to_string(number)}) {
                if (!tag.empty()) defined_.insert({tag, std::string(name).append(":").append(tag)});
            }
        }
    }

    void read_level(Json level, Draft& draft) {
        draft.level.size = {level["pxWid"].integer(0), level["pxHei"].integer(0)};
        draft.level.properties = fields_of(level, draft);
        for (const Json entry : level["layerInstances"].expect(Json::Type::array).items()) {
            const std::string_view type = entry["__type"].text();
            const std::string name(entry["__identifier"].text());
            const std::size_t layer =
                draft.add(Layer{.names = {name}, .scenery = type == "AutoLayer" || layers_[name].parallax});
            const Vec2 offset(entry["__pxTotalOffsetX"].number_or(entry["pxOffsetX"].number_or(0)),
                              entry["__pxTotalOffsetY"].number_or(entry["pxOffsetY"].number_or(0)));
            if (type == "Entities") {
                for (const Json entity : entry["entityInstances"].items())
                    read_entity(entity, layer, offset, draft);
                continue;
            }
            const auto side = static_cast<int>(entry["__gridSize"].integer(1, Shape::max_side));
            Grid grid{layer, offset, {side, side}};
            grid.chunks.push_back(
                draft.blank_chunk({0, 0, static_cast<int>(entry["__cWid"].integer(0, limits::cell_reach)),
                                   static_cast<int>(entry["__cHei"].integer(0, limits::cell_reach))}));
            if (type == "IntGrid") {
                Grid ruled = grid;
                draft.loading.budget.cells.spend(ruled.chunks.front().cells.size(), draft.path);
                read_values(entry, grid, ruled, draft);
                draft.add(std::move(ruled), false);
            } else if (type == "Tiles" || type == "AutoLayer") {
                const std::deque<Stack> stacks = stack_tiles(entry, grid, draft);
                add_tiles(entry, stacks, grid, draft);
            } else {
                entry["__type"].fail("unknown type of layer " + quote(type));
            }
            draft.add(std::move(grid), type != "AutoLayer");
        }
    }

    void read_entity(Json entity, std::size_t layer, Vec2 offset, Draft& draft) {
        ++draft.level.objects;
        const std::string kind(entity["__identifier"].text());
        const EntityDef& def = entities_[kind];
        Item item{.layer = layer};
        item.body.name = item.body.kind = kind;
        item.body.id = entity["iid"].text_or();
        item.body.properties = fields_of(entity, draft);
        item.tags = def.tags;
        const Vec2 at = pair_of(entity["px"]);
        const Vec2 size =
            entity["width"] ? Vec2(entity["width"].number(), entity["height"].number()) : def.size;
        const Vec2 pivot = entity["__pivot"] ? pair_of(entity["__pivot"]) : def.pivot;
        item.body.def.at = at + offset;
        item.body.def.shape = Shape::box(round(at.x - size.x * pivot.x) - at.x,
                                         round(at.y - size.y * pivot.y) - at.y, size.x, size.y);
        if (draft.is_stray(item.body)) return;
        if (const std::string fault = body_fault(item.body.def); !fault.empty()) entity.fail(fault);
        draft.add(std::move(item));
    }

    static void read_numbers(Json entry, std::vector<std::uint32_t>& cells) {
        if (const Json csv = entry["intGridCsv"]; csv || !entry["intGrid"]) {
            if (csv.expect(Json::Type::array).size() != cells.size()) {
                csv.fail("expected " + std::to_string(cells.size()) + " values, found " +
                         std::to_string(csv.size()));
            }
            auto cell = cells.begin();
            for (const Json value : csv.items()) *cell++ = static_cast<std::uint32_t>(value.integer(0));
        } else {
            for (const Json value :
                 entry["intGrid"].items()) {  // Before 0.8, a list of cells, with values from 0.
                const auto cell = value["coordId"].integer(0, static_cast<std::int64_t>(cells.size()) - 1);
                cells[static_cast<std::size_t>(cell)] =
                    static_cast<std::uint32_t>(value["v"].integer(-1, INT_MAX - 1) + 1);
            }
        }
    }

    /// A value answers to the tags of the tiles that the layer's rules put on it. Tagged tiles on cells with
    /// no value go to `ruled`.
    void read_values(Json entry, Grid& grid, Grid& ruled, Draft& draft) {
        std::vector<std::uint32_t>& cells = grid.chunks.front().cells;
        read_numbers(entry, cells);
        const std::deque<Stack> stacks = stack_tiles(entry, ruled, draft);
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> items;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            std::uint32_t& stack = ruled.chunks.front().cells[i];
            if (stacks[stack].tags.empty()) stack = 0;
            if (cells[i] == 0) continue;
            const auto [known, is_new] = items.try_emplace({cells[i], stack});
            if (is_new) known->second = add_value(cells[i], stacks[stack].tags, grid, draft);
            cells[i] = known->second;
            stack = 0;
        }
        add_tiles(entry, stacks, ruled, draft);
    }

    std::uint32_t add_value(std::uint32_t value, const Tags& tags, const Grid& grid, Draft& draft) {
        const std::string number = std::to_string(value);
        Item item{.sort = Item::Sort::value, .layer = grid.layer, .number = value};
        item.tags.assign(tags.begin(), tags.end());
        item.tags.push_back(number);
        if (const auto def = values_.find({draft.layers[grid.layer].names.front(), static_cast<int>(value)});
            def != values_.end()) {
            item.body.kind = def->second.name;
            if (!def->second.group.empty()) item.tags.push_back(def->second.group);
        }
        item.body.name = item.body.kind.empty() ? number : item.body.kind;
        item.body.def.shape = Shape::box(0, 0, grid.cell_size.x, grid.cell_size.y);
        return draft.add(std::move(item));
    }

    /// Fills the grid with indices into the result, whose first is the empty stack.
    std::deque<Stack> stack_tiles(Json entry, Grid& grid, Draft& draft) {
        Chunk& chunk = grid.chunks.front();
        const int tileset = entry["__tilesetDefUid"].int_or(-1);
        std::deque<Stack> stacks(1);
        std::map<Stack, std::uint32_t> numbers;
        std::map<std::tuple<std::uint32_t, int, int>, std::uint32_t> stacked;
        for (const Json tile :
             entry[entry["__type"].text() == "Tiles" ? "gridTiles" : "autoLayerTiles"].items()) {
            const Vec2 at =
                pair_of(tile["px"]) / grid.cell_size.x + Vec2(0.5, 0.5);  // Rules may nudge a tile.
            const int x = at.x.to_int();
            const int y = at.y.to_int();
            if (x < 0 || y < 0 || x >= chunk.area.w || y >= chunk.area.h) continue;
            std::uint32_t& cell =
                chunk.cells[static_cast<std::size_t>(y) * static_cast<std::size_t>(chunk.area.w) +
                            static_cast<std::size_t>(x)];
            const int id = tile["t"].int_or(-1);
            const int flips = tile["f"].int_or(0);
            const auto [known, is_new] = stacked.try_emplace({cell, id, flips});
            if (is_new) {
                Stack stack{static_cast<std::uint32_t>(std::max(id, 0)) + 1, flips, stacks[cell].tags};
                if (const auto more = tile_tags_.find({tileset, id}); more != tile_tags_.end()) {
                    draft.keep(more->second.size() * sizeof(Tags));
                    stack.tags.insert(more->second.begin(), more->second.end());
                }
                draft.keep((stack.tags.size() + 1) * 2 * sizeof(Stack));
                const auto [number, is_first] =
                    numbers.try_emplace(stack, static_cast<std::uint32_t>(stacks.size()));
                if (is_first) stacks.push_back(std::move(stack));
                known->second = number->second;
            }
            cell = known->second;
        }
        return stacks;
    }

    /// A tile has its tile set's size, whatever the layer's grid.
    void add_tiles(Json entry, const std::deque<Stack>& stacks, Grid& grid, Draft& draft) {
        const std::string_view type = entry["__type"].text();
        const auto stated = tile_sides_.find(entry["__tilesetDefUid"].int_or(-1));
        const Fixed side = stated != tile_sides_.end() ? stated->second : grid.cell_size.x;
        const Vec2 pivot =
            type == "Tiles" ? layers_[draft.layers[grid.layer].names.front()].tile_pivot : Vec2();
        const Vec2 corner = pivot * (grid.cell_size.x - side);
        const Shape shape = Shape::box(corner.x, corner.y, side, side);
        if (!shape.valid()) entry.fail(std::string("the pivot of its tiles: ") + shape.error());
        ItemsByTile().replace(grid.chunks.front(), [&](std::uint32_t index) {
            const Stack& stack = stacks[index];
            Item item{.sort = Item::Sort::tile,
                      .layer = grid.layer,
                      .by_tag_only = type == "IntGrid",
                      .number = stack.number,
                      .flips = {.flip_x = (stack.flips & 1) != 0, .flip_y = (stack.flips & 2) != 0}};
            item.tags.assign(stack.tags.begin(), stack.tags.end());
            item.body.def.shape = shape;
            return draft.add(std::move(item));
        });
    }

    JsonFile file_;
    /// Each level, and whether its place in its world means anything.
    std::vector<std::pair<Json, bool>> levels_;
    std::set<std::string> defined_;
    std::map<std::string, EntityDef> entities_;
    std::map<std::string, LayerDef> layers_;
    /// By tile set.
    std::map<int, Fixed> tile_sides_;
    /// By layer and number.
    std::map<std::pair<std::string, int>, ValueDef> values_;
    /// By tile set and tile.
    std::map<std::pair<int, int>, std::vector<std::string_view>> tile_tags_;
};

}  // namespace

std::unique_ptr<Project> open_ldtk(const JsonFile& file) { return std::make_unique<Ldtk>(file); }

}  // namespace abut::levels
