#include "stage.hpp"

#include <array>
#include <sstream>

namespace oracle {
namespace {

const char* role_name(abut::Role role) {
    return std::array{"Role::solid", "Role::actor", "Role::crate",
                      "Role::sensor"}[static_cast<std::size_t>(role)];
}

void write_thing(std::ostream& out, const Thing& thing) {
    out << "world.add({" << thing.posed;
    if (thing.role != abut::Role::solid) out << ", .role = " << role_name(thing.role);
    if (thing.kind != 0) out << ", .kind = world.kind(\"" << thing.kind << "\")";
    if (thing.layers != 1) out << ", .layers = " << thing.layers;
    if (thing.mask != abut::all_layers) out << ", .mask = " << thing.mask;
    out << (thing.one_way ? ", .one_way = true" : "") << (thing.active ? "" : ", .active = false");
    if (thing.facing != Point{}) out << ", .facing = " << thing.facing * pixel;
    if (thing.up != Point{}) out << ", .up = " << thing.up * pixel;
    out << "})";
}

void write_selection(std::ostream& out, const Selection& s) {
    if (s.kind != 0) out << " // kind " << s.kind;
    if (s.layers != abut::all_layers) out << " // layers " << s.layers;
    if (s.role) out << " // " << role_name(*s.role);
    if (s.only) out << " // only b" << *s.only;
    if (s.ignore) out << " // ignore b" << *s.ignore;
    if (s.vetoed) out << " // the predicate turns down b" << *s.vetoed;
    if (s.bounds_only) out << " // bounds_only";
}

void write_gait(std::ostream& out, const abut::WalkOptions& walk) {
    out << ".max_slope = " << walk.max_slope << ", .step_up = " << walk.step_up
        << ", .step_down = " << walk.step_down << ", .corner = " << walk.corner
        << (walk.drop_through ? ", .drop_through = true" : "");
}

void write_call(std::ostream& out, const Call& call) {
    const Posed& posed = call.thing.posed;
    const abut::WalkOptions& walk = call.walk;
    const auto on_body = [&](const char* name) -> std::ostream& {
        return out << "world." << name << "(b" << call.who;
    };
    switch (call.op) {
        case Op::rays: out << "world.raycast(" << posed.at << ", " << posed.at + call.by; break;
        case Op::points: out << "world.point(" << posed.at; break;
        case Op::shapes: out << "world.overlap({" << posed << '}'; break;
        case Op::sweeps: out << "world.sweep({" << posed << "}, " << call.by; break;
        case Op::bodies: on_body("fits") << ", " << posed.form << ", " << posed.at; break;
        case Op::events: out << "world.sensor_events(events"; break;
        case Op::move:
            on_body("move") << ", " << call.by << ", {.response = Response::"
                            << std::array{"slide", "stop", "bounce"}[static_cast<std::size_t>(call.response)]
                            << (walk.push_crates ? ", .push_crates = true" : "")
                            << (walk.carry ? "" : ", .carry = false") << '}';
            break;
        case Op::walk:
            write_gait(on_body("walk") << ", " << call.by << ", {", walk);
            out << (walk.push_crates ? ", .push_crates = true" : "") << (walk.carry ? "" : ", .carry = false")
                << '}';
            break;
        case Op::push:
            out << "world.push({";
            for (const Shove& shove : call.shoves) {
                out << "{b" << shove.who << ", " << shove.by;
                if (shove.jam == abut::Jam::crush || shove.turn != 0 || shove.belt != Point{}) {
                    out << (shove.jam == abut::Jam::crush ? ", Jam::crush, " : ", Jam::stop, ") << shove.turn
                        << ", " << shove.belt;
                }
                out << "},";
            }
            out << '}';
            if (walk.step_up != 1) out << ", {.step_up = " << walk.step_up << '}';
            break;
        case Op::separate: on_body("separate") << ", " << fixed(call.by.x); break;
        case Op::add: write_thing(out << "(", call.thing); break;
        case Op::remove: on_body("remove"); break;
        case Op::replace: on_body("set_placed") << ", {" << posed << '}'; break;
        case Op::toggle: on_body("set_active") << ", !active"; break;
        case Op::carve:
        case Op::fill: on_body(call.op == Op::fill ? "fill" : "carve") << ", {" << posed << '}'; break;
        case Op::set_tile:
            on_body("set_tile") << ", {" << call.by.x << ", " << call.by.y << "}, {" << call.tile.id << '}';
    }
    out << ");";
    write_selection(out, call.selection);
}

}  // namespace

std::string describe(Point up, const std::vector<Thing>& things, const std::vector<Call>& calls) {
    std::ostringstream out;
    out << "    World world({.up = " << up * pixel << "});\n";
    for (std::size_t i = 0; i < things.size(); ++i) {
        const Thing& thing = things[i];
        if (!thing.present) continue;
        write_thing(out << "    const Body b" << i << " = ", thing);
        out << ";\n";
        if (thing.has_gait()) {
            write_gait(out << "    world.walk(b" << i << ", {}, {", thing.gait);
            out << ", .filter = {.only = b" << i << "}});\n";
        }
        if (thing.leader && things[*thing.leader].present) {
            out << "    world." << (thing.pushable() ? "ride" : "attach") << "(b" << i << ", b"
                << *thing.leader << ");\n";
        }
    }
    for (const Call& call : calls) write_call(out << (&call == calls.data() ? "    " : "\n    "), call);
    return out.str();
}

}  // namespace oracle
