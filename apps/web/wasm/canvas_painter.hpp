// The playground's painter, on the page's canvas. src/painter.ts is the other side.
#pragma once

#include "linkage.hpp"
#include "playground/painter.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

/// Sets the colour for what follows.
WASM_IMPORT(canvas, colour) void canvas_colour(std::uint32_t rgb, double alpha);
WASM_IMPORT(canvas, clip) void canvas_clip(double x, double y, double w, double h);
WASM_IMPORT(canvas, polygon) void canvas_polygon(const abut::drawing::Point* points, std::size_t count);
WASM_IMPORT(canvas, line) void canvas_line(double x1, double y1, double x2, double y2, double width);
/// It is filled if the outline's width is 0.
WASM_IMPORT(canvas, capsule)
void canvas_capsule(double x1, double y1, double x2, double y2, double radius, double outline);
WASM_IMPORT(canvas, glow) void canvas_glow(double x1, double y1, double x2, double y2, double radius);
WASM_IMPORT(canvas, text)
double canvas_text(const char* text, std::size_t length, double x, double y, double size);

namespace abut::play {

class CanvasPainter final : public Painter {
public:
    void set_clip(Panel panel) override {
        clip_ = panel;
        canvas_clip(panel.x, panel.y, panel.w, panel.h);
    }
    [[nodiscard]] Panel clip() const override { return clip_; }

    void polygon(std::span<const Point> convex, Colour colour) override {
        clipped_.assign(convex.begin(), convex.end());
        clip_polygon(clip_.grown(2), clipped_, scratch_);
        if (!clipped_.empty() && use(colour)) canvas_polygon(clipped_.data(), clipped_.size());
    }
    void line(Point from, Point to, double width, Colour colour) override {
        if (clip_line(clip_.grown(width), from, to) && use(colour))
            canvas_line(from.x, from.y, to.x, to.y, width);
    }
    void capsule(Point first, Point last, double radius, Style style) override {
        const double within = std::max(radius - 0.5, 0.0);
        if (use(style.fill)) canvas_capsule(first.x, first.y, last.x, last.y, within, 0);
        if (use(style.edge)) canvas_capsule(first.x, first.y, last.x, last.y, within, 1);
    }
    void glow(Point from, Point to, double radius, Colour colour) override {
        if ((to - from).length() > 0 && clip_line(clip_.grown(radius), from, to) && use(colour))
            canvas_glow(from.x, from.y, to.x, to.y, radius);
    }
    void glow(Point centre, double radius, Colour colour) override {
        if (use(colour)) canvas_glow(centre.x, centre.y, centre.x, centre.y, radius);
    }

private:
    double write(Point left, const std::string& text, Colour colour, double size) override {
        use(colour);
        return canvas_text(text.data(), text.size(), left.x, left.y, size);
    }

    /// False if it would not show.
    static bool use(Colour colour) {
        canvas_colour(colour.rgb, colour.alpha);
        return colour.alpha > 0;
    }

    Panel clip_;
    std::vector<Point> clipped_;
    std::vector<Point> scratch_;
};

}  // namespace abut::play
