// A whole frame, snapshots, memory and threads.
#include "jobs.hpp"
#include "support/heap.hpp"

#include <cstring>
#include <thread>

namespace bench {
namespace {

using abut::Shape;
using abut::World;
using abut::testing::heap_use;

/// 10,000 walkers among 10,000 boxes, of which 1,000 are platforms that go to and fro, and 10,000 rays.
Result whole_frame() {
    constexpr std::size_t count = 10'000;
    const Field field = walled(count);
    World world = world_of(field);
    std::vector<abut::Body> bodies;
    world.bodies(bodies);
    std::vector<abut::Push> moves;
    for (auto body = bodies.rbegin(); const Xy v : velocities(1000, 1))
        moves.push_back({*body++, {v.x, v.y}});
    Crowd crowd(world, walkers(field, count, free_in(field)), Gait::walk);
    const std::vector<Shot> shots = shots_of(rays(field, count, free_in(field)));

    std::array<double, 3> least_ns{};
    std::size_t allocations = 0;
    const Run frames = [&](std::span<double> answers) {
        allocations = heap_use().allocations;
        std::array<double, 3> part_ns{};
        for (int frame = 0; frame < frames_per_run; ++frame) {
            const double start = cpu_ns();
            world.push(moves);
            const double pushed = cpu_ns();
            crowd.step(world, answers);
            const double walked = cpu_ns();
            shoot(world, shots, answers);
            part_ns = {part_ns[0] + pushed - start, part_ns[1] + walked - pushed,
                       part_ns[2] + cpu_ns() - walked};
        }
        for (std::size_t i = 0; i < part_ns.size(); ++i) least_ns[i] = std::min(least_ns[i], part_ns[i]);
        for (abut::Push& move : moves) move.by = -move.by;
        allocations = heap_use().allocations - allocations;
    };
    // Let most of the walkers land first: falling is the cheap part.
    std::vector<double> answers(count);
    for (int i = 0; i < 4; ++i) frames(answers);
    least_ns.fill(1e18);

    Result result = race({entrant(frames)}, frames_per_run, count);
    result.timings.push_back({"1/60 s", 1e9 / 60});
    for (std::size_t i = 0; const char* part : {"push", "walk", "rays"}) {
        result.figures.push_back({part, least_ns[i++] / frames_per_run / 1e6, "ms"});
    }
    result.figures.push_back({"the last run made", static_cast<double>(allocations), "allocations"});
    return result;
}

Shape large_mask() {
    return Shape::mask(4096, 4096, [](int x, int y) { return (x / 3 + y / 5) % 2 == 0; });
}

Result snapshot() {
    constexpr std::size_t copies = 200;
    World world = world_of(scattered(1000));
    world.add({.shape = large_mask()});
    World saved = world;
    const std::vector<char> bytes(world.size() * sizeof(abut::BodyDef), 1);
    std::vector<char> copied(bytes.size());
    const Run assign = [&](std::span<double>) {
        for (std::size_t i = 0; i < copies; ++i) saved = world;
    };
    const Run plain = [&](std::span<double>) {
        // Through a volatile pointer, or the compiler would copy just once.
        char* volatile target = copied.data();
        for (std::size_t i = 0; i < copies; ++i) std::memcpy(target, bytes.data(), bytes.size());
    };
    return race({entrant(assign), baseline("memcpy of the BodyDefs", plain)}, copies, 1);
}

Result memory() {
    Result result;
    const auto measure = [&](const std::string& name, double count, const char* unit, const auto& make) {
        const std::ptrdiff_t before = heap_use().bytes;
        const auto made = make();
        result.figures.push_back({name, static_cast<double>(heap_use().bytes - before) / count, unit});
    };
    for (const std::size_t count : {1000U, 10'000U, 100'000U, 1'000'000U}) {
        const Field field = scattered(count);
        measure(std::to_string(count) + " boxes", static_cast<double>(count), "bytes each",
                [&] { return world_of(field); });
    }
    const Maker stretched = [](const Aabb& box) {
        return abut::BodyDef{.shape = Shape::box(0, 0, 16, 16),
                             .at = {box.left, box.top},
                             .scale = {(box.right - box.left) / 16, (box.bottom - box.top) / 16}};
    };
    measure("10000 scaled boxes", 10'000, "bytes each",
            [&] { return world_of(scattered(10'000), stretched); });
    measure("a mask", 4096.0 * 4096 / 8, "bits a pixel", large_mask);
    return result;
}

/// By the wall clock, so it needs two idle cores.
Result two_threads() {
    const Field field = scattered(10'000);
    const World world = world_of(field);
    const std::size_t count = 8 * query_count;
    const std::vector<Shot> shots = shots_of(rays(field, count, free_in(field)));
    const Run both = [&](std::span<double> answers) {
        const std::jthread other([&] { shoot(world, std::span(shots).first(count / 2), answers); });
        shoot(world, std::span(shots).last(count / 2), answers.last(count / 2));
    };
    Contestant one = baseline("one thread", [&](std::span<double> answers) { shoot(world, shots, answers); });
    one.tolerance = 0;
    one.allowed_share = 0;
    return race({entrant(both), one}, count, count, wall_ns);
}

}  // namespace

std::vector<Workload> state_workloads() {
    return {{"frame", whole_frame}, {"snapshot", snapshot}, {"memory", memory}, {"threads", two_threads}};
}

}  // namespace bench
