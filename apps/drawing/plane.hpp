// Points and rectangles of a picture or a window.
#pragma once

#include <abut/vec.hpp>

#include <cmath>
#include <vector>

namespace abut::drawing {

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

struct Panel {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    [[nodiscard]] Point centre() const { return {x + w / 2, y + h / 2}; }
    [[nodiscard]] bool holds(Point p) const { return p.x >= x && p.x < x + w && p.y >= y && p.y < y + h; }
    [[nodiscard]] Panel grown(double by) const { return {x - by, y - by, w + 2 * by, h + 2 * by}; }
};

inline Point to_point(Vec2 v) { return {v.x.to_double(), v.y.to_double()}; }

/// The nearest place that a world takes. Zoomed out or panned away, a picture shows more than that.
inline Vec2 in_range(Vec2 at) {
    constexpr Fixed limit = 4'000'000;
    return {clamp(at.x, -limit, limit), clamp(at.y, -limit, limit)};
}

/// The point of a circle that is `turns` of the way round from its right.
Point around(Point centre, double radius, double turns);
/// A regular polygon, clockwise.
std::vector<Point> ring(Point centre, double radius, int sides);
/// The same around a capsule, with half of the sides at each end.
std::vector<Point> ring(Point first, Point last, double radius, int sides);

// Zoomed in, a body reaches millions of pixels past the picture: further than renderers can count.
/// False if nothing of the line is left.
bool clip_line(Panel panel, Point& from, Point& to);
void clip_polygon(Panel panel, std::vector<Point>& convex, std::vector<Point>& scratch);

}  // namespace abut::drawing
