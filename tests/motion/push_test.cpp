// Rules 21 to 25.
#include "oracle/dice.hpp"
#include "oracle/sketch.hpp"

#include <algorithm>

namespace abut {
namespace {

const Displacement& entry_of(const Report& report, Body body) {
    static const Displacement none;
    const auto found =
        std::find_if(report.moved.begin(), report.moved.end(), [&](const auto& d) { return d.body == body; });
    return found == report.moved.end() ? none : *found;
}

// Each fills the square from (0, 0) to (8, 8) at least at the middle of its sides.
std::vector<Shape> every_shape() {
    return {Shape::box(0, 0, 8, 8),
            Shape::circle(4, 4, 4),
            Shape::polygon({{4, 0}, {8, 4}, {4, 8}, {0, 4}}),
            full_mask(8, 8),
            Shape::compound({Shape::box(0, 3, 8, 2), Shape::box(3, 0, 2, 8)}),
            Shape::tiles(1, 2, {8, 4}, std::vector{Shape::box(0, 0, 8, 4)}, std::vector<Tile>{{1}, {1}})};
}

TEST(Push, KeepsEveryShapeFlushOnEveryFrameInEveryDirection) {
    for (const Shape& shape : every_shape()) {
        for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
            for (const bool shape_pushes : {false, true}) {
                Sketch world(top_down);
                const Shape box = Shape::box(0, 0, 8, 8);
                const Body block = world.add({.shape = shape_pushes ? shape : box, .at = {9.98, 0.3}});
                const Body player = world.add({.shape = shape_pushes ? box : shape,
                                               .at = Vec2{9.98, 0.3} + way * 8,
                                               .role = Role::actor});
                for (const Fixed speed : {Fixed(0.1), Fixed(0.1), step, Fixed(0.98), Fixed(300)}) {
                    ASSERT_EQ(world.push(block, way * speed).pushed, 1);
                    ASSERT_EQ(world.position(player), world.position(block) + way * 8);
                }
            }
        }
    }
}

TEST(Push, CarriesPlainBoxesAsItDoesAnyOthers) {
    int carried = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        oracle::Dice dice(seed);
        const auto number = [&](int least, int most) { return Fixed(dice.between(least, most)); };
        const WorldOptions options{.up = dice.pick<Vec2>({{0, -1}, {0, 1}, {1, 0}, {-1, 0}})};
        Sketch plain(options);
        Sketch general(options);
        std::vector<Push> moves;
        for (int i = 0; i < 30; ++i) {
            BodyDef def{.shape = Shape::box(0, 0, 4 * number(1, 3), 4 * number(1, 3)),
                        .at = {4 * number(0, 10), 4 * number(0, 10)},
                        .role = i < 6 ? Role::solid : Role::crate};
            if (plain.overlap({def.shape, def.at})) continue;
            const Body body = plain.add(def);
            def.shape = Shape::compound({def.shape, Shape()});
            general.add(def);
            if (i < 4) moves.push_back({body, Vec2{number(-40, 40), number(-40, 40)} / 3});
        }
        Report fast;
        Report slow;
        carried += plain.push(moves, {}, &fast).carried;
        general.push(moves, {}, &slow);
        const auto are_same = [](const Displacement& a, const Displacement& b) {
            return a.body == b.body && a.by == b.by && a.moved == b.moved && a.carried == b.carried;
        };
        ASSERT_TRUE(std::ranges::equal(fast.moved, slow.moved, are_same)) << seed;
    }
    EXPECT_GT(carried, 200);
}

TEST(Push, DragsNothingAlongAFaceAndLetsGoAtItsEnd) {
    Sketch world(top_down);
    const Body block = world.box({0, 0, 16, 16});
    const Body ahead = world.actor({16, 4, 8, 8});
    const Body behind = world.actor({-8, 4, 8, 8});
    world.push(block, {3, 2});
    EXPECT_EQ(world.position(ahead), Vec2(19, 4));
    world.push(block, {100, 100});
    EXPECT_EQ(world.position(ahead), Vec2(29, 4));
    EXPECT_EQ(world.position(behind), Vec2(-8, 4));
}

TEST(Push, IsVerticalCornerToCorner) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body body = world.actor({8, 8, 8, 8});
    world.push(block, {3, 3});
    EXPECT_EQ(world.position(body), Vec2(8, 11));
}

TEST(Push, GoesAlongASlantedFacesNormal) {
    Sketch world(top_down);
    const Body plough = world.polygon({{-40, -40}, {40, 40}, {-40, 40}});
    const Body body = world.actor({0, -8, 8, 8});
    world.push(plough, {10, 0});
    EXPECT_TRUE(close_to(world.position(body), {5, -13}));
}

TEST(Push, RidesUpSurfacesWithin45DegreesAndJamsOnSteeperOnes) {
    for (const Fixed height : {Fixed(20), Fixed(40), 40 + step}) {
        Sketch world;
        const Body ramp = world.polygon({{0, 0}, {40, -height}, {40, 0}});
        const Body block = world.box({-20, -99, 12, 99});
        const Body body = world.actor({-8, -8, 8, 8});
        Report report;
        const bool jams = height > 40;
        EXPECT_EQ(world.push(block, {10, 0}, {}, &report).halted, jams);
        EXPECT_TRUE(close_to(world.position(body), jams ? Vec2{-8, -8} : Vec2{2, -8 - height / 4}));
        EXPECT_TRUE(!jams || report.pinned.at(0).obstacle == ramp);
    }
}

TEST(Push, ASolidPassesThroughSolidsAndAnActorDoesNot) {
    Sketch world;
    world.box({20, 0, 8, 40});
    const Body block = world.box({0, 0, 8, 8});
    const Body player = world.actor({0, 20, 8, 8});
    EXPECT_TRUE(world.push({{block, {50, 0}}, {player, {50, 0}}}).halted);
    EXPECT_EQ(world.position(block), Vec2(50, 0));
    EXPECT_EQ(world.position(player), Vec2(12, 20));
}

TEST(Push, WhatTheFilterOrPredicateLeavesOutBlocks) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body crate = world.crate({10, 0, 8, 8});
    EXPECT_TRUE(world.push(block, {5, 0}, {.filter = {.roles = Role::actor}}).halted);
    EXPECT_TRUE(world.push(block, {5, 0}, {}, nullptr, [](Body) { return false; }).halted);
    EXPECT_TRUE(world.position(block) == Vec2(2, 0) && world.position(crate) == Vec2(10, 0));
}

TEST(Push, ReportsWhoWasMovedByWhomAndHowFar) {
    Sketch world;
    const Body far = world.crate({19, 0, 8, 8});
    const Body block = world.box({0, 0, 8, 8});
    const Body first = world.crate({10, 0, 8, 8});
    const Body rider = world.actor({20, -8, 4, 8});
    Report report;
    const std::uint64_t hash = world.hash();
    const PushResult result = world.push(block, {7, 0}, {.trial = true}, &report);
    EXPECT_TRUE(result.pushed == 2 && result.carried == 1 && result.pinned == 0 && !result.halted);
    EXPECT_EQ(world.hash(), hash);
    const auto is = [&](Body body, Body by, Fixed run, bool pushed, bool carried) {
        const Displacement& d = entry_of(report, body);
        return d.by == by && d.moved == Vec2(run, 0) && d.pushed == pushed && d.carried == carried;
    };
    EXPECT_TRUE(is(block, {}, 7, false, false));
    EXPECT_TRUE(is(first, block, 5, true, false));
    EXPECT_TRUE(is(far, first, 4, true, false));
    EXPECT_TRUE(is(rider, far, 4, false, true));
}

TEST(Push, MovesAChainOfAThousandCrates) {
    Sketch world;
    const Body block = world.box({-8, 0, 8, 8});
    Body last;
    for (int i = 0; i < 1000; ++i) last = world.crate({8.25 * i, 0, 8, 8});
    world.box({8300, 0, 8, 8});
    Report report;
    EXPECT_EQ(world.push(block, {400, 0}, {}, &report).pinned, 1000);
    EXPECT_TRUE(world.position(last) == Vec2(8292, 0) && world.position(block) == Vec2(292, 0));
    EXPECT_EQ(report.moved.size(), 1001U);
}

TEST(Push, DoesNotDependOnTheOrderInWhichBodiesWereAdded) {
    oracle::Dice dice(1);
    for (int round = 0; round < 300; ++round) {
        Sketch forward;
        for (int i = 0; i < 24; ++i) {
            const Vec2 size =
                oracle::vec(dice.between(oracle::Point{6, 6} * 65536, oracle::Point{16, 16} * 65536));
            const BodyDef def{.shape = Shape::box(0, 0, size.x, size.y),
                              .at = oracle::vec(dice.between(oracle::Point{}, oracle::Point{60, 60} * 65536)),
                              .role = i == 0
                                          ? Role::solid
                                          : dice.pick({Role::solid, Role::actor, Role::crate, Role::crate})};
            if (forward.overlap({def.shape, def.at})) continue;
            forward.move(forward.add(def), {0, def.role == Role::solid ? 0 : 9});
        }
        Bodies bodies;
        forward.bodies(bodies);
        Sketch backward;
        Bodies twins(bodies.size());
        for (std::size_t i = bodies.size(); i-- > 0;) twins[i] = backward.add(forward.get(bodies[i]));
        const Vec2 by =
            oracle::vec(dice.between(oracle::Point{-40, -40} * 65536, oracle::Point{40, 40} * 65536));
        forward.push(bodies[0], by);
        backward.push(twins[0], by);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            ASSERT_EQ(forward.position(bodies[i]), backward.position(twins[i])) << "round " << round;
        }
    }
}

TEST(Jam, HaltsThePusherFlushAndNamesTheChain) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body crate = world.crate({10, 0, 8, 8});
    const Body player = world.actor({20, 0, 8, 8});
    const Body wall = world.box({30, 0, 8, 8});
    const Body other = world.box({0, 50, 8, 8});
    EXPECT_EQ(world.push(block, {6, 0}, {.trial = true}).pinned, 0) << "an exact fit";
    Report report;
    EXPECT_TRUE(world.push({{block, {9, 0}}, {other, {9, 0}}}, {}, &report).halted);
    EXPECT_TRUE(world.position(block) == Vec2(6, 0) && world.position(other) == Vec2(9, 50));
    ASSERT_EQ(report.pinned.size(), 2U);
    EXPECT_EQ((Bodies{report.pinned[0].body, report.pinned[1].body}), (Bodies{crate, player}));
    for (const Pinned& p : report.pinned)
        EXPECT_TRUE(p.pusher == block && p.obstacle == wall && p.depth == 3) << p.depth;
}

TEST(Jam, BetweenTwoPushersGivesALeftoverStepToTheLowerHandle) {
    Sketch world;
    const Body right = world.box({19 + step, 0, 8, 8});
    const Body left = world.box({-8, 0, 8, 8});
    const Body player = world.actor({5, 0, 8, 8});
    EXPECT_EQ(world.push({{left, {9, 0}}, {right, {-9, 0}}}).pinned, 1);
    EXPECT_EQ(world.position(left), Vec2(-2.5, 0));
    EXPECT_EQ(world.position(player), Vec2(5.5, 0));
    EXPECT_EQ(world.position(right), Vec2(13.5, 0));
}

TEST(Jam, DoesNotHappenInAConvoy) {
    Sketch world;
    const Body rear = world.box({0, 0, 8, 8});
    const Body player = world.actor({8, 0, 8, 8});
    const Body front = world.box({16, 0, 8, 8});
    EXPECT_EQ(world.push({{rear, {3.3, 1}}, {front, {3.3, -2}}}).pinned, 0);
    EXPECT_EQ(world.position(player), Vec2(8 + Fixed(3.3), 0));
}

TEST(Crush, OverlapsTheChainsActorFromBehind) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body behind = world.crate({8, 0, 8, 8});
    const Body player = world.actor({16, 0, 8, 8});
    const Body ahead = world.crate({24, 0, 8, 8});
    world.box({33, 0, 8, 8});
    const PushResult result = world.push(block, {5, 0}, {.jam = Jam::crush});
    EXPECT_TRUE(!result.halted && result.pinned == 3);
    EXPECT_EQ(world.position(block), Vec2(5, 0));
    EXPECT_EQ(world.position(behind), Vec2(13, 0));
    EXPECT_EQ(world.position(player), Vec2(17, 0));
    EXPECT_EQ(world.position(ahead), Vec2(25, 0));
}

TEST(Crush, WithNoActorOverlapsTheCrateNextToThePusherWhichThenHaltsNothing) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body first = world.crate({8, 0, 8, 8});
    const Body second = world.crate({16, 0, 8, 8});
    world.box({24, 0, 8, 8});
    world.push({{block, {3, 0}, Jam::crush}});
    Report report;
    EXPECT_FALSE(world.push(block, {1, 0}, {}, &report).halted);
    EXPECT_EQ(report.pinned.at(0).body, first);
    EXPECT_EQ(world.position(block), Vec2(4, 0));
    EXPECT_TRUE(world.position(first) == Vec2(8, 0) && world.position(second) == Vec2(16, 0));
}

TEST(Crush, IsForSolidsOnly) {
    Sketch world;
    const Body player = world.actor({0, 0, 8, 8});
    world.crate({9, 0, 8, 8});
    world.box({17, 0, 8, 8});
    EXPECT_TRUE(world.push(player, {5, 0}, {.jam = Jam::crush}).halted);
    EXPECT_EQ(world.position(player), Vec2(1, 0));
}

TEST(Crush, AShallowOverlapWithThePusherIsMendedFirst) {
    Sketch world;
    const Body block = world.box({0, 0, 8, 8});
    const Body player = world.actor({7, 0, 8, 8});
    EXPECT_EQ(world.push(block, {3, 0}).pinned, 0);
    EXPECT_EQ(world.position(player), Vec2(11, 0));
}

TEST(Carry, TakesStacksOfEveryShapeThroughEveryReversal) {
    for (const Shape& shape : every_shape()) {
        for (const Fixed angle : {0, 90, 180, 270}) {
            Sketch world({.up = rotate({0, -1}, angle)});
            const auto add = [&](const Shape& s, Fixed y, Role role) {
                return world.add({.shape = s, .at = rotate({0, y}, angle), .angle = angle, .role = role});
            };
            const Body top = add(shape, -16, Role::actor);
            const Body crate = add(Shape::box(0, 0, 8, 8), -8, Role::crate);
            const Body lift = add(shape, 0, Role::solid);
            for (const Vec2 by :
                 {Vec2{5, 0}, Vec2{-2.3, 0}, Vec2{0, 300}, Vec2{1, -0.5}, Vec2{step, step}, Vec2{-70, 33}}) {
                ASSERT_EQ(world.push(lift, by).carried, 2) << by;
                ASSERT_EQ(world.position(crate), world.position(lift) + rotate({0, -8}, angle));
                ASSERT_EQ(world.position(top), world.position(lift) + rotate({0, -16}, angle));
            }
        }
    }
}

TEST(Carry, TakesWhatRestsOnASlopeAndNothingInATopDownWorld) {
    Sketch world;
    const Body lift = world.polygon({{0, 0}, {70, -30}, {70, 0}});
    const Body rider = world.actor({20, -60, 8, 8});
    const Vec2 rest = world.walk(rider, {0, 99}).at;
    world.push(lift, {-3.3, 7.7});
    EXPECT_EQ(world.position(rider), rest + Vec2(-3.3, 7.7));
    world.set_options(top_down);
    EXPECT_EQ(world.push(lift, {0, 5}).carried, 0);
}

TEST(Carry, AWallHoldsARiderBackAndAFloorTakesItOff) {
    Sketch world;
    const Body lift = world.box({0, 32, 48, 8});
    const Body rider = world.actor({16, 16, 8, 16});
    world.box({26, 0, 8, 32});
    world.box({0, 40, 20, 8});
    const PushResult result = world.push(lift, {5, 0});
    EXPECT_TRUE(result.pinned == 0 && !result.halted && world.position(rider) == Vec2(18, 16));
    world.push(lift, {0, 30});
    EXPECT_EQ(world.position(rider), Vec2(18, 24));
}

TEST(Carry, FollowsTheSupportThatRisesMostThenTheWidest) {
    Sketch world;
    const Body narrow = world.box({0, 32, 16, 8});
    const Body wide = world.box({16, 32, 16, 8});
    const Body rider = world.actor({13, 16, 8, 16});
    Report report;
    const auto carried = [&](Vec2 a, Vec2 b) {
        world.push({{narrow, a}, {wide, b}}, {.trial = true}, &report);
        return entry_of(report, rider).moved;
    };
    EXPECT_EQ(carried({2, 0}, {2, 0}), Vec2(2, 0));
    EXPECT_EQ(carried({-1, 0}, {1, 0}), Vec2(1, 0));
    EXPECT_EQ(carried({-1, -2}, {1, -1}), Vec2(-1, -2));
    EXPECT_EQ(carried({-1, 0}, {}), Vec2());
    EXPECT_EQ(carried({}, {1, 3}), Vec2());
}

TEST(Carry, ARisingOneWayPlatformLiftsButNeverPins) {
    Sketch world;
    const Body plank = world.plank({0, 40, 32, 2});
    const Body above = world.actor({0, 20, 8, 16});
    const Body through = world.actor({16, 25, 8, 16});
    world.box({0, 0, 32, 10});
    world.push(plank, {0, -6});
    EXPECT_TRUE(world.position(above) == Vec2(0, 18) && world.position(through) == Vec2(16, 25));
    const PushResult result = world.push(plank, {0, -20});
    EXPECT_TRUE(result.pinned == 0 && !result.halted);
    EXPECT_TRUE(world.position(above) == Vec2(0, 10) && world.position(plank) == Vec2(0, 14));
    EXPECT_EQ(world.push(plank, {9, 40}).pushed, 0);
}

TEST(Carry, AClimberRidesWhatItClingsTo) {
    Sketch world;
    const Body wall = world.box({8, 0, 8, 64});
    const Body climber = world.actor({0, 20, 8, 8});
    world.ride(climber, wall);
    EXPECT_EQ(world.leader(climber), wall);
    EXPECT_EQ(world.push(wall, {3, -5}).carried, 1);
    world.push(wall, {-4, 0});
    EXPECT_EQ(world.position(climber), Vec2(-1, 15));
    world.ride(climber, {});
    world.push(wall, {3, -5});
    EXPECT_EQ(world.position(climber), Vec2(-1, 15));
    world.ride(climber, wall);
    world.remove(wall);
    EXPECT_FALSE(world.leader(climber));
}

TEST(Carry, AnAttachedSensorFollowsItsParentHoweverThatMoves) {
    Sketch world;
    const Body lift = world.box({0, 8, 99, 8});
    const Body player = world.actor({0, 0, 8, 8});
    const Body sword = world.sensor({6, 1, 8, 2});
    const Body tip = world.sensor({14, 1, 1, 1});
    world.attach(sword, player);
    world.attach(tip, sword);
    const auto follows = [&] { return world.position(tip) - world.position(player) == Vec2(14, 1); };
    world.push(lift, {3, -3});
    EXPECT_TRUE(follows());
    world.walk(player, {5, 1});
    world.move(player, {1, -9});
    EXPECT_TRUE(follows());
    world.place(player, {20, 1});
    world.separate(player, 9);
    world.set_placed(player, {Shape::box(0, 0, 8, 8), {500, 0}});
    EXPECT_TRUE(follows());
    EXPECT_EQ(world.point({507, 2}, {.roles = Role::sensor}), sword);
    SensorEvents events;
    world.sensor_events(events);
    EXPECT_TRUE(events.entered.empty());
    world.attach(sword, {});
    world.move(player, {1, 0});
    EXPECT_FALSE(follows());
}

TEST(Carry, RidersDoNotWobbleAtWholePixels) {
    Sketch world;
    const Body lift = world.box({-3, 8, 32, 8});
    const Body crate = world.crate({10.5, 0, 8, 8});
    const Body top = world.actor({11.25, -7.5, 8, 7.5});
    EXPECT_EQ(world.pixel_position(world.actor({-0.25, 99.75, 1, 1})), Vec2(-1, 99));
    for (int i = 0; i < 40; ++i) {
        world.push(lift, {0.3, -0.17});
        const Vec2 at = world.position(lift);
        ASSERT_EQ(world.pixel_position(lift), Vec2(floor(at.x), floor(at.y)));
        ASSERT_EQ(world.pixel_position(crate) - world.pixel_position(lift), Vec2(13, -8));
        ASSERT_EQ(world.pixel_position(top) - world.pixel_position(crate), Vec2(0, -8));
    }
}

}  // namespace
}  // namespace abut
