#include "view.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

namespace abut::play {

void View::grid(Colour colour) const {
    double spacing = 1;
    while (spacing * camera.zoom < 12) spacing *= 4;
    const double gap = spacing * camera.zoom;
    const auto [x, y, w, h] = camera.panel;
    const Point origin = camera.to_screen(Vec2{});
    const auto rule = [&](double zero, double low, double size, auto draw) {
        const double first = zero + std::ceil((low - zero) / gap) * gap;
        for (int i = 0; first + i * gap < low + size; ++i) draw(std::round(first + i * gap));
    };
    rule(origin.x, x, w, [&](double at) { painter.box({at, camera.panel.y, 1, camera.panel.h}, colour); });
    rule(origin.y, y, h, [&](double at) { painter.box({camera.panel.x, at, camera.panel.w, 1}, colour); });
}

void View::bodies(const World& world, const Filter& filter, Callback<Style(Body, bool)> style_of) const {
    // A tile map or a mask comes as thousands of pieces in a row, all in one style.
    std::pair<Body, bool> styled{};
    Style style;
    const auto pen = [&](Body body, bool one_way) {
        if (styled != std::pair(body, one_way)) style = style_of(body, one_way);
        styled = {body, one_way};
        return style;
    };

    std::vector<Point> corners;
    const auto polygon = [&](Body body, std::span<const Vec2> points, bool one_way) {
        corners.clear();
        for (const Vec2 point : points) corners.push_back(camera.to_screen(point));
        painter.polygon(corners, pen(body, one_way).fill);
    };
    const auto circle = [&](Body body, Vec2 centre, Fixed radius, bool one_way) {
        painter.circle(camera.to_screen(centre), radius.to_double() * camera.zoom, pen(body, one_way));
    };
    const auto capsule = [&](Body body, Vec2 first, Vec2 last, Fixed radius, bool one_way) {
        painter.capsule(camera.to_screen(first), camera.to_screen(last), radius.to_double() * camera.zoom,
                        pen(body, one_way));
    };
    // An outline is drawn just within its body, so that two bodies that are flush look it.
    const auto edge = [&](Body body, Vec2 from, Vec2 to, bool one_way) {
        const Colour colour = pen(body, one_way).edge;
        if (colour.alpha == 0 || from == to) return;
        const double width = camera.zoom < 8 ? 1 : 2;
        const Point inward = to_point(to - from).unit().across() * (width / 2);
        painter.line(camera.to_screen(from) + inward, camera.to_screen(to) + inward, width, colour);
    };
    world.draw(camera.seen(), {.polygon = polygon, .circle = circle, .edge = edge, .capsule = capsule},
               filter);
}

void View::line(Vec2 from, Vec2 to, double width, Colour colour) const {
    painter.line(camera.to_screen(from), camera.to_screen(to), width, colour);
}

void View::beam(Vec2 from, Vec2 to, Colour colour) const {
    painter.glow(camera.to_screen(from), camera.to_screen(to), 10, colour.faded(0.26));
    line(from, to, 2.2, colour);
    line(from, to, 0.8, palette::text.faded(colour.alpha * colour.alpha * 0.8));
}

void View::spark(Vec2 at, double radius, Colour colour) const {
    const Colour core = palette::text.faded(colour.alpha);
    painter.glow(camera.to_screen(at), radius * 7, colour.faded(0.5));
    painter.circle(camera.to_screen(at), radius, {core, core});
}

void View::arrow(Vec2 from, Vec2 unit, Colour colour) const {
    const Point along = to_point(unit);
    const Point across = along.across();
    const Point tip = camera.to_screen(from) + along * 30;
    for (const Point end : {along * 30, along * 7 + across * 4, along * 7 - across * 4}) {
        painter.line(tip, tip - end, 1.6, colour);
    }
}

void View::caption(Vec2 at, const std::string& text, Colour colour) const {
    painter.text(camera.to_screen(at) - Point{painter.text_width(text) / 2, 0}, text, colour);
}

void View::label(Vec2 at, const std::string& first, const std::string& second, Colour colour) const {
    const Point anchor = camera.to_screen(at);
    const Panel room = camera.panel;
    if (!room.holds(anchor)) return;
    Panel plate{anchor.x + 16, anchor.y + 16,
                std::max(painter.text_width(first), painter.text_width(second)) + 20, 44};
    if (plate.x + plate.w > room.x + room.w) plate.x = std::max(anchor.x - 16 - plate.w, room.x);
    if (plate.y + plate.h > room.y + room.h) plate.y = anchor.y - 16 - plate.h;
    painter.rounded_box(plate, palette::bar.faded(0.88));
    painter.text({plate.x + 10, plate.y + 13}, first, colour);
    painter.text({plate.x + 10, plate.y + 31}, second, palette::quiet);
}

std::string decimal(double value, int places) {
    std::array<char, 48> text{};
    std::snprintf(text.data(), text.size(), "%.*f", places, value);
    return text.data();
}

std::string coordinates(Vec2 at) {
    return '(' + decimal(at.x.to_double(), 4) + ", " + decimal(at.y.to_double(), 4) + ")";
}

}  // namespace abut::play
