// The ops that ask, and change nothing.
#include "steps/ops.hpp"

#include <array>
#include <utility>

namespace abut::levels {
namespace {

/// One field of each item of a list.
template <class Items, class Field>
Value each(const Items& items, const Field& field) {
    Value list = Value::list();
    for (const auto& item : items) list.add(field(item));
    return list;
}

Value op_raycast(const Step& step) {
    const StepFilter filter = step.filter();
    const RayHit hit = step.world.raycast(step.vec("from"), step.vec("to"), filter.filter, filter);
    step.rays.push_back({step.vec("from"), step.vec("to"), hit});
    Value out = Value::object({{"hit", step.stage.name(hit.body)},
                               {"point", hit.point},
                               {"normal", hit.normal},
                               {"distance", hit.distance},
                               {"inside", hit.inside}});
    if (step.flag("detail")) out.add("cell", cell_value(hit.cell));
    return out;
}

Value op_raycast_any(const Step& step) {
    const StepFilter filter = step.filter();
    return Value::object(
        {{"blocked", step.world.raycast_any(step.vec("from"), step.vec("to"), filter.filter, filter)}});
}

Value op_raycast_all(const Step& step) {
    const StepFilter filter = step.filter();
    std::vector<RayHit> hits;
    step.world.raycast_all(step.vec("from"), step.vec("to"), hits, filter.filter, filter);
    for (const RayHit& hit : hits) step.rays.push_back({step.vec("from"), step.vec("to"), hit});
    Value out =
        Value::object({{"hits", each(hits, [&](const RayHit& hit) { return step.stage.name(hit.body); })}});
    if (step.flag("detail")) {
        out.add("points", each(hits, [](const RayHit& hit) { return hit.point; }));
        out.add("normals", each(hits, [](const RayHit& hit) { return hit.normal; }));
    }
    return out;
}

Value op_raycast_spans(const Step& step) {
    const StepFilter filter = step.filter();
    std::vector<RaySpan> spans;
    step.world.raycast_spans(step.vec("from"), step.vec("to"), spans, filter.filter, filter);
    for (const RaySpan& span : spans) {
        for (const RayHit& hit : {span.enter, span.exit})
            step.rays.push_back({step.vec("from"), step.vec("to"), hit});
    }
    return Value::object(
        {{"hits", each(spans, [&](const RaySpan& span) { return step.stage.name(span.enter.body); })},
         {"enter", each(spans, [](const RaySpan& span) { return span.enter.point; })},
         {"exit", each(spans, [](const RaySpan& span) { return span.exit.point; })}});
}

Value op_ricochet(const Step& step) {
    const StepFilter filter = step.filter();
    const auto most = static_cast<int>(step["bounces"].integer(0, World::max_bounces));
    std::vector<RayHit> bounces;
    Vec2 from = step.vec("from");
    const RayHit last = step.world.ricochet(from, step.vec("to"), most, bounces, filter.filter, filter);
    for (const RayHit& hit : bounces) step.rays.push_back({std::exchange(from, hit.point), hit.point, hit});
    step.rays.push_back({from, last.point, last});
    Value out =
        Value::object({{"hits", each(bounces, [&](const RayHit& hit) { return step.stage.name(hit.body); })},
                       {"points", each(bounces, [](const RayHit& hit) { return hit.point; })},
                       {"end", last.point}});
    if (step.flag("detail")) {
        out.add("normals", each(bounces, [](const RayHit& hit) { return hit.normal; }));
        out.add("hit", step.stage.name(last.body));
        out.add("distance", last.distance);
    }
    return out;
}

/// For the ops that print `bodies`, which `find` fills.
template <class Find>
Value print_bodies(const Step& step, const Find& find) {
    std::vector<Body> bodies;
    find(bodies, step.filter());
    return Value::object({{"bodies", step.stage.names(bodies)}});
}

Value op_point(const Step& step) {
    return print_bodies(step, [&](std::vector<Body>& out, const StepFilter& filter) {
        step.world.point_all(step.vec("at"), out, filter.filter, filter);
    });
}

Value op_overlap(const Step& step) {
    return print_bodies(step, [&](std::vector<Body>& out, const StepFilter& filter) {
        step.world.overlap_all(step.placed(), out, filter.filter, filter);
    });
}

Value op_overlapping(const Step& step) {
    return print_bodies(step, [&](std::vector<Body>& out, const StepFilter& filter) {
        step.world.overlapping(step.body(), out, filter.filter, filter);
    });
}

Value op_bodies(const Step& step) {
    return print_bodies(step, [&](std::vector<Body>& out, const StepFilter& filter) {
        step.world.bodies(out, filter.filter, filter);
    });
}

Value op_sweep(const Step& step) {
    const StepFilter filter = step.filter();
    const SweepHit hit = step.world.sweep(step.placed(), step.vec("by"), filter.filter, filter);
    Value out = Value::object({{"hit", step.stage.name(hit.body)}, {"at", hit.at}, {"normal", hit.normal}});
    if (step.flag("detail")) {
        out.add("point", hit.point);
        out.add("distance", hit.distance);
        out.add("inside", hit.inside);
    }
    return out;
}

Value op_pairs(const Step& step) {
    const Json kinds = step["kinds"].expect(Json::Type::array);
    if (kinds.size() != 2) kinds.fail("expected the names of two kinds");
    std::vector<BodyPair> pairs;
    step.world.overlapping_pairs(step.stage.kind(kinds.at(0)), step.stage.kind(kinds.at(1)), pairs);
    return Value::object({{"pairs", step.stage.names(pairs)}});
}

Value op_nearest(const Step& step) {
    const StepFilter filter = step.filter();
    const Nearest nearest = step.world.nearest(step.vec("at"), filter.filter, filter);
    return Value::object({{"body", step.stage.name(nearest.body)},
                          {"point", nearest ? Value(nearest.point) : Value()},
                          {"distance", nearest ? Value(nearest.distance) : Value()}});
}

Value op_distance(const Step& step) {
    const Fixed gap = step["to"].is_string() ? step.world.distance(step.body(), step.body("to"))
                                             : step.world.distance(step.body(), step.vec("to"));
    return Value::object({{"distance", gap.valid() ? Value(gap) : Value()}});
}

Value op_penetration(const Step& step) {
    return Value::object({{"shift", step.world.penetration(step.body(), step.body("to"))}});
}

Value op_bounds(const Step& step) { return Value::object({{"bounds", step.world.bounds(step.body())}}); }

Value op_fits(const Step& step) {
    const BodyDef def = step.world.get(step.body());
    const Placed placed = step.stage.shapes().read_placed(step.json, {def.shape, def.at});
    return Value::object({{"fits", step.world.fits(step.body(), placed.shape, placed.at)}});
}

Value op_visibility(const Step& step) {
    const StepFilter filter = step.filter();
    std::vector<Vec2> polygon;
    Cone cone;
    if (step["toward"].exists()) cone.toward = step.vec("toward");
    if (step["degrees"].exists()) cone.degrees = read_fixed(step["degrees"]);
    step.world.visibility(step.vec("from"), read_rect(step["view"]), cone, polygon, filter.filter, filter);
    return Value::object({{"polygon", each(polygon, [](Vec2 point) { return point; })}});
}

Value op_smooth_normal(const Step& step) {
    const StepFilter filter = step.filter();
    return Value::object({{"normal", step.world.smooth_normal(step.vec("at"), read_fixed(step["radius"]),
                                                              filter.filter, filter)}});
}

Value op_where(const Step& step) {
    std::vector<Body> bodies;
    step.world.bodies(bodies);
    Value at = Value::object();
    Value pixel = Value::object();
    for (const Body body : bodies) {
        const std::string& name = step.stage.name_text(body);
        at.add(name, step.world.position(body));
        pixel.add(name, step.world.pixel_position(body));
    }
    Value out = Value::object();
    out.add("at", std::move(at));
    out.add("pixel", std::move(pixel));
    return out;
}

constexpr auto query_table = std::to_array<Op>({
    {"raycast", "from to FILTER detail", op_raycast},
    {"raycast_any", "from to FILTER", op_raycast_any},
    {"raycast_all", "from to FILTER detail", op_raycast_all},
    {"raycast_spans", "from to FILTER", op_raycast_spans},
    {"ricochet", "from to bounces FILTER detail", op_ricochet},
    {"point", "at FILTER", op_point},
    {"overlap", "PLACED FILTER", op_overlap},
    {"overlapping", "body FILTER", op_overlapping},
    {"bodies", "FILTER", op_bodies},
    {"sweep", "PLACED by FILTER detail", op_sweep},
    {"pairs", "kinds", op_pairs},
    {"nearest", "at FILTER", op_nearest},
    {"distance", "body to", op_distance},
    {"penetration", "body to", op_penetration},
    {"bounds", "body", op_bounds},
    {"fits", "body shape at", op_fits},
    {"visibility", "from view toward degrees FILTER", op_visibility},
    {"smooth_normal", "at radius FILTER", op_smooth_normal},
    {"where", "", op_where},
});

}  // namespace

std::span<const Op> query_ops() { return query_table; }

}  // namespace abut::levels
