// Draws into pixels, each shaded by the area of it that is covered.
#include "commands.hpp"
#include "surface.hpp"

#include <png.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace abut::command {
namespace {

constexpr double font_zoom = 2;

/// The text in the font's own characters, with "?" for any other.
std::string ascii(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xC0U) != 0x80) result += byte >= ' ' && byte <= '~' ? letter : '?';
    }
    return result;
}

class PngSurface final : public Surface {
public:
    PngSurface(int width, int height)
        : width_(static_cast<std::size_t>(width)),
          height_(static_cast<std::size_t>(height)),
          pixels_(width_ * height_ * 3),
          changes_((width_ + 2) * height_),
          touched_(height_) {}

    void polygon(std::span<const Point> points) override {
        for (std::size_t i = 0; i < points.size(); ++i) edge(points[i], points[(i + 1) % points.size()]);
    }

    void line(Point from, Point to, double width) override {
        const Point side = (to - from).unit().across() * (width / 2);
        polygon(std::array{from - side, to - side, to + side, from + side});
    }

    void paint(Colour colour) override {
        for (const std::size_t y : rows_) {
            double covered = 0;
            for (std::size_t x = touched_[y].first; x < touched_[y].end; ++x) {
                covered += static_cast<double>(std::exchange(changes_[(y * (width_ + 2)) + x], 0.0F));
                if (x < width_ && covered > 0.002) blend(x, y, colour.faded(std::min(covered, 1.0)));
            }
            touched_[y] = {};
        }
        rows_.clear();
    }

    void text(Point centre, std::string_view text, Colour colour) override {
        struct Corner {
            float x, y, z;
            std::uint32_t colour;
        };
        Point pen{std::round(centre.x - (text_width(text) / 2)), std::round(centre.y - (4 * font_zoom))};
        for (const char letter : ascii(text)) {
            std::array<char, 2> one{letter, 0};
            std::array<std::array<Corner, 4>, 32> strokes{};
            const int count = stb_easy_font_print(0, 0, one.data(), nullptr, strokes.data(), sizeof strokes);
            for (const auto& stroke : std::span(strokes).first(static_cast<std::size_t>(count))) {
                std::array<Point, 4> corners;
                std::ranges::transform(stroke, corners.begin(), [&](Corner corner) {
                    return pen +
                           (Point{static_cast<double>(corner.x), static_cast<double>(corner.y)} * font_zoom);
                });
                polygon(corners);
            }
            pen.x += stb_easy_font_width(one.data()) * font_zoom;
        }
        paint(colour);
    }

    [[nodiscard]] double text_width(std::string_view text) const override {
        return stb_easy_font_width(ascii(text).data()) * font_zoom;
    }

    [[nodiscard]] std::string bytes() const override {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = static_cast<png_uint_32>(width_);
        image.height = static_cast<png_uint_32>(height_);
        image.format = PNG_FORMAT_RGB;
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
        std::string file(size, '\0');
        if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
            throw BadInput(std::string("could not make the PNG: ") + image.message);
        }
        file.resize(size);
        return file;
    }

private:
    struct Span {
        std::size_t first = SIZE_MAX;
        std::size_t end = 0;
    };

    // An upward edge begins cover to its right, and a downward one ends it.
    void edge(Point a, Point b) {
        const double sign = a.y > b.y ? 1 : -1;
        if (a.y > b.y) std::swap(a, b);
        const double top = std::max(a.y, 0.0);
        const double bottom = std::min(b.y, static_cast<double>(height_));
        if (top >= bottom) return;
        const auto x_at = [&](double y) { return a.x + ((b.x - a.x) * ((y - a.y) / (b.y - a.y))); };
        for (auto row = static_cast<std::size_t>(top); static_cast<double>(row) < bottom; ++row) {
            const double y0 = std::max(top, static_cast<double>(row));
            const double y1 = std::min(bottom, static_cast<double>(row + 1));
            cross_row(row, std::min(x_at(y0), x_at(y1)), std::max(x_at(y0), x_at(y1)), sign * (y1 - y0));
        }
    }

    /// Shares out an edge's change of cover among the pixels that it crosses in one row.
    void cross_row(std::size_t row, double left, double right, double change) {
        if (right - left < 1e-6) {
            add(row, left, change);
            return;
        }
        const auto width = static_cast<double>(width_);
        for (double x = left; x < right;) {
            const double next = x >= width ? right : std::min(right, std::max(0.0, std::floor(x) + 1));
            add(row, (x + next) / 2, change * (next - x) / (right - left));
            x = next;
        }
    }

    void add(std::size_t row, double x, double change) {
        x = std::clamp(x, 0.0, static_cast<double>(width_));
        const auto column = static_cast<std::size_t>(x);
        const double beyond = x - static_cast<double>(column);
        changes_[(row * (width_ + 2)) + column] += static_cast<float>(change * (1 - beyond));
        changes_[(row * (width_ + 2)) + column + 1] += static_cast<float>(change * beyond);
        Span& span = touched_[row];
        if (span.end == 0) rows_.push_back(row);
        span = {std::min(span.first, column), std::max(span.end, column + 2)};
    }

    void blend(std::size_t x, std::size_t y, Colour colour) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            std::uint8_t& old = pixels_[(((y * width_) + x) * 3) + channel];
            const double fresh = (colour.rgb >> (16 - (8 * channel))) & 0xFFU;
            old = static_cast<std::uint8_t>(std::lround(old + ((fresh - old) * colour.alpha)));
        }
    }

    std::size_t width_;
    std::size_t height_;
    std::vector<std::uint8_t> pixels_;
    /// How much more of each pixel is covered than of the one to its left.
    std::vector<float> changes_;
    std::vector<Span> touched_;
    std::vector<std::size_t> rows_;
};

}  // namespace

std::unique_ptr<Surface> make_png_surface(int width, int height) {
    return std::make_unique<PngSurface>(width, height);
}

}  // namespace abut::command
