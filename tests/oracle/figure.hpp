// Placed geometry and exact tests on it, by brute force: every part against every part.
#pragma once

#include "numbers.hpp"

#include <optional>
#include <vector>

namespace oracle {

struct Bounds {
    Point lo;
    Point hi;

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

Bounds join(const Bounds& a, const Bounds& b);
/// Whether the boxes come within `reach` of each other, edges included.
inline bool within(const Bounds& a, const Bounds& b, i64 reach = 0) {
    return a.lo.x <= b.hi.x + reach && b.lo.x <= a.hi.x + reach && a.lo.y <= b.hi.y + reach &&
           b.lo.y <= a.hi.y + reach;
}
inline bool encloses(const Bounds& outer, const Bounds& inner) { return join(outer, inner) == outer; }
inline Bounds swept(const Bounds& b, Point by) { return join(b, {b.lo + by, b.hi + by}); }

/// All within `radius` of a convex hull: a polygon, a chain's segment, a disc, a capsule, or the swept path
/// of one.
struct Part {
    Part(std::vector<Point> any_points, i64 any_radius = 0);

    /// Clockwise on a screen, with no three in line.
    std::vector<Point> points;
    i64 radius = 0;
    Bounds bounds;
    bool one_way = false;
    /// The side on which it blocks, if it is one-way.
    Point facing{};
    /// Rule 15: a loose body is not one-way to a solid.
    enum class Owner : std::uint8_t { other, solid, loose } owner = Owner::other;
    /// The mask's pixel or the map's cell that it comes from.
    Point cell{-1, -1};

    [[nodiscard]] bool is_segment() const { return radius == 0 && points.size() == 2; }
    [[nodiscard]] bool is_polygon() const { return radius == 0 && points.size() > 2; }
    /// From a point to the next.
    [[nodiscard]] Point edge(std::size_t i) const { return points[(i + 1) % points.size()] - points[i]; }
    [[nodiscard]] Part shifted(Point by) const;
    /// Its like, on other points.
    [[nodiscard]] Part remade(std::vector<Point> other_points) const;
};

inline bool is_one_way_to(const Part& part, const Part& other) {
    return part.one_way && !(part.owner == Part::Owner::loose && other.owner == Part::Owner::solid);
}
/// Whether they may overlap by the rules of movement.
inline bool may_pass(const Part& a, const Part& b) { return is_one_way_to(a, b) || is_one_way_to(b, a); }

/// The union of some parts.
struct Figure {
    Figure() = default;
    Figure(std::vector<Part> any_parts);

    std::vector<Part> parts;
    Bounds bounds;

    void shift(Point by);
    [[nodiscard]] Figure shifted(Point by) const;
    /// To the nearest step.
    [[nodiscard]] Figure turned(Point about, Real angle) const;
    [[nodiscard]] bool has_one_way() const;
};

/// Calls `visit` on the pairs of parts whose boxes come within reach on a's way, until it returns true.
template <class Visit>
bool any_pair(const Figure& a, Point by, const Figure& b, i64 reach, Visit visit) {
    const Bounds path = swept(a.bounds, by);
    if (!within(path, b.bounds, reach)) return false;
    for (const Part& q : b.parts) {
        if (!within(path, q.bounds, reach)) continue;
        for (const Part& p : a.parts) {
            if (within(swept(p.bounds, by), q.bounds, reach) && visit(p, q)) return true;
        }
    }
    return false;
}

Figure box_figure(const Bounds& box);
Figure point_figure(Point p);

/// Whether one-way parts count.
enum class OneWay : std::uint8_t { counts, ignored };

bool overlap(const Part& a, const Part& b);
/// Rule 7.
bool overlap(const Figure& a, const Figure& b, OneWay one_way = OneWay::counts);
/// Whether they share a point, edges included.
bool touch(const Figure& a, const Figure& b);
/// The gap in steps, or infinity if it is more than `reach`.
Real gap(const Figure& a, const Figure& b, i64 reach = i64{1} << 42);

/// Whether `a` comes within `reach` of `b` on its way.
bool comes_within(const Figure& a, Point by, const Figure& b, i64 reach);

/// Rule 9.
bool holds(const Figure& figure, Point p);
/// Whether the figure lies all around the point.
bool surrounds(const Figure& figure, Point p);

/// Whether an exposed edge leaves the point in a direction that is not along `way`.
bool has_edge_across(const Figure& figure, Point p, Point way);

/// Where a moving part first runs into another.
struct Impact {
    /// The share of the move made.
    Real time = 0;
    /// The same as a fraction, unless a circle is involved: then `denominator` is 0.
    i128 numerator = 0;
    i128 denominator = 0;
    /// Toward the mover, of any length. Two or more where a corner meets a corner.
    std::vector<Point> normals;
    /// The sum of the parts' radii.
    i64 radius = 0;
    /// One of the two meets the other with a flat face.
    bool on_face = false;
    bool one_way = false;
    /// The ways in which a normal must point for a one-way obstacle to block, and a one-way mover to be
    /// blocked.
    Point facing{};
    Point against{};
};

/// The impact of each pair of parts that would overlap on the way, of those that do not at the start.
std::vector<Impact> impacts(const Figure& mover, Point by, const Figure& obstacle);
/// All that the part covers on the way.
Part swept(const Part& part, Point by);

}  // namespace oracle
