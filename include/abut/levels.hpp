// Level files: GameMaker, Tiled, LDtk, PNG and abut's own scenes. Link with abut::levels.
// Nothing here throws, and every string is UTF-8.
#pragma once

#include <abut/world.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace abut::levels {

enum class Format : std::uint8_t { unknown, scene, gamemaker, tiled, ldtk, png };

/// The enumerator's name: "gamemaker", "tiled" and so on.
[[nodiscard]] const char* format_name(Format format);

/// A value set in the editor.
using Property = std::variant<bool, double, std::string>;
/// By name. Nested values are flattened: "stats.speed", "patrol.0.cx".
using Properties = std::map<std::string, Property, std::less<>>;

/// An object of the level, or the tiles of one layer that share a kind and a role.
struct LevelBody {
    /// Unique within the level.
    std::string name{};
    /// The id by which the properties of other Tiled objects or LDtk entities refer to it, or "".
    std::string id{};
    /// The name of its kind, or "".
    std::string kind{};
    /// The name of the editor's layer that it came from, or "".
    std::string layer{};
    /// All but `def.kind`, which `add` fills in. A marker, such as a spawn point, has the empty shape.
    BodyDef def{};
    /// Its own, over those of its template, tile or object, over those of its layer.
    Properties properties{};
    /// For a sprite with a mask for each frame, those masks, to pass to `World::set_shape`. Otherwise none.
    std::vector<Shape> frames{};
};

struct LevelKind {
    std::string name{};
    /// "" for none.
    std::string parent{};
};

/// A grid layer, whether or not it collides.
struct TileLayer {
    std::string name{};
    /// How many cells are not empty.
    std::size_t tiles = 0;
    Properties properties{};
};

/// A level of any format, as plain data. True if it loaded.
struct Level {
    /// Why it did not load: the file, the place in it and the cause. Then only `files` is filled in.
    std::string error{};

    Format format = Format::unknown;
    /// The room or level; for a file that holds just one, the file's name without its extension.
    std::string name{};
    /// In pixels, as the file states it. Bodies may lie outside.
    Vec2 size{};
    /// Its place in an LDtk world with a free or GridVania layout, to pass to `add`. Otherwise zero.
    Vec2 offset{};
    /// For `WorldOptions::up`. Only scenes state another.
    Vec2 up{0, -1};
    std::vector<LevelKind> kinds{};
    std::vector<LevelBody> bodies{};
    std::vector<TileLayer> layers{};
    /// How many instances, objects or entities the file holds, whether or not they became bodies.
    std::size_t objects = 0;
    Properties properties{};

    /// What was decided for want of being told, a sentence each.
    std::vector<std::string> guesses{};
    /// What was left out or repaired, a sentence each.
    std::vector<std::string> warnings{};
    /// Every file that the level is made from, the one named first.
    std::vector<std::string> files{};
    /// A guess, made along with those at the roles: its floor is looked down on. It does not change `up`.
    bool seems_top_down = false;

    explicit operator bool() const { return error.empty(); }
};

/// Gives the bytes of a file, or nothing if there is no such file. It is asked for the path given to `load`,
/// and then for those that the level refers to: joined to that path, with "/" between folders and ".." worked
/// out.
using ReadFile = std::function<std::optional<std::string>(const std::string& path)>;

/// Each list names what takes that role. A name may be a kind (an object with its descendants, a class, an
/// entity or an IntGrid value), a layer, "layer:kind", a body, a property that is true, or "property=value".
/// One that matches nothing is an error. If `solid` is empty, roles are guessed for whatever was not named.
/// The rest become sensors, except that tiles of no kind are left out.
struct LoadOptions {
    /// The room or level of a project. With none, the first that has anything solid.
    std::string level{};
    std::vector<std::string> solid{};
    /// Solid from above only.
    std::vector<std::string> one_way{};
    std::vector<std::string> actor{};
    std::vector<std::string> crate{};
    std::vector<std::string> sensor{};
    /// Where the files come from, for a game that keeps them in a pak or in memory. With none, the disk.
    ReadFile read{};
};

/// Reads a level. The format is told from the contents.
[[nodiscard]] Level load(std::string_view path, const LoadOptions& options = {});

/// The levels in a file. True if it could be read.
struct LevelList {
    std::string error{};
    Format format = Format::unknown;
    /// A GameMaker or LDtk project's, in its own order. None for a file that is one level.
    std::vector<std::string> names{};

    explicit operator bool() const { return error.empty(); }
};

[[nodiscard]] LevelList list(std::string_view path, const ReadFile& read = {});

/// Adds the level's kinds and bodies to a world, moved by `offset`, and gives the handles in the order of
/// `level.bodies`. The world keeps its own `up`.
std::vector<Body> add(World& world, const Level& level, Vec2 offset = {});

}  // namespace abut::levels
