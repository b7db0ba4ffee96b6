#include "formats/tiled_object.hpp"

#include "io/text.hpp"
#include "level/shapes.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace abut::levels {
namespace {

Vec2 anchor_of(const Element& tileset) {
    const std::string name = tileset.text("objectalignment");
    if (name.empty() || name == "unspecified") return {0, 1};
    constexpr std::array names = {"topleft", "top",        "topright", "left",       "center",
                                  "right",   "bottomleft", "bottom",   "bottomright"};
    const auto index = std::ranges::find(names, name) - names.begin();
    if (index == std::ssize(names)) tileset.fail("unknown objectalignment " + quote(name));
    return Vec2(index % 3, index / 3) / 2;
}

Shape capsule(const Rect& box) {
    const Fixed radius = std::min(box.w, box.h) / 2;
    return Shape::capsule(box.x + radius, box.y + radius, box.right() - radius, box.bottom() - radius,
                          radius);
}

}  // namespace

template <class T>
const T& TiledLibrary::file(std::map<std::string, T>& cache, const Element& owner, const char* key,
                            const char* type, T (TiledLibrary::*read)(const Element&)) {
    Files& files = draft_.loading.files;
    const std::string reference = owner.text(key);
    std::string& path = references_[{owner.file(), reference}];
    if (path.empty()) path = files.resolve(owner.file(), reference);
    if (const auto known = cache.find(path); known != cache.end()) return known->second;
    if (!files.exists(path)) {
        files.note(path);
        owner.fail(std::string("cannot find the ") + type + " " + quote(reference) + ": there is no file " +
                   quote(path));
    }
    if (std::ranges::count(open_, files.identity(path)) > 0)
        owner.fail("a cycle of templates or tile sets, through " + quote(reference));
    if (open_.size() == limits::chain)
        owner.fail("past the limit of " + std::to_string(limits::chain) + " templates in a row");
    const Element root = Element::parse(files.read(path), draft_.loading.budget);
    if (const std::string found = root.type(); found != type && !found.empty()) {
        root.fail(std::string("expected a ") + type + ", found " + quote(found));
    }
    open_.push_back(files.identity(path));
    T result = (this->*read)(root);
    open_.pop_back();
    return cache[path] = std::move(result);
}

Tilesets TiledLibrary::tilesets_of(const Element& owner) {
    Tilesets tilesets;
    const auto add = [&](const Element& entry) {
        draft_.loading.budget.items.spend(1, draft_.path);
        const auto first = static_cast<std::uint32_t>(entry.integer("firstgid", 1, tiled_id_bits));
        // Tiled's own marks for automapping rules are built into the editor.
        const bool external = entry.has("source") && !entry.text("source").starts_with(":/") &&
                              !entry.text("source").starts_with("qrc:");
        if (external) {
            tilesets[first] = &file(tilesets_, entry, "source", "tileset", &TiledLibrary::read_tileset);
        } else {
            tilesets[first] = &embedded_.emplace_back(entry.has("source") ? Tileset() : read_tileset(entry));
        }
    };
    owner.each("tileset", "tilesets", add);
    if (const auto single = owner.child("tileset"); single && owner.is_json()) add(*single);
    return tilesets;
}

Tileset TiledLibrary::read_tileset(const Element& element) {
    Tileset set;
    set.plain.size = {element.integer("tilewidth", 0, Shape::max_side),
                      element.integer("tileheight", 0, Shape::max_side)};
    set.count = static_cast<std::uint32_t>(element.integer("tilecount", 0, tiled_id_bits, 0));
    if (const auto offset = element.child("tileoffset"))
        set.offset = {offset->number("x", 0), offset->number("y", 0)};
    element.note_picture(draft_.loading.files);
    set.anchor = anchor_of(element);
    set.fits_grid = element.text("tilerendersize") == "grid";
    set.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
    const auto grid = element.child("grid");
    const bool isometric = grid && grid->text("orientation") == "isometric";
    element.each_tile([&](std::uint32_t id, const Element& entry) {
        draft_.loading.budget.items.spend(1, draft_.path);
        TiledTile& tile = set.tiles[id] = set.plain;
        read_tile(entry, tile);
        if (isometric && (tile.shape.type() != ShapeType::empty || !tile.parts.empty()))
            entry.fail("collision shapes on an isometric grid are not supported");
        if (!tile.kind.empty()) draft_.defined.insert(tile.kind);
    });
    element.each_by_id("tileproperties", [&](std::uint32_t id, const Element& values) {
        draft_.loading.budget.items.spend(1, draft_.path);
        TiledTile& tile = set.tiles.try_emplace(id, set.plain).first->second;
        values.read_members(tile.properties, draft_);
        for (TiledTile& part : tile.parts) values.read_members(part.properties, draft_);
    });
    return set;
}

void TiledLibrary::read_tile(const Element& element, TiledTile& tile) {
    // A tile of a collection is as large as its own picture, or as the part of that which it uses.
    if (element.is_json()) {
        if (element.has("imagewidth"))
            tile.size = {element.number("imagewidth", 0), element.number("imageheight", 0)};
    } else if (const auto image = element.child("image"); image && image->has("width")) {
        tile.size = {image->number("width", 0), image->number("height", 0)};
    }
    if (element.number("width", 0) > 0) tile.size = {element.number("width", 0), element.number("height", 0)};
    element.note_picture(draft_.loading.files);
    tile.kind = element.class_name();
    element.read_properties(tile.properties, draft_);
    if (const auto group = element.child("objectgroup")) read_shapes(*group, tile);
}

void TiledLibrary::read_shapes(const Element& group, TiledTile& tile) {
    using Sort = std::tuple<std::string, std::string, Properties>;
    std::map<Sort, std::vector<Shape>> sorts;
    group.each("object", "objects", [&](const Element& entry) {
        draft_.loading.budget.items.spend(1, draft_.path);
        if (entry.has("gid")) return;  // A picture pinned to the tile is not one of its shapes.
        TiledObject part = object(entry, {});
        if (part.tile.tile != nullptr) return;
        const Shape shape = paid(baked({shape_of(part), part.at, {}, part.angle}));
        if (!shape.valid()) entry.fail(shape.error());
        if (shape.type() != ShapeType::empty) sorts[{part.kind, part.name, part.properties}].push_back(shape);
    });
    std::vector<TiledTile> parts;
    for (auto& [sort, shapes] : sorts) {
        const auto& [kind, name, properties] = sort;
        draft_.keep(tile.kind.size());
        draft_.keep(tile.properties);
        TiledTile& part = parts.emplace_back(tile);
        part.part_kind = kind;
        part.properties.insert(properties.begin(), properties.end());
        if (!kind.empty()) part.tags.push_back(kind);
        if (!name.empty()) part.tags.push_back(name);
        part.shape = united(std::move(shapes));
        if (!part.shape.valid()) group.fail(part.shape.error());
        pay_for_union(part.shape, draft_.loading.budget, draft_.path);
    }
    if (parts.size() == 1) tile = std::move(parts.front());
    if (parts.size() > 1) tile.parts = std::move(parts);
}

TiledObject TiledLibrary::read_template(const Element& root) {
    const auto element = root.child("object");
    if (!element) root.fail("the template has no object");
    return object(*element, tilesets_of(root));
}

TileRef TiledLibrary::tile(std::uint32_t gid, const Tilesets& tilesets, const Element& place) {
    const std::uint32_t number = gid & tiled_id_bits;
    auto entry = tilesets.upper_bound(number);
    if (entry == tilesets.begin()) place.fail("tile " + std::to_string(number) + " is in no tile set");
    const auto& [first, set] = *--entry;
    const auto listed = set->tiles.find(number - first);
    if (listed == set->tiles.end() && set->count != 0 && number - first >= set->count) {
        draft_.warn("Some tiles are past the end of the tile set whose firstgid is " + std::to_string(first) +
                    ", and are taken as plain ones.");
    }
    return {set, listed != set->tiles.end() ? &listed->second : &set->plain,
            gid & (tiled_flip_x | tiled_flip_y | tiled_transpose)};
}

TiledObject TiledLibrary::object(const Element& element, const Tilesets& tilesets) {
    TiledObject result;
    if (element.has("template")) {
        result = file(templates_, element, "template", "template", &TiledLibrary::read_template);
        draft_.keep(result.name.size() + result.kind.size());
        draft_.keep(result.properties);
    }
    if (element.has("name")) result.name = element.text("name");
    if (std::string kind = element.class_name(); !kind.empty()) result.kind = std::move(kind);
    result.at = {element.number("x", 0), element.number("y", 0)};
    if (element.has("width")) result.size.x = element.number("width", 0);
    if (element.has("height")) result.size.y = element.number("height", 0);
    if (element.has("rotation")) result.angle = element.number("rotation", 0);
    const auto gid = static_cast<std::uint32_t>(element.integer("gid", INT32_MIN, UINT32_MAX, 0));
    if ((gid & tiled_id_bits) != 0) result.tile = tile(gid, tilesets, element);
    element.read_properties(result.properties, draft_);

    using Form = TiledObject::Form;
    if (element.child("ellipse")) result.form = Form::ellipse;
    if (element.child("capsule")) result.form = Form::capsule;
    if (element.child("point") || element.child("text")) result.form = Form::marker;
    for (const bool closed : {true, false}) {
        auto points = element.points(closed ? "polygon" : "polyline");
        if (!points) continue;
        result.form = Form::drawn;
        const std::uint64_t count = points->size();
        result.drawn = paid(outline(std::move(*points), closed));
        if (closed && result.drawn.type() == ShapeType::chain) {
            draft_.loading.budget.polygons.spend(count * count, draft_.path);
            draft_.warn(element.file() + ": the polygon of object " +
                        std::to_string(element.integer("id", 0, INT_MAX, 0)) +
                        " crosses or touches itself, or has no area; only its outline collides.");
        }
    }
    return result;
}

Shape TiledLibrary::shape_of(const TiledObject& object) {
    using Form = TiledObject::Form;
    if (object.form == Form::marker) return {};
    if (object.form == Form::drawn) return object.drawn;
    if (object.size.x == 0 || object.size.y == 0) return outline({{0, 0}, object.size}, false);
    const Rect box = placed_bounds({0, 0, object.size.x, object.size.y}, {}, 0);
    if (object.form == Form::rectangle) return Shape::box(box);
    const Vec2 centre = object.size / 2;
    if (box.w == box.h) return Shape::circle(centre.x, centre.y, box.w / 2);
    return paid(object.form == Form::capsule ? capsule(box)
                                             : Shape::ellipse(centre.x, centre.y, box.w / 2, box.h / 2));
}

Shape TiledLibrary::paid(Shape shape) {
    return levels::paid(std::move(shape), draft_.loading.budget, draft_.path);
}

}  // namespace abut::levels
