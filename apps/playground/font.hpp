// Letters as small pictures.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

struct stbtt_fontinfo;

namespace abut::play {

struct Glyph {
    int width = 0;
    int height = 0;
    /// From the pen, which is on the baseline, to the top left corner.
    int left = 0;
    int top = 0;
    double advance = 0;
    /// A byte a pixel, row by row.
    std::vector<std::uint8_t> coverage{};
};

/// The first of the usual system fonts that is installed or, with none, a built-in one that has only ASCII.
class Font {
public:
    Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    [[nodiscard]] Glyph glyph(char32_t letter, int pixels) const;

private:
    std::vector<unsigned char> file_;
    std::unique_ptr<stbtt_fontinfo> face_;
};

}  // namespace abut::play
