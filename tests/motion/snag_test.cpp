// Pushes that have a way to go, where a face ends within a few grid steps or a body nearby is wedged.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

TEST(Snag, ACornerAtTheVeryEndOfAFaceGoesRoundIt) {
    Sketch world;
    world.add({.shape = Shape::circle(0, 0, 14), .at = {160, 124}});
    const Body pusher = world.actor({152, 74.269089, 8, 16});
    world.crate({149.420837, 90.269089, 8, 8});
    world.add({.shape = Shape::polygon({{2, 0}, {4, 2}, {6, 10}, {0, 2}, {-12, 6}, {-10, -6}}),
               .at = {151.378006, 100.247681},
               .role = Role::actor});
    EXPECT_FALSE(world.push(pusher, {0, 10}).halted);
}

TEST(Snag, APusherSlipsOutFromBetweenTwoPixels) {
    Sketch world;
    world.polygon({{0, 0}, {37, 0}, {0, 23}});
    const Body pusher = world.add(
        {.shape = Shape::polygon({{0, 0}, {2, 2}, {0, 2}}), .at = {3.559387, 50.96347}, .role = Role::crate});
    world.add({.shape = picture({"..#...", ".....#"}, {0, 2}), .at = {-2, 32.465073}, .role = Role::actor});
    world.push(pusher, {-20, -328.088623});
    // The slope itself is the next thing in its way.
    EXPECT_LT(world.position(pusher).y, 22.4);
}

TEST(Snag, ATipSlipsOffItsPushersCorner) {
    Sketch world;
    world.plank({91, 79, 40, 2});
    const Body pusher = world.add({.shape = Shape::box(2, 4, 16, 10),
                                   .at = {60.38652, 63.388535},
                                   .angle = 350.034256,
                                   .role = Role::crate});
    world.add({.shape = Shape::polygon({{0, 2}, {4, 2}, {0, -12}, {6, 8}, {-8, 4}, {-2, 0}, {0, 0}}),
               .at = {87.131516, 71},
               .role = Role::crate});
    world.push(pusher, {11, 11});
    EXPECT_GT(world.position(pusher).x, 62);
}

TEST(Snag, WhatARiderPushesRidesUpASlopeThatIsGentleToThePusher) {
    Sketch world({.up = {1, 0}});
    world.box({-16, 0, 16, 128});
    world.add({.shape = Shape::polygon({{0, 0}, {48, 0}, {0, -40}}), .at = {0, 128}});
    world.crate({0, 64.12764, 8, 8});
    world.add({.shape = Shape::capsule(-4, -3.999969, -8, 6, 4.032196),
               .at = {12.622849, 80.11142},
               .role = Role::crate});
    world.add({.shape = picture({"....", "#...", ".#.."}, {2, 3}),
               .at = {5.972351, 92.143616},
               .role = Role::actor});
    const Body pusher = world.actor({0, 60.127609, 12, 3.50885});
    world.push(pusher, {6.220749, 5});
    EXPECT_GT(world.position(pusher).x, 1);
}

TEST(Snag, AWedgedRiderHoldsNoOtherBack) {
    Sketch world;
    const Body plank = world.box({21.195084, -196.967499, 32, 8});
    world.add({.shape = Shape::circle(0, 0, 3), .at = {24.813019, -199.967499}, .role = Role::crate});
    const Body lid = world.crate({20.528, -208.967499, 6, 6});
    const Body rider = world.actor({44, -202.967499, 6, 6});
    world.push({{.body = plank, .by = {1, 0}, .turn = 0.000046}}, {.filter = {.ignore = lid}});
    EXPECT_TRUE(close_to(world.position(rider), {45, -202.967499}));
}

TEST(Snag, AFaceThatIsMetByLessThanAStepPushes) {
    Sketch world;
    const Body pusher = world.box({0, 0, 32, 32});
    const Body crate = world.crate({32.75, -6, 6, 6});
    world.push(pusher, {16, -9 * step});
    EXPECT_EQ(world.position(crate), Vec2(48, -6));
}

TEST(Snag, ACrateIsSqueezedOutOfAThinWedgeThoughAFaceEndsAFewStepsOn) {
    Sketch world;
    world.add({.shape = Shape::box(0, 0, 24, 24), .at = {18.613205, 88.911713}, .angle = -2.055634});
    const Body pusher =
        world.add({.shape = Shape::polygon({{2, 0}, {12, -4}, {6, 6.000031}, {2, 2}, {0, 2}, {-6, 2}}),
                   .at = {20.961914, 80.863007},
                   .angle = 2.373795});
    world.crate({18.479416, 82.844727, 2, 6});
    world.add({.shape = Shape::polygon({{0, 0}, {8, 4}, {0, 4}}),
               .at = {10.613266, 84.911697},
               .role = Role::actor});
    EXPECT_FALSE(world.push(pusher, {-14.884232, 0.431488}).halted);
}

TEST(Snag, ACornerThatGrazesABallGoesOnToTheWallBeyond) {
    Sketch world({.up = {0, 1}});
    world.box({0, -1, 256, 1});
    const Body pusher = world.crate({126.628021, 2.007812, 3.929489, 10});
    world.add({.shape = Shape::circle(0, 0, 2), .at = {124.628036, 2}, .role = Role::crate});
    world.push(pusher, {0, -42});
    EXPECT_EQ(world.position(pusher).y, 0);
}

TEST(Snag, ATurningPixelSlipsOutOfASlotThatItHasJustEntered) {
    Sketch world(top_down);
    world.add({.shape = picture({".........", ".........", ".........", "..##.#..."}, {1.5, 0.5}),
               .at = {5.560196, 6.556656},
               .angle = 139.730377,
               .role = Role::actor});
    const Body pusher = world.add({.shape = Shape::mask(62, 2, [](int x, int y) { return x == y; }, {1, 2}),
                                   .at = {1, 4.5},
                                   .angle = 275.57991});
    EXPECT_FALSE(world.push({{.body = pusher, .by = {6, 2}, .turn = -59.957947}}).halted);
}

TEST(Snag, AFaceThatIsMetByAHairPushes) {
    Sketch world;
    const Body pusher = world.box({0, 0, 32, 8});
    const Body crate = world.crate({-8 - 18 * step, -8, 8, 8});
    world.push(pusher, {-3, -4 * step});
    EXPECT_EQ(world.position(crate), Vec2(-11, -8));
}

TEST(Snag, ABodyThatWasStuckGivesWayOnceItsOverlapHasGone) {
    Sketch world(top_down);
    // The prong starts in the middle of the crate, and leaves it. Then the ball comes.
    const Body pusher =
        world.add({.shape = Shape::compound({Shape::box(48, 4, 8, 8), Shape::box(-8, 0, 8, 16)})});
    const Body crate = world.crate({44, 0, 16, 16});
    world.add({.shape = Shape::circle(0, 0, 8), .at = {8, 8}, .role = Role::actor});
    EXPECT_FALSE(world.push(pusher, {32, 0}).halted);
    EXPECT_EQ(world.position(crate), Vec2(48, 0));
}

TEST(Snag, ARiderFollowsAFloorThatRisesByOneStepInAll) {
    Sketch world;
    world.box({0, -8, 16, 8});
    const Body lift = world.box({16, -8, 16, 8});
    world.add({.shape = Shape::capsule(0, -1, 0, 1, 1), .at = {15.84642, -10}, .role = Role::actor});
    const Body rider = world.actor({8.804398, -16, 8, 8});
    world.push(lift, {-1, -step});
    EXPECT_EQ(world.position(rider), Vec2(Fixed(8.804398) - 1, -16 - step));
}

TEST(Snag, NothingInAStackMovesWhenItsLowestIsHeldBack) {
    Sketch world({.up = {-1, 0}});
    world.box({0, -1, 256, 1});
    world.add({.shape = Shape::box(0, 0, 8, 16), .at = {149.434113, 13.447205}, .angle = 14.985962});
    world.add({.shape = Shape::box(0, 0, 32, 8), .at = {87.916061, 0}, .angle = 25.099365});
    world.add({.shape = Shape::polygon({{16, 0}, {8, 8}, {-0.298218, 12}, {0, 8}, {-2, -4}}),
               .at = {130.894409, 4},
               .role = Role::crate});
    world.actor({120.894409, 0, 8, 8});
    world.add({.shape = Shape::box(0, 0, 8, 8),
               .at = {118.150101, 5.283859},
               .angle = 114.811829,
               .role = Role::crate});
    world.add({.shape = Shape::polygon({{0, 10}, {20, 10}, {20, 0}}),
               .at = {136, 3.447205},
               .role = Role::actor,
               .one_way = true});
    const Body carrier =
        world.add({.shape = Shape::box(0, 0, 1, 1), .at = {156, 5}, .role = Role::crate, .one_way = true});
    const Body hook = world.add(
        {.shape = Shape::compound({Shape::box(0, 0, 4, 4), Shape::polygon({{0, 8}, {4, 12}, {0, 12}})}),
         .at = {116.894409, 0},
         .role = Role::crate});
    world.push(carrier, {0, 9});
    EXPECT_EQ(world.position(hook), Vec2(116.894409, 0));
}

TEST(Snag, NoChainMovesForARiderThatIsHeldBack) {
    Sketch world;
    world.polygon({{144, 112}, {144, 128}, {160, 128}});
    world.add(
        {.shape = Shape::polygon({{8, 0}, {7.403534, -11.594086}, {12, 6.09877}, {8, 4}, {-8, 8}, {0, 4}}),
         .at = {132, 111.998947},
         .role = Role::crate});
    const Body carrier = world.add({.shape = Shape::box(-4, -2, 2, 15.766022),
                                    .at = {137.15625, 121.310608},
                                    .angle = 52.99028,
                                    .role = Role::crate});
    world.add({.shape = picture({"........#", ".......#."}, {0, 1.5}),
               .at = {131.403534, 100.904861},
               .role = Role::actor});
    world.add({.shape = Shape::box(0, 0, 8, 8),
               .at = {132.205002, 103.256104},
               .angle = 20.572876,
               .role = Role::actor});
    world.crate({121.393799, 96, 8, 16});
    const Body last = world.crate({113.393799, 100, 8, 8});
    world.push(carrier, {1.690186, 0});
    EXPECT_EQ(world.position(last), Vec2(113.393799, 100));
}

TEST(Snag, TwoActorsAtOneSpotAreNoTieIfOneClings) {
    const auto push = [](bool clings_first) {
        Sketch world;
        world.box({-16, 0, 16, 128});
        const Body pusher = world.add({.shape = Shape::box(2, -4, 2, 10), .at = {167.199997, 79}});
        const Body star = world.add({.shape = Shape::polygon({{0, 6}, {-8, -6}, {8, -6}, {12, 6}, {6, 0}}),
                                     .at = {147.839706, 84.952255},
                                     .role = Role::crate});
        const std::array twins{world.actor({0, 69.923538, 8, 8}), world.actor({0, 69.923538, 8, 8})};
        world.ride(twins[clings_first ? 0 : 1], pusher);
        world.add(
            {.shape = Shape::polygon({{12, 0}, {12, 6}, {0, 6}}), .at = {0, 63.923325}, .role = Role::crate});
        world.crate({0, 47.923325, 12, 16});
        world.actor({142.006851, 83.703003, 1, 1});
        world.push(pusher, {-13, 0});
        return world.position(star);
    };
    EXPECT_EQ(push(true), push(false));
}

TEST(Snag, NoCarrierMovesForALoadThatIsNotPushedAfterAll) {
    Sketch world;
    const Body pusher = world.add({.shape = Shape::polygon({{-16.885742, -10.717819},
                                                            {4.975266, -19.371292},
                                                            {19.960632, -1.254303},
                                                            {7.361084, 18.596085},
                                                            {-15.411224, 12.747314}}),
                                   .at = {52.072388, -22}});
    const Body ball =
        world.add({.shape = Shape::circle(0, 0, 4), .at = {47.267807, -45.385269}, .role = Role::crate});
    world.add({.shape = Shape::box(-4, -4, 8, 8), .at = {57.754288, -45.506775}, .role = Role::crate});
    world.add({.shape = Shape::polygon({{2.69696, 2.954056},
                                        {-1.976074, 3.477814},
                                        {-3.918228, -0.804657},
                                        {-0.445526, -3.975113},
                                        {3.642883, -1.6521}}),
               .at = {55.736145, -52.984589},
               .role = Role::crate});
    world.add({.shape = Shape::capsule(0, -2, 0, 2, 2), .at = {49.817917, -52.816605}, .role = Role::crate});
    world.add(
        {.shape = Shape::polygon(
             {{-1.518036, 3.700745}, {-3.700745, -1.518036}, {1.518036, -3.700745}, {3.700745, 1.518036}}),
         .at = {70.819504, -47.896759},
         .role = Role::crate});
    world.add({.shape = Shape::polygon({{-3.233963, 2.35405},
                                        {-3.238174, -2.348236},
                                        {1.232651, -3.805328},
                                        {4, -0.003586},
                                        {1.239487, 3.803116}}),
               .at = {64.992462, -44.922012},
               .role = Role::crate});
    world.add({.shape = Shape::polygon(
                   {{4, 0}, {2, 3.464096}, {-2, 3.464096}, {-4, 0}, {-2, -3.464096}, {2, -3.464096}}),
               .at = {64.991638, -37.6548},
               .role = Role::crate});
    world.push(pusher, {0.217056, 0});
    EXPECT_EQ(world.position(ball), Vec2(47.267807, -45.385269));
}

}  // namespace
}  // namespace abut
