// Rules 22 and 23 with more bodies than the random scenes have: what holds for two holds for hundreds.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

constexpr int many = 300;

/// Each is 8 px wide, and stands on its origin.
std::vector<Shape> links() {
    return {Shape::box(-4, -8, 8, 8), Shape::circle(0, -4, 4),
            Shape::mask(8, 8, [](int x, int y) { return x + y > 0; }, {4, 8})};
}

/// Flush with one another, from the origin on along `way`.
Bodies add_row(World& world, const Shape& shape, int way) {
    Bodies row;
    for (int i = 0; i < many; ++i)
        row.push_back(world.add({.shape = shape, .at = {8 * i * way, 0}, .role = Role::crate}));
    return row;
}

TEST(Many, RidersQueueAtAWallAndHaltNothing) {
    for (const Shape& shape : links()) {
        for (const bool is_belt : {false, true}) {
            Sketch world;
            const Body floor = world.box({-4000, 0, 8000, 8});
            world.box({5, -20, 8, 19});
            const Bodies row = add_row(world, shape, -1);
            const Push move = is_belt ? Push{.body = floor, .belt = {2, 0}} : Push{floor, {2, 0}};
            for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(world.push({move}).halted);
            EXPECT_EQ(world.position(row.back()), Vec2(1 - 8 * (many - 1), 0));
        }
    }
}

TEST(Many, RidersOfAPushedRaftQueueAtAWall) {
    Sketch world;
    const Body raft = world.crate({-4000, 0, 8000, 8});
    const Body ram = world.box({-4008, 2, 8, 4});
    world.box({5, -20, 8, 19});
    const Bodies row = add_row(world, links()[0], -1);
    EXPECT_FALSE(world.push(ram, {6, 0}).halted);
    EXPECT_EQ(world.position(raft).x, -3994);
    EXPECT_EQ(world.position(row.back()), Vec2(1 - 8 * (many - 1), 0));
}

TEST(Many, EllipsesThatLieTipToTipArePushedAlong) {
    Sketch world;
    world.box({-100, 0, 8000, 8});
    const Body blade = world.box({-12, -20, 8, 20});
    const Bodies row = add_row(world, Shape::ellipse(0, -3, 4, 3), 1);
    for (int frame = 0; frame < 3; ++frame) EXPECT_FALSE(world.push(blade, {2, 0}).halted);
    EXPECT_GT(world.position(row.back()).x, 8 * (many - 1));
}

TEST(Many, RidersEachPushTheNextOnesCarrier) {
    Sketch world;
    const Body ram = world.box({-8, -7, 8, 7});
    Body last;
    for (int i = 0; i < 40; ++i) {
        world.crate({20 * i, -8 - 12 * i, 8, 8});
        last = world.crate({20 * i, -14 - 12 * i, 20, 6});
    }
    const Vec2 start = world.position(last);
    world.push(ram, {2, 0});
    EXPECT_EQ(world.position(last) - start, Vec2(2, 0));
}

TEST(Many, LoadedRidersEachPushABallAtFullSpeed) {
    Sketch world;
    const Body belt = world.box({-100, 0, 2000, 8});
    Bodies riders;
    for (int x = 0; x < 1200; x += 100) {
        riders.push_back(
            world.add({.shape = Shape::capsule(0, -12, 0, -4, 4), .at = {x, 0}, .role = Role::crate}));
        world.crate({x - 4, -20, 6, 4});
        world.add({.shape = Shape::circle(0, 0, 5), .at = {x + 10, -14}, .role = Role::crate});
    }
    for (int frame = 0; frame < 4; ++frame) world.push({{.body = belt, .belt = {2, 0}}});
    EXPECT_EQ(world.position(riders.front()), Vec2(8, 0));
    EXPECT_EQ(world.position(riders.back()), Vec2(1108, 0));
}

}  // namespace
}  // namespace abut
