#include <gtest/gtest.h>

#include "oracle/dice.hpp"
#include "support/hills.hpp"

namespace abut {
namespace {

struct Grenade {
    Body body;
    Vec2 velocity;

    /// How many frames in a row it has lain still when the time is up.
    int fly(World& world, int frames, Fixed gravity, Fixed restitution, Fixed friction) {
        int still = 0;
        for (int frame = 0; frame < frames; ++frame) {
            velocity.y += gravity;
            const MoveResult result =
                world.move(body, velocity,
                           {.response = Response::bounce, .restitution = restitution, .friction = friction});
            EXPECT_FALSE(result.stuck);
            velocity = result.velocity;
            still = result.moved == Vec2() ? still + 1 : 0;
        }
        return still;
    }
};

TEST(Bounce, LosesSpeedByRestitutionAndFriction) {
    World world;
    world.add({.shape = Shape::box(-999, 0, 1999, 9)});
    const Body ball = world.add({.shape = Shape::box(0, -2, 2, 2), .at = {0, -4}, .role = Role::actor});
    MoveOptions options{.response = Response::bounce, .trial = true, .restitution = 0.5};
    EXPECT_EQ(world.move(ball, {10, 20}, options).at, Vec2(10, -8));
    EXPECT_EQ(world.move(ball, {10, 20}, options).velocity, Vec2(10, -10));
    options.friction = 0.25;
    EXPECT_EQ(world.move(ball, {10, 20}, options).at, Vec2(4, -8));
    EXPECT_EQ(world.move(ball, {10, 20}, options).velocity, Vec2(2.5, -10));
    options.friction = 9;
    EXPECT_EQ(world.move(ball, {10, 20}, options).velocity, Vec2(0, -10));

    int refusals = 0;
    world.on_error([&](const Error&) { ++refusals; });
    world.move(ball, {1, 0}, {.restitution = 1.5});
    world.move(ball, {1, 0}, {.restitution = Fixed(1) / 0});
    world.move(ball, {1, 0}, {.friction = -1});
    EXPECT_EQ(refusals, 3);
    EXPECT_EQ(world.position(ball), Vec2(0, -4));
}

TEST(Bounce, DiesDownWhateverTheGravity) {
    for (const Fixed gravity : {0.05, 0.3, 0.5, 1.0}) {
        for (const Fixed restitution : {0.0, 0.5, 0.8, 0.95}) {
            for (int height = 1; height < 90; height += 11) {
                World world;
                world.add({.shape = Shape::box(-9, 0, 18, 9)});
                Grenade ball{
                    world.add({.shape = Shape::circle(0, -2, 2), .at = {0, -height}, .role = Role::actor}),
                    {}};
                ASSERT_GT(ball.fly(world, 2500, gravity, restitution, 0), 100)
                    << gravity << " " << restitution;
                ASSERT_EQ(world.position(ball.body), Vec2());
            }
        }
    }
}

TEST(Bounce, HoldsOnASlopeOnlyWithEnoughFriction) {
    for (const Fixed friction : {0.45, 0.55}) {
        World world;
        world.add({.shape = Shape::polygon({{-100, -50}, {4000, 2000}, {-100, 2000}})});
        Grenade ball{world.add({.shape = Shape::circle(0, 0, 2), .at = {0, -9}, .role = Role::actor}), {}};
        EXPECT_EQ(ball.fly(world, 300, 0.25, 0.4, friction) > 0, friction > 0.5);
    }
}

TEST(Bounce, FollowsTheLieOfAMask) {
    for (const Shape& shape : {Shape::box(-1, -1, 2, 2), Shape::circle(0, 0, 3)}) {
        for (const int run : {1, 2, 5}) {
            World world;
            world.add({.shape = Shape::mask(200, 220, [&](int x, int y) { return y * run > 200 - x; })});
            for (const Vec2 way : {Vec2(0, 8), Vec2(8, 0)}) {
                for (int i = 0; i < 10; ++i) {
                    const Body ball = world.add(
                        {.shape = shape, .at = {80 + i * 0.7, 120.0 / run - 9}, .role = Role::actor});
                    Vec2 velocity = way;
                    for (int frame = 0; frame < 9; ++frame)
                        velocity = world.move(ball, velocity, {.response = Response::bounce}).velocity;
                    EXPECT_LT(length(velocity - reflect(way, {-1, -run})), 2) << run << way << velocity;
                }
            }
        }
    }
}

TEST(Bounce, OffASlopeWhereAMaskBeginsIsTheSameInAnyOrderOfAdding) {
    const auto bounce = [](bool is_mask_first) {
        World world;
        std::vector<BodyDef> ground{
            {.shape = Shape::polygon({{-4, 2}, {12, 2}, {12, -6}})},
            {.shape = Shape::mask(8, 8, [](int x, int y) { return x + y >= 3; }), .at = {0, -3}}};
        if (is_mask_first) std::swap(ground[0], ground[1]);
        for (const BodyDef& def : ground) world.add(def);
        const Body body = world.add({.shape = Shape::box(-6, -8, 6, 8), .role = Role::crate});
        return world.move(body, {0.125, 7}, {.response = Response::bounce}).velocity;
    };
    EXPECT_EQ(bounce(true), bounce(false));
}

TEST(Bounce, BringsEveryGrenadeOnPixelHillsToRest) {
    World world;
    const Body hills = world.add({.shape = support::pixel_hills()});
    world.add({.shape = Shape::chain({{1, 0}, {1, -999}, {639, -999}, {639, 0}})});
    oracle::Dice dice(1);
    for (int x = 40; x < 320; x += 23)
        world.carve(hills, {Shape::circle(x, support::skyline(x), dice.between(6, 20))});
    for (int i = 0; i < 200; ++i) {
        const Shape shape = i % 2 == 0 ? Shape::circle(0, 0, 1 + i % 5) : Shape::box(0, 0, 1 + i % 5, 3);
        Grenade grenade{world.add({.shape = shape, .at = {dice.between(40, 600), 40}, .role = Role::actor}),
                        rotate({dice.between(1, 7), 0}, dice.between(0, 359))};
        const Fixed restitution = dice.pick({0.0, 0.3, 0.5, 0.7});
        const Fixed friction = dice.pick({0.2, 0.4, 1.0});
        EXPECT_GT(grenade.fly(world, 900, dice.pick({0.15, 0.3, 0.5}), restitution, friction), 60)
            << i << ": " << world.position(grenade.body) << grenade.velocity << restitution << " "
            << friction;
        EXPECT_LE(length(grenade.velocity), 0.5) << i;
        EXPECT_LE(world.distance(grenade.body, hills), 1.0 / 4096) << i;
        world.remove(grenade.body);
    }
}

}  // namespace
}  // namespace abut
