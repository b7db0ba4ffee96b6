// Rules 15 to 19.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

Bodies met(const Report& report) {
    Bodies out;
    for (const Contact& contact : report.contacts) out.push_back(contact.body);
    return out;
}

TEST(Move, TunnelsThroughNothingAtAnySpeed) {
    for (const Shape& hair : {Shape::box(0, -9, step, 18), Shape::chain({{0, -9}, {0, 9}})}) {
        for (const Shape& shape :
             {Shape::box(-4, -2, 4, 4), Shape::circle(-2, 0, 2), picture({"#.", "##"}, {2, 1})}) {
            Sketch world;
            const Body wall = world.add({.shape = hair, .at = {3'999'000, 0}});
            const Body bullet = world.add({.shape = shape, .at = {-3'999'000, 0}, .role = Role::actor});
            EXPECT_EQ(world.move(bullet, {7'998'500, 0}).at, Vec2(3'999'000, 0));
            const MoveResult again = world.move(bullet, {step, 0});
            EXPECT_TRUE(again.moved == Vec2() && again.hit.body == wall && again.hit.normal == Vec2(-1, 0));
        }
    }
}

TEST(Move, SlidesStopsOrBounces) {
    Sketch world;
    world.box({0, 16, 64, 16});
    const Body ball = world.actor({20, 0, 8, 8});
    const auto after = [&](Response response) {
        return world.move(ball, {12, 12}, {.response = response, .trial = true});
    };
    EXPECT_EQ(after(Response::slide).at, Vec2(32, 8));
    EXPECT_EQ(after(Response::slide).velocity, Vec2(12, 0));
    EXPECT_EQ(after(Response::stop).moved, Vec2(8, 8));
    EXPECT_EQ(after(Response::stop).velocity, Vec2());
    EXPECT_EQ(after(Response::stop).hit.point, Vec2(32, 16));
    EXPECT_EQ(after(Response::bounce).at, Vec2(32, 4));
    EXPECT_EQ(after(Response::bounce).velocity, Vec2(12, -12));
    EXPECT_EQ(world.position(ball), Vec2(20, 0));
}

TEST(Move, TakesAResponseForEachBodyAndListsContactsInOrder) {
    Sketch world;
    const Body wall = world.box({30, -99, 8, 115});
    const Body floor = world.box({-99, 16, 199, 8});
    const Body ball = world.actor({0, 0, 8, 8});
    Report report;
    const auto choose = [&](const Contact& contact) {
        return contact.body == wall ? Response::bounce : Response::slide;
    };
    EXPECT_EQ(world.move(ball, {30, 30}, {}, &report, choose).at, Vec2(14, 8));
    EXPECT_EQ(met(report), (Bodies{floor, wall}));
    world.place(ball, {14, 0});
    EXPECT_EQ(world.move(ball, {30, 30}, {}, &report).at, Vec2(22, 8));
    EXPECT_EQ(met(report), (Bodies{wall, floor}));
    EXPECT_EQ(world.move(ball, {30, 0}, {.filter = {.ignore = wall}}, &report).at, Vec2(52, 8));
    EXPECT_TRUE(report.contacts.empty());
}

TEST(Move, DropsTheRestAfter32ChangesOfDirection) {
    Sketch world;
    world.box({-8, 0, 8, 999});
    world.box({10, 0, 8, 999});
    const Body ball = world.actor({0, 0, 8, 8});
    Report report;
    const Fixed fallen = world.move(ball, {1000, 500}, {.response = Response::bounce}, &report).at.y;
    EXPECT_TRUE(fallen == 32 || fallen == 33) << fallen;
    EXPECT_EQ(Fixed(report.contacts.size()), fallen);
}

TEST(Move, FeelsNoSeamBetweenBodiesTilesOrPixels) {
    const Shape tile = Shape::box(0, 0, 8, 8);
    const Shape halves =
        Shape::compound({Shape::polygon({{0, 0}, {8, 0}, {0, 8}}), Shape::polygon({{8, 8}, {8, 0}, {0, 8}})});
    for (const Shape& piece :
         {tile, halves, full_mask(8, 8), Shape::chain({{0, 0}, {8, 0}}),
          Shape::tiles(2, 1, {4, 8}, std::vector{Shape::box(0, 0, 4, 8)}, std::vector<Tile>{{1}, {1}})}) {
        for (const Shape& shape :
             {tile, Shape::circle(4, 4, 4), full_mask(8, 8), Shape::polygon({{0, 0}, {8, 0}, {4, 8}})}) {
            Sketch world;
            for (int i = 0; i < 12; ++i) world.add({.shape = piece, .at = {8 * i, 8}});
            const Body body = world.add({.shape = shape, .role = Role::actor});
            for (const Fixed run : {8, 4, 4, 1, 7, 40, -8, -4, -20}) {
                const MoveResult result = world.move(body, {run, 3});
                ASSERT_EQ(result.moved, Vec2(run, 0));
                ASSERT_EQ(result.hit.normal, Vec2(0, -1));
            }
        }
    }
}

TEST(Move, SlidesAlongASlopeAtAnySpeedAndOverItsSeams) {
    for (const Fixed speed : {Fixed(1.0 / 64), Fixed(0.3), Fixed(5), Fixed(25)}) {
        for (const Shape& shape : {Shape::box(-8, -8, 8, 8), Shape::circle(-3, -4, 5)}) {
            Sketch world(top_down);
            for (int i = -1; i < 20; ++i)
                world.add({.shape = Shape::polygon({{0, 0}, {8, -6}, {8, 0}}), .at = {8 * i, -6 * i}});
            const Body body = world.add({.shape = shape, .role = Role::actor});
            for (int i = 0; i < 8; ++i) world.move(body, {speed, 0});
            EXPECT_TRUE(close_to(world.position(body), Vec2{0.64, -0.48} * speed * 8, 1.0 / 256)) << speed;
        }
    }
}

TEST(Move, ComesToRestInAWedge) {
    Sketch world;
    world.polygon({{-30, -40}, {0, 0}, {-30, 0}});
    world.polygon({{30, -40}, {0, 0}, {30, 0}});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 3), .at = {7, -60}, .role = Role::actor});
    const Vec2 rest = world.move(ball, {0, 200}).at;
    EXPECT_TRUE(close_to(rest, {0, -5}, 1.0 / 2048));
    for (int i = 0; i < 100; ++i) world.move(ball, {0, 3});
    EXPECT_TRUE(close_to(world.position(ball), rest));
}

TEST(Move, ACornerThatMeetsAnExposedCornerKeepsItsSidewaysPart) {
    Sketch world;
    world.box({16, 16, 16, 16});
    const Body body = world.actor({4, 4, 8, 8});
    EXPECT_EQ(world.move(body, {8, 8}, {.trial = true}).at, Vec2(12, 8));
    world.set_options({.up = {-1, 0}});
    EXPECT_EQ(world.move(body, {8, 8}, {.trial = true}).at, Vec2(8, 12));
    world.set_options({});
    world.box({16, 0, 16, 16});
    EXPECT_EQ(world.move(body, {8, 8}, {.trial = true}).at, Vec2(8, 12));
}

TEST(Move, FitsAHoleOfItsOwnSize) {
    Sketch world;
    world.box({0, 24, 24, 24});
    const Body right = world.box({48, 24, 24, 24});
    const Body body = world.actor({24, 0, 24, 24});
    EXPECT_FALSE(world.move(body, {0, 99}, {.trial = true}).hit);
    world.place(body, {24 + step, 0});
    EXPECT_EQ(world.move(body, {0, 99}).hit.body, right);
}

TEST(Move, ListsTheSensorsPassedInOrder) {
    Sketch world;
    const Body second = world.sensor({50, 10, 1, 4});
    const Body first = world.sensor({20, 0, 1, 20});
    world.sensor({0, 0, 2, 2});
    world.sensor({70, 20, 8, 8});
    world.box({0, 16, 200, 2});
    const Body body = world.actor({0, 0, 8, 8});
    Report report;
    world.move(body, {100, 100}, {.trial = true}, &report);
    EXPECT_EQ(report.sensors, (Bodies{first, second}));
    world.place(body, {0, 8});
    world.walk(body, {100, 1}, {}, &report);
    EXPECT_EQ(report.sensors, (Bodies{first, second}));
}

TEST(OneWay, BlocksOnlyWhatComesDownFromWhollyAbove) {
    const std::vector<Tile> cells(4, {.id = 1, .one_way = true});
    for (const Fixed angle : {0, 90, 180, 270}) {
        for (const bool tiled : {false, true}) {
            const auto turned = [&](Fixed x, Fixed y) { return rotate({x, y}, angle); };
            Sketch world({.up = turned(0, -1)});
            world.add({.shape = tiled ? Shape::tiles(4, 1, {8, 8}, std::vector{Shape::box(0, 0, 8, 4)}, cells)
                                      : full_mask(32, 4),
                       .angle = angle,
                       .one_way = !tiled});
            const Body body =
                world.add({.shape = Shape::box(0, -8, 8, 8), .angle = angle, .role = Role::actor});
            const auto ends = [&](Vec2 from, Vec2 by) {
                world.place(body, from);
                return world.move(body, by).at;
            };
            EXPECT_EQ(ends(turned(8, -5), turned(3, 50)), turned(11, 0));
            EXPECT_EQ(ends(turned(8, step), turned(0, 50)), turned(8, 50 + step));
            EXPECT_EQ(ends(turned(8, 30), turned(0, -50)), turned(8, -20));
            EXPECT_EQ(ends(turned(-20, 2), turned(90, 1)), turned(70, 3));
            world.set_options(top_down);
            EXPECT_EQ(ends(turned(8, -5), turned(0, 50)), turned(8, 45));
        }
    }
}

TEST(OneWay, ASlopeHoldsWhatLandsOnIt) {
    Sketch world;
    world.add({.shape = Shape::polygon({{0, 32}, {32, 32}, {32, 0}}), .one_way = true});
    const Body body = world.actor({8, 40, 8, 8});
    EXPECT_EQ(world.move(body, {0, -60}).at, Vec2(8, -20));
    EXPECT_TRUE(close_to(world.move(body, {0, 60}, {.response = Response::stop}).at, {8, 8}));
    EXPECT_TRUE(world.walk(body, {0, 1}).floor);
}

TEST(Overlap, IsMendedByTheShortestShiftOfUpToTwoPixels) {
    Sketch world;
    world.box({0, 0, 64, 64});
    const Body body = world.actor({0, 0, 8, 8});
    const auto freed = [&](Vec2 from) {
        world.place(body, from);
        return world.move(body, {});
    };
    EXPECT_EQ(freed({20, -6}).at, Vec2(20, -8));
    EXPECT_EQ(freed({-7.5, -7}).at, Vec2(-8, -7));
    EXPECT_EQ(freed({-7, -7}).at, Vec2(-7, -8));
    EXPECT_EQ(freed({-7, 63}).at, Vec2(-8, 63));
    EXPECT_EQ(freed({63, 63}).at, Vec2(64, 63));
    EXPECT_EQ(freed({20, 63}).at, Vec2(20, 64));
    EXPECT_TRUE(freed({20, -6 + step}).stuck);
    EXPECT_EQ(world.move(body, {0, -50}).moved, Vec2());
    EXPECT_TRUE(world.walk(body, {5, 0}).stuck);
    EXPECT_TRUE(world.push(body, {5, 0}).halted);
    world.set_options({.unstick = 3});
    EXPECT_EQ(world.move(body, {5, 0}).at, Vec2(25, -8));
}

TEST(Overlap, SeparateSearchesFurtherButNeverThroughAWall) {
    Sketch world;
    world.box({0, 0, 200, 200});
    const Body body = world.actor({90, 12, 8, 8});
    EXPECT_FALSE(world.separate(body, 20 - step));
    EXPECT_EQ(world.position(body), Vec2(90, 12));
    const World before = world;
    EXPECT_TRUE(world.separate(body, 20));
    EXPECT_EQ(world.position(body), Vec2(90, -8));

    static_cast<World&>(world) = before;
    world.box({0, -3, 200, 1});
    EXPECT_FALSE(world.separate(body, 50));
}

}  // namespace
}  // namespace abut
