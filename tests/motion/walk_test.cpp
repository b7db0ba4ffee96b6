// Rule 20, with `up` in each of its four directions.
#include "oracle/sketch.hpp"

namespace abut {
namespace {

// Scenes are written with y down, and turned as a whole.
class Walk : public testing::TestWithParam<int> {
protected:
    static Vec2 turned(Vec2 v) { return rotate(v, GetParam()); }
    static Vec2 upright(Vec2 v) { return rotate(v, -GetParam()); }

    Body add(const Shape& shape, Vec2 at = {}, Role role = Role::solid) {
        return world.add({.shape = shape, .at = turned(at), .angle = GetParam(), .role = role});
    }
    Body box(const Rect& rect) { return add(Shape::box(rect)); }
    /// The default walker's position is its bottom right corner.
    void start(Vec2 at, const Shape& shape = Shape::box(-8, -8, 8, 8)) {
        player = add(shape, at, Role::actor);
    }

    WalkResult walk(Vec2 by, const WalkOptions& options = {}) {
        WalkResult result = world.walk(player, turned(by), options, &report);
        for (Vec2* v :
             {&result.at, &result.moved, &result.floor.normal, &result.wall.normal, &result.ceiling.normal}) {
            *v = upright(*v);
        }
        return result;
    }

    /// Walks `distance` there and back at several speeds: at full speed, and on the floor throughout.
    void expect_crossing(int distance, const WalkOptions& options = {}) {
        const Vec2 home = walk({0, 50}, options).at;
        for (const Fixed speed : {Fixed(0.25), Fixed(1), Fixed(3), Fixed(distance)}) {
            for (const Fixed run : {speed, -speed}) {
                for (Fixed gone = 0; gone < distance; gone += speed) {
                    const WalkResult result = walk({run, 0.5}, options);
                    ASSERT_TRUE(result.moved.x == run && result.floor) << "by " << run << " to " << result.at;
                }
            }
            ASSERT_TRUE(close_to(upright(world.position(player)), home));
        }
    }

    Sketch world{{.up = turned({0, -1})}};
    Body player;
    Report report;
};

INSTANTIATE_TEST_SUITE_P(Up, Walk, testing::Values(0, 90, 180, 270));

TEST_P(Walk, GoesSidewaysFirst) {
    box({0, 0, 10, 10});
    start({-2, -1});
    EXPECT_EQ(walk({6, 9}).at, Vec2(4, 0));
}

TEST_P(Walk, CrossesAPolygonHill) {
    add(Shape::polygon(
        {{-50, 0}, {10, 0}, {30, -20}, {40, -20}, {49, -17}, {80, 0}, {150, 0}, {150, 9}, {-50, 9}}));
    start({});
    expect_crossing(96);
}

TEST_P(Walk, RollsACircleOverAPolygonHill) {
    box({-50, 0, 200, 9});
    add(Shape::polygon({{10, 0}, {30, -20}, {40, -20}, {80, 0}}));
    start({}, Shape::circle(0, -5, 5));
    expect_crossing(96);
}

TEST_P(Walk, CrossesATiledHill) {
    const std::vector palette{Shape::box(0, 0, 16, 16), Shape::polygon({{0, 16}, {16, 16}, {16, 0}})};
    const Tile down{.id = 2, .flip_x = true};
    std::vector<Tile> cells{{}, {}, {2}, down, {}, {}, {}, {2}, {1}, {1}, down, {}};
    cells.resize(18, {1});
    add(Shape::tiles(6, 3, {16, 16}, palette, cells), {-8, -32});
    start({});
    expect_crossing(84);
}

TEST_P(Walk, CrossesARoundHill) {
    box({-50, 0, 200, 9});
    add(Shape::circle(50, 40, 50));
    start({});
    expect_crossing(96);
}

TEST_P(Walk, CrossesAPixelHill) {
    box({-50, 0, 200, 9});
    add(Shape::mask(60, 20, [](int x, int y) { return 19 - y <= std::min(x, (59 - x) / 2); }), {10, -20});
    start({});
    expect_crossing(96);
}

TEST_P(Walk, TakesAMaskOverAPixelHill) {
    add(Shape::mask(140, 24,
                    [](int x, int y) { return y >= 20 || 19 - y <= std::min(x - 30, (89 - x) / 2); }),
        {-20, -20});
    start({}, picture({".##.", "####", "####", ".##."}, {4, 4}));
    expect_crossing(96);
}

TEST_P(Walk, ClimbsStairsWithinItsStep) {
    box({-50, 0, 200, 9});
    for (int i = 1; i < 6; ++i) box({10 * i, -4 * i, 99, 4});
    start({});
    expect_crossing(72, {.step_up = 4, .step_down = 4});
    const WalkResult stopped = walk({30, 1}, {.step_up = 4 - step});
    EXPECT_TRUE(stopped.at == Vec2(10, 0) && stopped.wall && stopped.floor);
}

TEST_P(Walk, CrossesAOneWayHill) {
    box({-50, 0, 200, 9});
    world.set_one_way(add(Shape::chain({{10, 0}, {30, -20}, {50, -20}, {80, 0}})), true);
    start({});
    expect_crossing(96);
}

TEST_P(Walk, FallsOffALedgeDeeperThanItsStep) {
    box({-50, 0, 50, 9});
    box({0, 3, 99, 9});
    start({});
    const WalkResult fall = walk({12, 0}, {.step_down = 3 - step, .trial = true});
    EXPECT_TRUE(fall.at == Vec2(12, 0) && !fall.floor);
    EXPECT_EQ(walk({12, 0}, {.step_down = 3}).at, Vec2(12, 3));
}

TEST_P(Walk, StepsIntoADipJustAsWideAsItself) {
    box({-50, 0, 50, 9});
    const Body bottom = box({0, 1, 8, 8});
    box({8, 0, 50, 9});
    start({6, 0});
    const WalkResult dipped = walk({2, 0.25});
    EXPECT_TRUE(dipped.at == Vec2(8, 1) && dipped.floor.body == bottom && !dipped.wall);
    EXPECT_EQ(walk({2, 0.25}).at, Vec2(10, 0));
}

TEST_P(Walk, TakesALedgeAtTheFootOfASlopeWithAPointedFoot) {
    add(Shape::polygon({{-40, -39}, {0, 1}, {0, 9}, {-40, 9}}));
    box({0, 0, 99, 9});
    start({20, 0}, Shape::polygon({{0, 0}, {-3, -4}, {-3, -14}, {3, -14}, {3, -4}}));
    for (int i = 0; i < 40; ++i) {
        const Fixed run = i < 20 ? -2 : 2;
        const WalkResult result = walk({run, 0.25}, {.step_up = 4, .step_down = 4});
        ASSERT_TRUE(result.moved.x == run && result.floor) << result.at;
    }
}

TEST_P(Walk, ClimbsNoSteepFaceForAPlankNearItsTop) {
    box({-50, 0, 99, 9});
    const Body cliff = add(Shape::polygon({{0, 0}, {2, -14}, {30, -14}, {30, 0}}));
    world.set_one_way(box({-50, -13, 51, 1}), true);
    start({-4, 0}, Shape::box(-8, -16, 8, 16));
    for (int i = 0; i < 9; ++i) walk({2, 1});
    EXPECT_TRUE(walk({2, 1}).wall.body == cliff && walk({}).at == Vec2());
}

TEST_P(Walk, KeepsToAOneWayHillThatAPlankRunsInto) {
    world.set_one_way(add(Shape::polygon({{-50, 50}, {0, 0}, {50, 50}})), true);
    world.set_one_way(box({-30, -2, 40, 4}), true);
    start({-12, 12}, Shape::box(-8, -16, 8, 16));
    for (int i = 0; i < 9; ++i) ASSERT_TRUE(walk({2, 1}).floor) << i;
    EXPECT_EQ(walk({}).at, Vec2(6, 0));
}

TEST_P(Walk, CarriesItsRiderThoughItsFilterLeavesItselfOut) {
    start({});
    const Body hat = add(Shape::box(-6, -12, 4, 4), {}, Role::crate);
    walk({3, 2}, {.filter = {.roles = Role::crate}});
    EXPECT_EQ(upright(world.position(hat)), Vec2(3, 2));
}

TEST_P(Walk, FollowsNoFloorWhenRisingOrInTheAir) {
    add(Shape::polygon({{-50, 0}, {0, 0}, {40, 40}, {-50, 40}}));
    box({-50, -2, 10, 2});
    start({});
    EXPECT_EQ(walk({20, -1}, {.trial = true}).at, Vec2(20, -1));
    world.place(player, turned({0, -0.5}));
    EXPECT_EQ(walk({20, 0}, {.trial = true}).at, Vec2(20, -0.5));
    EXPECT_EQ(walk({-40, 0}, {.trial = true}).at, Vec2(-32, -0.5));
}

TEST_P(Walk, DoesNotCreepDownAFloorButSlidesDownAWall) {
    const Body slope = add(Shape::polygon({{0, 0}, {60, -80}, {60, 0}}));
    box({-50, 0, 200, 9});
    start({30, -40});
    for (int i = 0; i < 50; ++i) ASSERT_EQ(walk({0, 2}, {.max_slope = 54}).moved, Vec2());
    EXPECT_TRUE(close_to(walk({3, 2}, {.max_slope = 54}).at, {33, -44}));

    const WalkResult slid = walk({0, 5}, {.max_slope = 53});
    EXPECT_TRUE(slid.moved.y > 3 && slid.moved.x < 0 && !slid.floor && slid.wall.body == slope) << slid.moved;
    for (int i = 0; i < 50; ++i) walk({0, 5});
    for (int i = 0; i < 50; ++i) ASSERT_LE(abs(walk({2, 1}).at.y), 1) << "it climbs a wall";
}

TEST_P(Walk, StopsWhereASlopeMeetsALowCeiling) {
    add(Shape::polygon({{-20, 20}, {40, -40}, {40, 20}}));
    const Body roof = box({-50, -30, 99, 10});
    start({});
    const WalkResult result = walk({30, 1});
    EXPECT_TRUE(close_to(result.at, {12, -12}));
    EXPECT_TRUE(result.floor && result.ceiling.body == roof);
}

TEST_P(Walk, ReportsFloorWallAndCeilingAtOnce) {
    const Body floor = box({-50, 0, 99, 9});
    const Body ceiling = box({-50, -17, 99, 9});
    const Body left = box({-17, -8, 9, 8});
    const Body right = box({0, -8, 9, 8});
    start({});
    const WalkResult result = walk({1, 0});
    EXPECT_TRUE(result.floor.body == floor && result.floor.normal == Vec2(0, -1));
    EXPECT_TRUE(result.ceiling.body == ceiling && result.ceiling.normal == Vec2(0, 1));
    EXPECT_TRUE(result.wall.body == right && result.wall.normal == Vec2(-1, 0));
    EXPECT_EQ(report.contacts.at(0).body, right);
    EXPECT_EQ(walk({-1, 0}).wall.body, left);
    EXPECT_TRUE(walk({}).wall);
}

TEST_P(Walk, FindsNoWallInAFloorsSeamAndNoFloorInAWalls) {
    box({-16, 0, 16, 16});
    box({0, 0, 16, 16});
    box({16, -32, 16, 16});
    box({16, -48, 16, 16});
    start({});
    EXPECT_FALSE(walk({0, 1}).wall);
    world.place(player, turned({16, -32}));
    EXPECT_FALSE(walk({1, 0}).floor);
    EXPECT_EQ(walk({1, 3}).at, Vec2(16, -29));
}

TEST_P(Walk, ShiftsAroundACornerAsLittleAsWillDo) {
    const Body block = box({0, 0, 32, 32});
    start({2.5, 42});
    EXPECT_EQ(walk({0, -5}, {.trial = true}).ceiling.body, block);
    EXPECT_EQ(walk({0, -5}, {.corner = 2.5 - step, .trial = true}).at, Vec2(2.5, 40));
    EXPECT_EQ(walk({0, -5}, {.corner = 4}).at, Vec2(0, 37));
    world.place(player, turned({-2, 3}));
    EXPECT_EQ(walk({5, 0}, {.corner = 4}).at, Vec2(3, 0));
    world.place(player, turned({1, -2}));
    EXPECT_EQ(walk({0, 5}, {.corner = 4}).at, Vec2(1, 0));
}

TEST_P(Walk, DropsThroughOnlyWhenAsked) {
    const Body plank = box({-50, 0, 99, 2});
    world.set_one_way(plank, true);
    box({-50, 20, 99, 2});
    start({});
    EXPECT_EQ(walk({3, 5}).floor.body, plank);
    const WalkResult dropped = walk({0, 1}, {.drop_through = true});
    EXPECT_TRUE(dropped.at == Vec2(3, 1) && !dropped.floor);
    EXPECT_EQ(walk({0, 99}, {.drop_through = true}).at, Vec2(3, 20));
}

TEST_P(Walk, PushesCratesOnlyWhenAsked) {
    box({-50, 0, 200, 9});
    box({30, -20, 9, 20});
    const Body crate = add(Shape::box(0, -8, 8, 8), {2, 0}, Role::crate);
    const Body next = add(Shape::box(0, -8, 8, 8), {12, 0}, Role::crate);
    start({});
    EXPECT_EQ(walk({5, 1}, {.trial = true}).at, Vec2(2, 0));
    EXPECT_EQ(walk({5, 1}, {.push_crates = true, .trial = true}).at, Vec2(5, 0));
    EXPECT_EQ(world.position(crate), turned({2, 0}));
    EXPECT_EQ(walk({5, 1}, {.push_crates = true}).at, Vec2(5, 0));
    EXPECT_EQ(world.position(next), turned({13, 0}));
    const WalkResult jammed = walk({50, 1}, {.push_crates = true});
    EXPECT_TRUE(jammed.at == Vec2(14, 0) && jammed.wall.body == crate);
}

TEST_P(Walk, AWallIsWhatItTouchesThoughACornerHoldsItUp) {
    const auto is_set = [](int x, int y) { return x >= "553320"[y] - '0'; };
    const Body ground = add(Shape::mask(7, 6, is_set), {61, 118});
    start({62.49, 109}, Shape::circle(0, 0, 6));
    const WalkResult result = walk({0, 36}, {.max_slope = 0, .step_down = 4});
    ASSERT_TRUE(result.floor.body == ground && result.wall.body == ground);
    EXPECT_TRUE(close_to(result.wall.point, result.floor.point, 1.0 / 256));
}

TEST_P(Walk, PassesATipThatItAllButTouches) {
    add(Shape::chain({{3, 0.5}, {-0.5, 0.5}, {-1, 0}}));
    start({-1 + step, -2 * step}, Shape::box(0, -4, 2, 4));
    EXPECT_EQ(walk({-1.5, 0}, {.max_slope = 0, .step_up = 0}).moved.x, -1.5);
}

TEST(WalkWithSeams, StepsDownOntoNoChainAlongOne) {
    World world({.up = {0, 1}});
    world.add({.shape = Shape::box(4, -1, 1, 1), .at = {1, 0}});
    world.add({.shape = Shape::chain({{11, -6}, {11, -2}, {8, -2}, {8, 0}})});
    const Shape halves = Shape::compound({Shape::box(0, 0, 2, 2), Shape::box(2, 0, 2, 2)});
    const Body walker = world.add({.shape = halves, .at = {5, 0}, .role = Role::actor});
    EXPECT_EQ(world.walk(walker, {1, -1}, {.step_down = 4}).at, Vec2(6, 0));
}

TEST_P(Walk, PushesACrateUpARamp) {
    add(Shape::polygon({{-50, 0}, {20, 0}, {120, -25}, {120, 9}, {-50, 9}}));
    const Body crate = add(Shape::box(0, -8, 8, 8), {2, 0}, Role::crate);
    start({});
    for (int i = 0; i < 30; ++i) ASSERT_EQ(walk({2, 1}, {.push_crates = true}).moved.x, 2) << i;
    EXPECT_TRUE(close_to(upright(world.position(crate)), {60, -12}, 1.0 / 256));
}

TEST(Walk, ASlotThatWidensDownwardIsNoFloor) {
    Sketch world({.up = {1, 0}});
    world.polygon({{0, 0}, {37, 0}, {0, 23}});
    world.add({.shape = Shape::box(0, 0, 24, 16), .at = {53.977615, 17.540756}, .angle = 57.412811});
    const Body walker =
        world.add({.shape = Shape::compound({Shape::box(-2, -4, 8, 12), Shape::box(3.594574, 0, 14, 12)}),
                   .at = {31.493347, 8.666306},
                   .role = Role::actor});
    EXPECT_FALSE(world.walk(walker, {-2, 6}).floor);
}

TEST(Walk, AWallIsThePixelTouchedAndNotTheOneThatBarsAStep) {
    Sketch world;
    world.box({84.589081, 109.862885, 14, 12});
    world.add({.shape = picture({"#", ".", ".", "#"}, {0.5, 0}), .at = {91.172653, 105.862885}});
    const Body walker =
        world.add({.shape = Shape::polygon(
                       {{6, 0}, {12.000015, 3.672989}, {12, 6}, {0, 6}, {-6.000015, 4.155029}, {-4, -4}}),
                   .at = {74.662445, 103.815384},
                   .role = Role::actor});
    const WalkResult result = world.walk(walker, {5, 15}, {.max_slope = 30, .step_up = 4});
    ASSERT_TRUE(result.wall);
    EXPECT_EQ(result.wall.cell.y, 3);
}

}  // namespace
}  // namespace abut
