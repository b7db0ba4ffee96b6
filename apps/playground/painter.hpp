// Smooth shapes and text on an SDL renderer, in the window's own coordinates.
#pragma once

#include "drawing/font.hpp"
#include "drawing/palette.hpp"
#include "drawing/plane.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Vertex;

namespace abut::play {

using namespace drawing;

class Painter {
public:
    static constexpr double text_size = 13;

    /// The renderer must outlive the painter.
    explicit Painter(SDL_Renderer* renderer);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// Starts a picture. A dense display has several of its pixels to each unit of `size`.
    void begin(Point size);
    /// Hands all that has been drawn to the renderer.
    void flush();

    /// Nothing is drawn outside this panel.
    void set_clip(Panel panel);
    [[nodiscard]] Panel clip() const { return clip_; }

    /// Hard-edged, so that polygons which share an edge show no seam.
    void polygon(std::span<const Point> convex, Colour colour);
    void box(Panel panel, Colour colour);
    /// A line just outside the panel.
    void frame(Panel panel, Colour colour);
    void rounded_box(Panel panel, Colour colour);
    void line(Point from, Point to, double width, Colour colour);
    void circle(Point centre, double radius, Style style) { capsule(centre, centre, radius, style); }
    void capsule(Point first, Point last, double radius, Style style);
    /// Light that fades out at `radius` from a line or a point.
    void glow(Point from, Point to, double radius, Colour colour);
    void glow(Point centre, double radius, Colour colour);

    /// Draws UTF-8 from `left`, which is halfway up the line, and gives its width.
    double text(Point left, const std::string& text, Colour colour, double size = text_size);
    double text_width(const std::string& text, double size = text_size) {
        return this->text({}, text, palette::clear, size);
    }

private:
    struct Letter {
        Glyph glyph{};
        SDL_Texture* texture = nullptr;
    };

    void vertex(Point at, Colour colour);
    /// A four-sided strip that shades from side `a` to side `b`.
    void band(Point a0, Point a1, Colour a, Point b0, Point b1, Colour b);
    /// A line that is solid within `core` of its middle, and fades out over a further `fade`.
    void stroke(Point from, Point to, double core, double fade, Colour colour);
    const Letter& letter(char32_t code, int pixels);

    SDL_Renderer* renderer_;
    std::map<std::pair<char32_t, int>, Letter> letters_;
    std::vector<SDL_Vertex> triangles_;
    std::vector<Point> clipped_;
    std::vector<Point> scratch_;
    Panel clip_;
    double density_ = 1;
    bool whole_pixels_ = false;
};

}  // namespace abut::play
