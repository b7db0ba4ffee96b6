// Tiled's orthogonal maps.
#include "formats/readers.hpp"
#include "formats/tiled_object.hpp"
#include "level/shapes.hpp"

#include <algorithm>

namespace abut::levels {
namespace {

Vec2 swapped(Vec2 v) { return {v.y, v.x}; }
Vec2 scaled(Vec2 v, Scale scale) { return {v.x * scale.x, v.y * scale.y}; }

/// How a tile is drawn into a box, whose bottom left corner is the origin.
struct Fit {
    /// Along the picture's own axes.
    Scale scale;
    /// Where the picture's centre goes.
    Vec2 centre;
};

Fit fit_of(const TileRef& ref, Vec2 box) {
    const Vec2 size = ref.tile->size;
    Scale scale;
    if (size.x > 0 && size.y > 0) scale = {Factor::ratio(box.x, size.x), Factor::ratio(box.y, size.y)};
    if (ref.set->keeps_aspect) scale.x = scale.y = scale.x.raw() < scale.y.raw() ? scale.x : scale.y;
    const Vec2 covered = (ref.flags & tiled_transpose) != 0 ? swapped(box) : box;
    return {scale, Vec2(covered.x, -covered.y) / 2 + scaled(ref.set->offset, scale)};
}

/// The tile's collision shapes, or else its whole rectangle: scaled, flipped, and centred on a point.
Shape oriented(const TileRef& ref, Scale scale, Vec2 centre) {
    const TiledTile& tile = *ref.tile;
    const Shape shape =
        tile.shape.type() != ShapeType::empty ? tile.shape : Shape::box(0, 0, tile.size.x, tile.size.y);
    const auto signed_by = [](Factor factor, bool negate) {
        return Factor(negate ? -factor.to_double() : factor.to_double());
    };
    const bool flip_x = (ref.flags & tiled_flip_x) != 0;
    const bool flip_y = (ref.flags & tiled_flip_y) != 0;
    // To swap x and y is to mirror y and then make a quarter turn.
    const bool transpose = (ref.flags & tiled_transpose) != 0;
    const Scale mirrored(signed_by(scale.x, transpose ? flip_y : flip_x),
                         signed_by(scale.y, transpose ? !flip_x : flip_y));
    const Fixed angle = transpose ? 90 : 0;
    return baked({shape, centre - rotate(scaled(tile.size / 2, mirrored), angle), mirrored, angle});
}

class TiledMap {
public:
    TiledMap(const Element& map, Draft& draft) : draft_(draft), library_(draft) {
        if (const std::string orientation = map.text("orientation");
            !orientation.empty() && orientation != "orthogonal") {
            map.fail("the map is " + quote(orientation) + ", and only orthogonal maps can be read");
        }
        cell_ = {map.integer("tilewidth", 1, Shape::max_side), map.integer("tileheight", 1, Shape::max_side)};
        draft.level.size = {cell_.x * map.integer("width", 0, INT_MAX),
                            cell_.y * map.integer("height", 0, INT_MAX)};
        infinite_ = map.flag("infinite");
        map.read_properties(draft.level.properties, draft);
        tilesets_ = library_.tilesets_of(map);
    }

    void read_layers(const Element& owner, const Layer* group, Vec2 group_offset) {
        owner.each(nullptr, "layers", [&](const Element& element) {
            const std::string type = element.type();
            const bool tiles = type == "layer" || type == "tilelayer";
            if (!tiles && type != "objectgroup" && type != "group") {
                if (type == "imagelayer") {
                    draft_.loading.budget.items.spend(1, draft_.path);
                    element.note_picture(draft_.loading.files);
                } else if (element.is_json()) {
                    element.fail("unknown type of layer " + quote(type));
                }
                return;
            }
            Layer layer{.names = {element.text("name")},
                        .scenery = element.number("parallaxx", 1) != 1 || element.number("parallaxy", 1) != 1,
                        .hidden = element.has("visible") && !element.flag("visible")};
            if (element.has("class")) layer.names.push_back(element.text("class"));
            element.read_properties(layer.properties, draft_);
            const std::size_t index = draft_.add(std::move(layer), group);
            const Vec2 offset =
                group_offset + Vec2(element.number("offsetx", 0), element.number("offsety", 0));
            if (tiles) {
                read_tiles(element, index, offset);
            } else if (type == "group") {
                read_layers(element, &draft_.layers[index], offset);
            } else {
                element.each("object", "objects",
                             [&](const Element& object) { read_object(object, index, offset); });
            }
        });
    }

private:
    /// Adds the item as each part of a tile, to which `shape` gives its shape. Gives what a chunk holds for
    /// it.
    std::uint32_t add_parts(const Item& whole, TileRef ref, Callback<bool(Item&, const TileRef&)> shape) {
        const auto parts = ref.tile->parts.empty() ? std::span(ref.tile, 1) : std::span(ref.tile->parts);
        std::uint32_t next = 0;
        for (std::size_t i = parts.size(); i-- > 0;) {
            const TiledTile& part = *(ref.tile = &parts[i]);
            Item item = whole;
            item.body.properties.insert(part.properties.begin(), part.properties.end());
            item.tags.insert(item.tags.end(), part.tags.begin(), part.tags.end());
            item.shaped = part.shape.type() != ShapeType::empty;
            item.part_kind = part.part_kind;
            item.next_part = next;
            if (shape(item, ref)) next = draft_.add(std::move(item));
        }
        return next;
    }

    /// A tile map can flip a tile that is centred in its cell. Any other has its flips worked into its shape.
    void place_cell(Item& item, TileRef ref) {
        const auto fit_in_cell = [&] {
            Fit fit = fit_of(ref, ref.set->fits_grid ? cell_ : ref.tile->size);
            fit.centre.y += cell_.y;
            return fit;
        };
        const bool transposed = (ref.flags & tiled_transpose) != 0;
        const bool square =
            cell_.x == cell_.y && (ref.set->fits_grid || ref.tile->size.x == ref.tile->size.y);
        if (fit_in_cell().centre == cell_ / 2 && (square || !transposed)) {
            item.flips = {.flip_x = (ref.flags & tiled_flip_x) != 0,
                          .flip_y = (ref.flags & tiled_flip_y) != 0,
                          .transpose = transposed};
            ref.flags = 0;
        } else if (!item.shaped) {
            ref.flags &= tiled_transpose;  // A rectangle is its own mirror image.
        }
        const auto [known, is_new] = cell_shapes_.try_emplace(ref);
        if (is_new) known->second = library_.paid(oriented(ref, fit_in_cell().scale, fit_in_cell().centre));
        item.body.def.shape = known->second;
        item.variant = ref.flags;
    }

    void read_tiles(const Element& element, std::size_t layer, Vec2 offset) {
        const Vec2 position(cell_.x * element.number("x", 0), cell_.y * element.number("y", 0));
        Grid grid{layer, offset + position, cell_, element.chunks(draft_, infinite_)};
        ItemsByTile items;
        for (Chunk& chunk : grid.chunks) {
            for (std::uint32_t& gid : chunk.cells) gid = (gid & tiled_id_bits) != 0 ? gid : 0;
            items.replace(chunk, [&](std::uint32_t gid) {
                const TileRef ref = library_.tile(gid, tilesets_, element);
                Item whole{.sort = Item::Sort::tile, .layer = layer, .number = gid & tiled_id_bits};
                whole.body.name = whole.body.kind = ref.tile->kind;
                return add_parts(whole, ref, [&](Item& item, const TileRef& part) {
                    place_cell(item, part);
                    return true;
                });
            });
        }
        draft_.add(std::move(grid));
    }

    /// The shape is the tile's at its own size, shared by all such objects, and the body's scale stretches
    /// it.
    void place_tile(const TileRef& ref, Vec2 stated, BodyDef& def) {
        const Vec2 size = ref.tile->size;
        const auto centre_in = [&](Vec2 box) {
            return fit_of(ref, box).centre +
                   Vec2(-box.x * ref.set->anchor.x, box.y - box.y * ref.set->anchor.y);
        };
        const Vec2 box(stated.x != 0 ? stated.x : size.x, stated.y != 0 ? stated.y : size.y);
        def.scale = fit_of(ref, box).scale;
        if (ref.set->keeps_aspect ||
            (ref.flags & tiled_transpose) != 0) {  // Then its place is not in proportion.
            def.shape = library_.paid(oriented(ref, std::exchange(def.scale, {}), centre_in(box)));
            return;
        }
        const auto [known, is_new] = object_shapes_.try_emplace(ref);
        if (is_new) known->second = library_.paid(oriented(ref, {}, centre_in(size)));
        def.shape = known->second;
    }

    void read_object(const Element& element, std::size_t layer, Vec2 offset) {
        ++draft_.level.objects;
        TiledObject object = library_.object(element, tilesets_);
        Item item{.layer = layer};
        LevelBody& body = item.body;
        body.name = object.name;
        body.kind = object.kind;
        body.properties = std::move(object.properties);
        if (element.has("id")) body.id = std::to_string(element.integer("id", 0, INT_MAX));
        if (!object.name.empty()) item.tags.push_back(object.name);
        body.def.at = object.at + offset;
        body.def.angle = object.angle;
        const TiledTile* tile = object.tile.tile;
        if (tile != nullptr && body.kind.empty()) body.kind = tile->kind;
        if (body.name.empty())
            body.name = (body.kind.empty() ? "object" : body.kind) + (body.id.empty() ? "" : "#" + body.id);
        const auto is_wanted = [&](const LevelBody& placed) {
            if (!placed.def.shape.valid()) element.fail(placed.def.shape.error());
            return !draft_.is_stray(placed);
        };
        if (tile != nullptr) {
            add_parts(item, object.tile, [&](Item& each, const TileRef& part) {
                place_tile(part, object.size, each.body.def);
                return is_wanted(each.body);
            });
            return;
        }
        body.def.shape = library_.shape_of(object);
        item.drawn = true;
        const bool anonymous = object.name.empty() && body.kind.empty();
        if (anonymous && body.def.shape.type() != ShapeType::empty) item.sort = Item::Sort::outline;
        if (is_wanted(body)) draft_.add(std::move(item));
    }

    Draft& draft_;
    TiledLibrary library_;
    Tilesets tilesets_;
    Vec2 cell_;
    bool infinite_ = false;
    std::map<TileRef, Shape> cell_shapes_;
    std::map<TileRef, Shape> object_shapes_;
};

}  // namespace

void read_tiled(const Element& map, Draft& draft) { TiledMap(map, draft).read_layers(map, nullptr, {}); }

}  // namespace abut::levels
