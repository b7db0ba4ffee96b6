// A PNG or an SVG to draw on. Coordinates are the picture's pixels.
#pragma once

#include "drawing/palette.hpp"
#include "drawing/plane.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace abut::drawing {

struct Pen;

enum class FileType : std::uint8_t { png, svg };

/// Polygons and lines are gathered, and then painted as one, so that no seam shows between them.
class Surface {
public:
    static constexpr double text_height = 16;

    Surface(FileType type, int width, int height);
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface();

    /// Clockwise.
    void polygon(std::span<const Point> convex);
    /// The lines of one `paint` have one width.
    void line(Point from, Point to, double width);
    /// Paints what has been gathered since the last call.
    void paint(Colour colour);

    /// One line of text, about `text_height` high.
    void text(Point centre, std::string_view text, Colour colour);
    [[nodiscard]] static double text_width(std::string_view text);

    /// The file's contents. Nothing can be drawn afterwards.
    [[nodiscard]] std::string finish();

private:
    void set_colour(Colour colour);

    FileType type_;
    /// The picture, and enough around it to hide the end of a clipped line.
    Panel reach_;
    std::string bytes_;
    std::unique_ptr<Pen> pen_;
    std::vector<std::pair<Point, Point>> lines_;
    std::vector<Point> clipped_;
    std::vector<Point> scratch_;
};

}  // namespace abut::drawing
