// Rules 21, 22 and 30 for pushers that turn, and belts.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

constexpr Fixed turn_gap = 1.0 / 64;

Body add_door(Sketch& world) { return world.add({.shape = Shape::box(0, -2, 64, 4)}); }

TEST(Turn, ADoorPushesEveryShapeAndStaysAtIt) {
    for (const Shape& shape : {Shape::box(-4, -4, 8, 8), Shape::circle(0, 0, 4),
                               Shape::capsule(0, -2, 0, 2, 2), full_mask(4, 4)}) {
        Sketch world(top_down);
        const Body door = add_door(world);
        const Body body = world.add({.shape = shape, .at = {20, 6}, .role = Role::actor});
        for (int i = 1; i <= 30; ++i) {
            ASSERT_FALSE(world.push({{.body = door, .turn = 1.5}}).halted);
            ASSERT_EQ(world.angle(door), Fixed(1.5) * i);
            ASSERT_TRUE(world.fits(body, world.position(body)));
            ASSERT_TRUE(i < 10 || world.distance(door, body) <= turn_gap) << i;
        }
        EXPECT_EQ(world.angle(body), 0);
    }
}

TEST(Turn, AWholeRoundInOneCallPassesThroughNothing) {
    Sketch world(top_down);
    const Body door = add_door(world);
    const Body speck = world.crate({-40, 20, 0.25, 0.25});
    const Body beyond = world.crate({0, 65, 8, 8});
    EXPECT_EQ(world.push({{.body = door, .turn = 360}}).pushed, 1);
    EXPECT_TRUE(close_to({0, world.position(speck).y}, {0, 2}, turn_gap));
    EXPECT_GT(world.position(speck).x, 44);
    EXPECT_EQ(world.position(beyond), Vec2(0, 65));
}

TEST(Turn, ADoorJamsOrCrushes) {
    for (const Jam jam : {Jam::stop, Jam::crush}) {
        Sketch world(top_down);
        const Body door = add_door(world);
        const Body wall = world.box({-8, 20, 200, 8});
        const Body body = world.actor({48, 12, 8, 8});
        Report report;
        EXPECT_EQ(world.push({{.body = door, .jam = jam, .turn = 16}}, {}, &report).halted, jam == Jam::stop);
        ASSERT_EQ(report.pinned.size(), 1U);
        EXPECT_TRUE(report.pinned[0].body == body && report.pinned[0].obstacle == wall);
        EXPECT_EQ(world.bounds(body).bottom(), 20);
        EXPECT_EQ(report.moved.at(0).turned, world.angle(door));
        if (jam == Jam::stop) {
            // Its face is 2 px from its axis, and the body's corner at (56, 12).
            EXPECT_NEAR(world.angle(door).to_double(), 10.093, 0.02);
        } else {
            EXPECT_EQ(world.angle(door), 16);
        }
    }
}

TEST(Turn, ASeeSawKeepsARiderOnEachEnd) {
    Sketch world;
    const Body plank = world.add({.shape = Shape::box(-64, 0, 128, 4)});
    const Body box = world.actor({-50, -8, 8, 8});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 4), .at = {46, -4}, .role = Role::crate});
    for (int i = 0; i < 240; ++i) {
        const Fixed turn = (i + 20) / 40 % 2 == 0 ? 1 : -1;
        ASSERT_EQ(world.push({{.body = plank, .turn = turn}}).carried, 2) << i;
        for (const Body rider : {box, ball})
            ASSERT_EQ(world.walk(rider, {}, {.trial = true}).floor.body, plank);
    }
    EXPECT_TRUE(close_to(world.position(box), {-50, -8}, 1));
    EXPECT_TRUE(close_to(world.position(ball), {46, -4}, 1));
}

TEST(Turn, AWheelKeepsARiderOnItsRim) {
    for (const Shape& shape : {Shape::box(-4, -8, 8, 8), Shape::circle(0, -4, 4)}) {
        Sketch world;
        const Body wheel = world.add({.shape = Shape::circle(0, 0, 32)});
        const Body rider = world.add({.shape = shape, .at = {0, -32}, .role = Role::actor});
        for (int i = 0; i < 30; ++i) {
            ASSERT_EQ(world.push({{.body = wheel, .turn = 1}}).carried, 1) << i;
            ASSERT_LE(world.distance(wheel, rider), 1.0 / 4096) << i;
        }
        EXPECT_NEAR(world.position(rider).x.to_double(), 16, 1);
    }
}

TEST(Turn, SpikesGoRoundWithTheirParentAndNoticeWhatTheyPass) {
    Sketch world(top_down);
    const Body hub = world.box({0, 0, 1, 1});
    const Body spikes = world.sensor({40, -1, 8, 2});
    const Body player = world.actor({30, 30, 2, 2});
    world.attach(spikes, hub);
    world.push({{.body = hub, .turn = 90}});
    EXPECT_TRUE(close_to(world.position(spikes), {1, 40}, turn_gap));
    EXPECT_EQ(world.angle(spikes), 90);
    SensorEvents events;
    world.sensor_events(events);
    ASSERT_EQ(events.entered.size(), 1U);
    EXPECT_EQ(events.entered[0].second, player);
    EXPECT_EQ(events.exited.size(), 1U);
    world.set_angle(hub, 180);
    EXPECT_TRUE(close_to(world.position(spikes), {-40, 1}, turn_gap));
}

TEST(Belt, MovesItsRidersAloneUntilAWallHoldsThem) {
    Sketch world;
    const Body belt = world.box({0, 0, 64, 8});
    const Body parcel = world.crate({0, -8, 8, 8});
    const Body top = world.actor({2, -16, 4, 8});
    const Body beside = world.crate({64, 0, 8, 8});
    world.box({20, -40, 8, 39});
    EXPECT_EQ(world.push({{.body = belt, .belt = {2.5, 0}}}).carried, 2);
    EXPECT_TRUE(world.position(parcel) == Vec2(2.5, -8) && world.position(top) == Vec2(4.5, -16));
    const PushResult held = world.push({{.body = belt, .belt = {30, 0}}});
    EXPECT_TRUE(!held.halted && held.pinned == 0);
    EXPECT_TRUE(world.position(parcel) == Vec2(12, -8) && world.position(top) == Vec2(14, -16));
    EXPECT_TRUE(world.position(belt) == Vec2() && world.position(beside) == Vec2(64, 0));
}

TEST(Turn, ASensorNoticesJustWhatGrazesItWhileMovingAndTurning) {
    // The bar's tip starts at (100, 0). Going left as it swings down, it passes (95.1, 3.3) on the way.
    for (const bool is_grazed : {true, false}) {
        Sketch world(top_down);
        const Body bar = world.add({.shape = Shape::box(0, -0.1, 100, 0.1)});
        world.sensor({is_grazed ? 95 : 95.25, 3.3, 1, 0.1});
        world.push({{.body = bar, .by = {-10, 0}, .turn = 4}});
        SensorEvents events;
        world.sensor_events(events);
        EXPECT_EQ(events.entered.size(), is_grazed ? 1U : 0U);
    }
}

TEST(Turn, ASensorNoticesATurnThatEndsAStepInsideIt) {
    Sketch world;
    const Body plank = world.box({16, -8, 16, 8});
    const Body sensor = world.sensor({16, -10, 6, 2});
    world.push({{.body = plank, .by = {-7 * step, 0}, .turn = -2 * step}});
    ASSERT_TRUE(world.overlapping_any(sensor));
    world.move(plank, {-2, 14});
    SensorEvents events;
    world.sensor_events(events);
    EXPECT_EQ(events.entered.size(), 1U);
}

TEST(Turn, ABodyOfManyPiecesGoesOnThroughAPlankThatItIsIn) {
    Sketch world({.up = {1, 0}});
    const Body egg = world.add({.shape = Shape::ellipse(2, -1, 3, 4),
                                .at = {7.863724, 9.162216},
                                .scale = {-0.7, 1},
                                .angle = -90,
                                .role = Role::actor});
    world.add({.shape = Shape::box(2, 2, 8, 5),
               .at = {2, 15},
               .scale = {1, -1},
               .angle = 348.736572,
               .one_way = true});
    EXPECT_FALSE(world.push({{.body = egg, .by = {-8, -7}, .turn = 2.424896}}).halted);
}

TEST(Turn, GoesOnOnceItsFaceHasLeftTheFacingSideOfAOneWayTip) {
    Sketch world;
    const std::array palette{Shape(), Shape::polygon({{0, 1.5}, {2, 1.5}, {2, 0}})};
    const std::array<Tile, 9> cells{
        {{0}, {0}, {0}, {1, false, true, true}, {0}, {2}, {0}, {0}, {1, false, true}}};
    const Body turner = world.add({.shape = Shape::tiles(3, 3, {2, 1.5}, palette, cells),
                                   .at = {6.601044, -2.676346},
                                   .scale = {-0.7, 1},
                                   .angle = -0.000488,
                                   .role = Role::crate});
    world.add({.shape = Shape::chain(
                   {{-1.999985, -2}, {-2.999969, -0.450012}, {-2.999969, 2.549988}, {-5, 2.549988}}),
               .at = {1, 1.5},
               .angle = 74.692719,
               .one_way = true});
    EXPECT_FALSE(world.push({{.body = turner, .by = {-0.000031, 0.000031}, .turn = 3.831238}}).halted);
}

}  // namespace
}  // namespace abut
