#include <gtest/gtest.h>

#include "oracle/dice.hpp"
#include "support/maze.hpp"

namespace abut {
namespace {

Body add_enemy(World& world, Vec2 at, const Shape& shape = Shape::circle(0, 0, 4)) {
    return world.add({.shape = shape, .at = at, .role = Role::actor});
}

TEST(Spread, PartsAPairInOneCallByEqualShares) {
    World world;
    const Body a = add_enemy(world, {0, 0});
    const Body b = add_enemy(world, {3, 4});
    EXPECT_EQ(world.spread(10), 2);
    EXPECT_LT(length(world.position(a) - Vec2(-0.9, -1.2)), 1.0 / 4096);
    EXPECT_LT(length(world.position(b) - Vec2(3.9, 5.2)), 1.0 / 4096);
    EXPECT_EQ(world.spread(10), 0);
}

TEST(Spread, TakesOnlyTheActorsThatItIsToldTo) {
    World world;
    const Body a = add_enemy(world, {0, 0});
    const Body b = add_enemy(world, {3, 0});
    world.add({.shape = Shape::circle(0, 0, 9), .role = Role::sensor});
    world.set_active(add_enemy(world, {1, 1}), false);
    EXPECT_EQ(world.spread(1, {.ignore = a}), 0);
    EXPECT_EQ(world.spread(1, {}, [&](Body body) { return body != b; }), 0);
    EXPECT_EQ(world.spread(0), 0);
    world.set_layers(a, 1, 2);
    EXPECT_EQ(world.spread(1), 0);
    world.set_layers(b, 2, 1);
    EXPECT_EQ(world.spread(1, {.roles = all_roles}), 2);

    int refusals = 0;
    world.on_error([&](const Error&) { ++refusals; });
    EXPECT_EQ(world.spread(-1), 0);
    static_cast<void>(world.point({}, {}, [&](Body) { return world.spread(1) == 0; }));
    EXPECT_GE(refusals, 2);
}

TEST(Spread, OpensOutAHeapOnOneSpot) {
    for (const Shape& shape : {Shape::circle(0, 0, 4), Shape::box(0, 0, 8, 8)}) {
        World world;
        std::vector<Body> heap(100);
        for (Body& body : heap) body = add_enemy(world, {}, shape);
        for (int frame = 0; frame < 240; ++frame) world.spread(2);
        for (const Body body : heap) {
            ASSERT_LT(length(world.position(body)), 60);
            std::vector<Body> others;
            world.overlapping(body, others);
            for (const Body other : others) ASSERT_LT(length(world.penetration(body, other)), 0.01);
        }
    }
}

TEST(Spread, KeepsTheRulesOfMovementAnywhere) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        oracle::Dice dice(seed);
        oracle::Style style = any_style(dice);
        style.unit = oracle::pixel;
        const oracle::Posed wall = any_pose(dice, style, any_form(dice, style));
        std::vector<oracle::Posed> actors;
        for (int i = 0; i < 10; ++i) {
            oracle::Posed actor = any_pose(dice, style, any_form(dice, style, 2));
            actor.at.x += i;
            if (!overlap(definite(actor), definite(wall))) actors.push_back(actor);
        }
        const auto outcome = [&](oracle::Point offset) {
            World world;
            const auto add = [&](const oracle::Posed& posed, Role role) {
                const Placed shape = placed(posed, offset);
                return world.add({shape.shape, shape.at, shape.scale, shape.angle, role});
            };
            add(wall, Role::solid);
            std::vector<Body> bodies(actors.size());
            for (std::size_t i = 0; i < actors.size(); ++i) bodies[i] = add(actors[i], Role::actor);
            world.spread(1.5);
            std::vector<Vec2> shifts(actors.size());
            for (std::size_t i = 0; i < actors.size(); ++i)
                shifts[i] = world.position(bodies[i]) - placed(actors[i], offset).at;
            return shifts;
        };
        const std::vector<Vec2> shifts = outcome({});
        for (std::size_t i = 0; i < actors.size(); ++i) {
            ASSERT_LE(length(shifts[i]), Fixed(1.5) + 1.0 / 4096) << seed;
            const oracle::Figure moved = definite(actors[i]).shifted(oracle::point(shifts[i]));
            ASSERT_FALSE(overlap(moved, definite(wall), oracle::OneWay::ignored)) << seed;
        }
        ASSERT_EQ(outcome({-1'234'567, 89}), shifts) << seed;
    }
}

TEST(Spread, KeepsAChaseThroughAMazeFromStackingOrFreezing) {
    using support::Maze;
    const Maze maze(11);
    World world({.up = {0, 0}});
    const Shape cells =
        Shape::mask(maze.side(), maze.side(), [&](int x, int y) { return maze.is_wall(x, y); });
    const Body walls = world.add({.shape = cells, .scale = {Maze::cell, Maze::cell}});
    std::vector<Body> enemies(300);
    std::vector<Maze::Place> places;
    for (Body& enemy : enemies) {
        const auto [x, y] = places.emplace_back(maze.spawn(places.size()));
        enemy = add_enemy(world, {x, y});
    }
    for (int frame = 0; frame < 400; ++frame) {
        for (std::size_t i = 0; i < enemies.size(); ++i) {
            const auto [x, y] = maze.heading(places[i]);
            ASSERT_FALSE(world.move(enemies[i], {x, y}).stuck);
        }
        world.spread(2);
        for (std::size_t i = 0; i < enemies.size(); ++i)
            places[i] = {world.position(enemies[i]).x.to_double(), world.position(enemies[i]).y.to_double()};
        ASSERT_FALSE(world.overlapping_any(walls));
    }
    EXPECT_EQ(support::count_crowded(places, 6), 0U);
    // None is left behind, and the room in the middle is full.
    EXPECT_EQ(support::count_crowded(places, 10), places.size());
    std::vector<Body> arrived;
    world.overlap_all({Shape::box(0, 0, Maze::cell, Maze::cell), Vec2(5, 5) * Maze::cell}, arrived);
    EXPECT_GE(arrived.size(), 25U);
}

}  // namespace
}  // namespace abut
