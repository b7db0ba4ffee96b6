// GameMaker's questions: what is at a point, on a line, in an area, or nearest.
#include <abut/gml.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "gml/cells.hpp"
#include "gml/selection.hpp"

namespace abut::gml {
namespace {

/// Whether a body that a query has found by its bounding box needs a closer look: even without `prec`,
/// GameMaker tests a tile map's cells and a rotated rectangle's outline.
bool needs_closer_look(const BodyDef& def) {
    return def.shape.type() == ShapeType::tiles || (def.shape.type() == ShapeType::box && def.angle != 0);
}

/// A segment or an area, and the point that an ordered list is measured from.
struct LineProbe {
    Vec2 origin;
    Vec2 end;

    [[nodiscard]] RayHit first(const World& world, const Filter& filter, Predicate selected) const {
        if (!filter.bounds_only) return world.raycast(origin, end, filter, selected);
        RayHit closer;
        const auto precedes = [](const RayHit& a, const RayHit& b) {
            return a && (!b || std::pair(a.distance, a.body) < std::pair(b.distance, b.body));
        };
        const RayHit boxed = world.raycast(origin, end, filter, [&](Body body) {
            if (!selected(body)) return false;
            const BodyDef def = world.get(body);
            if (!needs_closer_look(def)) return true;
            RayHit hit = def.shape.type() == ShapeType::tiles ? Cells(def).raycast(origin, end)
                                                              : raycast(placed_at(def, def.at), origin, end);
            hit.body = body;
            if (precedes(hit, closer)) closer = hit;
            return false;
        });
        return precedes(closer, boxed) ? closer : boxed;
    }
};

struct AreaProbe {
    Vec2 origin;
    Placed area;

    [[nodiscard]] Body first(const World& world, const Filter& filter, Predicate selected) const {
        return world.overlap(area, filter, [&](Body body) {
            if (!selected(body)) return false;
            if (!filter.bounds_only) return true;
            const BodyDef def = world.get(body);
            if (!needs_closer_look(def)) return true;
            return def.shape.type() == ShapeType::tiles ? Cells(def).overlap(area)
                                                        : overlaps(area, placed_at(def, def.at));
        });
    }
    [[nodiscard]] Body first(const World& world, const Selection& selection) const {
        return first(world, selection.filter(), selection);
    }
};

AreaProbe rectangle_probe(Vec2 a, Vec2 b) {
    const Shape box = Shape::box(std::min(a.x, b.x), std::min(a.y, b.y), abs(b.x - a.x), abs(b.y - a.y));
    return {(a + b) / 2, {.shape = box}};
}

AreaProbe circle_probe(Vec2 centre, Fixed radius) {
    return {centre, {Shape::circle(0, 0, abs(radius)), centre}};
}

// A squashed circle, because `Shape::ellipse` would allocate.
AreaProbe ellipse_probe(Vec2 a, Vec2 b) {
    const Fixed width = abs(b.x - a.x);
    const Fixed height = abs(b.y - a.y);
    if (width == 0 || height == 0) return rectangle_probe(a, b);
    const Fixed diameter = std::max(width, height);
    AreaProbe probe = circle_probe((a + b) / 2, diameter / 2);
    probe.area.scale = {Factor::ratio(width, diameter), Factor::ratio(height, diameter)};
    return probe;
}

AreaProbe body_probe(const World& world, Body body, Vec2 at) { return {at, placed_at(world.get(body), at)}; }

// The world's list queries replace their lists, so this appends from the predicate of a query that it lets
// find nothing.
template <class Probe>
int append_met(const World& world, const Probe& probe, const Selection& selection, std::vector<Body>& list,
               bool ordered) {
    const auto before = static_cast<std::ptrdiff_t>(list.size());
    Filter one = selection.filter();
    static_cast<void>(probe.first(world, selection.filter(), [&](Body body) {
        one.only = body;
        if (probe.first(world, one, selection)) list.push_back(body);
        return false;
    }));
    std::ranges::sort(list.begin() + before, list.end(), {}, [&](Body body) {
        return std::pair(ordered ? length(world.position(body) - probe.origin) : Fixed{}, body);
    });
    list.erase(std::unique(list.begin() + before, list.end()), list.end());
    return static_cast<int>(std::ssize(list) - before);
}

constexpr Fixed no_distance = 10'000'000'000;

/// The selected body that `measure` puts nearest, and how near.
template <class Measure>
std::pair<Fixed, Body> least_by(const World& world, const Selection& selection, const Measure& measure) {
    std::pair<Fixed, Body> best{no_distance, noone};
    std::vector<Body> stays_empty;
    world.bodies(stays_empty, selection.filter(), [&](Body body) {
        if (selection(body)) best = std::min(best, std::pair(measure(body), body));
        return false;
    });
    return best;
}

Fixed gap_between(const Rect& a, const Rect& b) {
    return length({std::max({a.x - b.right(), b.x - a.right(), Fixed{}}),
                   std::max({a.y - b.bottom(), b.y - a.bottom(), Fixed{}})});
}

}  // namespace

Body Instance::collision_point(Fixed x, Fixed y, const ObjArg& obj, bool prec, bool notme) const {
    const Alias alias(__func__);
    if (!prec) return collision_line(x, y, x, y, obj, prec, notme);
    const Selection selection(*world_, obj, notme ? id_ : noone);
    return world_->point({x, y}, selection.filter(), selection);
}

Body Instance::collision_line(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                              bool notme) const {
    const Alias alias(__func__);
    return collision_line_point(x1, y1, x2, y2, obj, prec, notme).instance;
}

LinePoint Instance::collision_line_point(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                         bool notme) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj, notme ? id_ : noone, prec);
    const RayHit hit = LineProbe{{x1, y1}, {x2, y2}}.first(*world_, selection.filter(), selection);
    return {hit.body, hit.point.x, hit.point.y};
}

Body Instance::collision_rectangle(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                   bool notme) const {
    const Alias alias(__func__);
    return rectangle_probe({x1, y1}, {x2, y2}).first(*world_, {*world_, obj, notme ? id_ : noone, prec});
}

Body Instance::collision_circle(Fixed x, Fixed y, Fixed radius, const ObjArg& obj, bool prec,
                                bool notme) const {
    const Alias alias(__func__);
    return circle_probe({x, y}, radius).first(*world_, {*world_, obj, notme ? id_ : noone, prec});
}

Body Instance::collision_ellipse(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                 bool notme) const {
    const Alias alias(__func__);
    return ellipse_probe({x1, y1}, {x2, y2}).first(*world_, {*world_, obj, notme ? id_ : noone, prec});
}

int Instance::collision_point_list(Fixed x, Fixed y, const ObjArg& obj, bool prec, bool notme,
                                   std::vector<Body>& list, bool ordered) const {
    const Alias alias(__func__);
    return collision_line_list(x, y, x, y, obj, prec, notme, list, ordered);
}

int Instance::collision_line_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                  bool notme, std::vector<Body>& list, bool ordered) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj, notme ? id_ : noone, prec);
    return append_met(*world_, LineProbe{{x1, y1}, {x2, y2}}, selection, list, ordered);
}

int Instance::collision_rectangle_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                       bool notme, std::vector<Body>& list, bool ordered) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj, notme ? id_ : noone, prec);
    return append_met(*world_, rectangle_probe({x1, y1}, {x2, y2}), selection, list, ordered);
}

int Instance::collision_circle_list(Fixed x, Fixed y, Fixed radius, const ObjArg& obj, bool prec, bool notme,
                                    std::vector<Body>& list, bool ordered) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj, notme ? id_ : noone, prec);
    return append_met(*world_, circle_probe({x, y}, radius), selection, list, ordered);
}

int Instance::collision_ellipse_list(Fixed x1, Fixed y1, Fixed x2, Fixed y2, const ObjArg& obj, bool prec,
                                     bool notme, std::vector<Body>& list, bool ordered) const {
    const Alias alias(__func__);
    const Selection selection(*world_, obj, notme ? id_ : noone, prec);
    return append_met(*world_, ellipse_probe({x1, y1}, {x2, y2}), selection, list, ordered);
}

bool Instance::position_meeting(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    return instance_position(x, y, obj) != noone;
}

bool Instance::position_empty(Fixed x, Fixed y) const {
    const Alias alias(__func__);
    return !position_meeting(x, y, all);
}

Body Instance::instance_position(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    return collision_point(x, y, obj, true, false);
}

int Instance::instance_position_list(Fixed x, Fixed y, const ObjArg& obj, std::vector<Body>& list,
                                     bool ordered) const {
    const Alias alias(__func__);
    return collision_point_list(x, y, obj, true, false, list, ordered);
}

bool Instance::place_meeting(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    return instance_place(x, y, obj) != noone;
}

bool Instance::place_empty(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    return !place_meeting(x, y, obj);
}

bool Instance::place_free(Fixed x, Fixed y) const {
    const Alias alias(__func__);
    const BodyDef def = world_->get(id_);
    const SolidTo solid(*world_, id_, def);
    return !world_->overlap(placed_at(def, {x, y}), solid.filter(), solid);
}

Body Instance::instance_place(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    return body_probe(*world_, id_, {x, y}).first(*world_, {*world_, obj, id_});
}

int Instance::instance_place_list(Fixed x, Fixed y, const ObjArg& obj, std::vector<Body>& list,
                                  bool ordered) const {
    const Alias alias(__func__);
    return append_met(*world_, body_probe(*world_, id_, {x, y}), {*world_, obj, id_}, list, ordered);
}

Body Instance::instance_nearest(Fixed x, Fixed y, const ObjArg& obj) const {
    const Alias alias(__func__);
    const Vec2 at{x, y};
    if (!accepts_point(*world_, at)) return noone;
    return least_by(*world_, {*world_, obj}, [&](Body body) { return length(world_->position(body) - at); })
        .second;
}

Fixed Instance::distance_to_point(Fixed x, Fixed y) const {
    const Alias alias(__func__);
    if (!accepts_point(*world_, {x, y})) return no_distance;
    return gap_between(world_->bounds(id_), {x, y, 0, 0});
}

Fixed Instance::distance_to_object(const ObjArg& obj) const {
    const Alias alias(__func__);
    const Rect own = world_->bounds(id_);
    return least_by(*world_, {*world_, obj, id_},
                    [&](Body body) { return gap_between(own, world_->bounds(body)); })
        .first;
}

}  // namespace abut::gml
