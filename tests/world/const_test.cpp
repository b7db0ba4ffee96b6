// Rules 27 and 28: queries allocate nothing, and snapshots share terrain.
#include "asker.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace {
thread_local std::size_t bytes_allocated = 0;
}

// The standard library's other forms call these. They are kept out of line, or g++ takes them for a
// mismatched pair.
[[gnu::noinline]] void* operator new(std::size_t size) {
    bytes_allocated += size;
    return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace abut {
namespace {

template <class Work>
std::size_t bytes_allocated_by(Work work) {
    const std::size_t before = bytes_allocated;
    work();
    return bytes_allocated - before;
}

TEST(Queries, AllocateNothingOnceTheirListsHaveRoom) {
    const std::vector<Shape> shapes = assorted_shapes();
    const World first = busy_world(shapes);
    const World fresh = busy_world(shapes);
    Asker asker;
    EXPECT_GT(bytes_allocated_by([&] { asker.ask(first, shapes); }), 0U);
    EXPECT_EQ(bytes_allocated_by([&] { asker.ask(fresh, shapes); }), 0U);
}

TEST(Moves, ASteadyFrameAndItsRollbackAllocateNothing) {
    World world;
    const Body lift = world.add({.shape = Shape::box(0, 0, 99, 8), .at = {0, 8}});
    const Body player = world.add({.shape = Shape::box(0, 0, 8, 8), .role = Role::actor});
    const Body crate = world.add({.shape = Shape::box(0, 0, 8, 8), .at = {9, 0}, .role = Role::crate});
    world.add({.shape = Shape::box(0, 0, 20, 8),
               .role = Role::sensor,
               .kind = world.kind("a kind with a long name")});
    World saved;
    Report report;
    SensorEvents events;
    const auto frame = [&] {
        saved = world;
        world.push(lift, {1, -1}, {}, &report);
        world.walk(player, {3, 1}, {.push_crates = true}, &report);
        world.move(crate, {2, 2}, {}, &report);
        world.sensor_events(events);
        world = saved;
    };
    for (int i = 0; i < 3; ++i) frame();
    EXPECT_EQ(bytes_allocated_by(frame), 0U);
}

TEST(Snapshots, CopyOnlyTheTerrainThatIsEdited) {
    World world;
    const Body ground =
        world.add({.shape = Shape::mask(4096, 4096, [](int x, int y) { return (x + y) % 3 != 0; })});
    const Body map =
        world.add({.shape = Shape::tiles(2048, 2048, {8, 8}, std::vector{Shape::box(0, 0, 8, 8)})});
    const std::size_t mask_bytes = 4096 * 4096 / 8;
    World saved;
    EXPECT_LT(bytes_allocated_by([&] { saved = world; }), mask_bytes / 16);
    EXPECT_LT(bytes_allocated_by([&] { world.carve(ground, {Shape::circle(2048, 2048, 20)}); }),
              mask_bytes / 16);
    EXPECT_LT(bytes_allocated_by([&] { world.set_tile(map, {999, 999}, {1}); }), mask_bytes / 16);
}

}  // namespace
}  // namespace abut
