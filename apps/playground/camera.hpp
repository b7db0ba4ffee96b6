// Which part of the world a part of the window shows.
#pragma once

#include "painter.hpp"

#include <abut/vec.hpp>

#include <algorithm>

namespace abut::play {

struct Camera {
    Panel panel{};
    /// The place in the world that is at the panel's centre.
    Point centre{};
    double zoom = 1;

    [[nodiscard]] Point to_screen(Vec2 at) const { return (to_point(at) - centre) * zoom + panel.centre(); }
    [[nodiscard]] Panel to_screen(const Rect& rect) const {
        const Point corner = to_screen(Vec2{rect.x, rect.y});
        return {corner.x, corner.y, rect.w.to_double() * zoom, rect.h.to_double() * zoom};
    }
    [[nodiscard]] Vec2 to_world(Point at) const {
        const Point world = (at - panel.centre()) * (1 / zoom) + centre;
        return in_range({world.x, world.y});
    }
    [[nodiscard]] Rect seen() const {
        const Vec2 low = to_world({panel.x, panel.y});
        const Vec2 high = to_world({panel.x + panel.w, panel.y + panel.h});
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }

    /// The same picture, cut down to the part that is within `bounds`.
    [[nodiscard]] Camera cropped(Panel bounds) const {
        Panel part{std::max(panel.x, bounds.x), std::max(panel.y, bounds.y)};
        part.w = std::min(panel.x + panel.w, bounds.x + bounds.w) - part.x;
        part.h = std::min(panel.y + panel.h, bounds.y + bounds.h) - part.y;
        return {part, centre + (part.centre() - panel.centre()) * (1 / zoom), zoom};
    }

    /// Zooms, and keeps what is at `pivot` there.
    void zoom_about(Point pivot, double factor) {
        const double next = std::clamp(zoom * factor, std::min(zoom, 1.0 / 64), std::max(zoom, 512.0));
        centre = centre + (pivot - panel.centre()) * (1 / zoom - 1 / next);
        zoom = next;
    }

    /// Goes a share of the way to centring `target`, but shows no more beyond `area` than it must.
    void follow(Vec2 target, const Rect& area, double share) {
        const auto along = [](Fixed wish, Fixed low, Fixed size, double reach) {
            const double mid = (low + size / 2).to_double();
            const double slack = std::max(size.to_double() / 2 - reach, 0.0);
            const double held = std::clamp(wish.to_double(), mid - slack, mid + slack);
            return std::clamp(held, wish.to_double() - reach * 0.99, wish.to_double() + reach * 0.99);
        };
        const Point goal{along(target.x, area.x, area.w, panel.w / zoom / 2),
                         along(target.y, area.y, area.h, panel.h / zoom / 2)};
        centre = centre + (goal - centre) * share;
    }
};

}  // namespace abut::play
