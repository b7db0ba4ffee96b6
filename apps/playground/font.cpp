#include "font.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>

namespace abut::play {
namespace {

constexpr std::array font_files = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",    // Debian
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",  // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",                // Arch
    "/System/Library/Fonts/Supplemental/Verdana.ttf",
    "C:/Windows/Fonts/verdana.ttf",
};

Glyph built_in_glyph(char32_t letter, int pixels) {
    std::array<char, 2> text{letter >= ' ' && letter <= '~' ? static_cast<char>(letter) : '?', 0};
    struct Corner {
        float x, y, z;
        std::uint32_t colour;
    };
    std::array<std::array<Corner, 4>, 32> strokes{};
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(), sizeof strokes);

    const int zoom = std::max(1, (pixels + 3) / 10);
    const int advance = stb_easy_font_width(text.data()) * zoom;
    Glyph glyph{.width = 16 * zoom, .height = 16 * zoom, .top = -8 * zoom, .advance = 1.0 * advance};
    glyph.coverage.resize(static_cast<std::size_t>(glyph.width) * static_cast<std::size_t>(glyph.height));
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const Corner from = strokes[i][0];
        const Corner to = strokes[i][2];
        for (int y = static_cast<int>(from.y) * zoom; y < static_cast<int>(to.y) * zoom; ++y) {
            std::fill_n(glyph.coverage.begin() + (y * glyph.width + static_cast<int>(from.x) * zoom),
                        static_cast<int>(to.x - from.x) * zoom, std::uint8_t{255});
        }
    }
    return glyph;
}

}  // namespace

Font::Font() : face_(std::make_unique<stbtt_fontinfo>()) {
    for (const char* path : font_files) {
        std::ifstream stream(path, std::ios::binary);
        file_.assign(std::istreambuf_iterator<char>(stream), {});
        if (!file_.empty() && stbtt_InitFont(face_.get(), file_.data(), 0) != 0) return;
    }
    face_.reset();
}

Font::~Font() = default;

Glyph Font::glyph(char32_t letter, int pixels) const {
    if (!face_) return built_in_glyph(letter, pixels);
    const int index = stbtt_FindGlyphIndex(face_.get(), static_cast<int>(letter));
    const float scale = stbtt_ScaleForMappingEmToPixels(face_.get(), static_cast<float>(pixels));

    Glyph glyph;
    int advance = 0;
    stbtt_GetGlyphHMetrics(face_.get(), index, &advance, nullptr);
    glyph.advance = advance * static_cast<double>(scale);
    unsigned char* bitmap = stbtt_GetGlyphBitmap(face_.get(), scale, scale, index, &glyph.width,
                                                 &glyph.height, &glyph.left, &glyph.top);
    if (bitmap != nullptr) glyph.coverage.assign(bitmap, bitmap + glyph.width * glyph.height);
    stbtt_FreeBitmap(bitmap, nullptr);
    return glyph;
}

}  // namespace abut::play
