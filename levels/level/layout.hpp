// What the places of things say about them, whatever they are called.
#pragma once

#include "level/draft.hpp"

#include <span>

namespace abut::levels {

/// Some of a draft's items, by index, in order.
using ItemSet = std::vector<std::uint32_t>;

/// Answers from samples, so that its time grows only with the level's size.
class Layout {
public:
    explicit Layout(const Draft& draft);

    /// In square pixels. A line counts as a thin wall.
    [[nodiscard]] double area(const ItemSet& items) const;
    /// A point within each of a few of the objects or cells.
    [[nodiscard]] std::vector<Vec2> spots(const ItemSet& items) const;
    /// How many of the points are within the items' cells or boxes, from 0 to 1.
    [[nodiscard]] double share_within(const ItemSet& items, std::span<const Vec2> points) const;
    /// Whether the objects are laid out as walls are: several, and most of them up against another.
    [[nodiscard]] bool is_built(const ItemSet& objects) const;
    /// Whether one grid's cells are piled high, and not laid in rows as ledges are.
    [[nodiscard]] bool is_piled(const ItemSet& cells) const;
    /// For a layer that is full of tiles: those along its edge, if they shut in its commonest tile from
    /// below, as ground does the sky, and a room's walls its floor.
    [[nodiscard]] ItemSet tiles_that_enclose(const Grid& grid) const;

private:
    struct Place {
        /// An object's box.
        Rect box{};
        /// For a tile or value: its grid, how many cells have it, and the middle of the first.
        const Grid* grid = nullptr;
        std::size_t cells = 0;
        Vec2 spot{};
    };

    const Draft& draft_;
    std::vector<Place> places_;
};

}  // namespace abut::levels
