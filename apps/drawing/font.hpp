// The one font: DejaVu Sans, or whatever the system offers in its place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace abut::drawing {

/// The characters of UTF-8 text, with U+FFFD for any that cannot be shown.
std::u32string letters_of(std::string_view text);

/// A letter as a small picture.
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

/// `letter` is one that `letters_of` gave.
Glyph glyph_of(char32_t letter, int pixels);

}  // namespace abut::drawing
