// Rules 21 and 22: what can be walked over can be pushed over, whatever the shapes and however it is drawn.
#include "oracle/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace abut {
namespace {

/// Level, then up at 26 and at 45 degrees, level again and down.
double hill(double x) {
    return 80 - std::clamp(x - 80, 0.0, 40.0) / 2 - std::clamp(x - 120, 0.0, 30.0) +
           std::clamp(x - 190, 0.0, 40.0);
}

std::vector<std::pair<std::string, Shape>> grounds() {
    std::vector<Vec2> line;
    for (const int x : {0, 80, 120, 150, 190, 230, 400}) line.emplace_back(x, hill(x));
    std::vector outline = line;
    outline.insert(outline.end(), {{400, 96}, {0, 96}});
    return {
        {"polygon", Shape::polygon(outline)},
        {"chain", Shape::chain(line)},
        {"pixels", Shape::mask(400, 96, [](int x, int y) { return y + 0.5 > hill(x + 0.5); })},
        {"bumps", Shape::mask(400, 96, [](int x, int y) { return y >= (x > 80 && x % 11 < 3 ? 79 : 80); })}};
}

/// Each is 12 px wide and high, about its origin.
std::vector<std::pair<std::string, Shape>> loads() {
    return {{"box", Shape::box(-6, -6, 12, 12)},
            {"ball", Shape::circle(0, 0, 6)},
            {"capsule", Shape::capsule(0, -2, 0, 2, 4)},
            {"hexagon", Shape::polygon({{6, 0}, {3, 6}, {-3, 6}, {-6, 0}, {-3, -6}, {3, -6}})}};
}

/// Where the first of a row of loads ends, with gravity between the pushes.
Fixed haul(const Shape& ground, const Shape& load, int count, const Shape* walker, Fixed speed) {
    Sketch world;
    world.add({.shape = ground});
    const Body pusher = walker != nullptr ? world.add({.shape = *walker, .at = {12, 80}, .role = Role::actor})
                                          : world.box({10, -100, 8, 200});
    Bodies row;
    for (int i = 0; i < count; ++i)
        row.push_back(world.add({.shape = load, .at = {26 + 13 * i, 74}, .role = Role::crate}));
    for (Fixed gone = 0; gone < 250; gone += speed) {
        if (walker != nullptr) {
            world.walk(pusher, {speed, 2}, {.push_crates = true});
        } else if (world.push(pusher, {speed, 0}).halted) {
            break;
        }
        for (const Body body : row) world.walk(body, {0, 2});
    }
    for (const Body body : row) EXPECT_TRUE(world.fits(body, world.position(body)));
    return world.position(pusher).x;
}

void expect_hauls(const Shape* walker) {
    for (const auto& [drawing, ground] : grounds()) {
        for (const auto& [name, load] : loads()) {
            for (const int count : {1, 3}) {
                for (const Fixed speed : {Fixed(2), Fixed(23)}) {
                    EXPECT_GT(haul(ground, load, count, walker, speed), 240)
                        << count << ' ' << name << " on " << drawing << " at " << speed;
                }
            }
        }
    }
}

TEST(Haul, BeforeABlade) { expect_hauls(nullptr); }

TEST(Haul, BeforeAWalkingBox) {
    const Shape walker = Shape::box(-5, -20, 10, 20);
    expect_hauls(&walker);
}

TEST(Haul, BeforeAWalkingCapsule) {
    const Shape walker = Shape::capsule(0, -15, 0, -5, 5);
    expect_hauls(&walker);
}

TEST(Haul, AWalkerDoesNotFallIntoACrateThatHasJammedOnItsWayRoundACorner) {
    Sketch world({.up = {0, 1}});
    world.box({0, -1, 256, 1});
    world.add({.shape = picture({".#....", "......", "......", "...#.#"}, {0, 2}),
               .at = {212.065186, 2},
               .role = Role::crate});
    const Body walker =
        world.add({.shape = picture({"#.....", ".....#", "......", "......", "......", ".....#"}, {2, 3}),
                   .at = {212.397156, 19.209015},
                   .role = Role::crate});
    world.actor({202, 21, 6, 8});
    world.add({.shape = Shape::polygon({{4, 0}, {8, 4}, {8, -10}, {-4, 6}, {0, 4}}),
               .at = {208.815186, 13},
               .role = Role::crate});
    const WalkResult result = world.walk(walker, {-10, -0.967514},
                                         {.max_slope = 0, .step_up = 0, .corner = 3, .push_crates = true});
    EXPECT_TRUE(world.fits(walker, result.at));
}

TEST(Haul, ARoundRiderPushesABallAtItsFloorsFullSpeed) {
    Sketch world;
    const Body platform = world.box({0, 0, 64, 8});
    const Body rider =
        world.add({.shape = Shape::capsule(0, -20, 0, -4, 4), .at = {20, 0}, .role = Role::actor});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 16), .at = {46, -24}, .role = Role::crate});
    for (int frame = 0; frame < 20; ++frame) world.push(platform, {1, 0});
    EXPECT_EQ(world.position(rider), Vec2(40, 0));
    EXPECT_GT(world.position(ball).x, 58);
}

TEST(Haul, ARiderThatIsHeldBackSlowsNoOther) {
    for (const Shape& blocked : {Shape::box(0, 0, 8, 8), Shape::circle(4, 4, 4)}) {
        Sketch world;
        const Body platform = world.box({0, 0, 400, 8});
        const Shape capsule = Shape::capsule(0, -20, 0, -4, 4);
        const Body free = world.add({.shape = capsule, .at = {20, 0}, .role = Role::actor});
        const Body held = world.add({.shape = capsule, .at = {220, 0}, .role = Role::actor});
        world.add({.shape = Shape::circle(0, 0, 16), .at = {46, -24}, .role = Role::crate});
        world.add({.shape = blocked, .at = {224, -16}, .role = Role::crate});
        world.box({232, -16, 8, 8});
        for (int frame = 0; frame < 20; ++frame) world.push(platform, {1, 0});
        EXPECT_EQ(world.position(free), Vec2(40, 0));
        EXPECT_EQ(world.position(held), Vec2(220, 0));
    }
}

TEST(Haul, ABallDoesNotHoldBackARiderOnAWheel) {
    const auto ride = [](bool with_ball) {
        Sketch world;
        const Body wheel = world.add({.shape = Shape::box(-32, -200, 64, 8), .at = {0, 200}});
        const Body rider = world.add({.shape = Shape::capsule(0, -20, 0, -4, 4), .role = Role::actor});
        const Body ball = world.add({.shape = Shape::circle(0, 0, 8), .at = {13, -22}, .role = Role::crate});
        world.set_active(ball, with_ball);
        for (int frame = 0; frame < 10; ++frame) world.push({{.body = wheel, .turn = 0.25}});
        EXPECT_EQ(world.position(ball).x > 18, with_ball);
        return world.position(rider);
    };
    EXPECT_TRUE(close_to(ride(true), ride(false), 1.0 / 64));
}

TEST(Haul, ARiderThatARampSlowsStaysFlushWithWhatItPushes) {
    Sketch world;
    const Body platform = world.box({-100, 0, 200, 8});
    world.polygon({{0, 0}, {64, 0}, {64, -32}});
    const Body rider = world.actor({-8, -48, 8, 48});
    const Body crate = world.crate({0, -60, 8, 20});
    world.push(platform, {1, 0});
    EXPECT_GT(world.position(rider).x, -8);
    EXPECT_EQ(world.position(crate).x, world.position(rider).x + 8);
}

TEST(Haul, WhatARiderPushesGoesOnWhenASlantSpeedsThatRider) {
    Sketch world;
    const Body slant = world.polygon({{-32, 0}, {32, 32}, {-32, 32}});
    const Body lower = world.crate({0, 6, 10, 10});
    const Body upper = world.crate({8, -4, 10, 10});
    const Body crate = world.crate({18, -13, 8, 10});
    world.push({{.body = slant, .by = {1, 0}, .belt = {-0.25, 0}}});
    EXPECT_EQ(world.position(upper) - world.position(lower), Vec2(8, -10));
    EXPECT_EQ(world.position(crate).x, world.position(upper).x + 10);
}

TEST(Haul, WhatAQueuePushesStaysWhenABallHoldsThatQueueBack) {
    Sketch world;
    const Body belt = world.box({-100, 0, 200, 8});
    world.add({.shape = Shape::circle(0, 0, 5), .at = {3, -18}});
    const Body first = world.crate({-14, -14, 14, 14});
    world.crate({-24, -10, 10, 10});
    const Body crate = world.crate({0, -10, 8, 8});
    world.push({{.body = belt, .belt = {3, 0}}});
    EXPECT_TRUE(close_to(world.position(first), {-14, -14}));
    EXPECT_TRUE(close_to(world.position(crate), {0, -10}));
}

TEST(Haul, TheTopOfARisingStackPushesABallAside) {
    Sketch world;
    const Body seesaw = world.box({-64, 0, 128, 8});
    const Body lower = world.crate({0, -8, 8, 8});
    const Body upper = world.crate({0, -16, 8, 8});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 5), .at = {12.1, -19}, .role = Role::crate});
    world.push({{.body = seesaw, .turn = -1}});
    EXPECT_GT(world.position(ball).x, 12.1);
    EXPECT_EQ(world.position(upper) - world.position(lower), Vec2(0, -8));
}

TEST(Haul, AMoversRiderPushesCratesIfTheMoverDoes) {
    for (const bool push_crates : {false, true}) {
        Sketch world;
        const Body porter = world.actor({0, 0, 8, 16});
        const Body load = world.crate({0, -8, 8, 8});
        const Body crate = world.crate({9, -10, 8, 8});
        world.move(porter, {4, 0}, {.push_crates = push_crates});
        EXPECT_EQ(world.position(porter).x, 4);
        EXPECT_EQ(world.position(load).x, push_crates ? 4 : 1);
        EXPECT_EQ(world.position(crate).x, push_crates ? 12 : 9);
    }
}

TEST(Haul, WhatAStackPushesStopsWhenAWallHoldsThatStackBack) {
    Sketch world;
    const Body belt = world.box({-200, 0, 400, 8});
    world.box({31, -14, 60, 14});
    world.add({.shape = Shape::capsule(0, -3, 0, 3, 4), .at = {18.8, -7}, .role = Role::crate});
    const Body ball = world.add({.shape = Shape::circle(0, 0, 8), .at = {14.3, -30}, .role = Role::crate});
    world.move(ball, {0, 20}, {.response = Response::stop});
    const Body crate = world.crate({25.3, -22, 14, 8});
    world.push({{.body = belt, .belt = {24, 0}}});
    EXPECT_GT(world.position(ball).x, 22);
    EXPECT_EQ(world.position(crate).x, world.position(ball).x + 8);
}

}  // namespace
}  // namespace abut
