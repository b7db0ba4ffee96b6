#include "level/draft.hpp"

#include "level/shapes.hpp"

#include <algorithm>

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
    layer.full = Fixed(tiles) * 10 >= capacity * 9;
    if (listed) {
        keep(layer.properties);
        level.layers.push_back({layer.names.front(), tiles, layer.properties});
    }
    if (tiles > 0) grids.push_back(std::move(grid));
}

void Draft::add_kind(const std::string& name, const std::string& parent) {
    if (!name.empty() && parents.try_emplace(name, parent).second) level.kinds.push_back({name, parent});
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
    for (Grid& grid : draft.grids) add_tile_bodies(draft, std::move(grid));
    for (; !draft.items.empty(); draft.items.pop_front()) {
        if (!draft.items.front().is_cell()) draft.add_body(std::move(draft.items.front().body));
    }
    return std::move(draft.level);
}

}  // namespace abut::levels
