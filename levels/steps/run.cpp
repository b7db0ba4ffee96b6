// Checks a scene's steps, runs them and compares what they print with what they should.
#include "steps/ops.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace abut::levels {
namespace {

constexpr std::size_t most_scene_steps = 10'000'000;

using OnStep = Callback<void(const SceneStep&, const World&)>;

const Op& find_op(Json name) {
    std::vector<std::string_view> known = {"repeat"};
    for (const std::span<const Op> ops : {query_ops(), motion_ops(), change_ops(), terrain_ops()}) {
        for (const Op& op : ops) {
            if (op.name == name.text()) return op;
            known.push_back(op.name);
        }
    }
    std::ranges::sort(known);
    name.fail("unknown op " + quote(name.text()) + "; the ops are " + listed(known));
}

std::vector<std::string_view> keys_of(const Op& op) {
    std::vector<std::string_view> words;
    append_words(op.keys, words);
    std::vector<std::string_view> keys = {"op"};
    for (std::string_view word : words) {
        if (word == "FILTER") word = "kind ignore roles layers only bounds_only";
        if (word == "PLACED") word = "shape at scale angle";
        if (word == "BODY") word = scene_body_keys;
        append_words(word, keys);
    }
    append_words("expect within about", keys);
    return keys;
}

Vec2 read_tolerance(Json within) {
    if (!within.exists()) return {};
    const Vec2 tolerance =
        within.is_array() ? read_vec(within) : Vec2(read_fixed(within), read_fixed(within));
    if (tolerance.x < 0 || tolerance.y < 0) within.fail("a tolerance cannot be negative");
    return tolerance;
}

/// A step whose op and keys are known to be good.
struct Planned {
    Json json;
    /// None for `repeat`.
    const Op* op = nullptr;
    Vec2 within{};
    std::size_t times = 1;
    std::vector<Planned> inner{};
};

class Runner {
public:
    Runner(Stage& stage, Budget& budget, std::size_t most_steps, OnStep on_step, SceneRun& run)
        : stage_(&stage), budget_(&budget), most_steps_(most_steps), on_step_(on_step), run_(&run) {}

    /// Reads a list of steps, and gives how many will run, counting each pass of an empty `repeat` as one.
    std::size_t plan(Json steps, std::vector<Planned>& out) {
        std::size_t count = 0;
        for (const Json json : steps.items()) {
            Planned& step = out.emplace_back(Planned{json.expect(Json::Type::object)});
            const std::uint64_t more = json["op"].text() == "repeat" ? plan_repeat(step) : plan_op(step);
            if (more > most_steps_ - count) {
                json.fail("more than the limit of " + std::to_string(most_steps_) + " steps in a run");
            }
            count += static_cast<std::size_t>(more);
        }
        return count;
    }

    void run(const std::vector<Planned>& steps, const std::string& pass) {
        for (const Planned& step : steps) {
            if (step.op != nullptr) {
                run_op(step, pass);
                continue;
            }
            for (std::size_t i = 1; i <= step.times; ++i) {
                run(step.inner, pass + (pass.empty() ? ", pass " : ".") + std::to_string(i));
            }
        }
    }

private:
    std::uint64_t plan_repeat(Planned& step) {
        step.json.allow_keys({"op", "times", "steps", "about"});
        const std::size_t inner = plan(step.json["steps"].expect(Json::Type::array), step.inner);
        if (step.json["times"].number() > static_cast<double>(most_steps_)) return UINT64_MAX;
        step.times = static_cast<std::size_t>(step.json["times"].integer(0));
        return std::max<std::uint64_t>(step.times, 1) * std::max<std::size_t>(inner, 1);
    }

    std::uint64_t plan_op(Planned& step) {
        step.op = &find_op(step.json["op"]);
        step.json.allow_keys(keys_of(*step.op));
        if (step.json["expect"].exists()) step.json["expect"].expect(Json::Type::object);
        step.within = read_tolerance(step.json["within"]);
        // Made now, so that a query that names a new kind does not change the hash.
        for (const std::string_view key : {"kind", "kinds"}) {
            for (const Json name : read_names(step.json[key])) stage_->kind(name);
        }
        return 1;
    }

    void run_op(const Planned& step, const std::string& pass) {
        SceneStep shown;
        const Budget before = *budget_;
        const Value output = step.op->run({step.json, *stage_, stage_->world(), saved_, shown.rays});
        stage_->check(step.json);
        // Only a body that is added makes the world hold more than it did.
        if (step.op->name != "add") *budget_ = before;
        shown.failures = output.differences(step.json["expect"], step.within);
        if (!shown.failures.empty()) {
            const std::string place = step.json.where() + " (" + std::string(step.op->name) + pass + "): ";
            for (std::string& failure : shown.failures) failure.insert(0, place);
            ++run_->failed;
        }
        ++run_->steps;
        if (!on_step_) return;
        shown.output = output.text();
        on_step_(shown, stage_->world());
    }

    Stage* stage_;
    Budget* budget_;
    std::size_t most_steps_;
    OnStep on_step_;
    SceneRun* run_;
    std::optional<Stage::State> saved_;
};

}  // namespace

Body Step::body(std::string_view key) const {
    const Body found = stage.body(json[key]);
    if (!world.contains(found)) json[key].fail("the body " + quote(json[key].text()) + " has been removed");
    return found;
}

StepFilter Step::filter() const {
    StepFilter result;
    for (const Json name : read_names(json["kind"])) result.filter.kinds.add(stage.kind(name));
    for (const Json name : read_names(json["roles"]))
        result.filter.roles.add(read_choice<Role>(name, role_names));
    std::size_t ignored = 0;
    for (const Json name : read_names(json["ignore"])) {
        if (ignored++ < Few<Body>::capacity) {
            result.filter.ignore.add(stage.body(name));
        } else {
            result.also_ignored.push_back(stage.body(name));
        }
    }
    if (json["layers"].exists()) result.filter.layers = read_bits(json["layers"]);
    if (json["only"].exists()) result.filter.only = body("only");
    result.filter.bounds_only = flag("bounds_only");
    return result;
}

void Step::need_one_of(std::initializer_list<std::string_view> keys) const {
    if (std::ranges::count_if(keys, [&](std::string_view key) { return json[key].exists(); }) != 1) {
        json.fail(quote(json["op"].text()) + " takes exactly one of " + listed(keys));
    }
}

void run_steps(Source source, std::size_t most_steps, OnStep on_step, SceneRun& run) {
    Loading loading;
    loading.open.push_back(loading.files.identity(source.path));
    const JsonFile file(std::move(source));
    Stage stage(file.root(), loading);
    run.guesses = stage.level().guesses;
    run.warnings = stage.level().warnings;
    Runner runner(stage, loading.budget, most_steps, on_step, run);
    std::vector<Planned> steps;
    runner.plan(file.root()["steps"], steps);
    runner.run(steps, "");
}

SceneRun run_scene(std::string_view path, OnStep on_step) {
    SceneRun run;
    try {
        run_steps(path == "-" ? read_standard_input() : read_file(std::string(path)), most_scene_steps,
                  on_step, run);
    } catch (const Failure& failure) {
        run.error = showable(failure.what());
    } catch (const std::bad_alloc&) {
        run.error = std::string(path) + ": out of memory";
    }
    return run;
}

}  // namespace abut::levels
