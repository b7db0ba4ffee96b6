#include "level/shapes.hpp"

#include <abut/world.hpp>

#include <algorithm>
#include <array>

namespace abut::levels {
namespace {

Vec2 placed_point(Vec2 point, Scale scale, Fixed angle, Vec2 at) {
    const Vec2 scaled(point.x * scale.x, point.y * scale.y);
    return (angle == 0 ? scaled : rotate(scaled, angle)) + at;
}

std::vector<Vec2> corners_of(const Rect& rect) {
    return {{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}};
}

std::uint64_t own_vertices(const Shape& shape) { return std::max<std::size_t>(shape.points().size(), 4); }

/// Pays for going over the vertices of a shape that was made earlier, and gives their number.
std::uint64_t pay_for_reuse(const Shape& shape, Budget& budget, const std::string& who) {
    std::uint64_t count = own_vertices(shape);
    budget.reused_points.spend(count, who);
    for (const Shape& part : shape.parts()) count += pay_for_reuse(part, budget, who);
    return count;
}

}  // namespace

Rect placed_bounds(const Rect& rect, Scale scale, Fixed angle, Vec2 at) {
    std::vector<Vec2> corners = corners_of(rect);
    for (Vec2& corner : corners) corner = placed_point(corner, scale, angle, at);
    // An invalid number sorts lowest, so it reaches the result.
    const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

bool is_within_reach(const BodyDef& def) {
    const Rect box = placed_bounds(def.shape.bounds(), def.scale, def.angle, def.at);
    return std::ranges::all_of(std::array{def.at.x, def.at.y, box.x, box.y, box.right(), box.bottom()},
                               [](Fixed edge) { return edge.valid() && abs(edge) <= limits::reach; });
}

std::string body_fault(const BodyDef& def) {
    if (!def.shape.valid()) return def.shape.error();
    if (!is_within_reach(def)) return "it lies past the limit of 4,000,000 px from the origin";
    std::string fault;
    if (def.role == Role::actor || def.role == Role::crate) {  // Not every shape can move.
        World world;
        world.on_error([&](const Error& error) { fault = error.message; });
        world.add(def);
    }
    return fault;
}

Shape outline(std::vector<Vec2> points, bool closed) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) return {};
    if (!closed) return Shape::chain(points);
    if (points.back() == points.front()) points.pop_back();
    if (Shape polygon = Shape::polygon(points); polygon.valid()) return polygon;
    if (points.size() > 2) points.push_back(points.front());
    return Shape::chain(points);
}

Shape united(std::vector<Shape> parts) {
    std::erase_if(parts, [](const Shape& part) { return part.type() == ShapeType::empty; });
    if (parts.empty()) return {};
    return parts.size() == 1 ? parts.front() : Shape::compound(parts);
}

Shape baked(const Placed& placed) {
    const auto& [shape, at, scale, angle] = placed;
    if (at == Vec2() && scale == Scale() && angle == 0) return shape;
    std::vector<Vec2> points = shape.points();
    switch (shape.type()) {
        case ShapeType::box:
            if (angle.raw() % Fixed(90).raw() == 0)
                return Shape::box(placed_bounds(shape.bounds(), scale, angle, at));
            points = corners_of(shape.bounds());
            break;
        case ShapeType::circle: {
            const Vec2 centre = placed_point(shape.origin(), scale, angle, at);
            const Vec2 radius(abs(shape.radius() * scale.x), abs(shape.radius() * scale.y));
            if (radius.x == radius.y) return Shape::circle(centre.x, centre.y, radius.x);
            return baked({Shape::ellipse(0, 0, radius.x, radius.y), centre, {}, angle});
        }
        case ShapeType::capsule: {
            const Fixed radius = shape.radius();
            const Vec2 first = points[0];
            const Vec2 last = points[1];
            if (abs(radius * scale.x) == abs(radius * scale.y)) {
                const Vec2 a = placed_point(first, scale, angle, at);
                const Vec2 b = placed_point(last, scale, angle, at);
                return Shape::capsule(a.x, a.y, b.x, b.y, abs(radius * scale.x));
            }
            const Vec2 side = direction({first.y - last.y, last.x - first.x}, radius);
            const Shape parts = united({Shape::circle(first.x, first.y, radius),
                                        outline({first + side, last + side, last - side, first - side}, true),
                                        Shape::circle(last.x, last.y, radius)});
            return baked({parts, at, scale, angle});
        }
        case ShapeType::compound: {
            std::vector<Shape> parts = shape.parts();
            for (Shape& part : parts) part = baked({part, at, scale, angle});
            return united(std::move(parts));
        }
        case ShapeType::polygon:
        case ShapeType::chain: break;
        default: return shape;
    }
    for (Vec2& point : points) point = placed_point(point, scale, angle, at);
    return outline(std::move(points), shape.type() != ShapeType::chain);
}

Shape paid(Shape shape, Budget& budget, const std::string& who) {
    const std::uint64_t count = own_vertices(shape);
    budget.points.spend(count, who);
    if (shape.type() == ShapeType::polygon) budget.polygons.spend(count * count, who);
    for (const Shape& part : shape.parts()) paid(part, budget, who);
    pay_for_union(shape, budget, who);
    return shape;
}

void pay_for_placing(const Placed& placed, Budget& budget, const std::string& who) {
    if (placed.angle != 0 || placed.scale != Scale{}) pay_for_reuse(placed.shape, budget, who);
}

void pay_for_union(const Shape& shape, Budget& budget, const std::string& who) {
    if (shape.type() != ShapeType::compound) return;
    constexpr std::uint64_t most_compared = 2048;  // Past its square, `Shape::compound` stops comparing.
    const std::uint64_t count = std::min(pay_for_reuse(shape, budget, who), most_compared);
    budget.polygons.spend(count * count, who);
}

}  // namespace abut::levels
