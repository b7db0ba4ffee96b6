// Rare knots of bodies that storms have tied, each cut down to what it takes.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

testing::AssertionResult all_fit(const World& world) {
    Bodies bodies;
    world.bodies(bodies);
    for (const Body body : bodies) {
        if (!world.fits(body, world.position(body)))
            return testing::AssertionFailure() << body << " overlaps";
    }
    return testing::AssertionSuccess();
}

TEST(Tangle, BodiesThatWedgeOneAnotherGoOnAsOne) {
    Sketch world({.up = {0, 1}});
    world.box({0, -1, 256, 1});
    const Body ball = world.add({.shape = Shape::circle(4, -4, 4),
                                 .at = {255.5905, 9.897186},
                                 .angle = 174.398956,
                                 .role = Role::actor});
    world.crate({242, 10.268494, 4, 2});
    const Body beam = world.add({.shape = Shape::box(4, 4, 16, 6),
                                 .at = {227.744904, 3.37265},
                                 .angle = 339.172028,
                                 .role = Role::actor});
    const Vec2 before = world.position(beam);
    EXPECT_FALSE(world.push(ball, {-7.262283, 0}).halted);
    EXPECT_LT(world.position(beam).x, before.x - 1);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ABallIsPushedIntoASlotThatItJustFits) {
    for (const Fixed aside : {Fixed(0.001), Fixed(0.05), Fixed(1)}) {
        Sketch world(top_down);
        world.box({16, -64, 8, 128});
        world.box({-32, 0, 32, 64});
        const Body ball =
            world.add({.shape = Shape::circle(0, 0, 8), .at = {8 - aside, -12}, .role = Role::crate});
        const Body rod = world.box({4, -28, 8, 8});
        EXPECT_FALSE(world.push(rod, {0, 40}).halted) << aside;
        EXPECT_EQ(world.position(ball), Vec2(8, 28));
    }
}

TEST(Tangle, APushedTipSlidesOverASeam) {
    Sketch world;
    world.box({128, 128, 16, 16});
    world.box({144, 128, 16, 16});
    world.add({.shape = Shape::polygon({{0, 6}, {6, 6}, {-11.1604, 7.999969}, {0, 0}}),
               .at = {132.999985, 122.59819},
               .angle = 105.16481,
               .role = Role::crate});
    EXPECT_FALSE(world.push(world.crate({126.486832, 113.483124, 1, 1}), {29, -3}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ASpeckSlidesOffAnEllipseOfManyFaces) {
    Sketch world(top_down);
    const Body wheel =
        world.add({.shape = Shape::ellipse(-4, 2, 6.000031, 6.000015), .at = {229, 42}, .role = Role::crate});
    world.actor({211, 39, 1, 1});
    EXPECT_FALSE(world.push(wheel, {-20, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ABallInANotchDoesNotHaltACrusher) {
    Sketch world;
    const Body press = world.box({254, 21, 2, 8});
    world.add({.shape = Shape::circle(-2, -4, 8), .at = {250, 44.092026}, .role = Role::crate});
    world.add({.shape = Shape::polygon({{4, 0}, {4, 2}, {-10, 10}, {-10, -4}, {-6, 6}, {0, 2}}),
               .at = {250.146927, 46.000015},
               .role = Role::actor});
    world.crate({240, 56.000015, 16, 16});
    EXPECT_FALSE(world.push(press, {-6.660522, 11}, {Jam::crush}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, APlankDropsTwoBallsUnderOneStackAndGoesOn) {
    Sketch world;
    world.box({0, -1, 256, 1});
    const Body plank = world.plank({76, 120, 32, 8});
    world.crate({98, 73.342743, 8, 8});
    world.add({.shape = Shape::circle(2, 0.000031, 9.208176),
               .at = {89.883026, 103.542206},
               .angle = 337.962906,
               .role = Role::actor});
    world.crate({94.668259, 63.342743, 10, 10});
    world.add({.shape = Shape::circle(-4.000015, 2, 8),
               .at = {96.987732, 99.647095},
               .angle = 283.304489,
               .role = Role::actor});
    EXPECT_FALSE(world.push(plank, {0, -120}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, AHollowPusherReportsHowFarItReachesIn) {
    Sketch world;
    const Body slope = world.polygon({{0, 128}, {32, 128}, {0, 88}});
    const Body crate = world.crate({0, 70.472351, 10, 16});
    const Body hook = world.add({.shape = Shape::compound({Shape::box(0, 8, 8, 8), Shape::box(8, 16, 8, 8)}),
                                 .at = {2, 54.472351},
                                 .role = Role::crate});
    Report report;
    EXPECT_TRUE(world.push(hook, {0.984161, 3}, {}, &report).halted);
    ASSERT_EQ(report.pinned.size(), 1U);
    EXPECT_EQ(report.pinned[0].body, crate);
    EXPECT_EQ(report.pinned[0].obstacle, slope);
    EXPECT_GT(report.pinned[0].depth, 0);
}

TEST(Tangle, APusherHaltsAtAnotherThatIsStuckAndMayNotBePushed) {
    Sketch world({.unstick = 0});
    world.box({-3, 5, 10 * step, 10 * step});
    const Body block = world.box({-1, 5.999985, 3, 3});
    const Body wheel =
        world.add({.shape = Shape::ellipse(7, -5, 11, 11), .at = {-6, 5}, .angle = 264, .role = Role::crate});
    EXPECT_TRUE(world.push({{block, {-7, 2}}, {wheel, {-6, -3}}}, {.filter = {.roles = Role::actor}}).halted);
    EXPECT_EQ(world.position(wheel), Vec2(-6, 5));
    EXPECT_EQ(world.overlap({Shape::box(0, 0, 3, 3), world.position(block)}, {.only = wheel}), Body{});
}

TEST(Tangle, ASliderGoesOnIntoAWedgeThatIsAllButClosed) {
    Sketch world;
    world.box({0, -8, 32, 8});
    const Body speck = world.crate({4, 0, 1, 1});
    world.polygon({{0, 1 + step}, {18, 1 - step}, {18, 9}, {0, 9}});
    EXPECT_TRUE(close_to(world.move(speck, {31, -31}).at, {8, 0}));
}

}  // namespace
}  // namespace abut
