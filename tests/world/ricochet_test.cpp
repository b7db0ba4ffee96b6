#include <gtest/gtest.h>

#include "oracle/dice.hpp"
#include "support/hills.hpp"

namespace abut {
namespace {

// No stretch of the path goes through anything, and they add up to the distance flown.
void expect_true_path(const World& world, Vec2 from, const std::vector<RayHit>& bounces, const RayHit& last) {
    Fixed flown;
    const auto fly_to = [&](const RayHit& hit) {
        // Rounding may put a line between two of its points a step into what the shot grazed.
        std::vector<RaySpan> spans;
        world.raycast_spans(from, hit.point, spans);
        for (const RaySpan& span : spans)
            EXPECT_LT(span.exit.distance - span.enter.distance, 1.0 / 64) << from;
        flown += length(hit.point - std::exchange(from, hit.point));
        EXPECT_LT(abs(hit.distance - flown), 1.0 / 64);
    };
    for (const RayHit& hit : bounces) fly_to(hit);
    fly_to(last);
}

TEST(Ricochet, StopsAtTheHitAfterItsLastBounce) {
    World world;
    const Body left = world.add({.shape = Shape::box(-10, -99, 10, 999)});
    const Body right = world.add({.shape = Shape::box(30, -99, 10, 999)});
    std::vector<RayHit> bounces;
    const RayHit last = world.ricochet({0, 0}, {300, 400}, 1, bounces);
    ASSERT_EQ(bounces.size(), 1U);
    EXPECT_EQ(bounces[0].body, right);
    EXPECT_EQ(bounces[0].point, Vec2(30, 40));
    EXPECT_EQ(bounces[0].normal, Vec2(-1, 0));
    EXPECT_EQ(last.body, left);
    EXPECT_EQ(last.point, Vec2(0, 80));
    EXPECT_EQ(last.distance, 100);
    EXPECT_EQ(world.ricochet({0, 0}, {300, 400}, 0, bounces).body, right);
    EXPECT_TRUE(world.ricochet({35, 0}, {300, 400}, 5, bounces).inside);
    EXPECT_TRUE(bounces.empty());
    EXPECT_EQ(world.ricochet({0, 0}, {300, 400}, 5, bounces, {.ignore = right}).point, Vec2(300, 400));
}

TEST(Ricochet, EveryCornerSendsItBack) {
    for (const int half_width : {5, 40, 200}) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            World world;
            for (const int side : {-1, 1}) {
                world.add(
                    {.shape = Shape::polygon({{0, 0}, {side * half_width, -40}, {side * 300, 40}, {0, 40}}),
                     .angle = quarter * 90});
            }
            const Vec2 from = rotate({0, -30}, quarter * 90);
            std::vector<RayHit> bounces;
            EXPECT_LT(length(world.ricochet(from, -from, 9, bounces).point - from), 0.001) << half_width;
            EXPECT_EQ(bounces.size(), 1U);
        }
    }
}

TEST(Ricochet, EndsAtTheEdgeOfTheWorld) {
    World world;
    world.add({.shape = Shape::box(0, -5, 1, 10), .at = {3'000'000, 0}});
    std::vector<RayHit> bounces;
    EXPECT_EQ(world.ricochet({3'500'000, 0}, {-4'000'000, 0}, 3, bounces).point, Vec2(4'000'000, 0));
}

TEST(Ricochet, LeavesPixelHillsByTheirLie) {
    World world;
    world.add({.shape = support::pixel_hills()});
    oracle::Dice dice(1);
    std::vector<RayHit> bounces;
    int on_hills = 0;
    int astray = 0;
    for (int shot = 0; shot < 1000; ++shot) {
        const Vec2 from{oracle::fixed(dice.between(20 << 16, 620 << 16)), dice.between(20, 90)};
        const RayHit last = world.ricochet(from, from + rotate({600, 0}, dice.between(0, 180)), 24, bounces);
        ASSERT_FALSE(last) << shot;
        ASSERT_LT(abs(last.distance - 600), 1.0 / 64);
        expect_true_path(world, from, bounces, last);
        if (bounces.empty() || abs(bounces[0].point.x - 320) > 300) continue;
        const Fixed x = bounces[0].point.x;
        const Vec2 ideal = direction({support::skyline(x + 0.5) - support::skyline(x - 1.5), -2});
        ++on_hills;
        astray += static_cast<int>(dot(ideal, bounces[0].normal) < cos(Fixed(12)));
    }
    EXPECT_GT(on_hills, 700);
    EXPECT_LE(astray, on_hills / 100);
}

TEST(Ricochet, TakesAFlatMaskForAPlainWall) {
    World world;
    world.add({.shape = Shape::mask(99, 20, [](int, int) { return true; }), .at = {0.3, 40}});
    std::vector<RayHit> bounces;
    EXPECT_EQ(world.ricochet({10, 0}, {70, 80}, 1, bounces).point, Vec2(70, 0));
}

TEST(Ricochet, IsNeverTrappedAmongRandomShapes) {
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        SCOPED_TRACE(seed);
        oracle::Dice dice(seed);
        oracle::Style style = any_style(dice);
        style.unit = oracle::pixel;
        World world;
        for (int i = 0; i < 6; ++i) {
            const Placed shape =
                placed(any_pose(dice, style, i == 0 ? any_chain(dice, style) : any_form(dice, style)));
            world.add({shape.shape, shape.at, shape.scale, shape.angle});
        }
        const Vec2 from = oracle::vec(any_point(dice, style, 14));
        const Vec2 to = oracle::vec(any_point(dice, style, 14));
        // One that starts on a surface may have no way back.
        if (world.nearest(from).distance == 0) continue;
        std::vector<RayHit> bounces;
        const RayHit last = world.ricochet(from, to, 5000, bounces);
        ASSERT_FALSE(last);
        expect_true_path(world, from, bounces, last);
    }
}

}  // namespace
}  // namespace abut
