// What a reader makes: all that a file holds, before anything has a role. `finish` turns it into a `Level`.
#pragma once

#include "load.hpp"

#include <array>
#include <deque>
#include <set>
#include <unordered_map>

namespace abut::levels {

struct Layer {
    /// Its own name, then its other names (a class, a tile set), then those of the groups around it.
    std::vector<std::string> names{};
    /// Its own, over those of its groups.
    Properties properties{};
    /// The file shows that it is only for looks, as by parallax.
    bool scenery = false;
    /// It is hidden in the editor.
    bool hidden = false;
    /// How much of the level its tiles cover. A backdrop or a top-down floor covers nearly all.
    Fixed cover{};
};

/// A thing that takes a role: an object, or all the cells of one layer that hold the same tile.
struct Item {
    enum class Sort : std::uint8_t {
        object,
        outline,  ///< A drawn shape with no name or class.
        tile,
        value,  ///< Of an IntGrid, which has meaning but no looks.
    };

    Sort sort = Sort::object;
    std::size_t layer = 0;
    /// A tile's shape is measured from its cell's top left corner, and its name is what follows "layer:".
    LevelBody body{};
    /// More names that it answers to.
    std::vector<std::string> tags{};
    /// GameMaker's "solid" box is ticked.
    bool flagged = false;
    /// A GameMaker object that is not drawn.
    bool hidden = false;
    /// A GameMaker object that is invisible on any layer and has a Step event, as a trigger has.
    bool watches = false;
    /// A shape drawn in Tiled, which has no looks.
    bool drawn = false;
    /// It has collision shapes drawn in Tiled.
    bool shaped = false;
    /// It has been given a role.
    bool decided = false;
    /// It takes a role from its tags alone, not from its layer or a guess.
    bool by_tag_only = false;
    /// Why its shape is only a stand-in: an error if it blocks, and otherwise a warning.
    std::string trouble{};

    /// For a cell: the editor's number for its tile or value, from 1.
    std::uint32_t number = 1;
    /// The flips that the tile map is to give its shape.
    Tile flips{};
    /// Tells apart tiles of one number whose flips are worked into their shapes.
    std::uint32_t variant = 0;

    /// For a tile whose collision shapes may take different roles: the item of the next one, as `Draft::add`
    /// gave it, and the class of this one.
    std::uint32_t next_part = 0;
    std::string part_kind{};
    /// Its shape has gone to another part that has the same role.
    bool merged = false;

    [[nodiscard]] bool is_cell() const { return sort == Sort::tile || sort == Sort::value; }
};

/// A rectangle of cells, row by row. Each is 0 for empty, or one more than the index of an item.
struct Chunk {
    CellRect area{};
    std::vector<std::uint32_t> cells{};
};

/// Turns a format's own tile numbers into items, making each item once.
class ItemsByTile {
public:
    /// `make` gives what `Draft::add` gave for a number. Zero stays zero.
    void replace(Chunk& chunk, Callback<std::uint32_t(std::uint32_t)> make);

private:
    std::unordered_map<std::uint32_t, std::uint32_t> items_;
    /// Spares most cells the hash table.
    std::array<std::pair<std::uint32_t, std::uint32_t>, 1024> recent_{};
};

struct Grid {
    std::size_t layer = 0;
    /// The top left corner of cell (0, 0).
    Vec2 at{};
    Vec2 cell_size{};
    std::vector<Chunk> chunks{};
    /// Its tile maps keep the layer's size, and are not cut down to their tiles.
    bool uncropped = false;
};

class Draft {
public:
    Draft(std::string file, Loading& shared) : path(std::move(file)), loading(shared) {}

    /// Adds a layer inside a group, if one is given, and gives its index.
    std::size_t add(Layer layer, const Layer* group = nullptr);
    /// Gives what a chunk holds for it.
    std::uint32_t add(Item item);
    /// `listed` puts it among the level's layers.
    void add(Grid grid, bool listed = true);
    void add_kind(const std::string& name, const std::string& parent = "");
    /// Whether an object is too far out for any world. If so, warns that it is left out.
    bool is_stray(const LevelBody& body);
    /// Fails unless a world would take the body.
    void check(const LevelBody& body) const;
    /// Adds a body to the level under a name that no other has.
    void add_body(LevelBody body);

    /// Empty cells, paid for.
    Chunk blank_chunk(CellRect area);
    /// Pays for a copy of some text or properties.
    void keep(std::size_t bytes) { loading.budget.text.spend(bytes, path); }
    void keep(const Properties& properties);
    /// Once for each sentence, and only so many.
    void warn(const std::string& sentence);
    [[noreturn]] void fail(const std::string& cause) const { throw Failure(path + ": " + cause); }

    /// The file that holds the level.
    std::string path;
    Loading& loading;
    Level level;
    std::deque<Layer> layers;
    std::deque<Item> items;
    std::vector<Grid> grids;
    /// Each kind's parent, or "".
    std::map<std::string, std::string> parents;
    /// Names that the project defines, which may be asked for though this level has none of them.
    std::set<std::string> defined;

private:
    /// For each name taken, the last number put after it.
    std::map<std::string, int> taken_;
};

/// A name in `LoadOptions` that matches nothing.
class UnknownName : public Failure {
public:
    using Failure::Failure;
};

/// Gives roles to the items that the options name, or whose own properties state one.
void assign_roles(Draft& draft, const LoadOptions& options);
/// Gives roles to the other items, as far as there is a hint, and notes the guesses.
void guess_roles(Draft& draft);
/// Makes the bodies of a grid, from the items that have a role or a kind.
void add_tile_bodies(Draft& draft, Grid grid);

Level finish(Draft& draft, const LoadOptions& options);

}  // namespace abut::levels
