// The ops that change bodies outright, and those that save and restore the world.
#include "steps/ops.hpp"

#include <array>

namespace abut::levels {
namespace {

Value op_add(const Step& step) {
    step.stage.add(step.json);
    return Value::object();
}

Value op_place(const Step& step) {
    const BodyDef def = step.world.get(step.body());
    const Placed placed =
        step.stage.shapes().read_placed(step.json, {def.shape, def.at, def.scale, def.angle});
    if (step["shape"].exists() || step["scale"].exists() || step["angle"].exists()) {
        step.world.set_placed(step.body(), placed);
    } else {
        step.world.place(step.body(), placed.at);
    }
    return Value::object();
}

Value op_set(const Step& step) {
    const Body body = step.body();
    BodyDef def = step.world.get(body);
    if (step["role"].exists()) step.world.set_role(body, read_choice<Role>(step["role"], role_names));
    if (step["kind"].exists())
        step.world.set_kind(body, step["kind"] ? step.stage.kind(step["kind"]) : Kind{});
    read_sides(step.json, def);
    step.world.set_one_way(body, def.one_way);
    step.world.set_facing(body, def.facing);
    step.world.set_up(body, def.up);
    if (step["user"].exists()) step.world.set_user(body, read_bits(step["user"]));
    step.world.set_layers(body, step["layers"].exists() ? read_bits(step["layers"]) : def.layers,
                          step["mask"].exists() ? read_bits(step["mask"]) : def.mask);
    return Value::object();
}

template <bool Active>
Value op_set_active(const Step& step) {
    step.need_one_of({"body", "kind", "inside", "outside"});
    if (step["body"].exists()) {
        step.world.set_active(step.body(), Active);
    } else if (step["kind"].exists()) {
        step.world.set_active(step.stage.kind(step["kind"]), Active);
    } else if (step["inside"].exists()) {
        step.world.set_active(read_rect(step["inside"]), Region::inside, Active);
    } else {
        step.world.set_active(read_rect(step["outside"]), Region::outside, Active);
    }
    return Value::object();
}

Value op_remove(const Step& step) {
    step.need_one_of({"body", "kind"});
    if (step["body"].exists()) {
        step.world.remove(step.body());
        return Value::object();
    }
    const Kind kind = step.stage.kind(step["kind"]);
    std::vector<Body> bodies;
    step.world.bodies(bodies);
    for (const Body body : bodies) {
        if (step.world.is_a(body, kind)) step.world.remove(body);
    }
    return Value::object();
}

Value op_events(const Step& step) {
    SensorEvents events;
    step.world.sensor_events(events);
    return Value::object(
        {{"entered", step.stage.names(events.entered)}, {"exited", step.stage.names(events.exited)}});
}

Value op_hash(const Step& step) { return Value::object({{"hash", hex_digits(step.world.hash())}}); }

Value op_save(const Step& step) {
    step.saved = step.stage.state();
    return op_hash(step);
}

Value op_restore(const Step& step) {
    if (!step.saved) step.json.fail("there is nothing to restore: no \"save\" has run");
    step.stage.state() = *step.saved;
    return op_hash(step);
}

Value op_reload(const Step& step) {
    std::vector<std::uint8_t> bytes;
    step.world.to_bytes(bytes);
    step.world.from_bytes(bytes);
    return op_hash(step);
}

Value op_difference(const Step& step) {
    if (!step.saved) step.json.fail("there is nothing to compare with: no \"save\" has run");
    const Difference found = step.world.difference(step.saved->world);
    return Value::object({{"body", step.stage.name(found.body)},
                          {"field", found ? Value(std::string(found.field)) : Value()}});
}

constexpr auto change_table = std::to_array<Op>({
    {"add", "BODY", op_add},
    {"place", "body PLACED", op_place},
    {"set", "body role kind layers mask one_way facing up user", op_set},
    {"activate", "body kind inside outside", op_set_active<true>},
    {"deactivate", "body kind inside outside", op_set_active<false>},
    {"remove", "body kind", op_remove},
    {"events", "", op_events},
    {"hash", "", op_hash},
    {"save", "", op_save},
    {"restore", "", op_restore},
    {"reload", "", op_reload},
    {"difference", "", op_difference},
    {"gml", "call args self detail", run_gml},
});

}  // namespace

std::span<const Op> change_ops() { return change_table; }

}  // namespace abut::levels
