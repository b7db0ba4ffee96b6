// What the world takes from the heap.
#include <gtest/gtest.h>

#include "speed/scenery.hpp"
#include "support/heap.hpp"

namespace abut::testing {
namespace {

template <class Work>
std::size_t allocations_in(Work work) {
    const std::size_t before = heap_use().allocations;
    work();
    return heap_use().allocations - before;
}

TEST(Allocation, QueriesMakeNone) {
    Scenery scenery(1);
    World world;
    ASSERT_GT(allocations_in([&] { world = scenery.world(40, 12); }), 0U);
    std::vector<Body> all;
    world.bodies(all);
    std::vector<Body> bodies(1000);
    std::vector<RayHit> hits(1000);
    std::vector<RaySpan> spans(10'000);
    for (int i = 0; i < 60; ++i) {
        const Placed shape = scenery.placed(i % 4 != 0);
        const Vec2 from = scenery.spot();
        const Vec2 to = scenery.spot();
        const Body body = all[static_cast<std::size_t>(i) % all.size()];
        const auto ask = [&] {
            (void)world.raycast(from, to);
            (void)world.raycast_any(from, to);
            world.raycast_all(from, to, hits);
            world.raycast_spans(from, to, spans);
            (void)world.point(from);
            world.point_all(from, bodies);
            (void)world.overlap(shape);
            world.overlap_all(shape, bodies);
            world.overlapping(body, bodies);
            (void)world.fits(body, from);
            (void)world.sweep(shape, (to - from) / 8);
            (void)world.nearest(from);
            (void)world.distance(body, from);
            (void)world.smooth_normal(from, 6);
        };
        EXPECT_EQ(allocations_in(ask), 0U) << "round " << i;
    }
}

TEST(Allocation, ASteadyFrameMakesNone) {
    World world;
    std::vector<Push> lifts;
    std::vector<Body> walkers;
    for (int i = 0; i < 200; ++i) {
        const Vec2 at(i % 20 * 100, i / 20 * 100);
        lifts.push_back({world.add({.shape = Shape::box(0, 0, 64, 8), .at = at}), {i % 3 - 1, i % 5 - 2}});
        walkers.push_back(
            world.add({.shape = i % 2 == 0 ? Shape::box(24, -16, 12, 16) : Shape::circle(30, -8, 8),
                       .at = at,
                       .role = Role::actor}));
        world.add({.shape = Shape::box(0, -24, 20, 20), .at = at, .role = Role::sensor});
    }
    Report report;
    SensorEvents events;
    World saved;
    const auto to_and_fro = [&] {
        for (int frame = 0; frame < 20; ++frame) {
            world.push(lifts, {}, &report);
            for (const Body walker : walkers) {
                world.walk(walker, {frame < 10 ? -1 : 1, 1}, {}, &report);
                world.move(walker, {0, 1}, {}, &report);
            }
            const Body bullet =
                world.add({.shape = Shape::box(0, 0, 2, 2), .at = {frame * 90, 50}, .role = Role::sensor});
            world.sensor_events(events);
            world.remove(bullet);
            saved = world;
            for (Push& lift : lifts) lift.by = frame % 10 == 9 ? -lift.by : lift.by;
        }
    };
    ASSERT_GT(allocations_in(to_and_fro), 0U);
    to_and_fro();
    EXPECT_EQ(allocations_in(to_and_fro), 0U);
    EXPECT_EQ(allocations_in([&] { world = saved; }), 0U);
}

TEST(Allocation, ABoxTakesAtMost200Bytes) {
    for (const bool scaled : {false, true}) {
        Scenery scenery(2);
        const std::ptrdiff_t before = heap_use().bytes;
        World world;
        for (int count = 1; count <= 20'000; ++count) {
            world.add(
                {.shape = scenery.box(), .at = scenery.vector(0, 12'000), .scale = {scaled ? 1.5 : 1, 1}});
            if (count < (scaled ? 4000 : 1000)) continue;
            ASSERT_LE(heap_use().bytes - before, 200 * count) << count << " boxes, scaled: " << scaled;
        }
    }
}

TEST(Allocation, APixelTakesAtMostABitAndAQuarter) {
    const std::ptrdiff_t before = heap_use().bytes;
    const Shape mask = Shape::mask(1024, 1024, [](int x, int y) { return (x + y) % 3 == 0; });
    EXPECT_LE((heap_use().bytes - before) * 8, 1024 * 1024 * 5 / 4);
}

}  // namespace
}  // namespace abut::testing
