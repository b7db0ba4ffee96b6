// The ops that a scene's steps may use.
#pragma once

#include "scene/reader.hpp"

#include <abut/scene.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace abut::levels {

/// A step's filter. It is also the predicate for the ignored bodies that a `Filter` has no room for.
struct StepFilter {
    Filter filter{};
    std::vector<Body> also_ignored{};

    bool operator()(Body body) const { return std::ranges::find(also_ignored, body) == also_ignored.end(); }
};

/// All that an op works with.
struct Step {
    Json json;
    Stage& stage;
    World& world;
    std::optional<Stage::State>& saved;
    std::vector<SceneRay>& rays;

    Json operator[](std::string_view key) const { return json[key]; }
    /// The body that a key names, which must not have been removed.
    [[nodiscard]] Body body(std::string_view key = "body") const;
    [[nodiscard]] Vec2 vec(std::string_view key) const { return read_vec(json[key]); }
    [[nodiscard]] bool flag(std::string_view key) const { return json[key].boolean_or(false); }
    [[nodiscard]] Placed placed() const { return stage.shapes().read_placed(json); }
    [[nodiscard]] StepFilter filter() const;
    /// Fails unless the step has exactly one of these keys.
    void need_one_of(std::initializer_list<std::string_view> keys) const;
};

inline Value cell_value(Cell cell) { return cell.x < 0 ? Value() : Value(Vec2(cell.x, cell.y)); }

struct Op {
    std::string_view name;
    /// The keys that it takes, with spaces between. FILTER, PLACED and BODY each stand for several.
    std::string_view keys;
    Value (*run)(const Step&);
};

std::span<const Op> query_ops();
std::span<const Op> motion_ops();
std::span<const Op> change_ops();
std::span<const Op> terrain_ops();
Value run_gml(const Step& step);

/// Adds `pushed`, `carried` and `pinned` to a step's output.
void print_push(const Stage& stage, const Report& report, Value& out);

/// What `run_scene` does, for a scene in memory, but that it throws a `Failure`.
void run_steps(Source source, std::size_t most_steps, Callback<void(const SceneStep&, const World&)> on_step,
               SceneRun& run);

}  // namespace abut::levels
