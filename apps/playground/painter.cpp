#include "painter.hpp"

#include <array>
#include <vector>

namespace abut::play {

void Painter::box(Panel panel, Colour colour) {
    const auto [x, y, w, h] = panel;
    polygon(std::array<Point, 4>{{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}}, colour);
}

void Painter::frame(Panel panel, Colour colour) {
    const auto [x, y, w, h] = panel.grown(1);
    for (const Panel side :
         {Panel{x, y, w, 1}, Panel{x, y + h - 1, w, 1}, Panel{x, y, 1, h}, Panel{x + w - 1, y, 1, h}}) {
        box(side, colour);
    }
}

void Painter::rounded_box(Panel panel, Colour colour) {
    constexpr double radius = 4;
    const auto [x, y, w, h] = panel.grown(-radius);
    std::vector<Point> outline;
    double turns = 0;
    for (const Point corner : {Point{x + w, y + h}, Point{x, y + h}, Point{x, y}, Point{x + w, y}}) {
        for (int i = 0; i <= 3; ++i) outline.push_back(around(corner, radius, turns + i / 12.0));
        turns += 0.25;
    }
    polygon(outline, colour);
}

}  // namespace abut::play
