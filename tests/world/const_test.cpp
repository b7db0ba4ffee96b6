// Rules 27 and 28: queries allocate nothing and run on many threads, and snapshots share terrain.
#include <abut/abut.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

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

std::vector<Shape> every_shape() {
    const Shape mask = Shape::mask(40, 12, [](int x, int y) { return (x * 7 + y * 3) % 5 != 0; });
    const Shape notched = Shape::polygon({{0, 0}, {0, 9}, {5, 3}, {9, 9}, {9, 0}});
    const std::vector<Tile> cells{{1}, {.id = 2, .transpose = true}, {}, {2}};
    return {Shape::box(0, 0, 9, 7),
            Shape::circle(0, 0, 6),
            Shape::ellipse(0, 0, 9, 4),
            mask,
            notched,
            Shape::tiles(2, 2, {9, 9}, std::vector{mask, notched}, cells),
            Shape::compound({mask, Shape::circle(0, 0, 6)})};
}

World busy_world(const std::vector<Shape>& shapes) {
    World world;
    const Kind kind = world.kind("thing");
    world.add({.shape = Shape::chain({{-9, -9}, {300, -20}, {310, 300}})});
    for (int i = 0; i < 140; ++i) {
        world.add({.shape = shapes[static_cast<std::size_t>(i) % shapes.size()],
                   .at = {i % 12 * 25, i / 12 * 25},
                   .scale = {1, i % 5 == 0 ? 1.3 : 1},
                   .angle = i % 3 * 20,
                   .role = i % 4 == 0 ? Role::crate : Role::solid,
                   .kind = kind});
    }
    return world;
}

struct Asker {
    // A digest of the answers to every query.
    std::int64_t ask(const World& world, const std::vector<Shape>& shapes) {
        const Kind kind = world.find_kind("thing");
        std::int64_t sum = 0;
        const auto note = [&](auto value) {
            sum = sum * 31 % 1'000'000'007 + static_cast<std::int64_t>(value);
        };
        const auto any = [](Body) { return true; };
        world.bodies(all);
        for (int i = 0; i < 21; ++i) {
            const Vec2 from{i * 13.7, 290 - i * 11};
            const Vec2 to{200 - i, i * 9.1};
            const Placed probe{
                shapes[static_cast<std::size_t>(i) % shapes.size()], from, {1, 1 + i % 2}, i % 3 * 11};
            const Placed other{shapes[3], to};
            const Body body = all[static_cast<std::size_t>(i) + 1];
            note(world.raycast(from, to, {.kinds = kind}, any).distance.raw());
            note(world.raycast_any(from, to));
            note(world.point(from).id + world.overlap(probe).id + world.nearest(from).body.id);
            note(world.sweep(probe, to - from).distance.raw() + world.smooth_normal(from, 9).x.raw());
            note(world.distance(body, all[30]).raw() + world.distance(body, to).raw() +
                 world.bounds(body).w.raw());
            note(world.fits(body, probe.shape, to) || world.overlapping_any(body) || world.is_a(body, kind));
            note(world.pixel_position(body).x.raw() + world.get(body).at.y.raw());
            note(overlaps(probe, other) || contains(probe, to) || raycast(probe, to, from));
            note(sweep(probe, to - from, other).distance.raw() + distance(probe, other).raw());
            world.raycast_all(from, to, hits);
            world.raycast_spans(from, to, spans);
            world.visibility(from, {from.x - 20, from.y - 20, 40, 40}, points);
            note(hits.size() + spans.size() + points.size());
            world.point_all(from, bodies);
            world.overlapping(body, bodies);
            world.overlap_all(probe, bodies);
            note(bodies.size());
        }
        world.overlapping_pairs(kind, kind, pairs);
        note(pairs.size() + world.hash() % 1000);
        return sum;
    }

    std::vector<Body> all;
    std::vector<Body> bodies;
    std::vector<RayHit> hits;
    std::vector<RaySpan> spans;
    std::vector<Vec2> points;
    std::vector<BodyPair> pairs;
};

template <class Work>
std::size_t bytes_allocated_by(Work work) {
    const std::size_t before = bytes_allocated;
    work();
    return bytes_allocated - before;
}

TEST(Queries, GiveTheSameAnswersOnManyThreadsAtOnce) {
    const std::vector<Shape> shapes = every_shape();
    const World world = busy_world(shapes);
    std::vector<std::int64_t> answers(4);
    std::vector<std::thread> threads;
    threads.reserve(answers.size());
    for (std::int64_t& answer : answers) {
        threads.emplace_back([&] {
            answer = Asker().ask(world, shapes);
            // A copy's terrain is its own to edit, though it starts out shared.
            World copy = world;
            copy.carve(copy.nearest({80, 5}).body, {Shape::circle(80, 5, 4)});
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(answers, std::vector(4, Asker().ask(world, shapes)));
}

TEST(Queries, AllocateNothingOnceTheirListsHaveRoom) {
    const std::vector<Shape> shapes = every_shape();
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
