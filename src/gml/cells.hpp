// A tile map as GameMaker sees it without `prec`: a box for each cell that is not empty.
#pragma once

#include <abut/body.hpp>
#include <abut/query.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace abut::gml {

class Cells {
public:
    /// For a body whose shape is a tile map.
    explicit Cells(const BodyDef& def)
        : def_(&def), size_(def.shape.cell_size().x * def.scale.x, def.shape.cell_size().y * def.scale.y) {}

    /// The cell that a point is in. Far off the map, one that is just off it.
    [[nodiscard]] Cell at(Vec2 point) const {
        const Vec2 p = unturned(point);
        return {index(p.x, size_.x), index(p.y, size_.y)};
    }

    [[nodiscard]] bool overlap(const Placed& area) const {
        const Rect box = bounds(area);
        const std::array corners = {at({box.x, box.y}), at({box.right(), box.y}), at({box.x, box.bottom()}),
                                    at({box.right(), box.bottom()})};
        const auto [left, right] = std::ranges::minmax(corners, {}, &Cell::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &Cell::y);
        for (int y = top.y - 1; y <= bottom.y + 1; ++y) {
            if (any_in_row(y, left.x, right.x, [&](const Placed& cell) { return overlaps(area, cell); }))
                return true;
        }
        return false;
    }

    [[nodiscard]] RayHit raycast(Vec2 from, Vec2 to) const {
        const Vec2 a = unturned(from);
        const Vec2 b = unturned(to);
        const auto [low, high] = std::minmax({a.y, b.y});
        // Where the line is at a height, or at the end nearest to that.
        const auto column_at = [&](Fixed y) {
            const double share = (clamp(y, low, high) - a.y).to_double() / (b.y - a.y).to_double();
            return index(a.x + Fixed((b.x - a.x).to_double() * share), size_.x);
        };
        RayHit nearest;
        const int step = at(to).y < at(from).y ? -1 : 1;
        for (int y = at(from).y - step, last = at(to).y + step; (last - y) * step >= 0; y += step) {
            const int one = low == high ? at(from).x : column_at(size_.y * (y - 1));
            const int other = low == high ? at(to).x : column_at(size_.y * (y + 2));
            any_in_row(y, std::min(one, other), std::max(one, other), [&](const Placed& cell) {
                const RayHit hit = abut::raycast(cell, from, to);
                if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
                return false;
            });
            if (nearest) break;
        }
        return nearest;
    }

private:
    [[nodiscard]] Vec2 unturned(Vec2 point) const { return rotate(point - def_->at, -def_->angle); }

    static int index(Fixed along, Fixed size) {
        if (size == 0 || !size.valid() || !along.valid()) return -1;
        // A cell holds its left and top edges, also when the map is mirrored.
        const std::int64_t offset = size < 0 ? -along.raw() - 1 : along.raw();
        if (offset < 0) return -1;
        return static_cast<int>(std::min<std::int64_t>(offset / abs(size).raw(), Shape::max_side));
    }

    /// Tries a cell more on each side, which covers all rounding.
    template <class Test>
    bool any_in_row(int y, int first, int last, const Test& test) const {  // NOLINT(modernize-use-nodiscard)
        const Vec2 size = def_->shape.cell_size();
        if (y < 0 || y >= def_->shape.rows()) return false;
        for (int x = first - 1; x <= std::min(last + 1, def_->shape.columns()); ++x) {
            if (def_->shape.tile(x, y).id == 0) continue;
            if (test(Placed{Shape::box(size.x * x, size.y * y, size.x, size.y), def_->at, def_->scale,
                            def_->angle}))
                return true;
        }
        return false;
    }

    const BodyDef* def_;
    Vec2 size_;
};

}  // namespace abut::gml
