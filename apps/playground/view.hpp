// Drawing a world, and the marks that explain it, through a camera.
#pragma once

#include "camera.hpp"

#include <abut/world.hpp>

#include <string>

namespace abut::play {

/// Places are in the world. Widths and text keep their size on the screen at any zoom.
struct View {
    Painter& painter;
    Camera camera;

    /// Lines whose spacing suits the zoom, down to one for each pixel of the world.
    void grid(Colour colour) const;
    void bodies(const World& world, const Filter& filter, Callback<Style(Body, bool one_way)> style_of) const;

    void line(Vec2 from, Vec2 to, double width, Colour colour) const;
    void beam(Vec2 from, Vec2 to, Colour colour) const;
    void spark(Vec2 at, double radius, Colour colour) const;
    void arrow(Vec2 from, Vec2 unit, Colour colour) const;
    /// Text centred on a place.
    void caption(Vec2 at, const std::string& text, Colour colour) const;
    /// Two lines on a plate beside a place, kept within the view.
    void label(Vec2 at, const std::string& first, const std::string& second, Colour colour) const;
};

/// A number with this many decimal places.
std::string decimal(double value, int places);
/// "(x, y)", to four places.
std::string coordinates(Vec2 at);

}  // namespace abut::play
