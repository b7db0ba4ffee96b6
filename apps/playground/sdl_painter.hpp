// The painter for an SDL renderer.
#pragma once

#include "drawing/font.hpp"
#include "painter.hpp"

#include <map>
#include <vector>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Vertex;

namespace abut::play {

class SdlPainter final : public Painter {
public:
    /// The renderer must outlive the painter.
    explicit SdlPainter(SDL_Renderer* renderer);
    SdlPainter(const SdlPainter&) = delete;
    SdlPainter& operator=(const SdlPainter&) = delete;
    ~SdlPainter() override;

    /// Starts a picture. A dense display has several of its pixels to each unit of `size`.
    void begin(Point size);
    /// Hands all that has been drawn to the renderer.
    void flush();

    void set_clip(Panel panel) override;
    [[nodiscard]] Panel clip() const override { return clip_; }
    void polygon(std::span<const Point> convex, Colour colour) override;
    void line(Point from, Point to, double width, Colour colour) override;
    void capsule(Point first, Point last, double radius, Style style) override;
    void glow(Point from, Point to, double radius, Colour colour) override;
    void glow(Point centre, double radius, Colour colour) override;

private:
    struct Letter {
        Glyph glyph{};
        SDL_Texture* texture = nullptr;
    };

    double write(Point left, const std::string& text, Colour colour, double size) override;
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
