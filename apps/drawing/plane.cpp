#include "drawing/plane.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace abut::drawing {
namespace {

/// How far a point is within each side of a panel.
std::array<double, 4> depths(Panel panel, Point p) {
    return {p.x - panel.x, panel.x + panel.w - p.x, p.y - panel.y, panel.y + panel.h - p.y};
}

}  // namespace

Point around(Point centre, double radius, double turns) {
    const double angle = turns * 2 * std::numbers::pi;
    return centre + Point{std::cos(angle), std::sin(angle)} * radius;
}

std::vector<Point> ring(Point centre, double radius, int sides) {
    std::vector<Point> points;
    points.reserve(static_cast<std::size_t>(sides));
    for (int i = 0; i < sides; ++i) points.push_back(around(centre, radius, 1.0 * i / sides));
    return points;
}

std::vector<Point> ring(Point first, Point last, double radius, int sides) {
    const int half = sides / 2;
    double turns = std::atan2(last.y - first.y, last.x - first.x) / (2 * std::numbers::pi) + 0.25;
    std::vector<Point> points;
    for (const Point end : {first, last}) {
        for (int i = 0; i <= half; ++i) points.push_back(around(end, radius, turns + 0.5 * i / half));
        turns += 0.5;
    }
    return points;
}

bool clip_line(Panel panel, Point& from, Point& to) {
    for (std::size_t side = 0; side < 4; ++side) {
        const double a = depths(panel, from)[side];
        const double b = depths(panel, to)[side];
        if (a < 0 && b < 0) return false;
        if (a < 0 || b < 0) (a < 0 ? from : to) = from + (to - from) * (a / (a - b));
    }
    return true;
}

void clip_polygon(Panel panel, std::vector<Point>& convex, std::vector<Point>& scratch) {
    if (std::ranges::all_of(convex, [&](Point p) { return panel.holds(p); })) return;
    for (std::size_t side = 0; side < 4; ++side) {
        scratch.clear();
        for (std::size_t i = 0; i < convex.size(); ++i) {
            const Point from = convex[i];
            const Point to = convex[(i + 1) % convex.size()];
            const double a = depths(panel, from)[side];
            const double b = depths(panel, to)[side];
            if (a >= 0) scratch.push_back(from);
            if ((a < 0) != (b < 0)) scratch.push_back(from + (to - from) * (a / (a - b)));
        }
        convex.swap(scratch);
    }
}

}  // namespace abut::drawing
