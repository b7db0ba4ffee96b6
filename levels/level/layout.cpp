#include "level/layout.hpp"

#include "level/shapes.hpp"

#include <algorithm>

namespace abut::levels {
namespace {

ItemSet sample_of(const ItemSet& items) {
    constexpr std::size_t most = 32;
    ItemSet sample;
    const std::size_t step = items.size() / most + 1;
    for (std::size_t i = 0; i < items.size(); i += step) sample.push_back(items[i]);
    return sample;
}

/// What a chunk holds for the cell at a point, or 0.
std::uint32_t cell_at(const Grid& grid, Vec2 point) {
    const int x = floor((point.x - grid.at.x) / grid.cell_size.x).to_int();
    const int y = floor((point.y - grid.at.y) / grid.cell_size.y).to_int();
    for (const auto& [area, cells] : grid.chunks) {
        if (x < area.x || y < area.y || x >= area.x + area.w || y >= area.y + area.h) continue;
        return cells[static_cast<std::size_t>(y - area.y) * static_cast<std::size_t>(area.w) +
                     static_cast<std::size_t>(x - area.x)];
    }
    return 0;
}

}  // namespace

Layout::Layout(const Draft& draft) : draft_(draft), places_(draft.items.size()) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const BodyDef& def = draft.items[i].body.def;
        if (draft.items[i].is_cell()) continue;
        places_[i].box = placed_bounds(def.shape.bounds(), def.scale, def.angle, def.at);
        // A point is often put right on the floor.
        places_[i].spot = places_[i].box.centre() - Vec2(0, places_[i].box.h == 0 ? 1 : 0);
    }
    for (const Grid& grid : draft.grids) {
        for (const auto& [area, cells] : grid.chunks) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                if (cells[i] == 0) continue;
                Place& place = places_[cells[i] - 1];
                if (place.cells++ > 0) continue;
                const auto width = static_cast<std::size_t>(area.w);
                const Vec2 cell = Vec2(area.x, area.y) + Vec2(i % width, i / width) + Vec2(0.5, 0.5);
                place.grid = &grid;
                place.spot = grid.at + Vec2(cell.x * grid.cell_size.x, cell.y * grid.cell_size.y);
            }
        }
    }
}

double Layout::area(const ItemSet& items) const {
    constexpr Fixed thinnest = 16;
    // Whole numbers, so that every platform adds them up alike.
    const auto whole = [](Fixed side) { return ceil(side).to_double(); };
    double sum = 0;
    for (const std::uint32_t index : items) {
        const Place& place = places_[index];
        if (place.grid != nullptr) {
            sum += static_cast<double>(place.cells) * whole(place.grid->cell_size.x) *
                   whole(place.grid->cell_size.y);
        } else if (draft_.items[index].body.def.shape.type() == ShapeType::chain) {
            sum += whole((place.box.w + place.box.h) * thinnest);
        } else {
            sum += whole(place.box.w) * whole(place.box.h);
        }
    }
    return sum;
}

std::vector<Vec2> Layout::spots(const ItemSet& items) const {
    std::vector<Vec2> points;
    for (const std::uint32_t index : sample_of(items)) points.push_back(places_[index].spot);
    return points;
}

double Layout::share_within(const ItemSet& items, std::span<const Vec2> points) const {
    std::set<const Grid*> grids;
    for (const std::uint32_t index : items) grids.insert(places_[index].grid);
    grids.erase(nullptr);
    const auto is_within = [&](Vec2 p) {
        const auto in_cell = [&](const Grid* grid) {
            return std::ranges::binary_search(items, cell_at(*grid, p) - 1);
        };
        const auto in_box = [&](std::uint32_t index) {
            const Rect& box = places_[index].box;
            return p.x > box.x && p.y > box.y && p.x < box.right() && p.y < box.bottom();
        };
        return grids.empty() ? std::ranges::any_of(items, in_box) : std::ranges::any_of(grids, in_cell);
    };
    if (points.empty()) return 0;
    return static_cast<double>(std::ranges::count_if(points, is_within)) / static_cast<double>(points.size());
}

bool Layout::is_built(const ItemSet& objects) const {
    const ItemSet sample = sample_of(objects);
    const auto touches_another = [&](std::uint32_t one) {
        const Rect& a = places_[one].box;
        return std::ranges::any_of(objects, [&](std::uint32_t other) {
            const Rect& b = places_[other].box;
            return other != one && a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() &&
                   b.y <= a.bottom();
        });
    };
    return objects.size() >= 4 && 2 * std::ranges::count_if(sample, touches_another) >= std::ssize(sample);
}

bool Layout::is_piled(const ItemSet& cells) const {
    const Grid* grid = places_[cells.front()].grid;
    if (grid == nullptr) return false;
    const auto is_one = [&](std::uint32_t cell) { return std::ranges::binary_search(cells, cell - 1); };
    std::size_t all = 0;
    std::size_t tops = 0;
    for (const auto& [area, held] : grid->chunks) {
        const auto width = static_cast<std::size_t>(area.w);
        for (std::size_t i = 0; i < held.size(); ++i) {
            if (!is_one(held[i])) continue;
            ++all;
            if (i < width || !is_one(held[i - width])) ++tops;
        }
    }
    return all > 2 * tops;
}

ItemSet Layout::tiles_that_enclose(const Grid& grid) const {
    if (grid.chunks.size() != 1) return {};
    const auto& [area, cells] = grid.chunks.front();
    const auto width = static_cast<std::size_t>(area.w);
    const std::uint32_t open = std::ranges::max(
        cells, {}, [&](std::uint32_t cell) { return cell == 0 ? 0 : places_[cell - 1].cells; });
    if (3 * places_[open - 1].cells < cells.size()) return {};
    if (8 * std::ranges::count(std::span(cells).last(width), open) > area.w) return {};
    std::set<std::uint32_t> edge;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool at_edge = i % width == 0 || i % width == width - 1 || i + width >= cells.size();
        if (at_edge && cells[i] != 0 && cells[i] != open) edge.insert(cells[i] - 1);
    }
    return {edge.begin(), edge.end()};
}

}  // namespace abut::levels
