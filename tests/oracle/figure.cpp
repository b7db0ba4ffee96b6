#include "figure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace oracle {
namespace {

constexpr Real infinity = std::numeric_limits<Real>::infinity();

std::vector<Point> hull(std::vector<Point> points) {
    std::sort(points.begin(), points.end(),
              [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    std::vector<Point> out;
    for (int half = 0; half < 2; ++half) {
        const std::size_t least = out.size() + 2;
        for (const Point p : points) {
            while (out.size() >= least && cross(out.back() - out[out.size() - 2], p - out.back()) <= 0) {
                out.pop_back();
            }
            out.push_back(p);
        }
        out.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return out;
}

// How far the deepest of `other`'s points is on the inner side of an edge, times the edge's length.
i128 reach_past(const Part& part, std::size_t i, const Part& other) {
    const Point edge = part.edge(i);
    i128 deepest = cross(edge, other.points[0] - part.points[i]);
    for (const Point p : other.points) deepest = std::max(deepest, cross(edge, p - part.points[i]));
    return deepest;
}

bool has_separating_edge(const Part& part, const Part& other) {
    for (std::size_t i = 0; part.points.size() > 1 && i < part.points.size(); ++i) {
        if (reach_past(part, i, other) <= 0) return true;
    }
    return false;
}

bool hulls_cross(const Part& a, const Part& b) {
    return a.points.size() + b.points.size() > 2 && !has_separating_edge(a, b) && !has_separating_edge(b, a);
}

// A squared distance: `a * b / denominator`.
struct Square {
    i128 a;
    i128 b;
    i128 denominator;
};

Square to_segment(Point p, Point edge) {
    if (dot(p, edge) <= 0) return {dot(p, p), 1, 1};
    if (dot(p - edge, edge) >= 0) return {dot(p - edge, p - edge), 1, 1};
    return {cross(edge, p), cross(edge, p), dot(edge, edge)};
}

// The least that `measure` gives for a point of either hull and an edge of the other.
template <class Measure>
Real least(const Part& a, const Part& b, Measure measure) {
    Real best = infinity;
    for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (std::size_t i = 0; i < one->points.size(); ++i) {
            const Point edge = one->edge(i);
            for (const Point p : other->points)
                best = std::min(best, measure(to_segment(p - one->points[i], edge)));
        }
    }
    return best;
}

Real distance(const Part& a, const Part& b) {
    const auto square = [](const Square& s) { return real(s.a) * real(s.b) / real(s.denominator); };
    return hulls_cross(a, b) ? 0 : std::sqrt(least(a, b, square)) - real(a.radius + b.radius);
}

// Below zero in overlap, zero when touching, above zero when apart.
Real separation(const Part& a, const Part& b) {
    if (hulls_cross(a, b)) return -1;
    const i128 radius = a.radius + b.radius;
    return least(a, b, [&](const Square& s) {
        return real(radius == 0 ? sign(s.a * sign(s.b))
                                : compare_products(s.a, s.b, radius * radius, s.denominator));
    });
}

// The stretches of a segment's line that have the figure on both sides, each as the range of its dot products
// with the segment from the segment's start. A chain along such a seam is in the figure's interior.
std::vector<std::pair<i128, i128>> seams_along(const Part& segment, const Figure& figure,
                                               OneWay one_way = OneWay::counts) {
    const Point start = segment.points[0];
    const Point along = segment.edge(0);
    std::vector<std::pair<i128, i128>> one_side;
    std::vector<std::pair<i128, i128>> other_side;
    for (const Part& part : figure.parts) {
        if (one_way == OneWay::ignored && may_pass(segment, part)) continue;
        for (std::size_t i = 0; part.is_polygon() && i < part.points.size(); ++i) {
            if (cross(along, part.points[i] - start) != 0 || cross(along, part.edge(i)) != 0) continue;
            const i128 from = dot(along, part.points[i] - start);
            const i128 to = from + dot(along, part.edge(i));
            (from < to ? one_side : other_side).emplace_back(std::min(from, to), std::max(from, to));
        }
    }
    std::vector<std::pair<i128, i128>> seams;
    for (const auto& a : one_side) {
        for (const auto& b : other_side) {
            const std::pair both(std::max(a.first, b.first), std::min(a.second, b.second));
            if (both.first < both.second) seams.push_back(both);
        }
    }
    return seams;
}

bool chain_on_seam(const Figure& chain, const Figure& figure, OneWay one_way) {
    for (const Part& part : chain.parts) {
        if (!part.is_segment()) continue;
        for (const auto& [from, to] : seams_along(part, figure, one_way)) {
            if (to > 0 && from < dot(part.edge(0), part.edge(0))) return true;
        }
    }
    return false;
}

// Where a point is beside a disc or capsule.
struct Beside {
    /// Away from the nearest point of its core.
    Point out;
    /// Below zero within it, zero on its rim.
    int power = 0;
};

Beside beside(const Part& round, Point p) {
    const Point edge = round.edge(0);
    const Point out = p - round.points[0];
    const Square s = to_segment(out, edge);
    const int power = compare_products(s.a, s.b, i128{round.radius} * round.radius, s.denominator);
    if (dot(out, edge) <= 0) return {out, power};
    if (dot(out - edge, edge) >= 0) return {out - edge, power};
    return {Point{-edge.y, edge.x} * sign(cross(edge, out)), power};
}

// Whether the part holds `p` nudged toward `first`, and far less toward a quarter turn from that, either way.
bool holds_nudged(const Part& part, Point p, Point first, int turn = 1) {
    const Point second = Point{-first.y, first.x} * turn;
    if (part.radius > 0) {
        const auto [out, power] = beside(part, p);
        if (power != 0) return power < 0;
        return dot(out, dot(out, first) != 0 ? first : second) < 0;
    }
    for (std::size_t i = 0; i < part.points.size(); ++i) {
        const Point edge = part.edge(i);
        i128 side = cross(edge, p - part.points[i]);
        if (side == 0) side = cross(edge, first);
        if (side == 0) side = cross(edge, second);
        if (side <= 0) return false;
    }
    return true;
}

// Whether the figure lies just beside a line from `p`. A disc curves away from its tangent, and so does not.
bool lies_beside(const Figure& figure, Point p, Point along) {
    return std::any_of(figure.parts.begin(), figure.parts.end(), [&](const Part& part) {
        if (!within(part.bounds, {p, p})) return false;
        if (part.radius > 0 && beside(part, p).power == 0 && dot(beside(part, p).out, along) == 0) {
            const auto is_ahead = [&](Point end) { return dot(end - p, along) > 0; };
            if (cross(part.edge(0), along) != 0 || std::ranges::none_of(part.points, is_ahead)) return false;
        }
        return holds_nudged(part, p, along);
    });
}

void set_facing(Impact& impact, const Part& mover, const Part& obstacle) {
    impact.one_way = may_pass(mover, obstacle);
    if (is_one_way_to(obstacle, mover)) impact.facing = obstacle.facing;
    if (is_one_way_to(mover, obstacle)) impact.against = -mover.facing;
}

void set_time(Impact& impact, i128 numerator, i128 denominator) {
    impact.numerator = numerator;
    impact.denominator = denominator;
    impact.time = real(numerator) / real(denominator);
}

// The hulls meet when the last edge that separates them ceases to.
Impact impact_of_hulls(const Part& mover, Point by, const Part& obstacle) {
    Impact impact;
    for (const bool own : {false, true}) {
        const Part& part = own ? mover : obstacle;
        for (std::size_t i = 0; i < part.points.size(); ++i) {
            const Point edge = part.edge(i);
            const i128 ahead = -reach_past(part, i, own ? obstacle : mover);
            const i128 speed = cross(edge, own ? -by : by);
            if (ahead < 0 || speed <= 0) continue;
            const int later = impact.normals.empty()
                                  ? 1
                                  : compare_products(ahead, impact.denominator, impact.numerator, speed);
            if (later < 0) continue;
            if (later > 0) impact.normals.clear();
            set_time(impact, ahead, speed);
            const Point normal = Point{edge.y, -edge.x} * (own ? -1 : 1);
            if (std::none_of(impact.normals.begin(), impact.normals.end(),
                             [&](Point known) { return cross(known, normal) == 0; })) {
                impact.normals.push_back(normal);
            }
        }
    }
    impact.on_face = impact.normals.size() == 1;
    return impact;
}

// A disc's centre against the other's hull, grown by both radii: round at its points and flat along its
// edges.
Impact impact_of_disc(Point centre, Point by, const Part& other, i64 radius) {
    Impact impact;
    impact.time = infinity;
    impact.radius = radius;
    const i128 radius_squared = i128{radius} * radius;
    const auto offer = [&](Real time, Point normal, bool on_face) {
        if (time >= impact.time) return;
        impact.time = time;
        impact.normals = {normal};
        impact.on_face = on_face;
    };
    for (std::size_t i = 0; i < other.points.size(); ++i) {
        const Point out = centre - other.points[i];
        const Real discriminant =
            subtract_products(radius_squared, dot(by, by), cross(by, out), cross(by, out));
        if (discriminant >= 0 && dot(by, out) < 0) {
            const Real time =
                real(dot(out, out) - radius_squared) / (std::sqrt(discriminant) - real(dot(by, out)));
            offer(time, out + scaled(by, time), false);
        }
        const Point edge = other.edge(i);
        const i128 height = -cross(edge, out);
        if (height <= 0 || cross(edge, by) <= 0) continue;
        const Real ahead = subtract_products(height, height, radius_squared, dot(edge, edge)) /
                           (real(height) + real(radius) * length(edge));
        const Real time = ahead / real(cross(edge, by));
        const Real foot = real(dot(edge, out)) + time * real(dot(edge, by));
        if (ahead >= 0 && foot >= 0 && foot <= real(dot(edge, edge))) offer(time, {edge.y, -edge.x}, true);
    }
    return impact;
}

Impact impact_of(const Part& mover, Point by, const Part& obstacle) {
    const i64 radius = mover.radius + obstacle.radius;
    if (radius == 0) return impact_of_hulls(mover, by, obstacle);
    // A point of one core meets the other's, unless that is a single point too.
    Impact first;
    first.time = infinity;
    for (const bool own : {true, false}) {
        const Part& part = own ? mover : obstacle;
        const Part& other = own ? obstacle : mover;
        if (part.points.size() > 1 && other.points.size() == 1) continue;
        for (const Point p : part.points) {
            Impact impact = impact_of_disc(p, own ? by : -by, other, radius);
            for (Point& normal : impact.normals) normal = own ? normal : -normal;
            if (impact.time < first.time || (impact.time == first.time && impact.on_face)) first = impact;
        }
    }
    return first;
}

// A chain's end that goes straight into one of the mover's seams passes through no single part.
void add_seam_impacts(const Figure& mover, Point by, const Part& segment, std::vector<Impact>& out) {
    const Point along = segment.edge(0);
    if (cross(along, by) != 0) return;
    const i128 speed = dot(along, by);
    for (const auto& [from, to] : seams_along(segment, mover)) {
        const i128 ahead = speed > 0 ? -to : from - dot(along, along);
        if (ahead < 0 || ahead >= speed * sign(speed)) continue;
        Impact& impact = out.emplace_back();
        set_time(impact, ahead, speed * sign(speed));
        set_facing(impact, mover.parts[0], segment);
        impact.one_way = impact.one_way || mover.has_one_way();
    }
}

}  // namespace

Bounds join(const Bounds& a, const Bounds& b) {
    return {{std::min(a.lo.x, b.lo.x), std::min(a.lo.y, b.lo.y)},
            {std::max(a.hi.x, b.hi.x), std::max(a.hi.y, b.hi.y)}};
}

Part::Part(std::vector<Point> any_points, i64 any_radius)
    : points(hull(std::move(any_points))), radius(any_radius), bounds{points[0], points[0]} {
    const Point corner{radius, radius};
    for (const Point p : points) bounds = join(bounds, {p - corner, p + corner});
}

Figure::Figure(std::vector<Part> any_parts) : parts(std::move(any_parts)) {
    if (!parts.empty()) bounds = parts[0].bounds;
    for (const Part& part : parts) bounds = join(bounds, part.bounds);
}

void Figure::shift(Point by) {
    bounds = {bounds.lo + by, bounds.hi + by};
    for (Part& part : parts) {
        part.bounds = {part.bounds.lo + by, part.bounds.hi + by};
        for (Point& p : part.points) p = p + by;
    }
}

Figure Figure::shifted(Point by) const {
    Figure copy = *this;
    copy.shift(by);
    return copy;
}

Part Part::shifted(Point by) const {
    Part copy = *this;
    copy.bounds = {bounds.lo + by, bounds.hi + by};
    for (Point& p : copy.points) p = p + by;
    return copy;
}

Part Part::remade(std::vector<Point> other_points) const {
    Part result(std::move(other_points), radius);
    result.one_way = one_way;
    result.facing = facing;
    result.owner = owner;
    return result;
}

Figure Figure::turned(Point about, Real angle) const {
    std::vector<Part> result;
    result.reserve(parts.size());
    for (const Part& part : parts) {
        std::vector<Point> points = part.points;
        for (Point& p : points) p = about + oracle::turned(p - about, angle);
        result.push_back(part.remade(std::move(points)));
    }
    return {std::move(result)};
}

bool Figure::has_one_way() const { return std::ranges::any_of(parts, &Part::one_way); }

Figure box_figure(const Bounds& box) {
    if (box.lo.x >= box.hi.x || box.lo.y >= box.hi.y) return {};
    return {{Part({box.lo, {box.hi.x, box.lo.y}, box.hi, {box.lo.x, box.hi.y}})}};
}

Figure point_figure(Point p) { return {{Part({p})}}; }

Part swept(const Part& part, Point by) {
    std::vector<Point> points = part.points;
    for (const Point p : part.points) points.push_back(p + by);
    return {std::move(points), part.radius};
}

bool overlap(const Part& a, const Part& b) {
    if (!within(a.bounds, b.bounds)) return false;
    if (a.is_segment() && b.is_segment()) return false;
    return a.radius + b.radius == 0 ? hulls_cross(a, b) : separation(a, b) < 0;
}

bool overlap(const Figure& a, const Figure& b, OneWay one_way) {
    if (!within(a.bounds, b.bounds)) return false;
    const auto test = [&](const Part& p, const Part& q) {
        return (one_way == OneWay::counts || !may_pass(p, q)) && overlap(p, q);
    };
    return any_pair(a, {}, b, 0, test) || chain_on_seam(a, b, one_way) || chain_on_seam(b, a, one_way);
}

bool touch(const Figure& a, const Figure& b) {
    return any_pair(a, {}, b, 0, [](const Part& p, const Part& q) { return separation(p, q) <= 0; });
}

Real gap(const Figure& a, const Figure& b, i64 reach) {
    Real best = infinity;
    any_pair(a, {}, b, reach, [&](const Part& p, const Part& q) {
        if (best < infinity && !within(p.bounds, q.bounds, static_cast<i64>(best) + 1)) return false;
        best = std::clamp<Real>(distance(p, q), 0, best);
        return best == 0;
    });
    return best <= real(reach) ? best : infinity;
}

bool comes_within(const Figure& a, Point by, const Figure& b, i64 reach) {
    return any_pair(a, by, b, reach, [&](const Part& p, const Part& q) {
        return (by == Point{} ? distance(p, q) : distance(swept(p, by), q)) <= real(reach);
    });
}

bool holds(const Figure& figure, Point p) {
    return std::any_of(figure.parts.begin(), figure.parts.end(), [&](const Part& part) {
        return within(part.bounds, {p, p}) && holds_nudged(part, p, {1, 0});
    });
}

bool surrounds(const Figure& figure, Point p) {
    // A free wedge at the point would begin along one of the edges that pass through it.
    if (!holds(figure, p)) return false;
    for (const Part& part : figure.parts) {
        if (!within(part.bounds, {p, p})) continue;
        for (std::size_t i = 0; i < part.points.size(); ++i) {
            const Point out = part.radius > 0 ? beside(part, p).out : p - part.points[i];
            const Point along = part.radius > 0 ? Point{-out.y, out.x} : part.edge(i);
            if (along == Point{} || (part.radius == 0 && cross(along, out) != 0)) continue;
            if (!lies_beside(figure, p, along) || !lies_beside(figure, p, -along)) return false;
        }
    }
    return true;
}

bool has_edge_across(const Figure& figure, Point p, Point way) {
    const auto is_filled = [&](Point along, int side) {
        return std::ranges::any_of(figure.parts, [&](const Part& part) {
            return within(part.bounds, {p, p}) && holds_nudged(part, p, along, side);
        });
    };
    for (const Part& part : figure.parts) {
        for (std::size_t i = 0; within(part.bounds, {p, p}) && i < part.points.size(); ++i) {
            const Point out = part.radius > 0 ? beside(part, p).out : Point{};
            const Point along = part.radius > 0 ? Point{-out.y, out.x} : part.edge(i);
            if (cross(along, way) == 0) continue;
            if (is_filled(along, 1) != is_filled(along, -1) || is_filled(-along, 1) != is_filled(-along, -1))
                return true;
        }
    }
    return false;
}

std::vector<Impact> impacts(const Figure& mover, Point by, const Figure& obstacle) {
    std::vector<Impact> out;
    any_pair(mover, by, obstacle, 0, [&](const Part& p, const Part& q) {
        if (overlap(swept(p, by), q) && !overlap(p, q)) {
            out.push_back(impact_of(p, by, q));
            set_facing(out.back(), p, q);
        }
        return false;
    });
    for (const Part& part : obstacle.parts) {
        if (part.is_segment()) add_seam_impacts(mover, by, part, out);
    }
    return out;
}

}  // namespace oracle
