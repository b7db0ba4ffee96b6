#include "drawing/picture.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <tuple>

namespace abut::drawing {
namespace {

constexpr double margin = 32;
constexpr double caption_height = 36;
constexpr int most_side = 8192;

std::vector<Body> active_bodies(const World& world) {
    std::vector<Body> bodies;
    world.bodies(bodies, {.roles = all_roles});
    return bodies;
}

/// Where the level's pixels are in the picture.
struct Frame {
    Point origin;
    double zoom = 1;
    Point size;

    [[nodiscard]] Point operator()(Vec2 at) const { return (to_point(at) - origin) * zoom; }
    /// The nearest place in a world to a point of the picture.
    [[nodiscard]] Vec2 place(Point point) const {
        const Point at = origin + (point * (1 / zoom));
        return in_range({at.x, at.y});
    }
    [[nodiscard]] Rect view() const {
        const Vec2 low = place({});
        const Vec2 high = place(size);
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }
};

Rect extent_of(const Picture& picture) {
    std::optional<Rect> extent;
    const auto take_in = [&](const Rect& rect) {
        const Rect old = extent.value_or(rect);
        const Vec2 low{std::min(old.x, rect.x), std::min(old.y, rect.y)};
        extent = {low.x, low.y, std::max(old.right(), rect.right()) - low.x,
                  std::max(old.bottom(), rect.bottom()) - low.y};
    };
    const bool sized = picture.size.x > 0 && picture.size.y > 0;
    if (sized) take_in({0, 0, picture.size.x, picture.size.y});
    for (const World* world : {&picture.world, &picture.before}) {
        // Levels keep controllers and cameras far outside.
        for (const Body body : active_bodies(*world)) {
            if (!sized || world->role(body) != Role::sensor) take_in(world->bounds(body));
        }
    }
    for (const levels::SceneRay& ray : picture.rays) {
        for (const Vec2 end : {ray.from, ray.hit.point}) take_in({end.x, end.y, 0, 0});
    }
    return extent.value_or(Rect{0, 0, 64, 64});
}

Frame frame_of(const Picture& picture) {
    const Rect view = picture.view ? *picture.view : extent_of(picture);
    const Point size{std::max(view.w.to_double(), 1.0 / 16), std::max(view.h.to_double(), 1.0 / 16)};
    double zoom = picture.zoom;
    if (zoom == 0) {
        zoom = std::min(1600 / size.x, 1200 / size.y);
        // Whole pixels stay sharp.
        if (zoom > 1) zoom = std::floor(picture.view ? zoom : std::min(zoom, 16.0));
    }
    const Point border = picture.view ? Point{} : Point{margin, margin};
    const Point whole = (size * zoom) + (border * 2);
    if (std::max(whole.x, whole.y) > most_side) {
        throw std::runtime_error("--zoom: the picture would be over the limit of " +
                                 std::to_string(most_side) +
                                 " pixels a side; lower it, or choose a part with --view");
    }
    return {
        to_point({view.x, view.y}) - (border * (1 / zoom)), zoom, {std::ceil(whole.x), std::ceil(whole.y)}};
}

class Artist {
public:
    Artist(Surface& surface, const Frame& frame) : surface_(&surface), frame_(frame) {}

    void box(Point low, Point high, Colour colour) {
        surface_->polygon(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}});
        surface_->paint(colour);
    }

    void background(Vec2 size) {
        const bool sized = size.x > 0 && size.y > 0;
        box({}, frame_.size, sized ? palette::bar : palette::sky);
        if (sized) box(frame_({}), frame_(size), palette::sky);
        double cell = 1;
        while (cell * frame_.zoom < 24) cell *= 2;
        const double gap = cell * frame_.zoom;
        const Point first{(std::ceil(frame_.origin.x / cell) * cell),
                          (std::ceil(frame_.origin.y / cell) * cell)};
        for (int i = 0; i * gap < std::max(frame_.size.x, frame_.size.y); ++i) {
            const Point at = ((first - frame_.origin) * frame_.zoom) + Point{i * gap, i * gap};
            const Point sharp{std::floor(at.x) + 0.5, std::floor(at.y) + 0.5};
            if (sharp.x < frame_.size.x) surface_->line({sharp.x, 0}, {sharp.x, frame_.size.y}, 1);
            if (sharp.y < frame_.size.y) surface_->line({0, sharp.y}, {frame_.size.x, sharp.y}, 1);
        }
        surface_->paint(palette::grid);
    }

    void body(const World& world, Body body, const Style& style) {
        const BodyDef def = world.get(body);
        if (def.shape.type() == ShapeType::empty) {
            outline(ring(frame_(def.at), 5, 4), 1.5);
            surface_->paint(style.edge);
            return;
        }
        const bool has_one_way = pieces(world, body, false, style);
        if (has_one_way) pieces(world, body, true, def.role == Role::solid ? palette::one_way : style);
    }

    void trail(const std::vector<Vec2>& places) {
        Point last = frame_(places.front());
        dot(last, 3, palette::text);
        Point heading;
        for (const Vec2 place : places) {
            const Point at = frame_(place);
            if ((at - last).length() < 2) continue;
            surface_->line(last, at, 1.5);
            heading = at - last;
            last = at;
        }
        arrowhead(last, heading);
        surface_->paint(palette::text);
    }

    void ray(const levels::SceneRay& ray) {
        const Point from = frame_(ray.from);
        const Point point = frame_(ray.hit.point);
        surface_->line(point, frame_(ray.to), 1);
        surface_->paint(palette::red.faded(0.35));
        surface_->line(from, point, 7);
        surface_->paint(palette::red.faded(0.15));
        surface_->line(from, point, 2);
        if (!ray.hit) arrowhead(point, point - from);
        surface_->paint(palette::red);
        dot(from, 4, palette::red);
        if (!ray.hit) return;
        const Point normal = to_point(ray.hit.normal);
        surface_->line(point, point + (normal * 24), 2);
        arrowhead(point + (normal * 30), normal);
        surface_->paint(palette::amber);
        dot(point, 9, palette::red.faded(0.35));
        dot(point, 3.5, palette::text);
    }

    /// Writes within the body if there is room in its middle, at its top or at its foot, and otherwise above
    /// it.
    void label(const World& world, Body body, const std::string& name, bool middle_is_taken) {
        const Rect bounds = world.bounds(body);
        const Point low = frame_({bounds.x, bounds.y});
        const Point high = frame_({bounds.right(), bounds.bottom()});
        if (high.x < 0 || high.y < 0 || low.x > frame_.size.x || low.y > frame_.size.y) return;
        const Point centre = frame_(bounds.centre());
        const Point half{(Surface::text_width(name) / 2) + 1, Surface::text_height / 2};
        const auto has_room = [&](double y) {
            if (middle_is_taken && std::abs(y - centre.y) < half.y) return false;
            return std::ranges::all_of(
                std::array{half, half * -1, Point{half.x, -half.y}, Point{-half.x, half.y}},
                [&](Point corner) {
                    return static_cast<bool>(
                        world.point(frame_.place(Point{centre.x, y} + corner), {.only = body}));
                });
        };
        const double inset = 1.5 * half.y;
        const std::array heights = {centre.y, low.y + inset, high.y - inset};
        const auto found = std::ranges::find_if(heights, has_room);
        surface_->text({centre.x, found == heights.end() ? low.y - inset : *found}, name, palette::text);
    }

private:
    /// Draws those of a body's pieces that are one-way, or those that are not. Gives whether there were
    /// others.
    bool pieces(const World& world, Body body, bool one_way, const Style& style) {
        bool others = false;
        const auto wanted = [&](bool piece_is_one_way) {
            others = others || piece_is_one_way != one_way;
            return piece_is_one_way == one_way;
        };
        const auto rim = [&](Vec2 first, Vec2 last, Fixed radius) {
            const double size = radius.to_double() * frame_.zoom;
            const int sides = static_cast<int>(std::clamp(8 * std::sqrt(size), 12.0, 4096.0));
            return first == last ? ring(frame_(first), size, sides)
                                 : ring(frame_(first), frame_(last), size, sides);
        };
        std::vector<Point> corners;
        const auto fill_polygon = [&](Body, std::span<const Vec2> points, bool flag) {
            if (!wanted(flag)) return;
            corners.clear();
            for (const Vec2 point : points) corners.push_back(frame_(point));
            surface_->polygon(corners);
        };
        const auto fill_capsule = [&](Body, Vec2 first, Vec2 last, Fixed radius, bool flag) {
            if (wanted(flag)) surface_->polygon(rim(first, last, radius));
        };
        const auto fill_circle = [&](Body, Vec2 centre, Fixed radius, bool flag) {
            fill_capsule(body, centre, centre, radius, flag);
        };
        world.draw(frame_.view(), {.polygon = fill_polygon, .circle = fill_circle, .capsule = fill_capsule},
                   {.only = body});
        surface_->paint(style.fill);

        const double width = frame_.zoom >= 3 ? 2 : 1.25;
        const auto trace_capsule = [&](Body, Vec2 first, Vec2 last, Fixed radius, bool flag) {
            if (wanted(flag)) outline(rim(first, last, radius), width);
        };
        const auto trace_circle = [&](Body, Vec2 centre, Fixed radius, bool flag) {
            trace_capsule(body, centre, centre, radius, flag);
        };
        const auto trace_edge = [&](Body, Vec2 from, Vec2 to, bool flag) {
            if (wanted(flag)) surface_->line(frame_(from), frame_(to), width);
        };
        world.draw(frame_.view(), {.circle = trace_circle, .edge = trace_edge, .capsule = trace_capsule},
                   {.only = body});
        surface_->paint(style.edge);
        return others;
    }

    void outline(const std::vector<Point>& points, double width) {
        for (std::size_t i = 0; i < points.size(); ++i)
            surface_->line(points[i], points[(i + 1) % points.size()], width);
    }

    void dot(Point centre, double radius, Colour colour) {
        surface_->polygon(ring(centre, radius, 20));
        surface_->paint(colour);
    }

    void arrowhead(Point tip, Point heading) {
        const Point base = tip - (heading.unit() * 10);
        const Point side = heading.unit().across() * 4.5;
        surface_->polygon(std::array{tip, base + side, base - side});
    }

    Surface* surface_;
    Frame frame_;
};

Style style_of(const Picture& picture, const World& world, Body body) {
    if (body == picture.struck) return palette::struck;
    switch (world.role(body)) {
        case Role::actor: return palette::actor;
        case Role::crate: return palette::crate;
        case Role::sensor: return palette::sensor;
        case Role::solid: break;
    }
    return picture.trails.contains(body) ? palette::mover : palette::solid;
}

}  // namespace

void Picture::follow(const levels::SceneStep& step, const World& after) {
    rays.insert(rays.end(), step.rays.begin(), step.rays.end());
    for (const Body body : active_bodies(after)) {
        if (!world.contains(body) || world.position(body) == after.position(body)) continue;
        std::vector<Vec2>& trail = trails[body];
        if (trail.empty()) trail.push_back(world.bounds(body).centre());
        trail.push_back(after.bounds(body).centre());
    }
    world = after;
    world.on_error({});
}

std::string draw(const Picture& picture, FileType type) {
    Frame frame = frame_of(picture);
    const double band = picture.caption.empty() ? 0 : caption_height;
    if (band > 0) {
        const double room = std::min<double>(Surface::text_width(picture.caption) + margin, most_side);
        const double more = std::ceil(std::max(room - frame.size.x, 0.0) / 2);
        frame.origin.x -= more / frame.zoom;
        frame.size.x += 2 * more;
    }
    Surface surface(type, static_cast<int>(frame.size.x), static_cast<int>(frame.size.y + band));
    Artist artist(surface, frame);
    artist.background(picture.size);

    std::vector<Body> bodies = active_bodies(picture.world);
    std::ranges::sort(bodies, {}, [&](Body body) {
        return std::tuple(body == picture.struck, picture.world.role(body), body);
    });
    for (const auto& [body, trail] : picture.trails) {
        if (!picture.before.contains(body)) continue;
        const Style style = style_of(picture, picture.before, body);
        artist.body(picture.before, body, {style.fill.faded(0.25), style.edge.faded(0.4)});
    }
    for (const Body body : bodies) artist.body(picture.world, body, style_of(picture, picture.world, body));
    for (const auto& [body, trail] : picture.trails) artist.trail(trail);
    for (const levels::SceneRay& ray : picture.rays) artist.ray(ray);
    for (const Body body : bodies) {
        if (const auto name = picture.labels.find(body); name != picture.labels.end()) {
            artist.label(picture.world, body, name->second, picture.trails.contains(body));
        }
    }
    if (band > 0) {
        artist.box({0, frame.size.y}, frame.size + Point{0, band}, palette::bar);
        surface.text({frame.size.x / 2, frame.size.y + (band / 2)}, picture.caption, palette::text);
    }
    return surface.finish();
}

}  // namespace abut::drawing
