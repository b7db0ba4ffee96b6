// The C API's queries and drawing.
#include "c/handles.hpp"

namespace abut::detail::c {
namespace {

/// Pens that add marks of these types to a report.
Canvas recorder(abut_report& report, uint32_t types) {
    const auto mark = [&report](abut_mark made, std::span<const Vec2> points) {
        made.first = count_of(report.points.size());
        made.count = count_of(points.size());
        report.marks.push_back(made);
        report.points.insert(report.points.end(), points.begin(), points.end());
    };
    using Two = std::array<Vec2, 2>;
    Canvas canvas;
    if ((types & ABUT_DRAW_POLYGON) != 0) {
        canvas.polygon = [mark](Body body, std::span<const Vec2> points, bool one_way) {
            mark({to_c(body), 0, 0, ABUT_DRAW_POLYGON, 0, 0, one_way}, points);
        };
    }
    if ((types & ABUT_DRAW_CIRCLE) != 0) {
        canvas.circle = [mark](Body body, Vec2 centre, Fixed radius, bool one_way) {
            mark({to_c(body), 0, to_c(radius), ABUT_DRAW_CIRCLE, 0, 0, one_way}, {&centre, 1});
        };
    }
    if ((types & ABUT_DRAW_EDGE) != 0) {
        canvas.edge = [mark](Body body, Vec2 from, Vec2 to, bool one_way) {
            mark({to_c(body), 0, 0, ABUT_DRAW_EDGE, 0, 0, one_way}, Two{from, to});
        };
    }
    if ((types & ABUT_DRAW_CONTACT) != 0) {
        canvas.contact = [mark](Body body, Body other, Vec2 point, Vec2 normal) {
            mark({to_c(body), to_c(other), 0, ABUT_DRAW_CONTACT, 0, 0, false}, Two{point, normal});
        };
    }
    if ((types & ABUT_DRAW_CAPSULE) != 0) {
        canvas.capsule = [mark](Body body, Vec2 first, Vec2 last, Fixed radius, bool one_way) {
            mark({to_c(body), 0, to_c(radius), ABUT_DRAW_CAPSULE, 0, 0, one_way}, Two{first, last});
        };
    }
    return canvas;
}

}  // namespace

extern "C" {

bool abut_raycast(const abut_world* world, double x1, double y1, double x2, double y2,
                  const abut_filter* filter, abut_ray_hit* out) {
    const Selector s(world, "raycast", filter);
    return give_hit(s ? world->world.raycast({x1, y1}, {x2, y2}, s.filter(), s.predicate()) : RayHit{}, out);
}
bool abut_raycast_any(const abut_world* world, double x1, double y1, double x2, double y2,
                      const abut_filter* filter) {
    const Selector s(world, "raycast_any", filter);
    return s && world->world.raycast_any({x1, y1}, {x2, y2}, s.filter(), s.predicate());
}
int32_t abut_raycast_all(const abut_world* world, double x1, double y1, double x2, double y2,
                         const abut_filter* filter, abut_ray_hit* out, int32_t capacity) {
    const Selector s(world, "raycast_all", filter);
    if (!s) return 0;
    return world->list<RayHit>(out, capacity, [&](auto& list) {
        world->world.raycast_all({x1, y1}, {x2, y2}, list, s.filter(), s.predicate());
    });
}
int32_t abut_raycast_spans(const abut_world* world, double x1, double y1, double x2, double y2,
                           const abut_filter* filter, abut_ray_span* out, int32_t capacity) {
    const Selector s(world, "raycast_spans", filter);
    if (!s) return 0;
    return world->list<RaySpan>(out, capacity, [&](auto& list) {
        world->world.raycast_spans({x1, y1}, {x2, y2}, list, s.filter(), s.predicate());
    });
}
int32_t abut_ricochet(const abut_world* world, double x1, double y1, double x2, double y2, int32_t bounces,
                      const abut_filter* filter, abut_ray_hit* last, abut_ray_hit* out, int32_t capacity) {
    const Selector s(world, "ricochet", filter);
    give(RayHit{}, last);
    if (!s) return 0;
    return world->list<RayHit>(out, capacity, [&](auto& list) {
        give(world->world.ricochet({x1, y1}, {x2, y2}, bounces, list, s.filter(), s.predicate()), last);
    });
}
abut_body abut_point(const abut_world* world, double x, double y, const abut_filter* filter) {
    const Selector s(world, "point", filter);
    return s ? to_c(world->world.point({x, y}, s.filter(), s.predicate())) : 0;
}
int32_t abut_point_all(const abut_world* world, double x, double y, const abut_filter* filter, abut_body* out,
                       int32_t capacity) {
    const Selector s(world, "point_all", filter);
    if (!s) return 0;
    return world->list<Body>(
        out, capacity, [&](auto& list) { world->world.point_all({x, y}, list, s.filter(), s.predicate()); });
}
int32_t abut_visibility(const abut_world* world, double x, double y, const abut_rect* view,
                        const abut_cone* cone, const abut_filter* filter, abut_vec* out, int32_t capacity) {
    const Selector s(world, "visibility", filter);
    if (!s) return 0;
    const Cone within = cone != nullptr ? Cone{vec(cone->toward), cone->degrees} : Cone{};
    return world->list<Vec2>(out, capacity, [&](auto& list) {
        world->world.visibility({x, y}, rect(view), within, list, s.filter(), s.predicate());
    });
}
void abut_smooth_normal(const abut_world* world, double x, double y, double radius, const abut_filter* filter,
                        abut_vec* out) {
    const Selector s(world, "smooth_normal", filter);
    give(s ? world->world.smooth_normal({x, y}, radius, s.filter(), s.predicate()) : Vec2{}, out);
}

abut_body abut_overlap(const abut_world* world, const abut_placed* shape, const abut_filter* filter) {
    const Selector s(world, "overlap", filter);
    if (!s || !world->accepts("overlap", "the placed shape", shape)) return 0;
    return to_c(world->world.overlap(placed_of(shape), s.filter(), s.predicate()));
}
int32_t abut_overlap_all(const abut_world* world, const abut_placed* shape, const abut_filter* filter,
                         abut_body* out, int32_t capacity) {
    const Selector s(world, "overlap_all", filter);
    if (!s || !world->accepts("overlap_all", "the placed shape", shape)) return 0;
    return world->list<Body>(out, capacity, [&](auto& list) {
        world->world.overlap_all(placed_of(shape), list, s.filter(), s.predicate());
    });
}
int32_t abut_overlapping(const abut_world* world, abut_body body, const abut_filter* filter, abut_body* out,
                         int32_t capacity) {
    const Selector s(world, "overlapping", filter);
    if (!s) return 0;
    return world->list<Body>(out, capacity, [&](auto& list) {
        world->world.overlapping(handle(body), list, s.filter(), s.predicate());
    });
}
bool abut_overlapping_any(const abut_world* world, abut_body body, const abut_filter* filter) {
    const Selector s(world, "overlapping_any", filter);
    return s && world->world.overlapping_any(handle(body), s.filter(), s.predicate());
}
int32_t abut_overlapping_pairs(const abut_world* world, abut_kind first, abut_kind second, abut_pair* out,
                               int32_t capacity) {
    return world->list<BodyPair>(out, capacity, [&](auto& list) {
        world->world.overlapping_pairs(kind_of(first), kind_of(second), list);
    });
}
bool abut_fits(const abut_world* world, abut_body body, const abut_shape* shape, double x, double y) {
    return shape != nullptr ? world->world.fits(handle(body), shape->shape, {x, y})
                            : world->world.fits(handle(body), {x, y});
}
bool abut_sweep(const abut_world* world, const abut_placed* shape, double dx, double dy,
                const abut_filter* filter, abut_sweep_hit* out) {
    const Selector s(world, "sweep", filter);
    if (!s || !world->accepts("sweep", "the placed shape", shape)) return give_hit(SweepHit{}, out);
    return give_hit(world->world.sweep(placed_of(shape), {dx, dy}, s.filter(), s.predicate()), out);
}
bool abut_nearest(const abut_world* world, double x, double y, const abut_filter* filter,
                  abut_nearest_hit* out) {
    const Selector s(world, "nearest", filter);
    return give_hit(s ? world->world.nearest({x, y}, s.filter(), s.predicate()) : Nearest{}, out);
}
double abut_distance(const abut_world* world, abut_body a, abut_body b) {
    return to_c(world->world.distance(handle(a), handle(b)));
}
double abut_distance_to_point(const abut_world* world, abut_body body, double x, double y) {
    return to_c(world->world.distance(handle(body), Vec2(x, y)));
}
void abut_penetration(const abut_world* world, abut_body a, abut_body b, abut_vec* out) {
    give(world->world.penetration(handle(a), handle(b)), out);
}

void abut_draw(const abut_world* world, const abut_rect* view, uint32_t types, const abut_filter* filter,
               abut_report* report) {
    if (report == nullptr) return;
    report->marks.clear();
    report->points.clear();
    if (Filter which; read_broad_filter(world, "draw", filter, which))
        world->world.draw(rect(view), recorder(*report, types), which);
}
}
}  // namespace abut::detail::c
