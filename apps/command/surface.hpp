// Something to draw on: a PNG or an SVG. Coordinates are the picture's pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace abut::command {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }

    [[nodiscard]] double length() const { return std::hypot(x, y); }
    /// Of length 1, or 0 if this is.
    [[nodiscard]] Point unit() const { return length() > 0 ? *this * (1 / length()) : Point{}; }
    /// A quarter turn clockwise.
    [[nodiscard]] Point across() const { return {-y, x}; }
};

struct Colour {
    /// 0xRRGGBB.
    std::uint32_t rgb = 0;
    double alpha = 1;

    [[nodiscard]] constexpr Colour faded(double by) const { return {rgb, alpha * by}; }
};

/// Polygons and lines are gathered, and then painted as one, so that no seam shows between them.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface(Surface&&) = delete;
    Surface& operator=(const Surface&) = delete;
    Surface& operator=(Surface&&) = delete;
    virtual ~Surface() = default;

    /// Clockwise.
    virtual void polygon(std::span<const Point> points) = 0;
    virtual void line(Point from, Point to, double width) = 0;
    /// Paints what has been gathered since the last call.
    virtual void paint(Colour colour) = 0;

    /// One line of text, about `text_height` high.
    virtual void text(Point centre, std::string_view text, Colour colour) = 0;
    [[nodiscard]] virtual double text_width(std::string_view text) const = 0;
    static constexpr double text_height = 16;

    /// The file's contents.
    [[nodiscard]] virtual std::string bytes() const = 0;
};

std::unique_ptr<Surface> make_png_surface(int width, int height);
std::unique_ptr<Surface> make_svg_surface(int width, int height);

}  // namespace abut::command
