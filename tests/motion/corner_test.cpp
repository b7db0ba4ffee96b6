// Moves and walks where a corner meets a corner exactly, or where a body only just fits.
#include "oracle/sketch.hpp"

#include <algorithm>
#include <array>

namespace abut {
namespace {

testing::AssertionResult faces(Vec2 normal, Vec2 way) {
    return close_to(normal, way / length(way), 2 * step);
}

TEST(Corner, AFaceThatIsOnlyHemmedInIsNotTakenForBuried) {
    Sketch world({.up = {0, 1}});
    world.box({104, 32, 40, 16});
    world.crate({152, 34, 8, 8});
    const Shape peg = Shape::polygon({{10, -4}, {2, -6}, {0, 8}, {8, 8}, {8, 0}});
    EXPECT_TRUE(faces(world.sweep({peg, {144, 28}}, {0, 18}).normal, {-2, -1}));
    const Body body = world.add({.shape = peg, .at = {144, 28}, .role = Role::actor});
    EXPECT_TRUE(faces(world.move(body, {0, 18}).hit.normal, {-2, -1}));
}

TEST(Corner, AChainsEndFeelsNoSeamInLineWithIt) {
    Sketch world;
    world.add({.shape = Shape::chain({{-1, -0.5}, {2, -0.5}})});
    const Shape arrow = Shape::polygon({{0, 0}, {1.5, 0.5}, {1, 1}, {-3, 2.5}, {-1, -2.5}, {0, 1}});
    EXPECT_TRUE(faces(world.sweep({arrow, {-9, -4}}, {14, 5}).normal, {-1, -1}));
}

TEST(Corner, APlankIsNotLandedOnByAMoversSeam) {
    Sketch world;
    world.plank({-36, -32, 4, 10});
    const Shape flag = Shape::polygon({{24, 0}, {24, 8}, {48, 24}, {24, -20}, {-20, -12}, {0, 24}});
    EXPECT_FALSE(world.sweep({flag, {-108, -60}}, {64, 64}));

    // The lower half comes in by the plank's side.
    const Shape halves = Shape::compound({Shape::box(0, 0, 1, 1), Shape::box(0, 1, 1, 1)});
    EXPECT_FALSE(world.sweep({halves, {-40, -34}}, {10, 2}));
}

TEST(Corner, AWalkerGoesBetweenACeilingAndACirclesTop) {
    Sketch world;
    world.box({0, -1, 256, 1});
    world.add({.shape = Shape::circle(160, 20, 14)});
    const Body walker = world.actor({160.010239, 0, 4, 6});
    EXPECT_EQ(world.walk(walker, {-1, 0}).moved.x, -1);
}

TEST(Corner, ABallSlidesThroughAGapThatItJustFits) {
    Sketch world(top_down);
    world.box({0, 2, 4, 2});
    world.add({.shape = Shape::circle(4, -4, 2)});
    const Body ball =
        world.add({.shape = Shape::circle(0, 0, 2), .at = {4 + 39 * step, 0}, .role = Role::actor});
    EXPECT_EQ(world.move(ball, {-16, 0.5}).moved.x, -16);
}

TEST(Corner, AConcaveWalkersSteepFaceIsNoFloorForHavingALowerToeElsewhere) {
    Sketch world({.up = {0, 1}});
    world.add({.shape = picture({"#.", ".#"}, {1.5, 0}), .at = {16.641968, 20.384476}});
    const Shape bowl = Shape::polygon({{-4, -8}, {0, 2}, {4, 2}, {12, -6}, {4, 0}});
    const Body walker = world.add({.shape = bowl, .at = {16.479843, 29.369263}, .role = Role::actor});
    EXPECT_FALSE(world.walk(walker, {3.9478, 0}, {.max_slope = 30, .step_up = 0, .step_down = 0}).floor);
}

TEST(Corner, AWalkerDoesNotClimbACornerThatLeadsOnlyToASteepFace) {
    Sketch world;
    world.box({-32, 0, 64, 8});
    world.polygon({{-8, -0.5}, {-12, -0.5}, {-12, -8}, {-9, -8}});
    const Body walker = world.actor({0, -1, 1, 1});
    const WalkResult result = world.walk(walker, {-16, 0}, {.corner = 3});
    EXPECT_EQ(result.at, Vec2(-8, -1));
    EXPECT_TRUE(result.floor && result.wall);
}

TEST(Corner, AWalkerHookedIntoACrateDoesNotLiftItselfByIt) {
    Sketch world;
    world.add({.shape = picture({"..........", "..........", "..........", ".....#.#.."}, {3, 3}),
               .at = {50.473328, 119.694168},
               .angle = 64.863419,
               .role = Role::crate});
    const Body walker = world.add({.shape = Shape::box(4, -4, 14.420563, 2),
                                   .at = {55.380127, 121.016083},
                                   .angle = 182.307587,
                                   .role = Role::actor});
    EXPECT_GT(world.walk(walker, {6, 0}, {.step_up = 4, .step_down = 4, .push_crates = true}).moved.y, -4);
}

TEST(Corner, TheHitIsTheCornerMetAndNotAFaceWithinRounding) {
    Sketch world({.up = {1, 0}});
    const Body ramp = world.polygon({{0, 0}, {37, 0}, {0, 23}});
    world.crate({16.148087, 12.962006, 8, 16});
    const Body mover = world.add({.shape = Shape::box(0, 0, 8, 16),
                                  .at = {15.995377, 22.615204},
                                  .angle = 88.621933,
                                  .role = Role::actor});
    const Contact hit = world.move(mover, {0, -16}, {Response::stop}).hit;
    EXPECT_EQ(hit.body, ramp);
    EXPECT_GT(hit.normal.y, 0.8);
}

TEST(Corner, APartlyFilledTileIsFreedByItsOwnMiddle) {
    Sketch world;
    const std::array palette{Shape::box(0, 6, 8, 2)};
    const std::array<Tile, 1> cells{{{1}}};
    const Body body = world.add({.shape = Shape::tiles(1, 1, {8, 8}, palette, cells), .role = Role::actor});
    world.polygon({{-8, -8}, {4, -8}, {4, 3}, {3, 3}, {3, 6}, {-8, 6}});
    world.box({4, 5.5, 16, 2.5});
    world.box({8, -8, 16, 16});
    EXPECT_EQ(world.move(body, {0, 0}).moved, Vec2(0, 2));
}

TEST(Corner, AConcaveShapeIsNotStoppedByItsOwnSeam) {
    Sketch world({.up = {1, 0}});
    world.box({44, 32, 4, 8});
    const Shape star = Shape::polygon({{16, -16}, {-20, 4}, {-4, -4}, {0, 4}, {-8, 24}, {8, 4}, {4, 0}});
    const SweepHit hit = world.sweep({.shape = star, .at = {76, 16}, .scale = {-1, 1}}, {-120, 72});
    EXPECT_TRUE(hit);
    EXPECT_NE(hit.normal, Vec2(0, -1));
}

TEST(Corner, ARayThatStartsBetweenTwoCirclesMeetsTheOneThatItEnters) {
    Sketch world;
    const std::array parts{Shape::circle(0, 1, 1), Shape::circle(1, 0, 1)};
    world.add({.shape = Shape::compound(parts)});
    EXPECT_EQ(world.raycast({0, 0}, {2, 0}).normal, Vec2(-1, 0));
    const std::array palette{Shape::circle(0, 1, 1), Shape::circle(-3, 0, 1)};
    const std::array<Tile, 2> cells{{{1}, {2}}};
    world.add({.shape = Shape::tiles(2, 1, {4, 4}, palette, cells), .at = {0, 16}});
    EXPECT_EQ(world.raycast({0, 16}, {2, 16}).normal, Vec2(-1, 0));
}

TEST(Corner, AShapePassingThroughOneWayPixelsLandsFlushOnTheNext) {
    Sketch world;
    const Shape dots =
        picture({"....", "....", "....", "....", ".#.#", "#.#.", "#...", "....", "#..."}, {1, 1});
    world.add({.shape = dots, .at = {4.5, -4}, .scale = {-0.7, 1}, .angle = 268.802963, .one_way = true});
    const std::array teeth{Shape::polygon({{2, 4}, {0, 4}, {0, 2}}),
                           Shape::polygon({{2, 6}, {0, 6}, {0, 4}})};
    const SweepHit hit = world.sweep(
        {.shape = Shape::compound(teeth), .at = {14.5103, -7.657516}, .angle = 75}, {-9, 6.000031});
    EXPECT_TRUE(close_to(hit.at, {12.5726, -6.3657}, 0.001));
}

TEST(Corner, ASliderGoesOverTheTipOfASliver) {
    Sketch world;
    world.polygon({{8, 0}, {8, 4}, {-7.093658, 6.976639}, {7.999969, 2}, {0, 4}});
    const Body slider = world.crate({6.999969, -0.999985, 1, 1});
    EXPECT_GT(world.move(slider, {5, 0}).moved.x, 3);
}

TEST(Corner, TheContactOfAnAllButUprightEdgeIsAtTheCornerThatItMeets) {
    Sketch world({.up = {0, 1}});
    world.box({0, -1, 256, 1});
    world.add({.shape = Shape::polygon({{0, 0}, {37, 0}, {0, 23}})});
    const Body crate = world.crate({29, 4.972977, 8, 8});
    const Shape spike = Shape::polygon({{0, 2}, {-2, 11.619003}, {2, 2}, {-2 * step, -12}, {0, 0}});
    const Body mover = world.add({.shape = spike, .at = {37 + 2 * step, 12}, .role = Role::actor});
    Report report;
    world.move(mover, {-2, 0}, {Response::stop}, &report);
    const auto met = std::ranges::find(report.contacts, crate, &Contact::body);
    ASSERT_NE(met, report.contacts.end());
    EXPECT_EQ(met->point, Vec2(37, 4.972977));
}

TEST(Corner, AWalkerDoesNotFollowAnAllButUprightFaceDown) {
    Sketch world;
    world.polygon({{0, 0}, {-16, 16}, {-16, 0}});
    const Shape leaning = Shape::polygon({{step, -0.5}, {8, -0.5}, {8, -20}, {0, -20}});
    const Body walker = world.add({.shape = leaning, .at = {0, 1}, .role = Role::actor});
    EXPECT_LT(world.walk(walker, {7, 0}).moved.y, 2);
}

TEST(Corner, AWalkerPassesBetweenTheTipsOfARampAndACeiling) {
    Sketch world;
    world.polygon({{4, 4}, {4, 0}, {0, 0}});
    world.polygon({{4, 8}, {4, 12}, {0, 12}});
    const Body walker = world.crate({3 - 2 * step, 4, 1, 4});
    EXPECT_EQ(world.walk(walker, {7, 0}).moved.x, 7);
}

TEST(Corner, ASweepNamesTheBodyWhoseFaceItGives) {
    Sketch world(top_down);
    world.add(
        {.shape = Shape::polygon({{2, 0}, {4, 2}, {5, 5}, {1, 6}, {-2, 4}, {0, 2}, {-4, 3}}), .at = {0, -3}});
    const Body post = world.box({1, 0, 1, 4});
    const SweepHit hit = world.sweep({.shape = Shape::box(0, 0, 1, 1), .at = {-12, 9}}, {20, -10});
    EXPECT_EQ(hit.normal, Vec2(-1, 0));
    EXPECT_EQ(hit.body, post);
}

TEST(Corner, AChainThatRunsIntoANotchMeetsTheFaceAcrossItsWay) {
    Sketch world({.up = {0, 1}});
    world.add({.shape = Shape::chain({{5, 10}, {2, 10}})});
    const Shape notched = Shape::polygon({{4, 0}, {4, 4}, {0, 4}, {-1, 6}, {0, 0}, {-6, 0}, {6, -5}});
    EXPECT_TRUE(
        close_to(world.sweep({.shape = notched, .at = {6, 10}}, {-2, 0}).normal, direction(Vec2{6, 1})));
}

TEST(Corner, AShapeInAOneWayPolygonDoesNotCatchOnItsNotch) {
    Sketch world({.up = {1, 0}});
    world.add({.shape = Shape::polygon({{0, 3}, {-4, 1}, {0, 5}, {2, 5}, {4, 2}, {10, 5}, {10, 0}}),
               .one_way = true});
    EXPECT_FALSE(world.sweep({.shape = Shape::box(0, -11, 4, 8)}, {0, 26}));
}

TEST(Corner, ASliderBetweenTwoCornersGoesOneWayWhicheverWasAddedFirst) {
    const auto slide = [](bool in_reverse) {
        Sketch world;
        std::array corners{
            BodyDef{.shape = Shape::box(0, 0, 40, 2), .at = {68, 56}, .one_way = true},
            BodyDef{.shape = Shape::box(0, 0, 16, 24), .at = {49.655212, 23.21521}, .angle = -0.918793}};
        if (in_reverse) std::swap(corners[0], corners[1]);
        for (const BodyDef& corner : corners) world.add(corner);
        const Body slider = world.add({.shape = Shape::box(0, -2, 8, 16),
                                       .at = {68.14711, 55.865555},
                                       .angle = 227.576797,
                                       .role = Role::actor});
        return world.move(slider, {0, 2.468781}).moved;
    };
    EXPECT_EQ(slide(true), slide(false));
    EXPECT_GT(slide(true).y, 1);
}

TEST(Corner, EitherOfTwoBodiesMayBeTheFarSideOfAV) {
    const auto push = [](bool in_reverse) {
        Sketch world({.up = {-1, 0}});
        std::array sides{
            BodyDef{.shape = Shape::box(0, 0, 16, 16), .at = {144, 128}},
            BodyDef{.shape = Shape::box(0, 0, 8, 8), .at = {144, 112.734802}, .role = Role::actor}};
        if (in_reverse) std::swap(sides[0], sides[1]);
        const Body ball =
            world.add({.shape = Shape::circle(2.000015, 0.438187, 8), .at = {168.11705, 114.88295}});
        for (const BodyDef& side : sides) world.add(side);
        const Body crate = world.crate({152, 120, 8, 8});
        world.walk(crate, {}, {.max_slope = 0, .step_up = 0, .step_down = 0, .filter = {.only = crate}});
        world.push(ball, {-5.807541, 4.678864});
        return world.position(crate);
    };
    EXPECT_EQ(push(true), push(false));
}

}  // namespace
}  // namespace abut
