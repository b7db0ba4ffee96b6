// From a grid of items to tile maps: one body for each set of tiles that a game would want to tell apart.
#include "level/draft.hpp"

#include <algorithm>
#include <climits>
#include <optional>
#include <tuple>

namespace abut::levels {
namespace {

/// The cells from (left, top) up to (right, bottom).
struct Extent {
    int left = INT_MAX;
    int top = INT_MAX;
    int right = INT_MIN;
    int bottom = INT_MIN;

    void include(CellRect area) {
        left = std::min(left, area.x);
        top = std::min(top, area.y);
        right = std::max(right, area.x + area.w);
        bottom = std::max(bottom, area.y + area.h);
    }
    [[nodiscard]] CellRect rect() const { return {left, top, right - left, bottom - top}; }
};

std::uint64_t count_of(CellRect area) {
    return static_cast<std::uint64_t>(area.w) * static_cast<std::uint64_t>(area.h);
}

std::size_t index_in(CellRect area, int x, int y) {
    return static_cast<std::size_t>(y - area.y) * static_cast<std::size_t>(area.w) +
           static_cast<std::size_t>(x - area.x);
}

/// Calls `visit(x, y, value, length)` for each level run of equal cells that are not empty.
template <class Visit>
void each_run(const Chunk& chunk, CellRect area, const Visit& visit) {
    for (int y = area.y; y < area.y + area.h && area.w > 0; ++y) {
        const std::uint32_t* row = &chunk.cells[index_in(chunk.area, area.x, y)];
        for (int start = 0, end = 0; start < area.w; start = end) {
            while (end < area.w && row[end] == row[start]) ++end;
            if (row[start] != 0) visit(area.x + start, y, row[start], end - start);
        }
    }
}

/// The chunks as a single one or, if they lie far apart, as one for each square page that they touch.
std::vector<Chunk> pages_of(std::vector<Chunk> chunks, Draft& draft) {
    Extent all;
    std::uint64_t stored = 0;
    for (const Chunk& chunk : chunks) {
        all.include(chunk.area);
        stored += chunk.cells.size();
    }
    const CellRect whole = all.rect();
    const bool compact =
        std::max(whole.w, whole.h) <= Shape::max_side && count_of(whole) <= 4 * stored + limits::mebi;
    if (compact && chunks.size() == 1) return chunks;

    constexpr int page_bits = 7;
    constexpr int page_side = 1 << page_bits;
    std::vector<Chunk> pages;
    std::map<std::pair<int, int>, std::size_t> page_at;
    if (compact) pages.push_back(draft.blank_chunk(whole));
    const auto page_for = [&](int x, int y) -> Chunk& {
        if (compact) return pages.front();
        const auto [place, is_new] = page_at.try_emplace({x >> page_bits, y >> page_bits}, pages.size());
        if (is_new)
            pages.push_back(draft.blank_chunk({x & -page_side, y & -page_side, page_side, page_side}));
        return pages[place->second];
    };
    for (const Chunk& chunk : chunks) {
        each_run(chunk, chunk.area, [&](int x, int y, std::uint32_t value, int length) {
            for (int column = x; column < x + length; ++column) {
                Chunk& page = page_for(column, y);
                page.cells[index_in(page.area, column, y)] = value;
            }
        });
    }
    return pages;
}

/// A tile's id is the editor's number for it, which starts again from 1 past the highest.
std::uint16_t id_of(const Item& item) {
    return static_cast<std::uint16_t>((item.number - 1) % UINT16_MAX + 1);
}

/// The tiles of a page that make one body.
struct Group {
    const Item* first = nullptr;
    Extent extent{};
    std::map<std::uint16_t, const Item*> by_id{};

    /// An id that the body does not use is a full cell.
    [[nodiscard]] std::vector<Shape> palette(Vec2 cell) const {
        std::vector<Shape> shapes(by_id.rbegin()->first, Shape::box(0, 0, cell.x, cell.y));
        for (const auto& [id, item] : by_id) shapes[id - 1U] = item->body.def.shape;
        return shapes;
    }
    /// About what the body takes, in cells.
    [[nodiscard]] std::uint64_t cost() const {
        return count_of(extent.rect()) + by_id.rbegin()->first * sizeof(Shape) / sizeof(Tile);
    }
};

/// A page's cells are renumbered to index a list of these.
struct Brush {
    const Item* item = nullptr;
    Extent extent{};
    const Group* group = nullptr;
};

std::vector<Brush> brushes_of(Chunk& page, Draft& draft) {
    std::vector<Brush> brushes;
    ItemsByTile().replace(page, [&](std::uint32_t value) {
        const Item& item = draft.items[value - 1];
        if (!item.decided && item.body.name.empty()) return std::uint32_t{0};
        draft.keep(sizeof(Brush) + item.body.name.size());
        draft.keep(item.body.properties);
        brushes.push_back({&item});
        return static_cast<std::uint32_t>(brushes.size());
    });
    each_run(page, page.area, [&](int x, int y, std::uint32_t value, int length) {
        brushes[value - 1].extent.include({x, y, length, 1});
    });
    return brushes;
}

std::deque<Group> groups_of(std::vector<Brush>& brushes, bool by_properties) {
    const Properties none;
    const auto key = [&](const Item* item) {
        const LevelBody& body = item->body;
        return std::tuple_cat(
            std::tuple(item->variant, item->number - id_of(*item), body.def.role, body.def.one_way),
            std::tie(body.name, by_properties ? body.properties : none));
    };
    const auto before = [&](const Item* a, const Item* b) { return key(a) < key(b); };
    std::map<const Item*, Group*, decltype(before)> by_key(before);
    std::deque<Group> groups;
    for (Brush& brush : brushes) {
        Group*& group = by_key[brush.item];
        if (group == nullptr) group = &groups.emplace_back(Group{brush.item});
        group->extent.include(brush.extent.rect());
        brush.group = group;
        group->by_id[id_of(*brush.item)] = brush.item;
    }
    return groups;
}

/// The page with each tile's next part in its place, if any has one.
std::optional<Chunk> next_parts(const Chunk& page, Draft& draft) {
    std::optional<Chunk> next;
    each_run(page, page.area, [&](int x, int y, std::uint32_t value, int length) {
        value = draft.items[value - 1].next_part;
        if (value == 0) return;
        if (!next) next = draft.blank_chunk(page.area);
        std::fill_n(&next->cells[index_in(page.area, x, y)], length, value);
    });
    return next;
}

void add_page(Draft& draft, const Grid& grid, Chunk& page) {
    const Layer& layer = draft.layers[grid.layer];
    const std::string& layer_name = layer.names.front();
    std::vector<Brush> brushes = brushes_of(page, draft);
    std::deque<Group> groups = groups_of(brushes, true);

    // A tile set may give every tile a property of its own, and each body is a grid as wide as its tiles are
    // spread.
    std::uint64_t cells = 0;
    for (const Group& group : groups) cells += group.cost();
    const bool by_properties = cells <= count_of(page.area) + 8 * limits::mebi;
    if (!by_properties) {
        const std::size_t before = groups.size();
        groups = groups_of(brushes, false);
        if (groups.size() < before) {
            draft.warn("The tiles of layer " + quote(layer_name) +
                       " have too many different properties to keep.");
        }
    }

    for (const Group& group : groups) {
        const CellRect area = grid.uncropped ? page.area : group.extent.rect();
        const std::vector<Shape> palette = group.palette(grid.cell_size);
        draft.keep(palette.size() * sizeof(Shape));
        draft.loading.budget.items.spend(1, draft.path);
        draft.loading.budget.spend_on_tile_map(area.w, area.h, draft.path);
        LevelBody body = group.first->body;
        if (!by_properties && groups.size() < brushes.size()) body.properties = layer.properties;
        draft.keep(body.properties);
        draft.keep(2 * (body.name.size() + layer_name.size()));
        std::vector<Tile> tiles(static_cast<std::size_t>(count_of(area)));
        each_run(page, area, [&](int x, int y, std::uint32_t value, int length) {
            const Brush& brush = brushes[value - 1];
            if (brush.group != &group) return;
            Tile tile = brush.item->flips;
            tile.id = id_of(*brush.item);
            std::fill_n(&tiles[index_in(area, x, y)], length, tile);
        });
        body.name = (layer_name.empty() ? "tiles" : layer_name) + (body.name.empty() ? "" : ":" + body.name);
        body.def.shape = Shape::tiles(area.w, area.h, grid.cell_size, palette, tiles);
        body.def.at = grid.at + Vec2(grid.cell_size.x * area.x, grid.cell_size.y * area.y);
        draft.add_body(std::move(body));
    }
}

}  // namespace

void add_tile_bodies(Draft& draft, Grid grid) {
    for (Chunk& page : pages_of(std::move(grid.chunks), draft)) {
        for (std::optional<Chunk> part = std::move(page); part;) {
            std::optional<Chunk> next = next_parts(*part, draft);
            add_page(draft, grid, *part);
            part = std::move(next);
        }
    }
}

}  // namespace abut::levels
