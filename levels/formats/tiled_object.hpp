// Tiled's objects and tile sets, which refer to each other through templates.
#pragma once

#include "formats/tiled_element.hpp"

namespace abut::levels {

/// The flags in the top bits of a tile's number. The fourth is for hexagonal maps.
inline constexpr std::uint32_t tiled_flip_x = 0x8000'0000;
inline constexpr std::uint32_t tiled_flip_y = 0x4000'0000;
inline constexpr std::uint32_t tiled_transpose = 0x2000'0000;
inline constexpr std::uint32_t tiled_id_bits = 0x0FFF'FFFF;

struct TiledTile {
    Vec2 size{};
    std::string kind{};
    Properties properties{};
    /// The union of its collision shapes, from its picture's top left corner, and their names and classes.
    Shape shape{};
    std::vector<std::string> tags{};
    /// If its shapes differ in name, class or properties: the tile again with each sort of them alone.
    std::vector<TiledTile> parts{};
    /// In such a part, the shapes' class.
    std::string part_kind{};
};

struct Tileset {
    /// What a tile is unless it is listed.
    TiledTile plain{};
    std::map<std::uint32_t, TiledTile> tiles{};
    /// One more than the highest id, or 0 if that is not known.
    std::uint32_t count = 0;
    Vec2 offset{};
    /// The point of a tile object that is its position, as fractions of its size.
    Vec2 anchor{0, 1};
    bool fits_grid = false;
    bool keeps_aspect = false;
};

/// Tile sets by the number of their first tile.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

/// A tile of a tile set, with its flips.
struct TileRef {
    const Tileset* set = nullptr;
    const TiledTile* tile = nullptr;
    std::uint32_t flags = 0;

    friend auto operator<=>(const TileRef&, const TileRef&) = default;
};

/// An object, with whatever its template gives it.
struct TiledObject {
    enum class Form : std::uint8_t { rectangle, ellipse, capsule, drawn, marker };

    std::string name{};
    std::string kind{};
    Vec2 at{};
    Vec2 size{};
    Fixed angle{};
    Form form = Form::rectangle;
    /// A polygon or polyline.
    Shape drawn{};
    TileRef tile{};
    Properties properties{};
};

/// Reads tile sets and templates, each file once.
class TiledLibrary {
public:
    explicit TiledLibrary(Draft& draft) : draft_(draft) {}

    /// Those that a map or a template lists.
    Tilesets tilesets_of(const Element& owner);
    TileRef tile(std::uint32_t gid, const Tilesets& tilesets, const Element& place);
    TiledObject object(const Element& element, const Tilesets& tilesets);
    /// The shape of an object that is not a tile, from its own position and not turned.
    Shape shape_of(const TiledObject& object);
    /// Pays for a shape's vertices.
    Shape paid(Shape shape);

private:
    template <class T>
    const T& file(std::map<std::string, T>& cache, const Element& owner, const char* key, const char* type,
                  T (TiledLibrary::*read)(const Element&));
    Tileset read_tileset(const Element& element);
    void read_tile(const Element& element, TiledTile& tile);
    void read_shapes(const Element& group, TiledTile& tile);
    TiledObject read_template(const Element& root);

    Draft& draft_;
    std::deque<Tileset> embedded_;
    std::map<std::string, Tileset> tilesets_;
    std::map<std::string, TiledObject> templates_;
    /// The file meant by each reference in each file.
    std::map<std::pair<std::string, std::string>, std::string> references_;
    std::vector<std::string> open_;
};

}  // namespace abut::levels
