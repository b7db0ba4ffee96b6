// The playground's scenes and player, with no window.
#include "demo.hpp"
#include "sdl_painter.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

namespace abut::play {
namespace {

void run(Demo& demo, int frames, const Input& input = {}) {
    demo.world.on_error([](const Error& error) { ADD_FAILURE() << error.message; });
    for (int i = 0; i < frames; ++i) demo.step(input);
}

Body named(const Demo& demo, const std::string& name) {
    for (const auto& [body, its_name] : demo.names) {
        if (its_name == name) return body;
    }
    ADD_FAILURE() << "no body is called " << name;
    return {};
}

Vec2 feet(const Demo& demo) { return demo.world.position(demo.followed); }

TEST(Playground, ThePlayerStaysFlushWithTheBlockAtEverySpeed) {
    for (int faster = 0; faster < 8; ++faster) {
        const auto demo = make_blocks();
        for (int i = 0; i < 8; ++i) demo->command(Command::less, {});
        for (int i = 0; i < faster; ++i) demo->command(Command::more, {});
        const Body pusher = named(*demo, "pusher");
        for (int frame = 0; frame < 400; ++frame) {
            run(*demo, 1);
            ASSERT_EQ(demo->world.bounds(pusher).right(), demo->world.bounds(demo->followed).x)
                << demo->status() << ", frame " << frame;
        }
        EXPECT_GT(demo->world.position(pusher).x, 56);
    }
}

class CourseWithShape : public testing::TestWithParam<int> {};

INSTANTIATE_TEST_SUITE_P(Playground, CourseWithShape, testing::Range(0, 3));

TEST_P(CourseWithShape, CanBeFinished) {
    const auto demo = make_course();
    for (int i = 0; i < GetParam(); ++i) demo->command(Command::more, {});
    const auto until = [&](Buttons buttons, auto done) {
        for (int frame = 0; frame < 1000 && !done(); ++frame) run(*demo, 1, {.buttons = buttons});
        EXPECT_TRUE(done()) << "the player is at " << coordinates(feet(*demo));
    };
    const auto go_to = [&](int x) {
        const int way = feet(*demo).x < x ? 1 : -1;
        until({.x = way}, [&] { return (feet(*demo).x - x) * way >= 0; });
    };
    const auto leap = [&](int way, int frames) { run(*demo, frames, {.buttons = {.x = way, .jump = true}}); };
    const auto wait_for = [&](const char* name, Vec2 at) {
        until({}, [&] { return demo->world.position(named(*demo, name)) != at; });
        until({}, [&] { return demo->world.position(named(*demo, name)) == at; });
    };

    go_to(300);
    leap(1, 36);
    go_to(382);
    leap(1, 44);
    go_to(555);
    wait_for("lift", {576, 256});
    go_to(590);
    wait_for("lift", {576, 112});
    go_to(520);
    wait_for("ferry", {448, 112});
    go_to(478);
    wait_for("ferry", {280, 96});
    go_to(232);
    leap(-1, 36);
    go_to(150);
    leap(-1, 36);
    go_to(40);
    EXPECT_TRUE(demo->status().ends_with("finished")) << demo->status();
    run(*demo, 60, {.buttons = {.x = 1}});
    EXPECT_EQ(demo->world.bounds(demo->followed).right(), demo->world.bounds(named(*demo, "door")).x);
}

TEST_P(CourseWithShape, RidesTheBeetleAndStandsOnTheCeiling) {
    const auto demo = make_course();
    for (int i = 0; i < GetParam(); ++i) demo->command(Command::more, {});
    demo->command(Command::teleport, {218, 246});
    run(*demo, 10);
    const Body beetle = named(*demo, "beetle");
    const Vec2 seat = feet(*demo) - demo->world.position(beetle);
    run(*demo, 400);
    EXPECT_LT(length(feet(*demo) - demo->world.position(beetle) - seat), 0.01);

    demo->command(Command::gravity, {});
    run(*demo, 100);
    EXPECT_EQ(demo->world.bounds(demo->followed).y, 16);
}

TEST(Playground, TheSeeSawTipsToThePlayerAndTheBallsStayInThePit) {
    const auto demo = make_course();
    const World& world = demo->world;
    const Body plank = named(*demo, "see-saw");
    run(*demo, 90);
    EXPECT_EQ(world.angle(plank), -13);
    const Fixed low = world.position(named(*demo, "weight")).y;
    demo->command(Command::teleport, {-6, 220});
    run(*demo, 90);
    EXPECT_EQ(world.angle(plank), 13);
    EXPECT_LT(world.position(named(*demo, "weight")).y, low - 10);

    demo->command(Command::teleport, {-120, 225});
    run(*demo, 300, {.buttons = {.x = -1}});
    std::vector<Body> balls;
    world.bodies(balls, {.kinds = world.find_kind("ball")});
    ASSERT_FALSE(balls.empty());
    for (const Body ball : balls) {
        EXPECT_FALSE(world.overlapping_any(ball));
        EXPECT_LT(world.position(ball).x, -70);
    }
}

TEST(Playground, RewindingBringsBackTheWorldAndWhatHappensNext) {
    const auto demo = make_terrain();
    const Input mayhem{.buttons = {.x = 1}, .aim = {300, 220}, .fire = true};
    run(*demo, 30);
    const std::uint64_t before = demo->world.hash();
    run(*demo, 100, mayhem);
    const std::uint64_t after = demo->world.hash();
    EXPECT_NE(after, before);
    run(*demo, 50, {.rewind = true});
    EXPECT_EQ(demo->world.hash(), before);
    run(*demo, 100, mayhem);
    EXPECT_EQ(demo->world.hash(), after);
}

TEST(Playground, AGrenadeGoesOffAndARockThatIsShotLooseFalls) {
    const auto demo = make_terrain();
    run(*demo, 60);
    const Body land = demo->world.point({184, 70});
    run(*demo, 1, {.aim = {182, 100}, .fire = true});
    const Body rock = demo->world.point({184, 70});
    ASSERT_TRUE(land && rock && rock != land);
    const Fixed top = demo->world.bounds(rock).y;
    const std::size_t bodies = demo->world.size();
    demo->command(Command::more, {40, 150});
    run(*demo, 179);
    EXPECT_GT(demo->world.bounds(rock).y, top + 20);
    EXPECT_EQ(demo->world.size(), bodies + 1);
    const Shape before = demo->world.get(land).shape;
    run(*demo, 1);
    World unblasted = demo->world;
    unblasted.set_shape(land, before);
    EXPECT_EQ(demo->world.difference(unblasted).body, land);
}

TEST(Playground, NoneOfTheCrowdEndsUpInAWall) {
    const auto demo = make_crowd();
    run(*demo, 30, {.aim = {600, 300}, .fire = true});
    std::vector<Body> actors;
    demo->world.bodies(actors, {.roles = Role::actor});
    EXPECT_EQ(actors.size(), 2001U);
    for (const Body actor : actors) EXPECT_FALSE(demo->world.overlapping_any(actor, {.roles = Role::solid}));
}

levels::Level room(std::vector<levels::LevelBody> objects) {
    objects.push_back({.name = "floor", .def = {.shape = Shape::box(0, 224, 320, 16)}});
    objects.push_back({.name = "pillar", .def = {.shape = Shape::box(152, 0, 16, 224)}});
    return {.name = "room", .size = {320, 240}, .bodies = std::move(objects)};
}

levels::LevelBody marker(const char* name, Vec2 at) {
    return {.name = name, .def = {.at = at, .role = Role::sensor}};
}

TEST(Playground, ThePlayerStartsAtItsOwnMarker) {
    for (const char* name :
         {"obj_player", "oPlayer", "Player Start", "spawn_point", "Hero#12", "mainPlayer"}) {
        const auto demo = make_level(room({marker("enemy spawn", {40, 100}), marker("player_door", {80, 100}),
                                           marker(name, {250, 100})}),
                                     false, nullptr);
        EXPECT_EQ(feet(*demo), Vec2(250, 100)) << name;
    }
}

TEST(Playground, AChildOfThePlayersObjectIsThePlayer) {
    levels::Level level = room({marker("inst_1", {250, 100})});
    level.kinds = {{"oPlayer", ""}, {"oKnight", "oPlayer"}};
    level.bodies[0].kind = "oKnight";
    EXPECT_EQ(feet(*make_level(level, false, nullptr)), Vec2(250, 100));
}

TEST(Playground, ThePlayerStartsWithinTheMap) {
    levels::Level level = room({marker("oPlayer", {-64, 100})});
    level.format = levels::Format::gamemaker;
    level.bodies.push_back({.name = "yard", .def = {.shape = Shape::box(-2000, 224, 2000, 16)}});
    const Vec2 start = feet(*make_level(level, false, nullptr));
    EXPECT_TRUE(start.x > 0 && start.x < 320 && start.y == 224);
}

TEST(Playground, AStartWithinAWallIsMovedOutOfIt) {
    const auto demo = make_level(room({marker("start", {160, 100})}), false, nullptr);
    EXPECT_FALSE(demo->world.overlapping_any(demo->followed));
    EXPECT_LT(length(feet(*demo) - Vec2{160, 100}), 20);
}

TEST(Playground, WithNoMarkerThePlayerStartsOnTheFloorAndReturnsAfterAFall) {
    const auto demo = make_level(room({}), false, nullptr);
    const Vec2 home = feet(*demo);
    EXPECT_EQ(home.y, 224);
    demo->command(Command::teleport, {400, 100});
    EXPECT_EQ(feet(*demo), Vec2(400, 100));
    run(*demo, 200);
    EXPECT_EQ(feet(*demo), home);
}

TEST(Playground, ALevelWithNothingInItIsSeenFromAbove) {
    const auto demo = make_level({}, false, nullptr);
    const Vec2 home = feet(*demo);
    run(*demo, 10, {.buttons = {.y = -1}});
    EXPECT_EQ(feet(*demo), home + Vec2(0, -20));
}

TEST(Playground, TheSoftwareRendererLeavesNoCracksBetweenTiles) {
    constexpr int width = 64;
    std::vector<Uint32> row(width);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(row.data(), width, 1, 32, width * 4, SDL_PIXELFORMAT_ARGB8888),
        SDL_FreeSurface);
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer(
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
    SdlPainter painter(renderer.get());
    painter.begin({width, 1});
    for (int i = 0; i * 4.75 < width; ++i) painter.box({i * 4.75, 0, 4.75, 1}, {0xFFFFFF});
    painter.flush();
    SDL_RenderFlush(renderer.get());
    EXPECT_EQ(row, std::vector<Uint32>(width, 0xFFFFFFFF));
}

TEST(Playground, ThePlayerCanMoveInRealLevels) {
    const std::string folder = ABUT_SHARED_DIR "/levels/";
    std::ifstream table(folder + "expected.tsv");
    if (!table) GTEST_SKIP() << "no " << folder;
    std::string row;
    std::getline(table, row);
    while (std::getline(table, row)) {
        SCOPED_TRACE(row);
        std::istringstream fields(row);
        std::string path;
        std::string name;
        std::getline(std::getline(fields, path, '\t'), name, '\t');
        const levels::Level level = levels::load(folder + path, {.level = name == "-" ? "" : name});
        ASSERT_TRUE(level) << level.error;

        const auto demo = make_level(level, false, nullptr);
        Fixed travelled;
        for (const int way : {1, -1}) {
            const Vec2 from = feet(*demo);
            run(*demo, 20, {.buttons = {.x = way}, .fire = true});
            travelled += abs(feet(*demo).x - from.x);
            EXPECT_TRUE(demo->world.fits(demo->followed, feet(*demo)));
        }
        EXPECT_GT(travelled, demo->world.bounds(demo->followed).w);
    }
}

}  // namespace
}  // namespace abut::play
