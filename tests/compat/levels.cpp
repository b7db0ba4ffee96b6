// Calls every function of abut::levels, and names every field in its order.
#include <abut/levels.hpp>
#include <abut/scene.hpp>

#include "check.hpp"

namespace {

using namespace abut;
using namespace abut::levels;

void a_level_of_the_games_own() {
    const Properties properties{{"lit", Property(true)}, {"mass", Property(2.0)}, {"sign", Property("exit")}};
    const BodyDef def{.shape = Shape::box(0, 0, 8, 8)};
    const LevelBody body{.name = "gate",
                         .id = "1",
                         .kind = "door",
                         .layer = "things",
                         .def = def,
                         .properties = properties,
                         .frames = {}};
    const Level level{
        .error = "",
        .format = Format::unknown,
        .name = "hall",
        .size = {8, 8},
        .offset = {},
        .up = {0, -1},
        .kinds = {LevelKind{.name = "wall", .parent = ""}, LevelKind{.name = "door", .parent = "wall"}},
        .bodies = {body},
        .layers = {TileLayer{.name = "ground", .tiles = 0, .properties = {}}},
        .objects = 1,
        .properties = properties,
        .guesses = {},
        .warnings = {},
        .files = {}};
    World world;
    const std::vector<Body> added = add(world, level, {5, 0});
    CHECK(level && world.position(added.at(0)) == Vec2(5, 0) &&
          world.is_a(added.at(0), world.find_kind("wall")));

    const SceneText of_world = to_scene(world, [](Body /*body*/) { return std::string("hatch"); }, "A hall.");
    CHECK(of_world && of_world.error.empty() && of_world.text.find("hatch") != std::string::npos);
    CHECK(save_file("hall.json", to_scene(level, "A hall.").text).empty());
    CHECK(!save_file("hall.json", "", std::vector<std::string>{"hall.json"}).empty());
}

void loading() {
    const Level level =
        load("hall.json",
             LoadOptions{.level = "", .solid = {}, .one_way = {}, .actor = {}, .crate = {}, .sensor = {}});
    CHECK(level && level.format == Format::scene && level.bodies.at(0).name == "gate" &&
          !load("nowhere.tmx"));
    const LevelList names = list("hall.json");
    CHECK(names && names.error.empty() && names.format == Format::scene && names.names.empty());
    std::string formats;
    for (const Format format : {Format::scene, Format::gamemaker, Format::tiled, Format::ldtk, Format::png}) {
        formats += format_name(format);
    }
    CHECK(formats == "scenegamemakertiledldtkpng" && decimal(0.1) == "0.1");
}

void running() {
    CHECK(save_file("shot.json", R"({"abut": 1, "level": {"path": "hall.json"}, "steps": [
        {"op": "raycast", "from": [-4, 1], "to": [9, 1], "expect": {"hit": "gate"}}]})")
              .empty());
    SceneRay ray;
    const SceneRun run = run_scene("shot.json", [&](const SceneStep& step, const World& world) {
        CHECK(step.output.find("gate") != std::string::npos && step.failures.empty() && world.size() == 1);
        ray = step.rays.at(0);
    });
    CHECK(run && run.error.empty() && run.steps == 1 && run.failed == 0);
    CHECK(run.guesses.empty() && run.warnings.empty());
    CHECK(ray.from == Vec2(-4, 1) && ray.to == Vec2(9, 1) && ray.hit.distance == 4);
}

}  // namespace

int main() {
    a_level_of_the_games_own();
    loading();
    running();
    return failures;
}
