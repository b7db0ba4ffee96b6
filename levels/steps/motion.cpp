// The ops that move bodies by the rules.
#include "steps/ops.hpp"

#include <array>
#include <map>
#include <set>
#include <utility>

namespace abut::levels {
namespace {

// In the order of the enumerators.
constexpr std::array<std::string_view, 3> response_names = {"slide", "stop", "bounce"};
constexpr std::array<std::string_view, 2> jam_names = {"stop", "crush"};

/// A choice that is one word for all, or an object that gives one for each body. The default is the first.
template <class Enum>
struct Choices {
    Enum usual{};
    std::map<Body, Enum> by_body{};

    template <std::size_t Count>
    Choices(const Stage& stage, Json json, const std::array<std::string_view, Count>& words) {
        if (json.is_object()) {
            for (const Json entry : json.members()) {
                by_body[stage.body(entry, entry.key())] = read_choice<Enum>(entry, words);
            }
        } else if (json.exists()) {
            usual = read_choice<Enum>(json, words);
        }
    }

    [[nodiscard]] Enum of(Body body) const {
        const auto found = by_body.find(body);
        return found == by_body.end() ? usual : found->second;
    }
};

template <class Result>
Value print_move(const Step& step, const Result& result, const Report& report) {
    Value hits = Value::list();
    Value normals = Value::list();
    Value points = Value::list();
    Value cells = Value::list();
    for (const Contact& contact : report.contacts) {
        hits.add(step.stage.name(contact.body));
        normals.add(contact.normal);
        points.add(contact.point);
        cells.add(cell_value(contact.cell));
    }
    Value out = Value::object({{"at", result.at},
                               {"hits", hits},
                               {"sensors", step.stage.names(report.sensors)},
                               {"stuck", result.stuck}});
    if (step.flag("detail")) {
        out.add("moved", result.moved);
        out.add("normals", normals);
        out.add("points", points);
        out.add("cells", cells);
    }
    return out;
}

bool carries(const Step& step) { return !step["carry"].exists() || step.flag("carry"); }

Value op_move(const Step& step) {
    const Choices<Response> responses(step.stage, step["response"], response_names);
    const auto respond = [&](const Contact& contact) { return responses.of(contact.body); };
    const StepFilter filter = step.filter();
    MoveOptions options{responses.usual, filter.filter, step.flag("trial"), step.flag("push_crates"),
                        carries(step)};
    if (step["restitution"].exists()) options.restitution = read_fixed(step["restitution"]);
    if (step["friction"].exists()) options.friction = read_fixed(step["friction"]);
    Report report;
    const MoveResult result =
        step.world.move(step.body(), step.vec("by"), options, &report,
                        responses.by_body.empty() ? Responder() : Responder(respond), filter);
    Value out = print_move(step, result, report);
    if (step.flag("detail")) out.add("velocity", result.velocity);
    return out;
}

Value op_walk(const Step& step) {
    const StepFilter filter = step.filter();
    WalkOptions options{.drop_through = step.flag("drop_through"),
                        .push_crates = step.flag("push_crates"),
                        .filter = filter.filter,
                        .trial = step.flag("trial"),
                        .carry = carries(step)};
    if (step["max_slope"].exists()) options.max_slope = read_fixed(step["max_slope"]);
    if (step["step_up"].exists()) options.step_up = read_fixed(step["step_up"]);
    if (step["step_down"].exists()) options.step_down = read_fixed(step["step_down"]);
    if (step["corner"].exists()) options.corner = read_fixed(step["corner"]);
    Report report;
    const WalkResult result = step.world.walk(step.body(), step.vec("by"), options, &report, filter);
    Value out = print_move(step, result, report);
    const auto print_side = [&](const std::string& side, const Contact& contact) {
        out.add(side, step.stage.name(contact.body));
        if (!step.flag("detail")) return;
        out.add(side + "_normal", contact.normal);
        out.add(side + "_cell", cell_value(contact.cell));
    };
    print_side("floor", result.floor);
    print_side("wall", result.wall);
    print_side("ceiling", result.ceiling);
    return out;
}

void print_push_detail(const Stage& stage, const Report& report, Value& out) {
    Value moved = Value::object();
    Value by = Value::object();
    for (const Displacement& entry : report.moved) {
        moved.add(stage.name_text(entry.body), entry.moved);
        by.add(stage.name_text(entry.body), stage.name(entry.by));
    }
    Value jams = Value::list();
    for (const Pinned& entry : report.pinned) {
        jams.add(Value::object({{"body", stage.name(entry.body)},
                                {"pusher", stage.name(entry.pusher)},
                                {"obstacle", stage.name(entry.obstacle)},
                                {"depth", entry.depth}}));
    }
    out.add("moved", std::move(moved));
    out.add("by", std::move(by));
    out.add("jams", std::move(jams));
}

Value op_push(const Step& step) {
    const Choices<Jam> jams(step.stage, step["jam"], jam_names);
    std::map<Body, Push> by_body;
    const auto read_each = [&](const char* key, const auto& read) {
        if (!step[key].exists()) return;
        std::set<Body> seen;
        for (const Json move : step[key].expect(Json::Type::object).members()) {
            const Body body = step.stage.body(move, move.key());
            if (!step.world.contains(body)) move.fail("the body " + quote(move.key()) + " has been removed");
            if (!seen.insert(body).second) move.fail("the body " + quote(move.key()) + " is given twice");
            read(by_body.try_emplace(body, Push{body, {}, jams.of(body)}).first->second, move);
        }
    };
    if (!step["turn"].exists() && !step["belt"].exists()) step["by"].expect(Json::Type::object);
    read_each("by", [](Push& move, Json json) { move.by = read_vec(json); });
    read_each("turn", [](Push& move, Json json) { move.turn = read_fixed(json); });
    read_each("belt", [](Push& move, Json json) { move.belt = read_vec(json); });
    std::vector<Push> moves;
    moves.reserve(by_body.size());
    for (const auto& [body, move] : by_body) moves.push_back(move);

    const StepFilter filter = step.filter();
    PushOptions options{jams.usual, filter.filter, step.flag("trial")};
    if (step["step_up"].exists()) options.step_up = read_fixed(step["step_up"]);
    Report report;
    const PushResult result = step.world.push(moves, options, &report, filter);
    Value out = Value::object();
    print_push(step.stage, report, out);
    if (step.flag("detail")) {
        out.add("halted", result.halted);
        print_push_detail(step.stage, report, out);
    }
    return out;
}

Value op_separate(const Step& step) {
    const bool freed = step.world.separate(step.body(), read_fixed(step["limit"]));
    return Value::object({{"free", freed}, {"at", step.world.position(step.body())}});
}

Value op_spread(const Step& step) {
    const StepFilter filter = step.filter();
    return Value::object({{"moved", step.world.spread(read_fixed(step["distance"]), filter.filter, filter)}});
}

Value op_ride(const Step& step) {
    step.world.ride(step.body(), step.stage.body_or_none(step["carrier"]));
    return Value::object();
}

Value op_attach(const Step& step) {
    step.world.attach(step.body(), step.stage.body_or_none(step["parent"]));
    return Value::object();
}

constexpr auto motion_table = std::to_array<Op>({
    {"move", "body by response restitution friction push_crates carry trial FILTER detail", op_move},
    {"walk", "body by max_slope step_up step_down corner drop_through push_crates carry trial FILTER detail",
     op_walk},
    {"push", "by turn belt jam step_up trial FILTER detail", op_push},
    {"separate", "body limit", op_separate},
    {"spread", "distance FILTER", op_spread},
    {"ride", "body carrier", op_ride},
    {"attach", "body parent", op_attach},
});

}  // namespace

void print_push(const Stage& stage, const Report& report, Value& out) {
    std::vector<Body> pushed;
    std::vector<Body> carried;
    std::vector<Body> pinned;
    for (const Displacement& entry : report.moved) {
        if (entry.pushed) pushed.push_back(entry.body);
        if (entry.carried) carried.push_back(entry.body);
    }
    for (const Pinned& entry : report.pinned) {
        if (pinned.empty() || pinned.back() != entry.body) pinned.push_back(entry.body);
    }
    out.add("pushed", stage.names(pushed));
    out.add("carried", stage.names(carried));
    out.add("pinned", stage.names(pinned));
}

std::span<const Op> motion_ops() { return motion_table; }

}  // namespace abut::levels
