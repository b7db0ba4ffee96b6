#include "ray.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace oracle {
namespace {

std::optional<Passage> through_disc(const Part& disc, Point centre, Point from, Point by) {
    const Point out = from - centre;
    const i128 radius_squared = i128{disc.radius} * disc.radius;
    const i128 side = cross(by, out);
    const Real discriminant = subtract_products(radius_squared, dot(by, by), side, side);
    const i64 nudge = by.y != 0 ? -by.y : by.x;  // What the nudge adds to `side`.
    if (discriminant < 0 || (discriminant == 0 && sign(nudge) == sign(side))) return {};

    const auto crossing = [&](int which) {
        // Whether the entry (-1) or the exit (1) is before, at or after a point of the line.
        const auto from_point = [&](Point p) {
            const int outside = sign(dot(p, p) - radius_squared);
            const int middle = -sign(dot(by, p));
            if (outside < 0) return which;
            return outside == 0 && middle != which ? 0 : middle;
        };
        Crossing result;
        result.time = (real(which) * std::sqrt(discriminant) - real(dot(by, out))) / real(dot(by, by));
        result.from_start = from_point(out);
        result.from_end = from_point(out + by);
        result.normal = out + scaled(by, result.time);
        result.part = &disc;
        return result;
    };
    return Passage{crossing(-1), crossing(1)};
}

// The entry (-1) or exit (1) through a capsule's flat side, if it is not through an end.
std::optional<Crossing> through_side(const Part& capsule, Point from, Point by, int which) {
    const Point edge = capsule.edge(0);
    const int way = sign(cross(edge, by));
    if (way == 0) return {};
    const i128 radius_squared = i128{capsule.radius} * capsule.radius;
    const Point out = from - capsule.points[0];
    // How far the side is beyond a point, times the edge's length.
    const auto ahead = [&](Point p) {
        const i128 height = cross(edge, p) * way;
        const Real side = real(which * capsule.radius) * length(edge);
        if (sign(height) != which) return side - real(height);
        return subtract_products(radius_squared, dot(edge, edge), height, height) / (side + real(height));
    };
    const auto sign_of = [](Real value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); };
    Crossing result;
    result.time = ahead(out) / real(cross(edge, by) * way);
    const Real foot = real(dot(edge, out)) + result.time * real(dot(edge, by));
    if (foot < 0 || foot > real(dot(edge, edge))) return {};
    result.from_start = sign_of(ahead(out));
    result.from_end = sign_of(ahead(out + by));
    result.normal = Point{-edge.y, edge.x} * (way * which);
    result.part = &capsule;
    return result;
}

std::optional<Passage> through_round(const Part& part, Point from, Point by) {
    std::vector<Crossing> entries;
    std::vector<Crossing> exits;
    if (const auto side = through_side(part, from, by, -1)) entries.push_back(*side);
    if (const auto side = through_side(part, from, by, 1)) exits.push_back(*side);
    for (const Point centre : part.points) {
        const std::optional<Passage> end = through_disc(part, centre, from, by);
        if (end) entries.push_back(end->enter);
        if (end) exits.push_back(end->exit);
    }
    if (entries.empty() || exits.empty()) return {};
    const auto order = [](const Crossing& c) { return std::tuple(c.from_start, c.from_end, c.time); };
    return Passage{std::ranges::min(entries, {}, order), std::ranges::max(exits, {}, order)};
}

// Which side of a line the nudged point is on: the sign of cross(along, p + nudges).
int side_of(Point along, Point p) {
    if (const i128 plain = cross(along, p); plain != 0) return sign(plain);
    return along.y != 0 ? -sign(along.y) : sign(along.x);
}

// The line crosses each edge whose ends are on opposite sides of it: two of a convex part's, or none.
std::optional<Passage> through_hull(const Part& part, Point from, Point by) {
    std::optional<Passage> passage;
    for (std::size_t i = 0; i < part.points.size(); ++i) {
        const Point edge = part.edge(i);
        const Point out = from - part.points[i];
        if (side_of(by, out) == side_of(by, out - edge)) continue;
        const int inward = sign(cross(edge, by));
        if (!passage) passage = Passage{};
        Crossing& crossing = inward > 0 ? passage->enter : passage->exit;
        crossing.terms = {-cross(edge, out) * inward, i128{edge.y} * inward, -i128{edge.x} * inward};
        crossing.denominator = cross(edge, by) * inward;
        crossing.time = real(crossing.terms[0]) / real(crossing.denominator);
        crossing.from_start = sign(crossing.terms[0]);
        crossing.from_end = sign(crossing.terms[0] - crossing.denominator);
        crossing.normal = {edge.y, -edge.x};
        crossing.part = &part;
    }
    return passage;
}

}  // namespace

int compare(const Crossing& a, const Crossing& b) {
    if (a.denominator == 0 || b.denominator == 0) {
        return static_cast<int>(a.time > b.time) - static_cast<int>(a.time < b.time);
    }
    for (std::size_t i = 0; i < a.terms.size(); ++i) {
        const int order = compare_products(a.terms[i], b.denominator, b.terms[i], a.denominator);
        if (order != 0) return order;
    }
    return 0;
}

RayTrace trace(const Figure& figure, Point from, Point to) {
    RayTrace result;
    bool before = false;
    bool after = false;
    for (const Part& part : figure.parts) {
        const auto passage = (part.radius > 0 ? through_round : through_hull)(part, from, to - from);
        if (!passage) continue;
        before = before || (passage->enter.from_start < 0 && passage->exit.from_start >= 0);
        after = after || (passage->enter.from_start <= 0 && passage->exit.from_start > 0);
        if (passage->exit.from_start <= 0 || passage->enter.from_end >= 0) continue;
        const auto is_later = [&](const Passage& other) { return compare(passage->enter, other.enter) < 0; };
        result.passages.insert(std::ranges::find_if(result.passages, is_later), *passage);
    }

    result.at_inner_corner = before && after && has_edge_across(figure, from, to - from);
    result.inside = before && after && !result.at_inner_corner;
    return result;
}

}  // namespace oracle
