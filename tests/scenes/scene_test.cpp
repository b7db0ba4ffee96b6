#include <abut/scene.hpp>

#include <array>
#include <cmath>
#include <cstdlib>

#include "scenes/scratch.hpp"

namespace abut::test {
namespace {

using Lines = std::vector<std::string>;

// What the `reload` op does, from outside. The world is the run's own, and is not const.
void reload_in_place(const World& world) {
    std::vector<std::uint8_t> bytes;
    world.to_bytes(bytes);
    World read = world;
    EXPECT_TRUE(read.from_bytes(bytes));
    EXPECT_STREQ(world.difference(read).field, "");
    const_cast<World&>(world) = std::move(read);
}

Lines expect_scene_passes(const std::string& file, bool reloading) {
    Lines printed;
    const levels::SceneRun run =
        levels::run_scene(file, [&](const levels::SceneStep& step, const World& world) {
            for (const std::string& failure : step.failures) ADD_FAILURE() << failure;
            printed.push_back(step.output);
            if (reloading) reload_in_place(world);
        });
    EXPECT_TRUE(run) << file << ": " << run.error;
    EXPECT_GT(run.steps, 0U) << file;
    return printed;
}

// Each runs twice, and must print the same with a reload after every step.
void expect_scenes_pass(const std::string& folder) {
    const Lines files = files_under(folder, {".json"});
    ASSERT_FALSE(files.empty());
    for (const std::string& file : files)
        EXPECT_TRUE(expect_scene_passes(file, false) == expect_scene_passes(file, true)) << file;
}

TEST(Cases, OfTheRules) { expect_scenes_pass(ABUT_SOURCE_DIR "/tests/scenes/cases"); }
TEST(Cases, OfVersion1StillRun) { expect_scenes_pass(ABUT_SOURCE_DIR "/tests/scenes/version1"); }
TEST(Cases, OfTheManualsPictures) { expect_scenes_pass(ABUT_SOURCE_DIR "/docs/pictures"); }

TEST(Cases, OfTheSharedFolder) {
    if (!std::filesystem::exists(ABUT_SHARED_DIR "/cases")) GTEST_SKIP() << "no " ABUT_SHARED_DIR "/cases";
    expect_scenes_pass(ABUT_SHARED_DIR "/cases");
}

TEST(Decimal, IsTheShortestThatReadsBack) {
    EXPECT_EQ(levels::decimal(34.98), "34.98");
    EXPECT_EQ(levels::decimal(-4'000'000), "-4000000");
    EXPECT_EQ(levels::decimal(Fixed::from_raw(-1)), "-0.00002");
    EXPECT_EQ(levels::decimal(std::nan("")), "null");
    for (std::int64_t steps = 0; steps < 65536; steps += 3) {
        const Fixed value = Fixed::from_raw(steps) - 3'999'999;
        const std::string text = levels::decimal(value);
        ASSERT_EQ(Fixed(std::strtod(text.c_str(), nullptr)), value);
        if (steps == 0) continue;
        const double scale = std::pow(10, static_cast<double>(text.size() - text.find('.') - 2));
        ASSERT_NE(Fixed(std::round(value.to_double() * scale) / scale), value) << text;
    }
}

class Scene : public Scratch {
protected:
    levels::SceneRun run(const std::string& text) {
        printed.clear();
        failures.clear();
        return levels::run_scene(write("scene.json", text), [&](const levels::SceneStep& step, const World&) {
            printed.push_back(step.output);
            failures.insert(failures.end(), step.failures.begin(), step.failures.end());
        });
    }

    levels::SceneRun run_steps(const std::string& steps) {
        return run(R"({"abut": 1, "bodies": [
            {"name": "floor", "shape": {"mask": {"rows": ["####", "####"]}}, "at": [0, 16], "scale": [16, 1]},
            {"name": "hero", "shape": {"box": [0, 0, 8, 8]}, "at": [0.1, 0], "role": "actor"}],
            "steps": [)" +
                   steps + "]}");
    }

    /// Saves a scene and loads it as a level.
    levels::Level reload(const levels::SceneText& scene) {
        EXPECT_EQ(scene.error, "");
        EXPECT_EQ(levels::save_file(path("saved.json"), scene.text), "");
        levels::Level level = levels::load(path("saved.json"));
        EXPECT_EQ(level.error, "");
        return level;
    }

    void expect_conversion_keeps(const levels::Level& level, int rays);
    void expect_levels_convert(const std::string& folder, std::size_t most_a_project);

    Lines printed;
    Lines failures;
};

TEST_F(Scene, PrintsExactlyTheDocumentedKeys) {
    EXPECT_TRUE(run_steps(R"(
        {"op": "raycast", "from": [20, 0], "to": [20, 30]},
        {"op": "raycast", "from": [20, 0], "to": [23, 4]},
        {"op": "repeat", "times": 2, "steps": [{"op": "point", "at": [1, 1]}]},
        {"op": "raycast_all", "from": [4, 30], "to": [4, -9]},
        {"op": "sweep", "shape": {"box": [0, 0, 1, 1]}, "at": [30, 0], "by": [0, 30]},
        {"op": "move", "body": "hero", "by": [0, 30]},
        {"op": "walk", "body": "hero", "by": [1, 1]},
        {"op": "push", "by": {"floor": [0.25, 0]}},
        {"op": "carve", "body": "floor", "shape": {"box": [0, 0, 1, 1]}},
        {"op": "where"},
        {"op": "events"},
        {"op": "gml", "call": "collision_line_point", "args": [0, 0, 0, 1.5, "all", true, false]})"));
    const Lines expected = {
        R"({"hit": "floor", "point": [20, 16], "normal": [0, -1], "distance": 16, "inside": false})",
        R"({"hit": null, "point": [23, 4], "normal": [0, 0], "distance": 5, "inside": false})",
        R"({"bodies": ["hero"]})",
        R"({"bodies": ["hero"]})",
        R"({"hits": ["floor", "hero"]})",
        R"({"hit": "floor", "at": [30, 15], "normal": [0, -1]})",
        R"({"at": [0.1, 8], "hits": ["floor"], "sensors": [], "stuck": false})",
        R"({"at": [1.1, 8], "hits": ["floor"], "sensors": [], "stuck": false, "floor": "floor", "wall": null, "ceiling": null})",
        R"({"pushed": [], "carried": ["hero"], "pinned": []})",
        R"({})",
        R"({"at": {"floor": [0.25, 16], "hero": [1.35, 8]}, "pixel": {"floor": [0, 16], "hero": [1, 8]}})",
        R"({"entered": [], "exited": []})",
        R"({"result": [null, 0, 1.5]})"};
    EXPECT_EQ(printed, expected);
}

TEST_F(Scene, TheHashFollowsSaveAndRestore) {
    EXPECT_TRUE(run_steps(R"({"op": "save"}, {"op": "point", "at": [0, 0], "kind": "new"}, {"op": "hash"},
        {"op": "move", "body": "hero", "by": [1, 0]}, {"op": "hash"}, {"op": "restore"})"));
    ASSERT_EQ(printed.size(), 6U);
    EXPECT_EQ(printed[2], printed[0]);
    EXPECT_NE(printed[4], printed[0]);
    EXPECT_EQ(printed[5], printed[0]);
}

TEST_F(Scene, ComparesExpectations) {
    const auto meets = [&](const std::string& rest) {
        const levels::SceneRun result =
            run_steps(R"({"op": "raycast", "from": [20, 0], "to": [20, 30], )" + rest + "}");
        EXPECT_EQ(result.error, "");
        return result.failed == 0;
    };
    EXPECT_TRUE(meets(R"("expect": {"point": [20.000001, 16]})"));
    EXPECT_FALSE(meets(R"("expect": {"point": [20.00002, 16]})"));
    EXPECT_TRUE(meets(R"("expect": {"point": [20.5, 15.5], "distance": 16.5}, "within": 0.5)"));
    EXPECT_FALSE(meets(R"("expect": {"distance": 16.50002}, "within": 0.5)"));
    EXPECT_TRUE(meets(R"("expect": {"point": [20, 17]}, "within": [0, 1])"));
    EXPECT_FALSE(meets(R"("expect": {"point": [21, 16]}, "within": [0, 1])"));
    EXPECT_FALSE(meets(R"("expect": {"point": [20, 17]}, "within": [1, 0])"));
    EXPECT_TRUE(meets(R"("expect": {"normal": [0.0009, -1]})"));
    EXPECT_FALSE(meets(R"("expect": {"normal": [0.002, -1]}, "within": 1)"));
    EXPECT_FALSE(meets(R"("expect": {"point": [20]})"));
    EXPECT_FALSE(meets(R"("expect": {"hit": null})"));
    EXPECT_FALSE(meets(R"("expect": {"hit": "hero"})"));
    EXPECT_FALSE(meets(R"("expect": {"inside": true})"));
    EXPECT_FALSE(meets(R"("expect": {"inside": 0})"));
}

TEST_F(Scene, GoesOnAfterAFailedExpectation) {
    const levels::SceneRun result = run_steps(R"({"op": "repeat", "times": 2, "steps": [
        {"op": "move", "body": "hero", "by": [1, 0], "expect": {"at": [1.1, 0]}}]},
        {"op": "where", "expect": {"at": {"floor": [0, 16], "nobody": [0, 0]}}})");
    EXPECT_EQ(result.steps, 3U);
    EXPECT_EQ(result.failed, 2U);
    ASSERT_EQ(failures.size(), 2U);
    EXPECT_TRUE(says(failures[0], "steps[0].steps[0] (move, pass 2): at: expected [1.1, 0], got [2.1, 0]"));
    EXPECT_TRUE(says(failures[1], R"(at "nobody": expected [0, 0], got nothing)"));
}

TEST_F(Scene, NamesTheCauseAndPlaceOfABadStep) {
    const std::vector<std::array<std::string, 2>> cases = {
        {R"({"op": "teleport"})", R"(unknown op "teleport")"},
        {R"({"op": "raycast", "form": [0, 0], "to": [1, 1]})", "form"},
        {R"({"op": "repeat", "times": 0, "steps": [{"op": "hash", "colour": 1}]})", "colour"},
        {R"({"op": "raycast", "to": [1, 1]})", "from"},
        {R"({"op": "raycast", "from": [0], "to": [1, 1]})", "two numbers"},
        {R"({"op": "raycast", "from": [0, 5e6], "to": [1, 1]})", "raycast"},
        {R"({"op": "point", "at": [0, 1e300]})", "out of range"},
        {R"({"op": "hash", "expect": {"hsah": 1}})", "hsah"},
        {R"({"op": "hash", "within": -1})", "negative"},
        {R"({"op": "move", "body": "heor", "by": [1, 0]})", R"(no body is named "heor")"},
        {R"({"op": "move", "body": "hero", "by": [1, 0], "response": "skid"})",
         R"("slide", "stop", "bounce")"},
        {R"({"op": "carve", "body": "hero", "shape": {"circle": [0, 0, 1]}})", "mask"},
        {R"({"op": "sweep", "shape": {"chain": [[0, 0], [1, 1]]}, "by": [1, 0]})", "chain"},
        {R"({"op": "remove"})", "exactly one"},
        {R"({"op": "restore"})", "nothing to restore"},
        {R"({"op": "gml", "call": "draw_self"})", "draw_self"},
        {R"({"op": "gml", "call": "place_free", "args": [0, 0]})", "self"},
        {R"({"op": "gml", "call": "place_free", "self": "hero", "args": [0]})", "(x, y)"},
        {R"({"op": "repeat", "times": 1e18, "steps": []})", "limit"},
        {R"({"op": "repeat", "times": -1, "steps": []})", "times"},
        {R"({"op": "repeat", "times": 1e6, "steps": [{"op": "repeat", "times": 1e6, "steps": []}]})",
         "limit"},
    };
    for (const auto& [step, cause] : cases) {
        const std::string error = run_steps(step).error;
        EXPECT_TRUE(says(error, cause)) << step;
        EXPECT_TRUE(says(error, "scene.json:4:")) << step;
        EXPECT_TRUE(says(error, "steps[0]")) << step;
    }
    EXPECT_TRUE(says(run_steps(R"({"op": "remove", "body": "hero"}, {"op": "bounds", "body": "hero"})").error,
                     R"(steps[1].body: the body "hero" has been removed)"));
}

TEST_F(Scene, NamesTheCauseOfABadWorld) {
    const auto body = [](const std::string& shape, const std::string& rest = "") {
        return R"("bodies": [{"name": "a", "shape": )" + shape + rest + "}]";
    };
    const std::string box = R"({"box": [0, 0, 1, 1]})";
    std::string huge = R"("65536#")";
    for (int i = 1; i < 20000; ++i) huge += R"(, "65536#")";
    const std::vector<std::array<std::string, 2>> cases = {
        {R"("gravity": 1)", "gravity"},
        {R"("up": [1, 1])", "up"},
        {R"("kinds": {"a": "b", "b": "a"})", "kinds.b"},
        {R"("level": {"path": "scene.json"})", "itself"},
        {R"("level": {"path": "absent.tmx"})", "absent.tmx"},
        {R"("shapes": {"a": {"compound": ["a"]}})", R"(no shape named "a")"},
        {R"("bodies": [{"name": "a"}])", "shape"},
        {body(box, R"(, "rol": "actor")"), "rol"},
        {body(box, R"(, "role": "hero")"), "hero"},
        {body(box, R"(, "at": [0, 5e6])"), "bodies[0]"},
        {body(box, R"(, "user": 1e19)"), "0x"},
        {body(box, R"(}, {"name": "a", "shape": )" + box), "already"},
        {body(R"({"box": [0, 0, 1, 1], "circle": [0, 0, 1]})"), "exactly one key"},
        {body(R"({"polygon": [[0, 0], [8, 8], [8, 0], [0, 8]]})"), "bodies[0].shape.polygon"},
        {body(R"({"mask": {"rows": ["##", "#"]}})"), "rows[1]"},
        {body(R"({"mask": {"rows": ["#x"]}})"), R"("x")"},
        {body(R"({"mask": {"runs": ["3#4"]}})"), "no character"},
        {body(R"({"mask": {"runs": ["99999999999#"]}})"), "limit"},
        {body(R"({"mask": {"runs": [)" + huge + "]}}"), "limit"},
        {body(R"({"tiles": {"size": [8, 8], "runs": [)" + huge + "]}}"), "limit"},
        {body(R"({"tiles": {"size": [8, 8], "rows": ["#/"]}})"), "legend"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_TRUE(says(run(R"({"abut": 1, )" + text + "}").error, cause)) << text.substr(0, 200);
        EXPECT_TRUE(says(levels::load(path("scene.json")).error, cause)) << text.substr(0, 200);
    }
    EXPECT_TRUE(says(run(R"({"abut": 2, "novelty": 1})").error, "version 1, not 2"));
    EXPECT_TRUE(says(run("{}").error, "abut"));
    EXPECT_TRUE(run(R"({"abut": 1})"));
}

/// `count` copies of `item` with commas between, each with its number in place of "@" and the next for "%".
std::string numbered(const std::string& item, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        for (const char c : item)
            text += c == '@' || c == '%' ? std::to_string(c == '@' ? i : i + 1) : std::string(1, c);
        if (i + 1 < count) text += ',';
    }
    return text;
}

TEST_F(Scene, ASmallFileCannotAskForEndlessWork) {
    const std::vector<std::array<std::string, 2>> cases = {
        {R"("kinds": {)" + numbered(R"("k%": "k@")", 65) + "}", "limit of 64 parents"},
        {R"("kinds": {)" + numbered(R"("k@": "k%")", 65) + "}", "limit of 64 parents"},
        {R"("shapes": {"a": {"chain": [)" + numbered("[@, 0]", 16'385) + "]}}", "limit of 16384 vertices"},
        {R"("shapes": {)" + numbered(R"("thin@": {"mask": {"runs": ["65536."]}})", 129) + "}", "pixels"},
    };
    for (const auto& [text, cause] : cases)
        EXPECT_TRUE(says(run(R"({"abut": 1, )" + text + "}").error, cause)) << text.substr(0, 200);
    EXPECT_TRUE(run(R"({"abut": 1, "kinds": {)" + numbered(R"("k@": "k%")", 64) + "}}"));
}

TEST_F(Scene, PassesOnWhatWasGuessedOfItsLevel) {
    write("map.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="Walls">
        <object><polygon points="0,0 8,8 8,0 0,8"/></object></objectgroup></map>)");
    const levels::SceneRun result = run(R"({"abut": 1, "level": {"path": "map.tmx"}})");
    EXPECT_TRUE(says(result.guesses.at(0), "Walls"));
    EXPECT_TRUE(says(result.warnings.at(0), "crosses"));
}

/// All of a body but its shape.
auto facts_of(const levels::LevelBody& body) {
    const BodyDef& def = body.def;
    return std::tuple(body.name, body.id, body.kind, body.layer, body.properties, body.frames.size(),
                      def.at.x.raw(), def.at.y.raw(), def.scale.x.raw(), def.scale.y.raw(), def.angle.raw(),
                      def.role, def.layers, def.mask, def.one_way, def.active, def.user);
}

void Scene::expect_conversion_keeps(const levels::Level& level, int rays) {
    const levels::Level again = reload(levels::to_scene(level));
    ASSERT_EQ(again.bodies.size(), level.bodies.size());
    EXPECT_EQ(again.size, level.size);
    EXPECT_EQ(again.offset, level.offset);
    EXPECT_EQ(again.properties, level.properties);
    World first;
    World second;
    const std::vector<Body> bodies = levels::add(first, level);
    ASSERT_EQ(levels::add(second, again), bodies);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        ASSERT_EQ(facts_of(again.bodies[i]), facts_of(level.bodies[i]));
        ASSERT_EQ(second.name(second.parent(second.kind_of(bodies[i]))),
                  first.name(first.parent(first.kind_of(bodies[i]))));
    }

    std::mt19937 random(5);
    for (int i = 0; i < rays && !bodies.empty(); ++i) {
        const Body body = bodies[random() % bodies.size()];
        const Rect box = first.bounds(body);
        const auto share = [&] { return (static_cast<double>(random() % 12000) / 10000) - 0.1; };
        const Vec2 from{box.x + (box.w * share()), box.y + (box.h * share())};
        const Vec2 to{box.x + (box.w * share()), box.y + (box.h * share())};
        const RayHit a = first.raycast(from, to, {.only = body});
        const RayHit b = second.raycast(from, to, {.only = body});
        ASSERT_TRUE(a.body == b.body && a.point == b.point && a.normal == b.normal && a.cell == b.cell);
        // A sweep tells one-way tiles from others.
        const Placed probe{Shape::box(0, 0, 1, 1), from};
        ASSERT_EQ(first.sweep(probe, to - from, {.only = body}).at,
                  second.sweep(probe, to - from, {.only = body}).at);
    }
}

void Scene::expect_levels_convert(const std::string& folder, std::size_t most_a_project) {
    int converted = 0;
    for (const std::string& file : files_under(folder, {".yyp", ".tmx", ".tmj", ".ldtk"})) {
        Lines names = levels::list(file).names;
        names.resize(std::clamp<std::size_t>(names.size(), 1, most_a_project));
        for (const std::string& name : names) {
            SCOPED_TRACE(testing::Message() << file << " " << name);
            const levels::Level level = levels::load(file, {.level = name});
            if (!level) continue;
            expect_conversion_keeps(level, 200);
            ++converted;
        }
    }
    EXPECT_GT(converted, 0);
}

TEST_F(Scene, ConvertingKeepsEveryShape) {
    expect_conversion_keeps(levels::load(ABUT_SOURCE_DIR "/tests/scenes/version1/shapes.json"), 3000);
}

TEST_F(Scene, ConvertingKeepsTheFixtures) { expect_levels_convert(ABUT_SOURCE_DIR "/tests", 100); }

TEST_F(Scene, ConvertingKeepsRealLevels) {
    if (!std::filesystem::exists(ABUT_SHARED_DIR "/levels")) GTEST_SKIP() << "no " ABUT_SHARED_DIR "/levels";
    expect_levels_convert(ABUT_SHARED_DIR "/levels", 6);
}

TEST_F(Scene, LargeAndVariedGridsStayCompact) {
    std::vector<Shape> palette;
    std::vector<Tile> cells;
    for (int i = 1; i <= 300; ++i) {
        palette.push_back(Shape::polygon({{0, 0}, {8, i / 40.0}, {1, 8}}));
        for (int n = 0; n < 4; ++n)
            cells.push_back({static_cast<std::uint16_t>(i), n == 1, n == 2, n == 3, i % 2 == 0});
    }
    const Shape hill = Shape::mask(2048, 2048, [](int x, int y) { return y > 1000 + (x / 3); }, {0.5, 7});
    const levels::Level level{
        .bodies = {{.name = "tiles", .def = {Shape::tiles(120, 10, {8, 8}, palette, cells)}},
                   {.name = "a", .def = {.shape = hill, .scale = {4.0 / 3, -1e-5}}},
                   {.name = "b", .def = {.shape = hill, .angle = 33.3, .user = ~0ULL}}}};
    expect_conversion_keeps(level, 600);
    EXPECT_LT(read("saved.json").size(), 150'000U);
}

TEST_F(Scene, ShapesThatDifferByLittleAreNotMerged) {
    const auto is_set = [](int x, int y) { return x > y; };
    const std::vector<Shape> palette = {Shape::polygon({{0, 0}, {8, 0}, {0, 8}})};
    levels::Level level;
    for (const Shape& shape :
         {Shape::mask(9, 9, is_set), Shape::mask(9, 9, is_set, {1, 0}), Shape::mask(9, 10, is_set),
          Shape::polygon({{0, 0}, {8, 0}, {0, 8}}), Shape::chain({{0, 0}, {8, 0}, {0, 8}}),
          Shape::tiles(1, 1, {8, 8}, palette, std::vector<Tile>{{.id = 1}}),
          Shape::tiles(1, 1, {8, 8}, palette, std::vector<Tile>{{.id = 1, .flip_x = true}}),
          Shape::tiles(1, 1, {8, 8}, palette, std::vector<Tile>{{.id = 1, .one_way = true}})}) {
        level.bodies.push_back({.name = std::to_string(level.bodies.size()), .def = {shape}});
    }
    expect_conversion_keeps(level, 800);
    EXPECT_EQ(levels::load(path("saved.json")).bodies.at(2).def.shape.rows(), 10);
}

TEST_F(Scene, SavesALiveWorld) {
    World world({.up = {1, 0}, .unstick = 0.5});
    const Kind bat = world.kind("bat", world.kind("enemy"));
    const Shape box = Shape::box(0, 0, 8, 8);
    world.remove(world.add({.shape = box}));
    const Body lift = world.add({.shape = box});
    const Body rider = world.add({.shape = box, .at = {50, 0}, .role = Role::actor, .kind = bat});
    const Body sting = world.add({.shape = box, .at = {60, 0}, .role = Role::sensor, .kind = bat});
    const Body dirt = world.add({.shape = Shape::mask(8, 8, [](int, int) { return true; }), .at = {0, 50}});
    world.ride(rider, lift);
    world.attach(sting, rider);
    world.carve(dirt, {Shape::box(0, 50, 8, 3)});

    const std::string odd = "\"li\\ft\"\n\xC3\xA9";
    levels::SceneText scene =
        levels::to_scene(world, [&](Body body) { return body == lift ? odd : ""; }, odd);
    const levels::Level level = reload(scene);
    EXPECT_EQ(level.up, Vec2(1, 0));
    EXPECT_TRUE(std::ranges::count(level.bodies, odd, &levels::LevelBody::name) == 1);
    EXPECT_TRUE(says(scene.text, R"("unstick": 0.5)"));

    scene.text.insert(scene.text.rfind(']'), R"(, {"op": "push", "by": {"\"li\\ft\"\n\u00e9": [0, 2]}},
        {"op": "where", "expect": {"at": {"bat": [50, 2], "bat_2": [60, 2]}}},
        {"op": "bodies", "kind": "enemy", "expect": {"bodies": ["bat", "bat_2"]}},
        {"op": "raycast", "from": [4, 40], "to": [4, 60], "expect": {"hit": "body", "point": [4, 53]}})");
    EXPECT_EQ(run(scene.text).error, "");
    EXPECT_EQ(failures, Lines());
    EXPECT_EQ(printed.size(), 6U);
}

TEST_F(Scene, SaysWhatItCannotWrite) {
    EXPECT_TRUE(
        says(levels::to_scene({.bodies = {{.name = "bad", .def = {Shape::box(0, 0, -1, 1)}}}}).error, "bad"));
    EXPECT_TRUE(says(levels::to_scene(levels::load(path("absent"))).error, "absent"));
    EXPECT_TRUE(says(levels::save_file(path("no/folder.json"), "x"), "folder.json"));
}

}  // namespace
}  // namespace abut::test
