// The primitive that every shape is made of: all that is within a radius of a convex core.
#pragma once

#include <abut/vec.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <span>

#include "math/exact.hpp"

namespace abut::detail {

/// The most corners of a convex piece in a shape's own coordinates.
inline constexpr std::size_t piece_corners = 8;

/// A convex part of a placed shape, in world coordinates.
struct Piece {
    Box bounds;
    /// How many of `points` make its core: a point, a segment, or a polygon that is strictly convex and
    /// clockwise on a screen.
    std::size_t count;
    /// A point with a radius is a circle, and a segment with one is a capsule. A polygon has none.
    i64 radius = 0;
    Cell cell{-1, -1};
    /// It fills its bounds.
    bool is_box = false;
    bool one_way = false;
    /// Turning a corner can spread it over four grid points.
    std::array<Point, 4 * piece_corners> points;

    [[nodiscard]] bool is_circle() const { return count == 1; }
    [[nodiscard]] bool is_round() const { return radius != 0; }
    /// A link of a chain, which has no inside.
    [[nodiscard]] bool is_segment() const { return count == 2 && radius == 0; }
    /// A segment or a capsule has two, and a circle none.
    [[nodiscard]] std::size_t faces() const { return count == 1 ? 0 : count; }
    [[nodiscard]] std::span<const Point> corners() const { return {points.data(), count}; }
    [[nodiscard]] Point after(std::size_t i) const { return points[i + 1 == count ? 0 : i + 1]; }

    /// The outward normal of the face from corner `i` to the next. It has length 1 if it is along an axis.
    [[nodiscard]] Point normal(std::size_t i) const {
        const Point n = perp(points[i] - after(i));
        return on_axis(n) ? signs(n) : n;
    }

    void set_box(const Box& box) {
        bounds = box;
        count = 4;
        radius = 0;
        is_box = true;
        points[0] = box.lo;
        points[1] = {box.hi.x, box.lo.y};
        points[2] = box.hi;
        points[3] = {box.lo.x, box.hi.y};
    }

    /// A capsule, or a circle if its ends are the same.
    void set_round(Point first, Point last, i64 size) {
        bounds = grown(box_around(first, last), size);
        count = first == last ? 1 : 2;
        radius = size;
        is_box = false;
        points[0] = first;
        points[1] = last;
    }
    void set_circle(Point middle, i64 size) { set_round(middle, middle, size); }
    void set_circle_within(const Box& square) {
        set_circle(centre(square), (square.hi.x - square.lo.x) >> 1);
    }

    /// For corners that are as `set_hull` would leave them, and the box around them.
    void set_polygon(std::span<const Point> outline, const Box& box, Point offset) {
        bounds = box + offset;
        count = outline.size();
        radius = 0;
        is_box = false;
        for (std::size_t i = 0; i < count; ++i) points[i] = outline[i] + offset;
    }

    /// Copies little more than the corners that are used.
    void assign(const Piece& other) {
        constexpr std::size_t usual = sizeof(Piece) - 3 * piece_corners * sizeof(Point);
        if (other.count <= piece_corners) {
            std::memcpy(static_cast<void*>(this), &other, usual);
        } else {
            *this = other;
        }
    }

    void translate(Point by) {
        bounds = bounds + by;
        for (std::size_t i = 0; i < count; ++i) points[i] += by;
    }

    /// Makes a segment or a polygon of the first `used` points. False if they have no length, or no area.
    bool set_segment();
    /// A polygon of more than four corners starts with the one that `precedes` the rest.
    bool set_hull(std::size_t used);
};

/// Rearranges points so that they start with their convex hull, clockwise on a screen, and gives its size.
std::size_t convex_hull(std::span<Point> points);

Box bounds_of(std::span<const Point> points);

}  // namespace abut::detail
