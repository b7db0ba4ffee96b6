// Rules 20 and 21: every shape gets over gentle ground however that is drawn, and none gets up a steep slope.
#include "oracle/dice.hpp"
#include "oracle/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace abut {
namespace {

enum class Foot : std::uint8_t { box, ball, capsule, triangle, hexagon, ellipse, pixel_ball, diamond, count };

/// It is about its origin, and at most `2 * r` across.
Shape foot_of(Foot foot, int r) {
    const Fixed half = r / 2.0;
    const auto is_in_disc = [&](int x, int y) { return std::hypot(x + 0.5 - r, y + 0.5 - r) < r; };
    switch (foot) {
        case Foot::box: return Shape::box(-r, -r, 2 * r, 2 * r);
        case Foot::ball: return Shape::circle(0, 0, r);
        case Foot::capsule: return Shape::capsule(0, -half, 0, half, half);
        case Foot::triangle: return Shape::polygon({{-r, r}, {0, -r}, {r, r}});
        case Foot::hexagon:
            return Shape::polygon({{-r, 0}, {-half, -r}, {half, -r}, {r, 0}, {half, r}, {-half, r}});
        case Foot::ellipse: return Shape::ellipse(0, 0, r, r * 0.75);
        case Foot::pixel_ball: return Shape::mask(2 * r, 2 * r, is_in_disc, {r, r});
        default: return Shape::polygon({{-r, 0}, {0, -r}, {r, 0}, {0, r}});
    }
}

/// A floor at y = 0, with a body on it and some ground from x = 80 on.
struct Course : Sketch {
    Course(const Shape& foot, const Shape& ground, bool one_way = false) {
        box({-100, 0, 500, 8});
        add({.shape = ground, .at = {80, 0}, .one_way = one_way});
        body = add({.shape = foot, .at = {34, -100}, .role = Role::crate});
        start = move(body, {0, 100}, {.response = Response::stop}).at;
    }

    /// Each is false if it does not get 90 px into the ground.
    bool is_walked(Fixed speed) {
        while (position(body).x < 170) {
            const WalkResult result = walk(body, {speed, 0});
            if (result.moved.x != speed || !result.floor || result.wall) return false;
        }
        return true;
    }
    bool is_pushed(Fixed speed) {
        const Body blade = box({-8, -400, 8, 400});
        while (position(body).x < 170) {
            if (push(blade, {speed, 0}).halted) return false;
        }
        return true;
    }
    bool is_shoved(Fixed speed) {
        const Body walker = actor({-10, -60, 10, 60});
        while (position(body).x < 170) {
            if (walk(walker, {speed, 1}, {.push_crates = true}).moved.x != speed) return false;
            walk(body, {0, 2});
        }
        return true;
    }

    Body body;
    Vec2 start;
};

/// Ledges of 1 px, up and down, between slopes of up to 45 degrees.
std::vector<Vec2> any_gentle_line(oracle::Dice& dice, bool is_sloped) {
    std::vector<Vec2> line{{0, 0}};
    for (Vec2 at; at.x < 50;) {
        const oracle::i64 run = dice.between(1, dice.between(1, 8));
        at.y += at.y > -2 ? -1 : dice.pick({-1, 1});
        line.push_back(at);
        at += Vec2(run, is_sloped && dice.one_in(2) ? dice.between(-run, run) : 0);
        at.y = std::min(at.y, Fixed(-1));
        line.push_back(at);
    }
    line.emplace_back(200, line.back().y);
    return line;
}

Shape any_gentle_ground(oracle::Dice& dice) {
    const int drawing = dice.pick({0, 1, 2, 3});
    std::vector<Vec2> line = any_gentle_line(dice, drawing != 0);
    const auto is_below = [&](int x, int y) {
        return y - 64 >= std::ranges::find_if(line, [&](Vec2 p) { return p.x > x; })->y;
    };
    if (drawing == 0) return Shape::mask(200, 64, is_below, {0, 64});
    if (drawing == 1) return Shape::chain(line);
    if (drawing == 2) {
        line.emplace_back(200, 0);
        return Shape::polygon(line);
    }
    const oracle::i64 width = dice.between(10, 40);
    const Fixed height = dice.between(5, width);
    return Shape::ellipse(width, height * (1 - Fixed(dice.between(5, 25)) / 100), width, height);
}

TEST(Ground, ThatIsGentleIsWalkedAndPushedOverByEveryShape) {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        oracle::Dice dice(seed);
        const Shape ground = any_gentle_ground(dice);
        const Shape foot = foot_of(static_cast<Foot>(dice.index(static_cast<std::size_t>(Foot::count))),
                                   static_cast<int>(dice.between(2, dice.pick({10, 10, 32}))));
        const Fixed speed = Fixed(dice.pick<oracle::i64>({100, 200, dice.between(50, 600)})) / 100;
        const bool one_way = dice.one_in(3);
        for (const auto gets_over : {&Course::is_walked, &Course::is_pushed}) {
            Course course(foot, ground, one_way);
            EXPECT_TRUE((course.*gets_over)(speed)) << "seed " << seed;
            Bodies sunk_in;
            course.overlapping(course.body, sunk_in);
            EXPECT_TRUE(sunk_in.empty()) << "seed " << seed;
        }
    }
}

TEST(Ground, ThatIsSteepStopsEveryShapeAtItsFoot) {
    std::vector<Vec2> links;
    links.reserve(200);
    for (int i = 0; i < 200; ++i) links.emplace_back(i * 0.25, i * -0.4);
    const auto ramp = [](int height) { return Shape::polygon({{0, 0}, {80, 0}, {80, -height}}); };
    const Shape roofed = Shape::compound({ramp(96), Shape::box(0, -100, 100, 10)});
    for (const Shape& slope : {ramp(82), ramp(96), ramp(160), roofed, Shape::chain(links)}) {
        for (const Foot foot : {Foot::box, Foot::ball, Foot::capsule, Foot::triangle, Foot::ellipse}) {
            for (const int r : {2, 4, 8}) {
                Course course(foot_of(foot, r), slope);
                EXPECT_FALSE(course.is_walked(2));
                EXPECT_FALSE(course.is_pushed(2));
                EXPECT_EQ(course.position(course.body).y, course.start.y);
            }
        }
    }
}

TEST(Ground, ThatIsOneWayLetsNoPushedBodyFallThroughAtALedge) {
    const auto is_set = [](int x, int y) { return 63 - y <= std::clamp(x - 50, 0, 60) / 3; };
    for (const Foot foot : {Foot::box, Foot::ball, Foot::triangle, Foot::pixel_ball}) {
        Sketch world;
        world.add({.shape = Shape::mask(200, 64, is_set, {50, 63}), .one_way = true});
        const Body body = world.add({.shape = foot_of(foot, 4), .at = {-20, -4}, .role = Role::actor});
        const Body blade = world.box({-32, -100, 8, 200});
        for (int frame = 0; frame < 50; ++frame) {
            world.push(blade, {2, 0});
            world.walk(body, {0, 1});
        }
        EXPECT_EQ(world.position(body), Vec2(80, -24));
    }
}

TEST(Ground, AOneWayLedgeThatCannotBeTakenJamsNothing) {
    for (const Fixed height : {1, 2}) {
        Sketch world;
        world.box({-50, 0, 200, 8});
        world.add({.shape = Shape::compound({Shape::box(0, -1, 50, 1), Shape::box(0, -height, 50, 1)}),
                   .at = {20, 0},
                   .one_way = true});
        if (height == 1) world.box({-50, -16, 200, 8});
        const Body block = world.box({-8, -8, 8, 8});
        const Body crate = world.crate({0, -8, 8, 8});
        EXPECT_FALSE(world.push(block, {30, 0}).halted);
        EXPECT_EQ(world.position(crate), Vec2(30, -8));
    }
}

TEST(Ground, AnEllipseHangsOnNoLedgeThatIsTooHighForIt) {
    for (const Fixed height : {1.5, 2.0, 3.0}) {
        Course course(foot_of(Foot::ellipse, 2), Shape::box(0, -height, 100, height));
        EXPECT_FALSE(course.is_walked(2));
        EXPECT_FALSE(course.is_pushed(2));
        EXPECT_EQ(course.position(course.body).y, course.start.y);
    }
}

TEST(Ground, ASideThatIsAllButGentleFeelsNoSeamInASlope) {
    const Shape tiles = Shape::compound({Shape::polygon({{0, 0}, {8, -8}, {8, 0}}), Shape::box(8, -8, 8, 8),
                                         Shape::polygon({{8, -8}, {16, -16}, {16, -8}})});
    const Shape sledge = Shape::polygon({{0, 0}, {4, -4.06}, {4, -8}, {-4, -8}, {-4, 0}});
    EXPECT_TRUE(Course(sledge, tiles).is_pushed(1));
}

TEST(Ground, AStepIsTakenHoweverItsSideIsCut) {
    const Shape stairs =
        Shape::mask(200, 128, [](int x, int y) { return 128 - y <= 1 + x * 3 / 2; }, {0, 128});
    for (const Shape& ground : {Shape::ellipse(4, 0, 4, 3.9), stairs}) {
        for (const Foot foot : {Foot::box, Foot::triangle}) {
            Course course(foot_of(foot, 4), ground);
            for (int frame = 0; frame < 50; ++frame)
                course.walk(course.body, {2, 0}, {.step_up = 4, .step_down = 4});
            EXPECT_EQ(course.position(course.body).x, 134);
        }
    }
}

TEST(Ground, AWalkerShovesABallUpASlopeThatLeavesTheGrid) {
    const Shape ground =
        Shape::polygon({{0, 0}, {21, -7}, {21, -8}, {42, -15}, {42, -16}, {200, -16}, {200, 0}});
    for (int r = 3; r <= 10; ++r) {
        for (const Fixed speed : {1, 2, 3})
            EXPECT_TRUE(Course(foot_of(Foot::ball, r), ground).is_shoved(speed)) << r;
    }
}

TEST(Ground, ABodyTakesALedgeThoughWhatItPushesPressesItDown) {
    Sketch world;
    world.box({-50, 0, 200, 8});
    world.box({13, -1, 8, 1});
    const Body blade = world.box({-40, -200, 8, 400});
    world.add({.shape = foot_of(Foot::hexagon, 4), .at = {-12, -4}, .role = Role::crate});
    world.add({.shape = foot_of(Foot::diamond, 8), .at = {4, -10}, .role = Role::crate});
    for (int frame = 0; frame < 60; ++frame) ASSERT_FALSE(world.push(blade, {1, -0.25}).halted) << frame;
}

TEST(Ground, ABodyTakesALedgeWithAnotherWedgedOnItsBack) {
    Sketch world;
    world.box({-50, 0, 200, 8});
    world.box({8, -1, 16, 1});
    const Body blade = world.box({-14, -200, 8, 200});
    world.add({.shape = foot_of(Foot::triangle, 7), .at = {1, -7}, .role = Role::crate});
    world.add({.shape = foot_of(Foot::box, 3), .at = {-3, -15.002}, .role = Role::actor});
    EXPECT_FALSE(world.push(blade, {4, 0}).halted);
}

}  // namespace
}  // namespace abut
