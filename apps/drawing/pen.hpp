// Cairo, as this folder uses it.
#pragma once

#include <cairo.h>

#include <memory>
#include <string>
#include <string_view>

namespace abut::drawing {

struct Pen {
    /// Takes over the surface, and is set to write in the font at this size.
    Pen(cairo_surface_t* surface, double font_size);

    [[nodiscard]] cairo_text_extents_t measure(std::u32string_view letters) const;
    /// From a point on the baseline.
    void write(double x, double y, std::u32string_view letters) const;

    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo;
};

}  // namespace abut::drawing
