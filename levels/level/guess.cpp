// Roles for a level whose author has named none.
//
// Each thing is first read by the most particular evidence that it has: a property, then its class, its name
// and its layer. What plainly blocks is taken. The rest is only a candidate for the level's ground, and is
// weighed against what has been taken and against where the player and the like are placed.
#include "io/text.hpp"
#include "level/hints.hpp"
#include "level/layout.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

namespace abut::levels {
namespace {

/// How strongly a thing seems to block, strongest first.
enum class Standing : std::uint8_t {
    made_to_collide,  ///< It exists for collision, so any art beside it is only art.
    named,            ///< An object that is called a wall or the like.
    wall_tiles,
    ground_tiles,
    unmarked_tiles,  ///< In a layer where others are marked as passable.
    values,
    shapes,
    hidden_tiles,
    kind,  ///< Objects whose name says nothing, or only a material.
    tiles,
    material_tiles,
    none
};

enum class Use : std::uint8_t { solid, one_way, sensor };

struct Reading {
    Standing standing = Standing::none;
    Use use = Use::sensor;
    const char* reason = "";
    std::string_view subject{};
};

bool passes(Hint hint) { return hint == Hint::passable || hint == Hint::hazard || hint == Hint::marker; }

bool is_underfoot(Hint hint) { return hint >= Hint::ground && hint <= Hint::material; }

bool has_no_shape(const Item& item) { return item.body.def.shape.type() == ShapeType::empty; }

/// Reads one thing at a time, by its properties and names.
class Reader {
public:
    explicit Reader(const Draft& draft)
        : draft_(draft),
          layers_(draft.layers.size()),
          has_plain_wall_(std::ranges::any_of(draft.defined, names_a_plain_wall)) {
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            const Layer& layer = draft.layers[i];
            Clue& clue = layers_[i].clue;
            for (const std::string& name : layer.names) {
                if (clue.hint == Hint::none) clue = clue_in(name);
            }
            if (layer.scenery && clue.hint > Hint::solid) clue.hint = Hint::scenery;
            if (const Clue stated = clue_in(layer.properties); stated.hint != Hint::none) clue = stated;
        }
        // Parents come first. A wall's descendants are walls whatever they are called, unless it is
        // "one-way".
        for (const LevelKind& kind : draft.level.kinds) {
            const Clue own = clue_in(kind.name);
            const Clue parent = of_kind_[kind.parent];
            const bool blocks =
                parent.hint == Hint::one_way || parent.hint == Hint::solid || parent.hint == Hint::wall;
            const bool says_less = own.hint >= Hint::material && parent.hint != Hint::none;
            of_kind_[kind.name] = says_less || (blocks && own.hint > Hint::one_way) ? parent : own;
        }
        for (const Item& item : draft.items) {
            const Hint own = own_clue(item).hint;
            LayerFacts& facts = layers_[item.layer];
            facts.has_own_walls |=
                own == Hint::solid || own == Hint::wall || own == Hint::ground || item.flagged;
            has_collision_cells_ |= item.is_cell() && facts.clue.hint == Hint::solid;
            facts.has_passable_tiles |=
                item.is_cell() && clue_in(item.body.properties).hint == Hint::passable;
        }
    }

    /// A class outranks a name: a pickup may be called "rock". But a name may say which sort of block it is.
    Clue own_clue(const Item& item) {
        Clue own = of_kind_[item.body.kind];
        // Where there is a wall object, an unrelated "block" that only watches is a trigger.
        if (own.hint == Hint::wall && item.watches && has_plain_wall_ && own.name == item.body.kind &&
            !names_a_plain_wall(own.name)) {
            return {Hint::marker, own.name};
        }
        if (own.hint == Hint::wall && item.drawn) {
            if (const Clue sort = clue_in(item.body.name); sort.hint <= Hint::hazard) return sort;
        }
        for (const std::string& tag : item.tags) {
            const bool is_name = tag == item.body.name && !item.body.kind.empty();
            if (own.hint == Hint::none && !is_name) own = clue_in(tag);
        }
        return own;
    }

    [[nodiscard]] Hint layer_hint(const Item& item) const { return layers_[item.layer].clue.hint; }

    /// Whether nothing says that it is passed through.
    bool may_block(const Item& item) {
        return !item.by_tag_only && !has_no_shape(item) && !passes(own_clue(item).hint) &&
               !passes(layer_hint(item)) && clue_in(item.body.properties).hint != Hint::passable;
    }

    Reading read(const Item& item) {
        if (item.by_tag_only || has_no_shape(item)) return {};
        const Clue layer = layers_[item.layer].clue;
        const Clue stated = clue_in(item.body.properties);
        const Clue own = own_clue(item);
        const bool own_passes = passes(own.hint) || own.hint == Hint::scenery;
        if (stated.hint == Hint::passable || (item.is_cell() && layer.hint == Hint::scenery)) return {};
        if (stated.hint == Hint::one_way)
            return {Standing::named, Use::one_way, "by the property", stated.name};
        if (own.hint == Hint::one_way) return {Standing::named, Use::one_way, by_name, own.name};
        if (layer.hint == Hint::one_way && !own_passes)
            return {Standing::named, Use::one_way, by_name, layer.name};

        // One solid object says nothing about how the rest of the level is made; solid tiles do.
        const Standing sure = item.is_cell() ? Standing::made_to_collide : Standing::named;
        const bool inherited = draft_.layers[item.layer].properties.contains(stated.name);
        if (stated.hint == Hint::solid && !(own_passes && inherited)) {
            return {inherited ? Standing::made_to_collide : sure, Use::solid, "by the property", stated.name};
        }
        if (item.flagged && !names_the_player(item.body.kind))
            return {Standing::named, Use::solid, "by GameMaker's solid flag", item.body.kind};
        if (own.hint == Hint::scenery) return {};
        if (own_passes) return {Standing::named, Use::sensor, by_name, own.name};
        if (own.hint == Hint::solid) return {sure, Use::solid, by_name, own.name};
        if (own.hint == Hint::platform) {
            // A line called "platform" is the path of one, unless its layer is for what blocks.
            const bool is_path = item.body.def.shape.type() == ShapeType::chain &&
                                 layer.hint != Hint::solid &&
                                 (layer.hint < Hint::wall || layer.hint == Hint::none);
            return is_path ? Reading() : Reading{Standing::named, Use::one_way, by_name, own.name};
        }
        if (item.shaped && !passes(layer.hint) && layer.hint != Hint::scenery)
            return {sure, Use::solid, "for having collision shapes, tiles in", item.body.layer};
        return item.is_cell() ? read_cell(item, own, layer) : read_object(item, own, layer);
    }

private:
    static constexpr const char* by_name = "by name";

    struct LayerFacts {
        Clue clue;
        /// Something in it is a wall by its own name.
        bool has_own_walls = false;
        bool has_passable_tiles = false;
    };

    [[nodiscard]] Reading read_object(const Item& item, Clue own, Clue layer) const {
        const bool unnamed = item.sort == Item::Sort::outline;
        if (layer.hint == Hint::solid && item.drawn)
            return {Standing::made_to_collide, Use::solid, by_name, layer.name};
        if (own.hint >= Hint::wall && own.hint <= Hint::floor)
            return {Standing::named, Use::solid, by_name, own.name};
        if (passes(layer.hint) || layer.hint == Hint::scenery) return {};
        // A layer speaks for its objects only where they do not speak for themselves: a key may lie among
        // walls.
        if (layer.hint < Hint::material && (unnamed || !layers_[item.layer].has_own_walls))
            return {Standing::named, Use::solid, by_name, layer.name};
        if (unnamed) {
            return {layer.hint == Hint::material ? Standing::named : Standing::shapes, Use::solid,
                    "for want of better, the unnamed shapes in", item.body.layer};
        }
        if (item.body.kind.empty() && own.hint == Hint::none) return {};
        return {Standing::kind, Use::solid, "for being laid out as walls are",
                item.body.kind.empty() ? own.name : item.body.kind};
    }

    [[nodiscard]] Reading read_cell(const Item& item, Clue own, Clue layer) const {
        const std::string& name = item.body.layer;
        const bool is_value = item.sort == Item::Sort::value;
        // Water that lies under the whole level is a backdrop.
        if (layer.hint == Hint::hazard && !is_value && draft_.layers[item.layer].cover >= 1) return {};
        if (layer.hint == Hint::hazard) return {Standing::named, Use::sensor, by_name, layer.name};
        // Beside a collision layer, another may say "wall" only to have walls drawn.
        if (own.hint == Hint::wall && has_collision_cells_ && layer.hint != Hint::solid)
            return {Standing::wall_tiles, Use::solid, by_name, own.name};
        if (own.hint == Hint::wall)
            return {is_value ? Standing::made_to_collide : Standing::named, Use::solid, by_name, own.name};
        if (passes(layer.hint)) return {};
        if (layer.hint == Hint::solid && !is_value)
            return {Standing::made_to_collide, Use::solid, by_name, layer.name};
        if (is_value) {
            // An IntGrid has no looks, so its values are there for the game's rules. One does not silence
            // another.
            const bool meant = has_collision_cells_
                                   ? layer.hint == Hint::solid
                                   : layer.hint < Hint::platform || layers_[item.layer].has_own_walls;
            if (!meant && layer.hint < Hint::floor)
                return {Standing::ground_tiles, Use::solid, by_name, layer.name};
            return {meant ? Standing::made_to_collide : Standing::values, Use::solid,
                    "as IntGrid values, those in", name};
        }
        if (layer.hint == Hint::wall) return {Standing::wall_tiles, Use::solid, by_name, layer.name};
        if (own.hint == Hint::ground) return {Standing::ground_tiles, Use::solid, by_name, own.name};
        if (layer.hint == Hint::platform || layer.hint == Hint::ground)
            return {Standing::ground_tiles, Use::solid, by_name, layer.name};
        if (layers_[item.layer].has_passable_tiles)
            return {Standing::unmarked_tiles, Use::solid,
                    "as the others are marked passable, the unmarked tiles in", name};
        if (draft_.layers[item.layer].hidden)
            return {Standing::hidden_tiles, Use::solid, "for being hidden, the tiles in", name};
        return {layer.hint == Hint::none ? Standing::tiles : Standing::material_tiles, Use::solid,
                "for want of better, the tiles in", name};
    }

    const Draft& draft_;
    std::vector<LayerFacts> layers_;
    std::unordered_map<std::string_view, Clue> of_kind_;
    bool has_plain_wall_;
    bool has_collision_cells_ = false;
};

/// Things that stand or fall together: a layer's tiles or unnamed shapes, an IntGrid value, or a kind of
/// object.
struct Candidate {
    Standing standing = Standing::none;
    ItemSet items{};
    double area = 0;
};

/// Chooses among the readings.
class Judge {
public:
    explicit Judge(const Draft& draft) : draft_(draft), reader_(draft), layout_(draft) {
        ItemSet markers;
        ItemSet players;
        ItemSet others;
        for (std::uint32_t i = 0; i < draft.items.size(); ++i) {
            const Item& item = draft.items[i];
            readings.push_back(item.decided ? Reading() : reader_.read(item));
            if (item.is_cell() || item.sort == Item::Sort::outline) continue;
            const Hint own = reader_.own_clue(item).hint;
            if (own == Hint::marker) {
                markers.push_back(i);
                if (names_the_player(item.body.kind) || names_the_player(item.body.name))
                    players.push_back(i);
            } else if (own == Hint::none && readings[i].standing > Standing::named) {
                others.push_back(i);
            }
        }
        players_ = layout_.spots(players);
        markers_ = layout_.spots(markers);
        // A lone marker may stand before a tile that shows it, and a lone controller anywhere.
        if (markers.size() < 3 && others.size() >= 3)
            markers.insert(markers.end(), others.begin(), others.end());
        dwellers_ = layout_.spots(markers);
    }

    /// Leaves a standing only to the readings that hold.
    void decide() {
        drop_art_over_hidden_walls();
        std::vector<Candidate> all = candidates();
        for (const Candidate& candidate : all) {
            if (!is_floor(candidate)) continue;
            const Item& item = draft_.items[candidate.items.front()];
            top_down |= is_underfoot(reader_.own_clue(item).hint) || is_underfoot(reader_.layer_hint(item));
            drop(candidate);
        }
        std::erase_if(all, [&](const Candidate& each) {
            return readings[each.items.front()].standing == Standing::none;
        });

        for (std::uint32_t i = 0; i < draft_.items.size(); ++i) {
            const Item& item = draft_.items[i];
            const BodyDef& def = item.body.def;
            const bool stated = item.decided && def.role == Role::solid && !def.one_way;
            if (stated || (readings[i].use == Use::solid && readings[i].standing <= Standing::named)) take(i);
        }
        for (const Candidate& candidate : all) {
            if (candidate.standing <= Standing::named) continue;
            if (!is_needed(candidate)) {
                drop(candidate);
                continue;
            }
            if (best_.standing == Standing::none) best_ = candidate;
        }
        weigh_platforms();
        if (has_own_ground_) drop_piled_platforms();
        if (cells_.empty() && objects_.empty() && best_.standing == Standing::none) find_any_ground();
    }

    std::vector<Reading> readings;
    bool top_down = false;

private:
    /// Strongest first, and then largest first.
    std::vector<Candidate> candidates() {
        std::map<std::tuple<Standing, std::size_t, std::uint32_t, std::string_view>, ItemSet> groups;
        for (std::uint32_t i = 0; i < readings.size(); ++i) {
            const Item& item = draft_.items[i];
            const Reading& reading = readings[i];
            if (reading.use != Use::solid) continue;
            const bool by_layer = item.is_cell() || item.sort == Item::Sort::outline;
            const std::uint32_t value = item.sort == Item::Sort::value ? item.number : 0;
            groups[{reading.standing, by_layer ? item.layer + 1 : 0, value, reading.subject}].push_back(i);
        }
        std::vector<Candidate> all;
        for (auto& [key, items] : groups) {
            const double area = layout_.area(items);
            all.push_back({std::get<Standing>(key), std::move(items), area});
        }
        std::ranges::stable_sort(all, {},
                                 [](const Candidate& each) { return std::pair(each.standing, -each.area); });
        return all;
    }

    /// Whether it is a floor seen from above, or a backdrop: it is everywhere, or is where the level's things
    /// are put.
    bool is_floor(const Candidate& candidate) {
        const Item& item = draft_.items[candidate.items.front()];
        const Hint own = reader_.own_clue(item).hint;
        const Fixed cover = draft_.layers[item.layer].cover;
        if (item.sort == Item::Sort::value) {
            if (own <= Hint::wall) return false;
            if (is_underfoot(own) && cover >= 1) return true;
            // A value has no looks, so nothing is put in front of it.
            const double share = layout_.share_within(candidate.items, markers_);
            if (own == Hint::floor && share >= 0.5) return true;
            const bool holds_several = share * static_cast<double>(markers_.size()) > 3.5;
            const bool is_lived_in = holds_several || layout_.share_within(candidate.items, players_) > 0.5;
            if (is_lived_in && reader_.layer_hint(item) > Hint::wall) return true;
        } else if (candidate.standing <= Standing::named) {
            if (!is_underfoot(own) || item.flagged || item.shaped) return false;
        } else if (item.is_cell() && candidate.standing != Standing::unmarked_tiles) {
            if (cover >= 0.9) return true;
        }
        if (!markers_.empty() && layout_.share_within(candidate.items, markers_) < 0.5) return false;
        return layout_.share_within(candidate.items, item.is_cell() ? dwellers_ : markers_) > 0.5;
    }

    void take(std::uint32_t index) {
        const Item& item = draft_.items[index];
        (item.is_cell() ? cells_ : objects_).push_back(index);
        (item.is_cell() ? cells_area_ : objects_area_) += layout_.area({index});
        hidden_objects_ += item.hidden ? 1 : 0;
        has_own_ground_ |= readings[index].standing == Standing::made_to_collide || hidden_objects_ >= 4;
    }

    /// "Platform" means one-way only by contrast. Platforms that dwarf all that is solid are the ground.
    void weigh_platforms() {
        ItemSet platforms;
        for (std::uint32_t i = 0; i < readings.size(); ++i) {
            if (readings[i].use == Use::one_way && clue_in(readings[i].subject).hint == Hint::platform)
                platforms.push_back(i);
        }
        if (layout_.area(platforms) < 4 * (objects_area_ + cells_area_ + best_.area)) return;
        for (const std::uint32_t index : platforms) {
            readings[index].use = Use::solid;
            take(index);
        }
    }

    /// Where invisible walls do the blocking, a visible "wall" or "platform" that they cover is their
    /// picture.
    void drop_art_over_hidden_walls() {
        ItemSet hidden;
        std::map<std::string_view, Candidate> shown;
        for (std::uint32_t i = 0; i < readings.size(); ++i) {
            const Item& item = draft_.items[i];
            if (item.is_cell() || readings[i].use == Use::sensor || readings[i].standing > Standing::named)
                continue;
            if (item.hidden && readings[i].use == Use::solid) hidden.push_back(i);
            if (!item.hidden && !item.flagged) shown[readings[i].subject].items.push_back(i);
        }
        // A visible child of the invisible wall is a wall too.
        for (const std::uint32_t index : hidden) shown.erase(readings[index].subject);
        constexpr std::size_t most_kinds = 64;  // Each is compared with every wall.
        if (hidden.size() < 4 || shown.size() > most_kinds) return;
        for (const auto& [name, kind] : shown) {
            if (layout_.share_within(hidden, layout_.spots(kind.items)) > 0.5) drop(kind);
        }
    }

    /// "Platform" and "pass through" may also be said of a scaffold or a house that is walked in front of.
    /// One-way cells lie in rows, so a pile of them in a layer apart from the walls is art.
    void drop_piled_platforms() {
        std::map<std::size_t, Candidate> layers;
        for (std::uint32_t i = 0; i < readings.size(); ++i) {
            const std::string_view name = readings[i].subject;
            if (readings[i].use != Use::one_way || !draft_.items[i].is_cell()) continue;
            if (clue_in(name).hint == Hint::platform || fold(name).find("pass") != std::string::npos)
                layers[draft_.items[i].layer].items.push_back(i);
        }
        for (const std::uint32_t index : cells_) layers.erase(draft_.items[index].layer);
        for (const auto& [layer, platforms] : layers) {
            if (layout_.is_piled(platforms.items)) drop(platforms);
        }
    }

    /// For a level in which nothing is solid.
    void find_any_ground() {
        bool found = std::ranges::find(readings, Use::one_way, &Reading::use) != readings.end();
        // A value called "wall" in a layer called "background" has no other walls to be the background of.
        for (std::size_t i = 0; i < readings.size(); ++i) {
            const Item& item = draft_.items[i];
            const Clue own = reader_.own_clue(item);
            if (item.sort != Item::Sort::value || item.decided || own.hint != Hint::wall) continue;
            if (draft_.layers[item.layer].scenery || !reader_.may_block(item)) continue;
            readings[i] = {Standing::values, Use::solid, "by name", own.name};
            found = true;
        }
        for (const Grid& grid : draft_.grids) {
            const Layer& layer = draft_.layers[grid.layer];
            if (found || layer.scenery || layer.cover < 0.9) continue;
            for (const std::uint32_t index : layout_.tiles_that_enclose(grid)) {
                const Item& item = draft_.items[index];
                if (item.sort != Item::Sort::tile || item.decided || !reader_.may_block(item)) continue;
                readings[index] = {Standing::tiles, Use::solid,
                                   "for lying along the level's edge, some tiles in", item.body.layer};
                found = true;
            }
        }
    }

    void drop(const Candidate& candidate) {
        for (const std::uint32_t index : candidate.items) readings[index] = {};
    }

    bool is_needed(const Candidate& candidate) {
        const Item& item = draft_.items[candidate.items.front()];
        if (candidate.standing == Standing::kind) {
            if (!layout_.is_built(candidate.items)) return false;
            if (reader_.own_clue(item).hint == Hint::material) return true;
        }
        // A few tiles with collision shapes do not make art of a whole layer of walls or ground.
        const bool dwarfs_them = candidate.standing <= Standing::ground_tiles && objects_.empty() &&
                                 8 * cells_area_ < candidate.area;
        if (has_own_ground_ && !dwarfs_them) return false;
        // Solid objects that are large enough to be the ground, or that lie over these tiles, leave them as
        // art.
        if (objects_.size() >= 4 && (3 * objects_area_ >= candidate.area ||
                                     layout_.share_within(candidate.items, layout_.spots(objects_)) > 0.5)) {
            return false;
        }
        if (objects_.size() >= 32 && candidate.standing >= Standing::hidden_tiles) return false;
        if (candidate.standing == Standing::shapes && candidate.items.size() < 4 && !draft_.grids.empty())
            return false;
        if (candidate.standing == Standing::wall_tiles) return true;
        if (candidate.standing == Standing::ground_tiles) {
            // Ground that the walls stand on is seen from above.
            const bool under_walls = best_.standing == Standing::wall_tiles &&
                                     layout_.share_within(candidate.items, layout_.spots(best_.items)) > 0.5;
            top_down |= under_walls;
            // Among the values of a ground seen from above, one with a name of its own may be a tree or a
            // house.
            return !top_down || (item.sort == Item::Sort::value && !item.body.kind.empty() &&
                                 reader_.own_clue(item).hint == Hint::none);
        }
        if (candidate.standing == Standing::material_tiles && top_down) return false;
        if (best_.standing == Standing::none) return cells_.empty();
        if (candidate.standing != best_.standing) return false;
        // Beside the main layer or kind, a much smaller one is decoration. Seen from above, it may be trees.
        const bool may_be_art = candidate.standing >= Standing::kind && !(top_down && item.is_cell());
        return !may_be_art || 2 * candidate.area >= best_.area;
    }

    const Draft& draft_;
    Reader reader_;
    Layout layout_;
    std::vector<Vec2> players_;
    /// Where the player, enemies, pickups and the like are.
    std::vector<Vec2> markers_;
    /// The same with, if those are few, the objects of which nothing is known.
    std::vector<Vec2> dwellers_;

    // What plainly blocks.
    ItemSet objects_;
    ItemSet cells_;
    double objects_area_ = 0;
    double cells_area_ = 0;
    int hidden_objects_ = 0;
    bool has_own_ground_ = false;
    /// The first of the other candidates that was needed.
    Candidate best_;
};

}  // namespace

void guess_roles(Draft& draft) {
    Judge judge(draft);
    judge.decide();
    draft.level.seems_top_down = judge.top_down;

    std::map<std::pair<Use, std::string_view>, std::set<std::string_view>> subjects;
    bool any_solid = false;
    for (std::size_t i = 0; i < judge.readings.size(); ++i) {
        Item& item = draft.items[i];
        if (const Reading& reading = judge.readings[i]; reading.standing != Standing::none) {
            item.decided = true;
            item.body.def.role = reading.use == Use::sensor ? Role::sensor : Role::solid;
            item.body.def.one_way = reading.use == Use::one_way;
            // Objects are sensors anyway.
            if (reading.use != Use::sensor || item.is_cell())
                subjects[{reading.use, reading.reason}].insert(reading.subject);
        }
        any_solid = any_solid || (item.decided && item.body.def.role == Role::solid);
    }
    for (const auto& [why, names] : subjects) {
        constexpr std::array uses = {"solid", "one-way", "a sensor"};
        draft.level.guesses.push_back(std::string("Taken as ") + uses[static_cast<std::size_t>(why.first)] +
                                      " " + std::string(why.second) + ": " + listed(names, 20) + ".");
    }
    if (!any_solid)
        draft.level.guesses.emplace_back("Nothing looks solid: name the kinds or layers that are.");
}

}  // namespace abut::levels
