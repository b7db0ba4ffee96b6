// Each recipe of docs/recipes.md does what the page says. The files included are its very samples.
#include <gtest/gtest.h>
#include <abut/abut.hpp>

#include <algorithm>
#include <vector>

namespace {

using abut::Body;
using abut::Fixed;
using abut::Role;
using abut::Shape;
using abut::Vec2;

class Recipe : public testing::TestWithParam<int> {
protected:
    void SetUp() override {
        const std::vector shapes{Shape::box(-5, -14, 10, 14), Shape::capsule(0, -9, 0, -5, 5),
                                 Shape::circle(0, -7, 7)};
        player = world.add({.shape = shapes[static_cast<std::size_t>(GetParam())], .role = Role::actor});
        world.on_error([](const abut::Error& error) { ADD_FAILURE() << error.message; });
    }

    Body block(Fixed x, Fixed y, Fixed w, Fixed h) { return world.add({.shape = Shape::box(x, y, w, h)}); }
    [[nodiscard]] Vec2 at() const { return world.position(player); }
    void damage(Body body, Vec2 /*normal*/) { damaged.push_back(body); }

    /// The first recipe, with another in its middle.
    template <class Other>
    void frame(Other other) {
#include "jump_1.inc"
        other();
        if (!hanging && !climbing) {
#include "jump_2.inc"
        }
        input.jump = false;
    }
    void frames(int count) {
        for (int i = 0; i < count; ++i) frame([] {});
    }

    abut::World world;
    Body player;
    Vec2 velocity;
    std::vector<Body> damaged;
#include "recipes_1.inc"
};

INSTANTIATE_TEST_SUITE_P(Shape, Recipe, testing::Range(0, 3));

TEST_P(Recipe, JumpsForSixFramesAfterALedge) {
    block(-50, 0, 50, 9);
    for (int late = 0; late < 9; ++late) {
        world.place(player, {-20, 0});
        input.x = 1;
        wants_jump = 0;
        do frames(1);
        while (step.floor);
        frames(late);
        input.jump = true;
        frames(1);
        EXPECT_EQ(jumped, late + 1 < 6) << "in frame " << late + 2 << " after the ledge";
        velocity = {};
    }
}

TEST_P(Recipe, KeepsAPressUntilLanding) {
    block(-50, 0, 99, 9);
    for (const int height : {2, 30}) {
        world.place(player, {0, -height});
        velocity = {};
        may_jump = 0;
        input.jump = true;
        bool has_jumped = false;
        for (int i = 0; i < 40; ++i) {
            frames(1);
            has_jumped = has_jumped || jumped;
        }
        EXPECT_EQ(has_jumped, height == 2);
    }
}

TEST_P(Recipe, WallJumpsUpAShaft) {
    block(-25, -900, 9, 999);
    block(16, -900, 9, 999);
    const auto wall_jump = [&] {
#include "wall_1.inc"
    };
    input.x = 1;
    for (int i = 0; i < 30; ++i) frame(wall_jump);
    EXPECT_EQ(step.moved.y, 1);
    for (int i = 0; i < 200; ++i) {
        input.jump = static_cast<bool>(step.wall);
        if (step.wall) input.x = step.wall.normal.x.to_int();
        frame(wall_jump);
    }
    EXPECT_LT(at().y, -400);
}

TEST_P(Recipe, GrabsALedgeAndRidesIt) {
    const Body wall = block(0, 0, 30, 200);
    const auto grab = [&] {
#include "ledge_1.inc"
    };
    for (int height = 0; height < 90; height += 7) {
        world.place(wall, {});
        world.place(player, {-world.bounds(player).w / 2, -height});
        velocity = {};
        step = {};
        for (int i = 0; i < 60; ++i) frame(grab);
        ASSERT_TRUE(hanging && world.bounds(player).y == 0) << "from " << height;
        world.push(wall, {3, -2});
        EXPECT_EQ(world.bounds(player).y, -2);
        input.jump = true;
        frame(grab);
        EXPECT_TRUE(!hanging && world.bounds(player).y < -2);
    }
}

TEST_P(Recipe, ClimbsALadderAndStandsOnIt) {
    const Body ground = block(-50, 0, 99, 9);
    world.add({.shape = Shape::box(-6, -48, 12, 48), .role = Role::sensor, .kind = world.kind("ladder")});
    const Body top = world.add({.shape = Shape::box(-6, -48, 12, 2), .one_way = true});
    const auto hold = [&](int y, int count) {
        input.y = y;
        for (int i = 0; i < count; ++i) {
            frame([&] {
#include "ladders_1.inc"
            });
        }
    };
    hold(-1, 20);
    hold(0, 20);
    EXPECT_EQ(at().y, -20);
    hold(-1, 60);
    EXPECT_TRUE(at().y == -48 && step.floor.body == top);
    hold(1, 60);
    EXPECT_TRUE(at().y == 0 && step.floor.body == ground);
}

TEST_P(Recipe, StaysCrouchedUnderALowRoof) {
    block(-50, 0, 200, 9);
    block(10, -20, 30, 10);
    const auto go = [&](int y, int count) {
        input = {1, y, false};
        for (int i = 0; i < count; ++i) {
            frame([&] {
#include "crouching_1.inc"
            });
        }
        return world.bounds(player).h;
    };
    EXPECT_TRUE(go(0, 20) == 14 && at().x == 5);
    EXPECT_EQ(go(1, 5), 8);
    EXPECT_EQ(go(0, 5), 8);
    EXPECT_EQ(go(0, 20), 14);
}

TEST_P(Recipe, ConveysThePlayerAndACrate) {
#include "conveyors_1.inc"
    world.place(player, {10, 0});
    const Body crate = world.add({.shape = Shape::box(30, -8, 8, 8), .role = Role::crate});
    for (int i = 0; i < 20; ++i) {
#include "conveyors_2.inc"
        frames(1);
    }
    EXPECT_TRUE(at() == Vec2(20, 0) && world.position(crate) == Vec2(10, 0));
    EXPECT_EQ(world.position(conveyor), Vec2());
}

TEST_P(Recipe, KeepsTheSpeedOfARisingLiftOnly) {
    const Body lift = block(-50, 0, 99, 9);
    for (const int speed : {-2, 2}) {
        world.place(lift, {});
        world.place(player, {});
        velocity = {};
        frames(1);
        world.push(lift, {1, speed}, {}, &report);
        input.jump = true;
        frame([&] {
#include "lifts_1.inc"
        });
        EXPECT_EQ(step.moved, Vec2(1, -5.25 + std::min(speed, 0)));
    }
}

TEST_P(Recipe, StandsOnAHeadAndStomps) {
    block(-50, 0, 200, 9);
#include "standing_1.inc"
    world.place(player, {0, -17});
    frames(5);
    for (int i = 0; i < 21; ++i) {
        EXPECT_TRUE(damaged.empty());
        input.y = i / 20;
#include "standing_2.inc"
        frames(1);
    }
    EXPECT_TRUE(at() == Vec2(10.5, -16) && damaged == std::vector{beast});
}

TEST_P(Recipe, FlipsGravity) {
    const Body ground = block(-50, 0, 99, 9);
    const Body roof = block(-50, -59, 99, 9);
    world.add({.shape = Shape::box(-50, -25, 99, 2), .one_way = true});
    std::vector<Body> floors;
    for (int i = 0; i < 180; ++i) {
        input.jump = i % 60 == 0;
#include "gravity_1.inc"
        if (i % 60 == 59) floors.push_back(step.floor.body);
    }
    EXPECT_TRUE(floors[0] == ground && floors[1] == roof && at().y == -25);
}

TEST_P(Recipe, SlidesOnIceTiles) {
    const std::vector palette(7, Shape::box(0, 0, 256, 16));
    const std::vector<abut::Tile> cells{{.id = 1}, {.id = 7}};
    world.add({.shape = Shape::tiles(2, 1, {256, 16}, palette, cells)});
    block(512, 0, 256, 16);
    for (const int x : {20, 276, 532}) {
        world.place(player, {x, 0});
        step = world.walk(player, {});
        velocity = {2, 0};
        for (int i = 0; i < 90; ++i) {
#include "ice_1.inc"
            frames(1);
        }
        EXPECT_NEAR((at().x - x).to_double(), x == 276 ? 65.7 : 5.7, 0.1);
    }
}

TEST_P(Recipe, CrushesButForgivesAGraze) {
    block(-50, 0, 99, 9);
    const Body press = block(0, -60, 40, 40);
    for (const double caught : {0.25, 2.9, 8.0}) {
        world.place(press, {});
        world.place(player, {caught - world.bounds(player).w / 2, 0});
        damaged.clear();
        for (int i = 0; i < 10; ++i) {
            world.push(press, {0, 2}, {.jam = abut::Jam::crush}, &report);
#include "crushing_1.inc"
        }
        // A round head is also pushed aside.
        if (caught < 3 || GetParam() == 0) {
            EXPECT_EQ(damaged.empty(), caught < 3) << caught;
        }
    }
}

TEST_P(Recipe, PushesFromAboveAndPassesADoorOneWay) {
#include "top_1.inc"
    world.place(player, {20, 23});
    const Body crate = world.add({.shape = Shape::box(-40, 8, 16, 16), .role = Role::crate});
    for (int i = 0; i < 100; ++i) {
        input.x = i < 40 ? -1 : 1;
#include "top_2.inc"
    }
    const Fixed width = world.bounds(player).w;
    EXPECT_EQ(world.position(crate), Vec2(-36 - width / 2, 0));
    EXPECT_EQ(at(), Vec2(-width / 2, 23));
}

}  // namespace
