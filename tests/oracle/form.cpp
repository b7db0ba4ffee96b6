#include "form.hpp"

#include "fault.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iomanip>
#include <numbers>
#include <ostream>

namespace oracle {
namespace {

using Type = Form::Type;
using Mapping = std::function<Point(Point)>;

Point turn_at(const std::vector<Point>& points, std::size_t i) { return points[i % points.size()]; }

i128 twice_area(const std::vector<Point>& points) {
    i128 sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) sum += cross(points[i], turn_at(points, i + 1));
    return sum;
}

// Cuts off ears until nothing is left.
std::vector<std::vector<Point>> convex_pieces(std::vector<Point> points) {
    if (twice_area(points) < 0) std::reverse(points.begin(), points.end());
    if (twice_area(Part(points).points) == twice_area(points)) return {points};
    std::vector<std::vector<Point>> pieces;
    for (std::size_t i = 0; points.size() > 2; i = (i + 1) % points.size()) {
        const Point a = turn_at(points, i + points.size() - 1);
        const Point b = points[i];
        const Point c = turn_at(points, i + 1);
        const i128 bend = cross(b - a, c - b);
        const auto in_the_way = [&](Point p) {
            return p != a && p != b && p != c && cross(b - a, p - a) >= 0 && cross(c - b, p - b) >= 0 &&
                   cross(a - c, p - c) >= 0;
        };
        if (bend < 0 || (bend > 0 && std::any_of(points.begin(), points.end(), in_the_way))) continue;
        if (bend > 0) pieces.push_back({a, b, c});
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return pieces;
}

// A pose's turn, worked out once.
class Placing {
public:
    explicit Placing(const Posed& posed) : posed_(posed), square_(posed.angle.raw() % (90 * pixel) == 0) {
        const auto angle = static_cast<double>(radians(posed.angle.raw() % (360 * pixel)));
        cosine_ = square_ ? std::round(std::cos(angle)) : std::cos(angle);
        sine_ = square_ ? std::round(std::sin(angle)) : std::sin(angle);
    }

    Point place(Point local, bool& exact) const {
        if (posed_.angle == 0 && posed_.scale_x == 1 && posed_.scale_y == 1) return posed_.at + local;
        const Real x = real(local.x) * posed_.scale_x;
        const Real y = real(local.y) * posed_.scale_y;
        exact = exact && square_ && x == std::round(x) && y == std::round(y);
        return posed_.at +
               Point{std::llround(x * cosine_ - y * sine_), std::llround(x * sine_ + y * cosine_)};
    }

private:
    const Posed& posed_;
    bool square_;
    Real cosine_ = 1;
    Real sine_ = 0;
};

class Placer {
public:
    explicit Placer(const Posed& posed) : posed_(posed), placing_(posed) {}

    Ideal run() {
        if (posed_.scale_x != 0 && posed_.scale_y != 0) add(posed_.form, [](Point p) { return p; });
        return {Figure(std::move(parts_)), exact_};
    }

private:
    void add_hull(std::vector<Point> points, const Mapping& map, i64 radius = 0) {
        for (Point& p : points) p = placing_.place(map(p), exact_);
        parts_.emplace_back(std::move(points), radius);
    }

    void add_box(Point corner, Point size, const Mapping& map) {
        if (size.x == 0 || size.y == 0) return;
        add_hull({corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}}, map);
    }

    void add_round(const Form& form, const Mapping& map) {
        if (form.size.x == 0 || form.size.y == 0) return;
        const std::vector<Point> centres =
            form.type == Type::capsule ? form.points : std::vector{form.origin};
        if (form.type != Type::ellipse && std::abs(posed_.scale_x) == std::abs(posed_.scale_y)) {
            const Real radius = real(form.size.x) * std::abs(posed_.scale_x);
            exact_ = exact_ && radius == std::round(radius);
            add_hull(centres, map, std::llround(radius));
            return;
        }
        exact_ = false;
        std::vector<Point> points;
        for (int i = 0; i < 1024; ++i) {
            const double radians = std::numbers::pi * i / 512;
            const Point arm{std::llround(real(form.size.x) * std::cos(radians)),
                            std::llround(real(form.size.y) * std::sin(radians))};
            for (const Point centre : centres) points.push_back(centre + arm);
        }
        add_hull(std::move(points), map);
    }

    void add_cell(const Form& form, Point cell, const Mapping& map) {
        const auto index = static_cast<std::size_t>(cell.y * form.columns + cell.x);
        const std::size_t first = parts_.size();
        const abut::Tile tile = form.type == Type::tiles ? form.cells[index] : abut::Tile{};
        if (form.type == Type::mask && form.pixels[index] != 0) {
            add_box(cell * pixel - form.origin, {pixel, pixel}, map);
        } else if (tile.id != 0) {
            add(form.parts[tile.id - 1U], [&](Point p) {
                if (tile.transpose) p = {p.y, p.x};
                return map({cell.x * form.size.x + (tile.flip_x ? form.size.x - p.x : p.x),
                            cell.y * form.size.y + (tile.flip_y ? form.size.y - p.y : p.y)});
            });
        }
        for (std::size_t i = first; i < parts_.size(); ++i) {
            parts_[i].cell = cell;
            parts_[i].one_way = parts_[i].one_way || tile.one_way;
        }
    }

    void add(const Form& form, const Mapping& map) {
        const std::size_t first = parts_.size();
        switch (form.type) {
            case Type::empty: break;
            case Type::box: add_box(form.origin, form.size, map); break;
            case Type::circle:
            case Type::capsule:
            case Type::ellipse: add_round(form, map); break;
            case Type::polygon:
                for (auto& piece : convex_pieces(form.points)) add_hull(std::move(piece), map);
                break;
            case Type::chain:
                for (std::size_t i = 1; i < form.points.size(); ++i) {
                    add_hull({form.points[i - 1], form.points[i]}, map);
                }
                break;
            case Type::mask:
            case Type::tiles:
                for (int i = 0; i < form.columns * form.rows; ++i) {
                    add_cell(form, {i % form.columns, i / form.columns}, map);
                }
                break;
            case Type::compound:
                for (const Form& part : form.parts) add(part, map);
                for (std::size_t i = first; i < parts_.size(); ++i) parts_[i].cell = {-1, -1};
                break;
        }
    }

    const Posed& posed_;
    Placing placing_;
    std::vector<Part> parts_;
    bool exact_ = true;
};

template <class T, class Write>
void write_list(std::ostream& out, const std::vector<T>& items, Write write) {
    out << '{';
    for (std::size_t i = 0; i < items.size(); ++i) {
        out << (i == 0 ? "" : ", ");
        write(items[i]);
    }
    out << '}';
}

}  // namespace

bool Form::has(Type wanted) const {
    return type == wanted ||
           std::any_of(parts.begin(), parts.end(), [&](const Form& f) { return f.has(wanted); });
}

bool is_simple(const std::vector<Point>& points) {
    const std::size_t count = points.size();
    const auto side = [&](std::size_t i) { return Figure({Part({points[i], turn_at(points, i + 1)})}); };
    for (std::size_t i = 0; i < count; ++i) {
        const Point in = turn_at(points, i + 1) - points[i];
        const Point out = turn_at(points, i + 2) - turn_at(points, i + 1);
        if (cross(in, out) == 0 && dot(in, out) <= 0) return false;
        for (std::size_t j = i + 2; j < count; ++j) {
            if ((j + 1) % count != i && touch(side(i), side(j))) return false;
        }
    }
    return twice_area(points) != 0;
}

abut::Shape shape_of(const Form& form) {
    using abut::Shape;
    std::vector<abut::Vec2> points(form.points.size());
    std::transform(form.points.begin(), form.points.end(), points.begin(), vec);
    std::vector<Shape> parts(form.parts.size());
    std::transform(form.parts.begin(), form.parts.end(), parts.begin(), shape_of);
    const abut::Vec2 origin = vec(form.origin);
    const abut::Vec2 size = vec(form.size);
    switch (form.type) {
        case Type::empty: break;
        case Type::box: return Shape::box(origin.x, origin.y, size.x, size.y);
        case Type::circle: return Shape::circle(origin.x, origin.y, size.x);
        case Type::capsule: return Shape::capsule(points[0].x, points[0].y, points[1].x, points[1].y, size.x);
        case Type::ellipse: return Shape::ellipse(origin.x, origin.y, size.x, size.y);
        case Type::polygon: return Shape::polygon(points);
        case Type::chain: return Shape::chain(points);
        case Type::mask: return Shape::mask(form.columns, form.rows, form.pixels, origin);
        case Type::tiles: return Shape::tiles(form.columns, form.rows, size, parts, form.cells);
        case Type::compound: return Shape::compound(parts);
    }
    return {};
}

abut::Placed placed(const Posed& posed, Point shift) {
    return {shape_of(posed.form), vec(posed.at + shift), {posed.scale_x, posed.scale_y}, posed.angle};
}

Point place(const Posed& posed, Point local) {
    bool exact = true;
    return Placing(posed).place(local, exact);
}

Ideal ideal(const Posed& posed) { return Placer(posed).run(); }

Figure drawn(const abut::Placed& placed) {
    abut::World world;
    const abut::Body body =
        world.add({.shape = placed.shape, .at = placed.at, .scale = placed.scale, .angle = placed.angle});
    require(world.contains(body), "a good shape is refused");
    std::vector<Part> parts;
    std::vector<Part> edges;
    bool convex = true;
    abut::Canvas canvas;
    canvas.polygon = [&](abut::Body, std::span<const abut::Vec2> corners, bool one_way) {
        std::vector<Point> points(corners.size());
        std::transform(corners.begin(), corners.end(), points.begin(), point);
        parts.emplace_back(points).one_way = one_way;
        convex = convex && parts.back().is_polygon() && twice_area(points) == twice_area(parts.back().points);
    };
    canvas.circle = [&](abut::Body, abut::Vec2 centre, abut::Fixed radius, bool one_way) {
        parts.emplace_back(std::vector{point(centre)}, radius.raw()).one_way = one_way;
    };
    canvas.capsule = [&](abut::Body, abut::Vec2 first, abut::Vec2 last, abut::Fixed radius, bool one_way) {
        parts.emplace_back(std::vector{point(first), point(last)}, radius.raw()).one_way = one_way;
    };
    if (placed.shape.type() == abut::ShapeType::chain) {
        canvas.edge = [&](abut::Body, abut::Vec2 from, abut::Vec2 to, bool) {
            parts.emplace_back(std::vector{point(from), point(to)});
        };
    }
    world.draw({-4'000'000, -4'000'000, 8'000'000, 8'000'000}, canvas);
    require(convex, "a drawn piece is not convex and clockwise");
    return {std::move(parts)};
}

Figure definite(const Posed& posed) {
    if (posed.angle.raw() % (90 * pixel) != 0) return drawn(placed(posed));
    Ideal result = ideal(posed);
    return result.exact ? std::move(result.figure) : drawn(placed(posed));
}

std::ostream& operator<<(std::ostream& out, Point p) { return out << vec(p); }

std::ostream& operator<<(std::ostream& out, const Form& form) {
    const auto list = [&](const auto& items) {
        write_list(out, items, [&](const auto& item) { out << item; });
    };
    const abut::Vec2 origin = vec(form.origin);
    const abut::Vec2 size = vec(form.size);
    switch (form.type) {
        case Type::empty: return out << "Shape()";
        case Type::box:
        case Type::circle:
        case Type::ellipse:
            if (form.type == Type::circle) out << "Shape::circle(";
            if (form.type != Type::circle)
                out << (form.type == Type::box ? "Shape::box(" : "Shape::ellipse(");
            out << origin.x << ", " << origin.y << ", " << size.x;
            if (form.type != Type::circle) out << ", " << size.y;
            break;
        case Type::capsule:
            out << "Shape::capsule(";
            for (const Point p : form.points) out << fixed(p.x) << ", " << fixed(p.y) << ", ";
            out << size.x;
            break;
        case Type::polygon:
        case Type::chain:
            out << (form.type == Type::chain ? "Shape::chain(" : "Shape::polygon(");
            list(form.points);
            break;
        case Type::mask:
            out << "Shape::mask(" << form.columns << ", " << form.rows << ", [](int x, int y) { return \"";
            for (const std::uint8_t set : form.pixels) out << (set != 0 ? '#' : '.');
            out << "\"[y * " << form.columns << " + x] == '#'; }, " << origin;
            break;
        case Type::tiles:
            out << "Shape::tiles(" << form.columns << ", " << form.rows << ", " << size
                << ", std::vector<Shape>";
            list(form.parts);
            out << ", std::vector<Tile>";
            write_list(out, form.cells, [&](abut::Tile t) {
                out << '{' << t.id;
                if (t.id != 0 && t != abut::Tile{t.id}) {
                    out << ',' << t.flip_x << ',' << t.flip_y << ',' << t.transpose << ',' << t.one_way;
                }
                out << '}';
            });
            break;
        case Type::compound:
            out << "Shape::compound(";
            list(form.parts);
            break;
    }
    return out << ')';
}

std::ostream& operator<<(std::ostream& out, const Posed& posed) {
    out << ".shape = " << posed.form << ", .at = " << posed.at;
    if (posed.scale_x != 1 || posed.scale_y != 1) {
        out << std::setprecision(15) << ", .scale = {" << posed.scale_x << ", " << posed.scale_y << '}';
    }
    return posed.angle == 0 ? out : out << ", .angle = " << posed.angle;
}

}  // namespace oracle

namespace abut {

std::ostream& operator<<(std::ostream& out, Fixed value) {
    // Six decimals name a grid step.
    std::string text = std::to_string(value.to_double());
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return out << text;
}

std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '{' << v.x << ", " << v.y << '}'; }

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
    return out << '{' << rect.x << ", " << rect.y << ", " << rect.w << ", " << rect.h << '}';
}

std::ostream& operator<<(std::ostream& out, Body body) { return out << "body " << body.id; }

}  // namespace abut
