// The `gml` op: GameMaker's functions, called by name.
#include "steps/ops.hpp"

#include <abut/gml.hpp>

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

namespace abut::levels {
namespace {

using gml::Instance;
using List = std::vector<Body>;

/// Reads a call's arguments in turn, and prints its result.
class GmlCall {
public:
    GmlCall(const Step& step, std::string_view parameters) : step_(&step), args_(step["args"]) {
        append_words(parameters, names_);
        const auto optional =
            std::ranges::count_if(names_, [](std::string_view name) { return name[0] == '['; });
        const std::size_t count = args_.exists() ? args_.expect(Json::Type::array).size() : 0;
        if (count > names_.size() || count + static_cast<std::size_t>(optional) < names_.size()) {
            std::string form;
            for (const std::string_view name : names_) form += (form.empty() ? "" : ", ") + std::string(name);
            step.json.fail(std::string(step["call"].text()) + " takes (" + form + "), not " +
                           std::to_string(count) + " arguments");
        }
    }

    [[nodiscard]] const Step& step() const { return *step_; }
    [[nodiscard]] bool more() const { return next_ < args_.size(); }
    Json next() { return args_.at(next_++); }

    template <class T>
    T take() {
        if constexpr (std::is_same_v<T, Fixed>) {
            return read_fixed(next());
        } else if constexpr (std::is_same_v<T, bool>) {
            const Json flag = next();
            return flag.is_number() ? flag.number() > 0.5 : flag.boolean();
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            return read_bits(next());
        } else if constexpr (std::is_same_v<T, List&>) {
            return take_list();
        } else {
            add_objs(next());
            return objs_;
        }
    }
    Fixed take_or(Fixed otherwise) { return more() ? take<Fixed>() : otherwise; }

    [[nodiscard]] Value print(Body body) const { return print(step_->stage.name(body)); }
    [[nodiscard]] Value print(const gml::LinePoint& hit) const {
        return print(Value::list({step_->stage.name(hit.instance), hit.x, hit.y}));
    }
    [[nodiscard]] Value print(const Value& result = {}) const {
        Value out = Value::object({{"result", result}});
        if (list_) out.add("list", step_->stage.names(*list_));
        return out;
    }

private:
    // A scene has no list to pass, so this argument may be left out.
    List& take_list() {
        List& list = list_.emplace();
        if (args_.size() == names_.size()) {
            for (const Json name : read_names(next())) list.push_back(step_->stage.body(name));
        }
        return list;
    }

    void add_objs(Json json) {
        if (json.is_array()) {
            for (const Json item : json.items()) add_objs(item);
        } else if (!json.is_null()) {
            add_obj(json.text());
        }
    }

    // Any other name is a kind that no body has.
    void add_obj(std::string_view name) {
        const auto& bodies = step_->stage.state().bodies;
        if (name == "all") {
            objs_.emplace_back(gml::all);
        } else if (const Kind kind = step_->world.find_kind(name)) {
            objs_.emplace_back(kind);
        } else if (const auto body = bodies.find(name); body != bodies.end()) {
            objs_.emplace_back(body->second);
        }
    }

    const Step* step_;
    Json args_;
    std::vector<std::string_view> names_;
    std::size_t next_ = 0;
    std::vector<gml::Obj> objs_;
    std::optional<List> list_;
};

template <class Parameter>
using Argument = std::conditional_t<std::is_same_v<Parameter, const gml::ObjArg&>, gml::ObjArg, Parameter>;

template <class Result, class... Parameters>
struct Signature {
    template <class Member>
    static Value call(Member member, Instance& self, GmlCall& call) {
        // Braces read the arguments from left to right.
        const std::tuple<Instance&, Argument<Parameters>...> arguments{self,
                                                                       call.take<Argument<Parameters>>()...};
        if constexpr (std::is_void_v<Result>) {
            std::apply(member, arguments);
            return call.print();
        } else {
            return call.print(std::apply(member, arguments));
        }
    }
};

template <class Result, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (Instance::*)(Parameters...));
template <class Result, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (Instance::*)(Parameters...) const);

/// For a function that has no optional arguments.
template <auto Member>
Value plain(Instance& self, GmlCall& call) {
    return decltype(signature_of(Member))::call(Member, self, call);
}

Value call_place_empty(Instance& self, GmlCall& call) {
    const Vec2 at{call.take<Fixed>(), call.take<Fixed>()};
    return call.print(self.place_empty(at.x, at.y, call.more() ? call.take<gml::ObjArg>() : gml::all));
}

Value call_mask_index(Instance& self, GmlCall& call) {
    self.mask_index(call.step().stage.shapes().read(call.next()));
    return call.print();
}

/// A variable that is set if there is an argument.
template <Fixed (Instance::*Get)() const, void (Instance::*Set)(Fixed)>
Value variable(Instance& self, GmlCall& call) {
    if (call.more()) (self.*Set)(call.take<Fixed>());
    return call.print((self.*Get)());
}

template <Factor (Instance::*Get)() const, void (Instance::*Set)(Factor)>
Value scale_variable(Instance& self, GmlCall& call) {
    if (call.more()) (self.*Set)(call.next().number());
    return call.print(Fixed(1) * (self.*Get)());
}

Value call_tilemap_get_at_pixel(Instance& self, GmlCall& call) {
    const Body tilemap = call.step().stage.body(call.next());
    const Vec2 at{call.take<Fixed>(), call.take<Fixed>()};
    return call.print(self.tilemap_get_at_pixel(tilemap, at.x, at.y));
}

Value call_move_bounce_solid(Instance& self, GmlCall& call) {
    const bool advanced = call.take<bool>();
    Vec2 speed{call.take<Fixed>(), call.take<Fixed>()};
    self.move_bounce_solid(advanced, speed.x, speed.y);
    return call.print(speed);
}

Value call_move_and_collide(Instance& self, GmlCall& call) {
    const Vec2 by{call.take<Fixed>(), call.take<Fixed>()};
    const auto obj = call.take<gml::ObjArg>();
    const int iterations = call.take_or(4).to_int();
    const Vec2 off{call.take_or(0), call.take_or(0)};
    const Vec2 most{call.take_or(-1), call.take_or(-1)};
    const List met = self.move_and_collide(by.x, by.y, obj, iterations, off.x, off.y, most.x, most.y);
    return call.print(call.step().stage.names(met));
}

Value call_move_pushed(Instance& self, GmlCall& call) {
    const Vec2 by{call.take<Fixed>(), call.take<Fixed>()};
    Report report;
    const PushResult result = self.move_pushed(by.x, by.y, call.take<gml::ObjArg>(), &report);
    Value out = call.print();
    if (call.step().flag("detail")) {
        print_push(call.step().stage, report, out);
        out.add("halted", result.halted);
    }
    return out;
}

struct GmlFunction {
    std::string_view name;
    /// With spaces between; the optional ones are in brackets.
    std::string_view parameters;
    Value (*run)(Instance&, GmlCall&);
    bool needs_self = false;
};

constexpr auto gml_functions = std::to_array<GmlFunction>({
    {"x", "[x]", variable<&Instance::x, &Instance::x>, true},
    {"y", "[y]", variable<&Instance::y, &Instance::y>, true},
    {"bbox_left", "", plain<&Instance::bbox_left>, true},
    {"bbox_top", "", plain<&Instance::bbox_top>, true},
    {"bbox_right", "", plain<&Instance::bbox_right>, true},
    {"bbox_bottom", "", plain<&Instance::bbox_bottom>, true},
    {"mask_index", "shape", call_mask_index, true},
    {"image_angle", "[degrees]", variable<&Instance::image_angle, &Instance::image_angle>, true},
    {"image_xscale", "[scale]", scale_variable<&Instance::image_xscale, &Instance::image_xscale>, true},
    {"image_yscale", "[scale]", scale_variable<&Instance::image_yscale, &Instance::image_yscale>, true},
    {"instance_exists", "obj", plain<&Instance::instance_exists>},
    {"tilemap_get_at_pixel", "tilemap x y", call_tilemap_get_at_pixel},
    {"collision_point", "x y obj prec notme", plain<&Instance::collision_point>},
    {"collision_line", "x1 y1 x2 y2 obj prec notme", plain<&Instance::collision_line>},
    {"collision_line_point", "x1 y1 x2 y2 obj prec notme", plain<&Instance::collision_line_point>},
    {"collision_rectangle", "x1 y1 x2 y2 obj prec notme", plain<&Instance::collision_rectangle>},
    {"collision_circle", "x y radius obj prec notme", plain<&Instance::collision_circle>},
    {"collision_ellipse", "x1 y1 x2 y2 obj prec notme", plain<&Instance::collision_ellipse>},
    {"collision_point_list", "x y obj prec notme [list] ordered", plain<&Instance::collision_point_list>},
    {"collision_line_list", "x1 y1 x2 y2 obj prec notme [list] ordered",
     plain<&Instance::collision_line_list>},
    {"collision_rectangle_list", "x1 y1 x2 y2 obj prec notme [list] ordered",
     plain<&Instance::collision_rectangle_list>},
    {"collision_circle_list", "x y radius obj prec notme [list] ordered",
     plain<&Instance::collision_circle_list>},
    {"collision_ellipse_list", "x1 y1 x2 y2 obj prec notme [list] ordered",
     plain<&Instance::collision_ellipse_list>},
    {"position_meeting", "x y obj", plain<&Instance::position_meeting>},
    {"position_empty", "x y", plain<&Instance::position_empty>},
    {"instance_position", "x y obj", plain<&Instance::instance_position>},
    {"instance_position_list", "x y obj [list] ordered", plain<&Instance::instance_position_list>},
    {"place_meeting", "x y obj", plain<&Instance::place_meeting>, true},
    {"place_empty", "x y [obj]", call_place_empty, true},
    {"place_free", "x y", plain<&Instance::place_free>, true},
    {"instance_place", "x y obj", plain<&Instance::instance_place>, true},
    {"instance_place_list", "x y obj [list] ordered", plain<&Instance::instance_place_list>, true},
    {"instance_nearest", "x y obj", plain<&Instance::instance_nearest>},
    {"distance_to_point", "x y", plain<&Instance::distance_to_point>, true},
    {"distance_to_object", "obj", plain<&Instance::distance_to_object>, true},
    {"instance_activate_all", "", plain<&Instance::instance_activate_all>},
    {"instance_deactivate_all", "notme", plain<&Instance::instance_deactivate_all>},
    {"instance_activate_object", "obj", plain<&Instance::instance_activate_object>},
    {"instance_deactivate_object", "obj", plain<&Instance::instance_deactivate_object>},
    {"instance_activate_layer", "layers", plain<&Instance::instance_activate_layer>},
    {"instance_deactivate_layer", "layers", plain<&Instance::instance_deactivate_layer>},
    {"instance_activate_region", "left top width height inside", plain<&Instance::instance_activate_region>},
    {"instance_deactivate_region", "left top width height inside notme",
     plain<&Instance::instance_deactivate_region>},
    {"move_contact_solid", "dir maxdist", plain<&Instance::move_contact_solid>, true},
    {"move_outside_solid", "dir maxdist", plain<&Instance::move_outside_solid>, true},
    {"move_bounce_solid", "advanced hspeed vspeed", call_move_bounce_solid, true},
    {"move_and_collide", "dx dy obj [iterations] [xoff] [yoff] [max_x] [max_y]", call_move_and_collide, true},
    {"move_pushed", "hsp vsp obj", call_move_pushed, true},
});

}  // namespace

Value run_gml(const Step& step) {
    const std::string_view name = step["call"].text();
    std::vector<std::string_view> known;
    for (const GmlFunction& function : gml_functions) {
        known.push_back(function.name);
        if (function.name != name) continue;
        if (function.needs_self && !step["self"]) step.json.fail(std::string(name) + " needs \"self\"");
        Instance self(step.world, step["self"] ? step.body("self") : gml::noone);
        GmlCall call(step, function.parameters);
        return function.run(self, call);
    }
    step["call"].fail("unknown function " + quote(name) + "; the functions are " + listed(known));
}

}  // namespace abut::levels
