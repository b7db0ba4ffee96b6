#include "sdl_painter.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace abut::play {
namespace {

SDL_Color to_sdl(Colour colour) {
    return {static_cast<Uint8>(colour.rgb >> 16), static_cast<Uint8>(colour.rgb >> 8),
            static_cast<Uint8>(colour.rgb), static_cast<Uint8>(std::clamp(colour.alpha, 0.0, 1.0) * 255)};
}

int nearest(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace

SdlPainter::SdlPainter(SDL_Renderer* renderer) : renderer_(renderer) {
    SDL_RendererInfo info{};
    whole_pixels_ = SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

SdlPainter::~SdlPainter() {
    for (const auto& [key, letter] : letters_) {
        if (letter.texture != nullptr) SDL_DestroyTexture(letter.texture);
    }
}

void SdlPainter::begin(Point size) {
    int pixels = 0;
    SDL_GetRendererOutputSize(renderer_, &pixels, nullptr);
    density_ = std::max(pixels, 1) / std::max(size.x, 1.0);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    set_clip({0, 0, size.x, size.y});
    const SDL_Color sky = to_sdl(palette::sky);
    SDL_SetRenderDrawColor(renderer_, sky.r, sky.g, sky.b, sky.a);
    SDL_RenderClear(renderer_);
}

void SdlPainter::flush() {
    if (triangles_.empty()) return;
    SDL_RenderGeometry(renderer_, nullptr, triangles_.data(), static_cast<int>(triangles_.size()), nullptr,
                       0);
    triangles_.clear();
}

void SdlPainter::set_clip(Panel panel) {
    flush();
    clip_ = panel;
    const SDL_Rect rect{nearest(panel.x * density_), nearest(panel.y * density_), nearest(panel.w * density_),
                        nearest(panel.h * density_)};
    SDL_RenderSetClipRect(renderer_, &rect);
}

void SdlPainter::vertex(Point at, Colour colour) {
    SDL_FPoint pixel{static_cast<float>(at.x * density_), static_cast<float>(at.y * density_)};
    // The software renderer rounds a rectangle's place and size down separately, which opens cracks between
    // tiles.
    if (whole_pixels_) pixel = {std::floor(pixel.x), std::floor(pixel.y)};
    triangles_.push_back({pixel, to_sdl(colour), {}});
}

void SdlPainter::band(Point a0, Point a1, Colour a, Point b0, Point b1, Colour b) {
    vertex(a0, a);
    vertex(a1, a);
    vertex(b1, b);
    vertex(a0, a);
    vertex(b1, b);
    vertex(b0, b);
}

void SdlPainter::polygon(std::span<const Point> convex, Colour colour) {
    if (colour.alpha <= 0) return;
    clipped_.assign(convex.begin(), convex.end());
    clip_polygon(clip_.grown(2), clipped_, scratch_);
    for (std::size_t i = 2; i < clipped_.size(); ++i) {
        for (const Point corner : {clipped_[0], clipped_[i - 1], clipped_[i]}) vertex(corner, colour);
    }
}

void SdlPainter::stroke(Point from, Point to, double core, double fade, Colour colour) {
    if (colour.alpha <= 0 || !clip_line(clip_.grown(core + fade), from, to)) return;
    if ((to - from).length() == 0) return;
    const Point across = (to - from).unit().across();
    const auto strip = [&](double a, Colour first, double b, Colour second) {
        if (a != b)
            band(from + across * a, to + across * a, first, from + across * b, to + across * b, second);
    };
    strip(-core, colour, -core - fade, colour.faded(0));
    strip(-core, colour, core, colour);
    strip(core, colour, core + fade, colour.faded(0));
}

void SdlPainter::line(Point from, Point to, double width, Colour colour) {
    const double pixel = 1 / density_;
    const bool crisp = from.x == to.x || from.y == to.y;
    stroke(from, to, crisp ? width / 2 : std::max(width - pixel, 0.0) / 2, crisp ? 0 : pixel, colour);
}

void SdlPainter::capsule(Point first, Point last, double radius, Style style) {
    const int sides = nearest(std::clamp(6 * std::sqrt(radius), 12.0, 2048.0));
    const std::vector<Point> outline = ring(first, last, radius - 0.5, sides);
    polygon(outline, style.fill);
    Point previous = outline.back();
    for (const Point next : outline) {
        stroke(previous, next, 0.25, 1 / density_, style.edge);
        previous = next;
    }
}

// Two straight fades, one within the other, pass for the falling off of real light.
void SdlPainter::glow(Point from, Point to, double radius, Colour colour) {
    for (const double reach : {radius, radius / 3}) stroke(from, to, 0, reach, colour);
}

void SdlPainter::glow(Point centre, double radius, Colour colour) {
    if (!clip_.grown(radius).holds(centre)) return;
    constexpr int sides = 20;
    for (const double reach : {radius, radius / 2.5}) {
        for (int i = 0; i < sides; ++i) {
            vertex(centre, colour);
            vertex(around(centre, reach, 1.0 * i / sides), colour.faded(0));
            vertex(around(centre, reach, (i + 1.0) / sides), colour.faded(0));
        }
    }
}

const SdlPainter::Letter& SdlPainter::letter(char32_t code, int pixels) {
    const auto [place, is_new] = letters_.try_emplace({code, pixels});
    auto& [glyph, texture] = place->second;
    if (!is_new) return place->second;
    glyph = glyph_of(code, pixels);
    if (glyph.coverage.empty()) return place->second;

    std::vector<Uint32> white(glyph.coverage.size());
    std::ranges::transform(glyph.coverage, white.begin(),
                           [](Uint32 alpha) { return alpha << 24 | 0xFFFFFF; });
    texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, glyph.width,
                                glyph.height);
    SDL_UpdateTexture(texture, nullptr, white.data(), glyph.width * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return place->second;
}

double SdlPainter::write(Point left, const std::string& text, Colour colour, double size) {
    const bool visible = colour.alpha > 0 && clip_.grown(4096).holds(left);
    if (visible) flush();

    const SDL_Color tint = to_sdl(colour);
    double width = 0;
    for (const char32_t code : letters_of(text)) {
        const auto& [glyph, texture] = letter(code, nearest(size * density_));
        if (visible && texture != nullptr) {
            const SDL_Rect place{nearest(left.x * density_) + nearest(width) + glyph.left,
                                 nearest((left.y + size * 0.36) * density_) + glyph.top, glyph.width,
                                 glyph.height};
            SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
            SDL_SetTextureAlphaMod(texture, tint.a);
            SDL_RenderCopy(renderer_, texture, nullptr, &place);
        }
        width += glyph.advance;
    }
    return width / density_;
}

}  // namespace abut::play
