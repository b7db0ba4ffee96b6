#include "drawing/font.hpp"

#include "drawing/pen.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace abut::drawing {
namespace {

std::string utf8_of(std::u32string_view letters) {
    std::string text;
    for (const char32_t letter : letters) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto count = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data());
        text.append(bytes.begin(), bytes.begin() + count);
    }
    return text;
}

}  // namespace

Pen::Pen(cairo_surface_t* surface, double font_size) : cairo(cairo_create(surface), cairo_destroy) {
    cairo_surface_destroy(surface);
    cairo_select_font_face(cairo.get(), "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo.get(), font_size);
    // The desktop's own settings would make a picture differ from one machine to the next.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo.get(), options);
    cairo_font_options_destroy(options);
}

cairo_text_extents_t Pen::measure(std::u32string_view letters) const {
    cairo_text_extents_t extents{};
    cairo_text_extents(cairo.get(), utf8_of(letters).c_str(), &extents);
    return extents;
}

void Pen::write(double x, double y, std::u32string_view letters) const {
    cairo_move_to(cairo.get(), x, y);
    cairo_show_text(cairo.get(), utf8_of(letters).c_str());
    cairo_new_path(cairo.get());
}

std::u32string letters_of(std::string_view text) {
    std::u32string letters;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        const bool shown = length > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC &&
                           utf8proc_category(code) != UTF8PROC_CATEGORY_CN;
        letters += shown ? static_cast<char32_t>(code) : U'\uFFFD';
        text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    }
    return letters;
}

Glyph glyph_of(char32_t letter, int pixels) {
    const std::u32string_view text(&letter, 1);
    const auto sheet = [pixels](int width, int height) {
        return Pen(cairo_image_surface_create(CAIRO_FORMAT_A8, width, height), pixels);
    };
    const cairo_text_extents_t extents = sheet(1, 1).measure(text);
    Glyph glyph{.width = static_cast<int>(std::ceil(extents.width)) + 2,
                .height = static_cast<int>(std::ceil(extents.height)) + 2,
                .left = static_cast<int>(std::floor(extents.x_bearing)),
                .top = static_cast<int>(std::floor(extents.y_bearing)),
                .advance = extents.x_advance};
    const Pen pen = sheet(glyph.width, glyph.height);
    pen.write(-glyph.left, -glyph.top, text);

    cairo_surface_t* surface = cairo_get_target(pen.cairo.get());
    cairo_surface_flush(surface);
    const unsigned char* row = cairo_image_surface_get_data(surface);
    for (int y = 0; row != nullptr && y < glyph.height; ++y, row += cairo_image_surface_get_stride(surface)) {
        glyph.coverage.insert(glyph.coverage.end(), row, row + glyph.width);
    }
    return glyph;
}

}  // namespace abut::drawing
