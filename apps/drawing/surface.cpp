#include "drawing/surface.hpp"

#include "drawing/font.hpp"
#include "drawing/pen.hpp"

#include <cairo-svg.h>

#include <new>
#include <stdexcept>

namespace abut::drawing {
namespace {

constexpr double font_size = 14;

cairo_status_t append(void* bytes, const unsigned char* data, unsigned length) {
    try {
        static_cast<std::string*>(bytes)->append(data, data + length);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::bad_alloc&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

cairo_surface_t* create_surface(FileType type, int width, int height, std::string& bytes) {
    if (type == FileType::png) return cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_surface_t* surface = cairo_svg_surface_create_for_stream(append, &bytes, width, height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    throw std::runtime_error(std::string("could not draw the picture: ") + cairo_status_to_string(status));
}

}  // namespace

Surface::Surface(FileType type, int width, int height)
    : type_(type),
      reach_(Panel{0, 0, 1.0 * width, 1.0 * height}.grown(16)),
      pen_(std::make_unique<Pen>(create_surface(type, width, height, bytes_), font_size)) {
    cairo_set_line_cap(pen_->cairo.get(), CAIRO_LINE_CAP_SQUARE);
}

Surface::~Surface() = default;

void Surface::polygon(std::span<const Point> convex) {
    clipped_.assign(convex.begin(), convex.end());
    clip_polygon(reach_, clipped_, scratch_);
    if (clipped_.empty()) return;
    cairo_t* cairo = pen_->cairo.get();
    cairo_new_sub_path(cairo);
    for (const Point corner : clipped_) cairo_line_to(cairo, corner.x, corner.y);
    cairo_close_path(cairo);
}

void Surface::line(Point from, Point to, double width) {
    cairo_set_line_width(pen_->cairo.get(), width);
    if (clip_line(reach_, from, to)) lines_.emplace_back(from, to);
}

void Surface::paint(Colour colour) {
    cairo_t* cairo = pen_->cairo.get();
    set_colour(colour);
    if (cairo_has_current_point(cairo) != 0) cairo_fill(cairo);
    for (const auto& [from, to] : lines_) {
        cairo_move_to(cairo, from.x, from.y);
        cairo_line_to(cairo, to.x, to.y);
    }
    if (!lines_.empty()) cairo_stroke(cairo);
    lines_.clear();
}

void Surface::text(Point centre, std::string_view text, Colour colour) {
    const std::u32string letters = letters_of(text);
    set_colour(colour);
    pen_->write(std::round(centre.x - pen_->measure(letters).x_advance / 2),
                std::round(centre.y + font_size / 3), letters);
}

double Surface::text_width(std::string_view text) {
    return Pen(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1), font_size)
        .measure(letters_of(text))
        .x_advance;
}

std::string Surface::finish() {
    check(cairo_status(pen_->cairo.get()));
    cairo_surface_t* surface = cairo_get_target(pen_->cairo.get());
    if (type_ == FileType::png) check(cairo_surface_write_to_png_stream(surface, append, &bytes_));
    cairo_surface_finish(surface);
    check(cairo_surface_status(surface));
    return std::move(bytes_);
}

void Surface::set_colour(Colour colour) {
    const auto channel = [&](unsigned shift) { return ((colour.rgb >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(pen_->cairo.get(), channel(16), channel(8), channel(0), colour.alpha);
}

}  // namespace abut::drawing
