// Smooth shapes and text, in a window's own coordinates. The desktop and the web page each have a painter.
#pragma once

#include "drawing/palette.hpp"
#include "drawing/plane.hpp"

#include <span>
#include <string>

namespace abut::play {

using namespace drawing;

class Painter {
public:
    static constexpr double text_size = 13;

    Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    virtual ~Painter() = default;

    /// Nothing is drawn outside this panel.
    virtual void set_clip(Panel panel) = 0;
    [[nodiscard]] virtual Panel clip() const = 0;

    /// Clockwise. Polygons of one colour that share an edge show no seam.
    virtual void polygon(std::span<const Point> convex, Colour colour) = 0;
    void box(Panel panel, Colour colour);
    /// A line just outside the panel.
    void frame(Panel panel, Colour colour);
    void rounded_box(Panel panel, Colour colour);
    virtual void line(Point from, Point to, double width, Colour colour) = 0;
    void circle(Point centre, double radius, Style style) { capsule(centre, centre, radius, style); }
    virtual void capsule(Point first, Point last, double radius, Style style) = 0;
    /// Light that fades out at `radius` from a line or a point.
    virtual void glow(Point from, Point to, double radius, Colour colour) = 0;
    virtual void glow(Point centre, double radius, Colour colour) = 0;

    /// Draws UTF-8 from `left`, which is halfway up the line, and gives its width.
    double text(Point left, const std::string& text, Colour colour, double size = text_size) {
        return write(left, text, colour, size);
    }
    double text_width(const std::string& text, double size = text_size) {
        return write({}, text, palette::clear, size);
    }

private:
    virtual double write(Point left, const std::string& text, Colour colour, double size) = 0;
};

}  // namespace abut::play
