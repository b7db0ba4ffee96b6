#include "level/draft.hpp"

#include "level/shapes.hpp"

#include <algorithm>
#include <tuple>

namespace abut::levels {
namespace {

/// About what a string takes in a container, beyond its text.
constexpr std::size_t entry_bytes = 64;
constexpr std::size_t most_warnings = 100;

std::size_t bytes_of(const std::vector<std::string>& names) {
    std::size_t bytes = 0;
    for (const std::string& name : names) bytes += name.size() + entry_bytes;
    return bytes;
}

/// Joins again the collision shapes of a tile that have all taken one role.
void merge_parts(Draft& draft, std::uint32_t head) {
    const auto role_of = [](const Item* item) {
        return std::tuple(item->decided, item->body.def.role, item->body.def.one_way);
    };
    std::vector<std::pair<Item*, std::vector<Shape>>> kept;
    for (std::uint32_t number = head; number != 0;) {
        Item* part = &draft.items[number - 1];
        const std::uint32_t next = std::exchange(part->next_part, 0);
        const auto same = std::ranges::find_if(
            kept, [&](const auto& each) { return role_of(each.first) == role_of(part); });
        if (same == kept.end()) {
            if (!kept.empty()) kept.back().first->next_part = number;
            kept.push_back({part, {part->body.def.shape}});
        } else {
            same->second.push_back(part->body.def.shape);
            same->first->body.properties.merge(part->body.properties);
            if (same->first->part_kind != part->part_kind) same->first->part_kind.clear();
            part->merged = true;
        }
        number = next;
    }
    for (auto& [part, shapes] : kept) {
        LevelBody& body = part->body;
        body.def.shape = united(std::move(shapes));
        pay_for_union(body.def.shape, draft.loading.budget, draft.path);
        if (kept.size() == 1 || !body.kind.empty()) continue;
        draft.add_kind(body.kind = part->part_kind);
        if (part->is_cell()) body.name = body.kind;
    }
}

void merge_parts(Draft& draft) {
    std::vector<bool> is_later_part(draft.items.size() + 1);
    for (const Item& item : draft.items) is_later_part[item.next_part] = true;
    for (std::uint32_t i = 0; i < draft.items.size(); ++i) {
        if (draft.items[i].next_part != 0 && !is_later_part[i + 1]) merge_parts(draft, i + 1);
    }
}

}  // namespace

void ItemsByTile::replace(Chunk& chunk, Callback<std::uint32_t(std::uint32_t)> make) {
    for (std::uint32_t& cell : chunk.cells) {
        if (cell == 0) continue;
        auto& [number, item] =
            recent_[(cell + (cell >> 22U)) % recent_.size()];  // Flips are in the top bits.
        if (number != cell) {
            const auto [known, is_new] = items_.try_emplace(cell);
            if (is_new) known->second = make(cell);
            number = cell;
            item = known->second;
        }
        cell = item;
    }
}

std::size_t Draft::add(Layer layer, const Layer* group) {
    loading.budget.items.spend(1, path);
    if (group != nullptr) {
        layer.names.insert(layer.names.end(), group->names.begin(), group->names.end());
        layer.properties.insert(group->properties.begin(), group->properties.end());
        layer.scenery = layer.scenery || group->scenery;
    }
    keep(bytes_of(layer.names));
    keep(layer.properties);
    layers.push_back(std::move(layer));
    return layers.size() - 1;
}

std::uint32_t Draft::add(Item item) {
    loading.budget.items.spend(1, path);
    const Layer& layer = layers[item.layer];
    LevelBody& body = item.body;
    body.layer = layer.names.front();
    body.properties.insert(layer.properties.begin(), layer.properties.end());
    keep(body.name.size() + body.id.size() + body.kind.size() + body.layer.size() + item.trouble.size() +
         bytes_of(item.tags) + body.frames.size() * sizeof(Shape));
    keep(body.properties);
    pay_for_placing({body.def.shape, {}, body.def.scale, body.def.angle}, loading.budget, path);
    add_kind(body.kind);
    items.push_back(std::move(item));
    return static_cast<std::uint32_t>(items.size());
}

void Draft::add(Grid grid, bool listed) {
    std::size_t tiles = 0;
    for (const Chunk& chunk : grid.chunks) {
        tiles += chunk.cells.size() - static_cast<std::size_t>(std::ranges::count(chunk.cells, 0U));
    }
    Layer& layer = layers[grid.layer];
    const Fixed capacity = (level.size.x / grid.cell_size.x) * (level.size.y / grid.cell_size.y);
    layer.cover = capacity > 0 ? Fixed(tiles) / capacity : Fixed();
    if (listed) {
        keep(layer.properties);
        level.layers.push_back({layer.names.front(), tiles, layer.properties});
    }
    const auto is_far = [&](const Chunk& chunk) {
        const auto beyond = [](Fixed at, Fixed size, int first, int count) {
            const Fixed low = at + size * first;
            const Fixed high = low + size * count;
            return !high.valid() || low > limits::reach || high < -limits::reach;
        };
        return beyond(grid.at.x, grid.cell_size.x, chunk.area.x, chunk.area.w) ||
               beyond(grid.at.y, grid.cell_size.y, chunk.area.y, chunk.area.h);
    };
    if (std::erase_if(grid.chunks, is_far) > 0 && tiles > 0) {
        warn("Tiles of layer " + quote(layer.names.front()) +
             " lie more than 4,000,000 px from the origin, and are left out.");
    }
    if (tiles > 0 && !grid.chunks.empty()) grids.push_back(std::move(grid));
}

void Draft::add_kind(const std::string& name, const std::string& parent) {
    if (!name.empty() && parents.try_emplace(name, parent).second) level.kinds.push_back({name, parent});
}

bool Draft::is_stray(const LevelBody& body) {
    if (is_within_reach(body.def)) return false;
    warn("The object " + quote(body.name) + " lies more than 4,000,000 px from the origin, and is left out.");
    return true;
}

void Draft::check(const LevelBody& body) const {
    if (const std::string fault = body_fault(body.def); !fault.empty())
        fail("the body " + quote(body.name) + ": " + fault);
}

void Draft::add_body(LevelBody body) {
    check(body);
    if (const auto [first, is_new] = taken_.try_emplace(body.name, 1); !is_new) {
        do {
            body.name = first->first + "#" + std::to_string(++first->second);
        } while (!taken_.try_emplace(body.name, 1).second);
    }
    level.bodies.push_back(std::move(body));
}

Chunk Draft::blank_chunk(CellRect area) {
    const auto count = static_cast<std::uint64_t>(area.w) * static_cast<std::uint64_t>(area.h);
    loading.budget.cells.spend(count, path);
    return {area, std::vector<std::uint32_t>(static_cast<std::size_t>(count))};
}

void Draft::keep(const Properties& properties) {
    for (const auto& [name, value] : properties) {
        const auto* text = std::get_if<std::string>(&value);
        loading.budget.spend_on_entry(name.size() + (text != nullptr ? text->size() : 0), path);
    }
}

void Draft::warn(const std::string& sentence) {
    auto& warnings = level.warnings;
    if (warnings.size() > most_warnings || std::ranges::find(warnings, sentence) != warnings.end()) return;
    warnings.push_back(warnings.size() < most_warnings ? sentence : "There are more warnings than these.");
}

Level finish(Draft& draft, const LoadOptions& options) {
    if (!draft.level.size.valid() || !draft.level.offset.valid()) draft.fail("the level is too large");
    assign_roles(draft, options);
    if (options.solid.empty()) guess_roles(draft);
    for (Item& item : draft.items) {
        if (!item.decided) item.body.def.role = Role::sensor;
        if (item.trouble.empty()) continue;
        if (item.body.def.role != Role::sensor) throw Failure(item.trouble);
        if (item.decided || !item.is_cell())
            draft.warn(item.trouble + "; a sensor has a box in place of that mask.");
    }
    merge_parts(draft);
    for (Grid& grid : draft.grids) add_tile_bodies(draft, std::move(grid));
    for (; !draft.items.empty(); draft.items.pop_front()) {
        Item& item = draft.items.front();
        if (!item.is_cell() && !item.merged) draft.add_body(std::move(item.body));
    }
    return std::move(draft.level);
}

}  // namespace abut::levels
