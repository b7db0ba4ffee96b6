// Rare knots of bodies that random tests have found, each cut down to what it takes.
#include "oracle/sketch.hpp"

#include <array>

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

TEST(Tangle, APusherDragsABodyThatItWedgesAtAVeryShallowAngle) {
    Sketch world;
    world.box({80, 128, 16, 16});
    const Body big = world.add(
        {.shape = Shape::circle(4, 5.312714, 6.133621), .at = {79.125107, 108.554062}, .role = Role::actor});
    world.add(
        {.shape = Shape::circle(0.766068, 0.882767, 4), .at = {82.268631, 123.117233}, .role = Role::crate});
    EXPECT_FALSE(world.push(big, {-0.005569, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, HookedBodiesFindGridPointsTogether) {
    Sketch world(top_down);
    world.box({0, -1, 256, 1});
    world.add(
        {.shape = picture({"......#.#."}, {0.5, 1.5}), .at = {58.310379, 18.195343}, .role = Role::crate});
    const Body wedge = world.add({.shape = Shape::polygon({{0, 6}, {6, 6}, {0, 0}}),
                                  .at = {51.507736, 16.916153},
                                  .angle = 331.53447,
                                  .role = Role::actor});
    const std::array palette{Shape::polygon({{0, 8}, {8, 8}, {8, 0}})};
    const std::array<Tile, 2> cells{{{.id = 1}, {.id = 1, .flip_y = true}}};
    world.add({.shape = Shape::tiles(2, 1, {8, 8}, palette, cells),
               .at = {58.169357, 13.934052},
               .angle = 299.439362,
               .role = Role::actor});
    EXPECT_FALSE(world.push(wedge, {16, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ACrusherIsNotHaltedByABodyWithNoPlaceOnTheGrid) {
    Sketch world;
    world.box({25.910736, 97.910736, 32, 8});
    const Body ball = world.add(
        {.shape = Shape::circle(-0.26796, 1.999969, 9.768219), .at = {83.346832, 98}, .angle = 153.516327});
    world.box({66.338287, 70.132294, 8, 24});
    world.add({.shape = Shape::box(0, 0, 8, 8),
               .at = {68.322052, 95.566757},
               .angle = 125.87056,
               .role = Role::crate});
    EXPECT_FALSE(world.push(ball, {-5, 0}, {Jam::crush}).halted);
}

TEST(Tangle, AWedgedRiderDoesNotHoldItsCarrierBack) {
    for (const Jam jam : {Jam::stop, Jam::crush}) {
        Sketch world({.up = {1, 0}});
        world.polygon({{0, 0}, {37, 0}, {0, 23}});
        const Body lift = world.box({133, 0, 16, 16});
        world.add({.shape = Shape::box(0, 0, 8, 8), .at = {35.899826, 17.709869}, .angle = 27.338776});
        const Shape hook =
            Shape::polygon({{2.183777, -8}, {-12, -2}, {-10, 12}, {0, 6}, {6, 6}, {6, -2}, {0, 0}});
        world.ride(
            world.add(
                {.shape = hook, .at = {30.607895, 13.287186}, .angle = 171.914688, .role = Role::actor}),
            lift);
        const PushResult result = world.push(lift, {0.320663, 50}, {jam});
        EXPECT_FALSE(result.halted);
        EXPECT_EQ(result.pinned, 0);
        EXPECT_TRUE(all_fit(world));
    }
}

TEST(Tangle, ARiderHookedIntoACrateDoesNotHaltItsCarrier) {
    Sketch world;
    world.box({-16, 0, 16, 128});
    const Body lift = world.box({90, 116, 16, 6});
    const Shape claw = Shape::polygon({{6, -10}, {-4, 0}, {-10, 10}, {0, 2}, {-6, 10}, {2, 2}, {4, 0}});
    world.ride(world.add({.shape = claw, .at = {13, 95.799988}, .role = Role::actor}), lift);
    const std::array palette{Shape::box(0, 0, 4, 4), Shape::polygon({{0, 4}, {4, 4}, {4, 0}}),
                             Shape::box(0, 0, 4, 2)};
    const std::array<Tile, 9> cells{
        {{}, {}, {2, false, false, true}, {}, {}, {}, {1}, {3, false, false, true}, {}}};
    world.add(
        {.shape = Shape::tiles(3, 3, {4, 4}, palette, cells), .at = {0, 88.799988}, .role = Role::crate});
    EXPECT_FALSE(world.push(lift, {-5.240356, -10}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ABodyJammedOnACornerSlipsOffByItsOtherFace) {
    Sketch world;
    world.box({-16, 0, 16, 128});
    world.polygon({{0, 128}, {48, 128}, {0, 104}});
    const Body press = world.box({2.799957, 86, 10, 6});
    world.add(
        {.shape = Shape::polygon({{0, 6}, {-4, 12}, {12, 6}, {6, 0}}), .at = {4, 92}, .role = Role::actor});
    EXPECT_FALSE(world.push(press, {19, 1}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ARiderIsCarriedPastACornerThatItOnlyTouches) {
    Sketch world({.up = {1, 0}});
    world.polygon({{224, 120}, {240, 128}, {224, 128}});
    const Body lift = world.box({173.212677, 100, 40, 16});
    world.actor({216, 112, 8, 8});
    EXPECT_FALSE(world.push(lift, {4.373398, -6}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, APushThatGetsNowhereMovesNothing) {
    Sketch world({.up = {1, 0}});
    world.polygon({{0, 0}, {37, 0}, {0, 23}});
    world.add({.shape = Shape::circle(-4, 0, 6), .at = {27.906128, 15.204208}, .role = Role::actor});
    const Body ball = world.add({.shape = Shape::circle(2.636765, -1.999969, 4.000031),
                                 .at = {11.892212, 20.678329},
                                 .role = Role::crate});
    const Body box = world.add(
        {.shape = Shape::box(-2, -2.921143, 7.088776, 14), .at = {31.906128, 7.330856}, .role = Role::crate});
    const Vec2 before = world.position(ball);
    EXPECT_TRUE(world.push(box, {-0.289917, -0.289917}).halted);
    EXPECT_EQ(world.position(ball), before);
}

TEST(Tangle, ASliderGoesOnIntoAWedgeThatIsAllButClosed) {
    Sketch world;
    world.box({0, -8, 32, 8});
    const Body speck = world.crate({4, 0, 1, 1});
    world.polygon({{0, 1 + step}, {18, 1 - step}, {18, 9}, {0, 9}});
    EXPECT_TRUE(close_to(world.move(speck, {31, -31}).at, {8, 0}));
}

TEST(Tangle, ABallSlidesPastTheCornerOfABodyThatIsAgainstAWall) {
    Sketch world(top_down);
    const Body press =
        world.add({.shape = Shape::box(0, 0, 40, 24), .at = {111.206421, 112.755264}, .angle = 194.926102});
    world.box({125.388168, 76.418335, 32, 32});
    world.add({.shape = Shape::circle(-4, 4, 4), .at = {120.562668, 79.826828}, .role = Role::crate});
    world.add({.shape = picture({".#.....", ".......", ".......", ".......", ".......", "#....#."}, {3, 2}),
               .at = {122.388168, 83.658188},
               .role = Role::actor});
    EXPECT_FALSE(world.push(press, {-19, -33}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ASlantedSlotThatClosesByLessThanAStepIsNoJam) {
    Sketch world;
    world.box({128.326752, 96, 10, 6});
    const Body press = world.box({120, 89.000092, 1, 1});
    world.add({.shape = Shape::box(0, 0, 8, 16),
               .at = {121.078339, 89.358597},
               .angle = 6.962296,
               .role = Role::actor});
    EXPECT_FALSE(world.push(press, {0, 2 * step}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, ABodyPressedOntoACornerSlidesAlongAnAllButLevelEdge) {
    Sketch world;
    world.box({64, 112, 16, 16});
    const Body ball = world.add({.shape = Shape::circle(4.373352, -4, 2), .at = {66.119949, 92}});
    const Shape sled =
        Shape::polygon({{-5.999969, 8.167633}, {-3.71225, 8.000031}, {0, 8}, {16, 8}, {16, 0}});
    world.add({.shape = sled, .at = {60.239777, 87.999969}, .role = Role::actor});
    world.crate({57.795822, 96, 8, 16});
    EXPECT_FALSE(world.push(ball, {10, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, BodiesGoAsOneUnderAFaceThatHardlyLeans) {
    Sketch world;
    world.box({160, 112, 16, 16});
    const Body press =
        world.add({.shape = Shape::box(0, 0, 8, 16), .at = {185.080521, 93.275192}, .angle = 179.889099});
    const Shape bits =
        Shape::compound({Shape::box(0, 0, 4, 4), Shape::box(12, 0, 4, 4), Shape::box(2, 4, 2, 4)});
    world.add({.shape = bits, .at = {178.258301, 109.049286}, .angle = 279.806427, .role = Role::crate});
    const Shape hook = Shape::compound({Shape::box(4, 0, 2, 4), Shape::polygon({{8, 4}, {12, 4}, {12, 0}})});
    world.add({.shape = hook, .at = {171.93042, 108}, .role = Role::actor});
    EXPECT_FALSE(world.push(press, {4, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, APusherHaltsFlushWithACrateThatHasNoPlaceFurtherOn) {
    Sketch world({.up = {1, 0}});
    world.box({150, 0, 10 + step, 128});
    world.add({.shape = Shape::circle(0, 0, 14), .at = {160, 25}});
    world.add({.shape = Shape::box(0.000031, 2, 6, 5.452896), .at = {165.700897, 44.490997}});
    const Body press =
        world.add({.shape = Shape::box(-2, 4, 3.999969, 12.719131), .at = {209.000031, 36.468536}});
    const Body crate = world.add({.shape = Shape::box(0, 0, 8, 8),
                                  .at = {160.007797, 39.090576},
                                  .angle = 353.468262,
                                  .role = Role::crate});
    EXPECT_TRUE(world.push(press, {-97.111069, 0.53154}).halted);
    EXPECT_LE(world.bounds(press).x - world.bounds(crate).right(), step);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, NothingSlipsRoundTheCornerOfACrateThatGetsNowhere) {
    Sketch world(top_down);
    world.box({160, 0, 8, 128});
    world.crate({144, 2 * step, 8, 8});
    const Body wedge =
        world.add({.shape = Shape::polygon({{0, 0}, {8, 8}, {0, 8}}), .at = {152, 8}, .role = Role::crate});
    world.crate({152, 0, 8, 8});
    const Body lift = world.box({0, 0, 1, 1});
    world.ride(world.add({.shape = Shape::box(136, 0, 8, 4), .role = Role::actor}), lift);
    world.push(lift, {1, 0});
    EXPECT_EQ(world.position(wedge), Vec2(152, 8));
}

TEST(Tangle, WhatIsCrushedGoesWithTheCrusherNoMore) {
    Sketch world;
    world.add({.shape = Shape::circle(0, 0, 14), .at = {160, 113}});
    const Body press =
        world.add({.shape = Shape::box(4, -2.820663, 5.999985, 2), .at = {147.000015, 74.424103}});
    world.add({.shape = Shape::box(0, 4.374695, 8.666885, 11.999985), .at = {131.333115, 75.63855}});
    world.add({.shape = Shape::box(0, -3.999969, 8, 14), .at = {140, 84.350845}, .role = Role::crate});
    const Shape hook =
        Shape::polygon({{-10.000015, -8.186432}, {-10.366699, -3.386139}, {0, 6}, {10, 8}, {6, 6}, {6, 0}});
    world.add({.shape = hook, .at = {150, 76.161697}, .role = Role::actor});
    const Shape fork =
        Shape::polygon({{12, 0}, {6, 6}, {0, 6}, {-2.000031, 0}, {2, 4}, {0, -12}, {4.469269, 4}});
    world.add({.shape = fork, .at = {148, 94.350876}, .role = Role::actor});
    const PushResult result = world.push(press, {0, 16}, {.jam = Jam::crush});
    EXPECT_FALSE(result.halted);
    EXPECT_GT(result.pinned, 0);
}

TEST(Tangle, ATipThatIsAStepShortOfItsPushersTopIsStillPushed) {
    Sketch world({.up = {1, 0}});
    const Body pusher = world.box({180 + step, 0, 12, 14});
    world.box({212, 33.640808, 24, 8});
    const Shape hook = Shape::polygon({{0, 0}, {8, 4}, {0, 4}, {-12, -8}, {8, -12}});
    world.add({.shape = hook, .at = {203.8396, 33.214325}, .role = Role::crate});
    EXPECT_FALSE(world.push(pusher, {0, 20}).halted);
}

TEST(Tangle, AHaltAgainstABuriedBodyNamesWhatIsPinned) {
    Sketch world({.up = {-1, 0}});
    const Body pusher = world.add({.shape = Shape::circle(-4, -4, 4), .at = {147, 92.999817}});
    world.box({154.971771, 68.125992, 16, 8});
    const Shape wedge = Shape::polygon({{10, 0}, {10, 10}, {0, 10}});
    world.add({.shape = wedge, .at = {144.971771, 75.519562}, .role = Role::crate});
    const Shape buried = Shape::compound({Shape::box(4, -4, 4, 16), Shape::circle(-2, 2, 8)});
    world.add({.shape = buried, .at = {150.971771, 68.205841}, .role = Role::actor});
    const PushResult result = world.push(pusher, {1, -7});
    EXPECT_TRUE(result.halted);
    EXPECT_GT(result.pinned, 0);
}

TEST(Tangle, ATipClearsACornerJustAsItsBodyComesToAWall) {
    Sketch world({.up = {1, 0}});
    world.box({160, 0, step, 128});
    const Body pusher = world.box({161.92627, 54.429489, 8, 8});
    world.box({172 + step, 67, 8, 8});
    const Shape dart = Shape::polygon({{10, 0}, {10, 10}, {12, -12}, {0, 10}, {6, 0}});
    world.add({.shape = dart, .at = {160 + step, 73}, .role = Role::crate});
    EXPECT_FALSE(world.push(pusher, {0, 9}).halted);
}

TEST(Tangle, ABallBesideAJamStopsWithWhatPushedIt) {
    Sketch world({.up = {0, 1}});
    world.box({0, -step, 256, step});
    world.box({179, 7.941269, 1, 1});
    world.add({.shape = Shape::circle(2, 1.999985, 4), .at = {168.832458, 5.656998}, .role = Role::crate});
    const Vec2 home{172.832108, 2};
    const Body ball = world.add({.shape = Shape::circle(0, 0, 2), .at = home, .role = Role::crate});
    const Body pusher = world.crate({160 + step, 0, 6.832443, 8.919144});
    EXPECT_TRUE(world.push(pusher, {15, 14}).halted);
    // The big ball rolls over it from 19.5° to upright. The least displacements add up to
    // 6 (ln(sec 19.5° + tan 19.5°) - sin 19.5°).
    EXPECT_TRUE(close_to(world.position(ball) - home, {0.0794, 0}, 1.0 / 64));
}

TEST(Tangle, ARingOfHookedBodiesGoesAlongARampAsOne) {
    Sketch world({.up = {1, 0}});
    world.polygon({{0, 0}, {37, 0}, {0, 23}});
    const Body pusher = world.box({38, 2, 40, 24});
    world.add({.shape = Shape::polygon({{24, 15}, {32, 15}, {32, 7}}), .role = Role::crate});
    const Shape hook = Shape::compound({Shape::box(32, 5, 4, 4), Shape::box(32, 9, 2, 4)});
    world.add({.shape = hook, .role = Role::actor});
    const Shape dart = Shape::polygon({{0, 0}, {2, 2}, {-4, -10}, {0, 2}});
    world.add({.shape = dart, .at = {36, 23}, .role = Role::crate});
    EXPECT_FALSE(world.push(pusher, {-6, 0}).halted);
}

TEST(Tangle, ATipOnThePlanksVeryCornerGoesPastItWithItsPusher) {
    Sketch world;
    world.add({.shape = Shape::box(0, 0, 40, 2), .at = {59, 76}, .one_way = true});
    const Shape dart = Shape::polygon({{12, 0}, {6, 6}, {12, 10}, {0, 6}});
    world.add({.shape = dart, .at = {47, 66}, .role = Role::actor});
    const Body pusher = world.crate({40, 48, 8, 16});
    EXPECT_FALSE(world.push(pusher, {-0.015381, 28}).halted);
}

TEST(Tangle, APusherWithAHairThinSpikeHaltsWithTheSpikeAtTheWall) {
    Sketch world({.up = {0, 1}});
    world.box({0, -step, 256, step});
    world.box({160, 0, step, 128});
    const Shape spiked = Shape::polygon({{0, 6}, {12, 6}, {12, -step}, {-4, -step}, {0, 0}});
    const Body pusher = world.add({.shape = spiked, .at = {165.5, step}, .role = Role::actor});
    world.push(pusher, {-90, 0});
    EXPECT_TRUE(close_to(world.position(pusher), {164, 0}, 1.0 / 4096));
}

TEST(Tangle, ACrateThatOnlyCornersHoldGoesOnWithItsPusher) {
    Sketch world({.up = {1, 0}});
    const Shape pegs = Shape::compound({Shape::box(216, 71, 1, 1), Shape::box(220, 71, 1, 1)});
    world.add({.shape = pegs});
    const Shape parts =
        Shape::compound({Shape::box(216, 67, 4, 4), Shape::polygon({{224, 67}, {228, 67}, {228, 71}})});
    world.add({.shape = parts, .role = Role::crate});
    const Shape dart = Shape::polygon({{0, 2}, {-8, 10}, {2, 2}, {10, 0}, {4, 0}});
    const Body pusher = world.add({.shape = dart, .at = {228, 60.199997}, .role = Role::actor});
    EXPECT_FALSE(world.push(pusher, {1, 0}).halted);
}

TEST(Tangle, AHairThinSpikeIsNotPressedThroughAChain) {
    Sketch world;
    world.add({.shape = Shape::chain({{0, 0}, {0, 50}, {0, 128}}), .at = {256, 0}});
    const Body pusher = world.add({.shape = Shape::circle(0, 0, 2), .at = {254, 50}});
    const Shape spiked = Shape::polygon(
        {{0, 8}, {-12, 10 - step}, {-4 - step, 10 + 2 * step}, {8, 8}, {8 + 2 * step, -4 - step}, {8, 0}});
    const Body crate = world.add({.shape = spiked, .at = {248 - 2 * step, 61.444168}, .role = Role::crate});
    EXPECT_FALSE(world.push(pusher, {0, 16}).halted);
    EXPECT_EQ(world.position(crate).x, Fixed(248 - 2 * step));
}

TEST(Tangle, APushOfFourStepsDrivesABallOverACorner) {
    Sketch world({.up = {0, 1}});
    world.add({.shape = Shape::box(0, 0, 40, 8), .at = {193.882126, 25.999985}});
    const Body pusher = world.add(
        {.shape = Shape::circle(-1.999985, 0, 2.890015), .at = {236.999985, 44.816559}, .role = Role::actor});
    world.add({.shape = Shape::circle(-4, 0.000031, 4), .at = {238.010788, 37.997894}, .role = Role::crate});
    EXPECT_FALSE(world.push(pusher, {-4 * step, 0}).halted);
}

TEST(Tangle, ARiderThatStaysPutNeitherFreesNorPinsItsNeighbour) {
    Sketch world;
    world.box({12, -20, 24, 16});
    const Body lift = world.box({0, 0, 32, 8});
    world.crate({8, -8, 8, 8});
    const Body neighbour = world.crate({1, -12, 8, 6});
    const Vec2 before = world.position(neighbour);
    EXPECT_EQ(world.push(lift, {0, 1}).pinned, 0);
    EXPECT_EQ(world.position(neighbour), before);
}

TEST(Tangle, ARiderIsFreedOnlyIfItsCarrierMoves) {
    for (const Fixed room : {Fixed(0), Fixed(1)}) {
        Sketch world;
        const Body pusher = world.box({-8, 4, 8, 4});
        world.crate({0, 0, 8, 8});
        world.box({8 + room, 0, 8, 8});
        const Body rider = world.crate({2, -4, 4, 4});
        world.box({-5, -8, 8, 6});
        const Vec2 before = world.position(rider);
        world.push(pusher, {1, 0});
        EXPECT_EQ(world.position(rider), before + Vec2(2 * room, 0)) << room;
    }
}

TEST(Tangle, ABoxBesideAPushersTipIsNotLiftedOntoIt) {
    Sketch world;
    world.box({0, -step, 256, step});
    world.add({.shape = Shape::polygon({{0, 0}, {37, 0}, {0, 23}})});
    const Shape spike = Shape::polygon({{12, 0}, {12, 12}, {0, 12}, {4 + step, 8.583939}});
    const Body pusher = world.add({.shape = spike, .at = {29.378876, 12}});
    const Body box = world.crate({37.37883, 0, 4 + 2 * step, 12 + step});
    EXPECT_TRUE(world.push(pusher, {-15, 0}).halted);
    EXPECT_TRUE(close_to(world.position(box), {37, 0}, 1.0 / 4096));
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, AKnotUnderANearlyLevelFaceGoesOnWithItsPusher) {
    Sketch world;
    world.box({32, 128, 16, 16});
    const auto is_set = [](int x, int y) { return (x == 4 && y == 2) || (y == 6 && (x == 0 || x == 7)); };
    world.add({.shape = Shape::mask(8, 9, is_set, {2, 2}),
               .at = {44.059402, 121.165817},
               .angle = 86.529602,
               .role = Role::crate});
    world.add({.shape = Shape::circle(4, 3.925995, 2), .at = {38.329239, 122.074005}, .role = Role::actor});
    const Body pusher = world.add(
        {.shape = Shape::box(4, 2.465332, 6, 2), .at = {38.369675, 107.002274}, .role = Role::crate});
    const std::vector<Shape> kinds{Shape::polygon({{0, 8}, {8, 8}, {8, 0}}),
                                   Shape::box(2.000031, 2, 4, 14.807495)};
    const std::vector<Tile> tiles{{1, true, true}, {2, true, true}};
    world.add({.shape = Shape::tiles(2, 1, {8, 8}, kinds, tiles),
               .at = {39.021896, 111.467606},
               .role = Role::actor});
    EXPECT_FALSE(world.push(pusher, {5.097946, 0}).halted);
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, AJamHaltsNoPusherThatIsOnlyNearIt) {
    Sketch world;
    world.box({-16, 0, 16, 128});
    const Body jammed = world.box({11.75946, 53.719238, 16, 32});
    world.add(
        {.shape = Shape::circle(5.586655, -3.758362, 6), .at = {0.413345, 91.159454}, .role = Role::actor});
    const Body free = world.box({28, 60, 8, 8});
    world.add({.shape = Shape::circle(0, 0, 3), .at = {37.8, 70.4}, .role = Role::crate});
    EXPECT_TRUE(world.push({{jammed, {-4, 0}}, {free, {0, 4}}}).halted);
    EXPECT_EQ(world.position(free), Vec2(28, 64));
    EXPECT_TRUE(all_fit(world));
}

TEST(Tangle, AWholeStackRidesACrateThatYields) {
    Sketch world;
    const Body base = world.crate({3, -8, 16, 8});
    const Body pusher = world.add({.shape = Shape::box(0, 0, 16, 8), .at = {19, -7}, .role = Role::actor});
    Body top;
    for (int i = 1; i <= 3; ++i) top = world.crate({6, -8 - 4 * i, 4, 4});
    world.push({{base, {0, 0}}, {pusher, {-0.5, -step}}});
    EXPECT_EQ(world.position(top), Vec2(5.5, -20));
}

TEST(Tangle, ARiderThatIsHeldBackPushesNothing) {
    Sketch world;
    world.box({-3.346405, -44, 16, 8});
    const Body belt = world.add({.shape = Shape::box(0, 0, 16, 8),
                                 .at = {13.189972, -40.89119},
                                 .role = Role::actor,
                                 .one_way = true});
    world.add({.shape = Shape::capsule(0, -2, 0, 2, 2), .at = {14.653595, -44.89119}, .role = Role::crate});
    world.add({.shape = Shape::circle(0, 0, 6), .at = {9.464661, -52.980118}, .role = Role::actor});
    const Body bystander = world.add({.shape = Shape::polygon({{5, 0}, {2.5, 4.330124}, {-5, 0}}),
                                      .at = {2.473007, -61.316559},
                                      .role = Role::crate});
    world.push({{.body = belt, .by = {3, 0}, .belt = {-3.200241, 0}}});
    EXPECT_EQ(world.position(bystander), Vec2(2.473007, -61.316559));
}

TEST(Tangle, ATurningCornerPushesNoFurtherThanItReaches) {
    const auto pushed_in = [](int calls) {
        Sketch world;
        const Body wheel =
            world.add({.shape = Shape::polygon({{32, 0}, {10, 30}, {10, -30}}), .at = {-0.477, -72.669}});
        const Body box =
            world.add({.shape = Shape::box(-2, -2, 4, 4), .at = {33.294, -74.984}, .role = Role::crate});
        for (int i = 0; i < calls; ++i)
            world.push({{.body = wheel, .by = {Fixed(0.03125) / calls, 0}, .turn = Fixed(-2) / calls}});
        return world.position(box);
    };
    EXPECT_TRUE(close_to(pushed_in(1), pushed_in(256), 1.0 / 64));
}

TEST(Tangle, ActorsThatComeToOneSpotKeepTheirOrder) {
    const auto outcome = [](bool is_reversed) {
        Sketch world({.up = {0, 0}});
        const Body blade = world.add({.shape = Shape::box(0, 0, 4, 70), .at = {0, 4}, .angle = 315.321503});
        const auto ball = [&](Vec2 at, Role role) {
            return world.add({.shape = Shape::circle(0, 0, 4), .at = at, .role = role});
        };
        for (const Vec2 at : {Vec2{14.254013, 24.103989},
                              {8.628616, 18.415085},
                              {3.003204, 12.726196},
                              {36.778488, 46.88266},
                              {25.527695, 35.504868},
                              {43.841568, 54.025467},
                              {35.879471, 54.832321}})
            ball(at, Role::crate);
        const Body first = ball({31.153076, 41.193771 + step * int{is_reversed}}, Role::actor);
        const Body second = ball({31.153076, 41.193771 + step * int{!is_reversed}}, Role::actor);
        world.push({{.body = blade, .turn = 2.693665}});
        return world.position(is_reversed ? second : first);
    };
    EXPECT_EQ(outcome(false), outcome(true));
}

TEST(Tangle, ARiderIsPushedUpASlopeThatItWouldNotBeCarriedUp) {
    Sketch world;
    world.add({.shape = Shape::polygon({{0, 0}, {40, 0}, {0, -48}}), .at = {0, 128}});
    world.add({.shape = Shape::polygon({{20, 0}, {10, 10}, {0, 10}}),
               .at = {21.733978, 75.176346},
               .angle = 131.776337,
               .role = Role::crate});
    const Body pusher =
        world.add({.shape = Shape::box(2, 2.992081, 4, 5.879211), .at = {24.728333, 89.202698}});
    EXPECT_FALSE(world.push(pusher, {-18.281784, -14}).halted);
}

}  // namespace
}  // namespace abut
