// Whether cost stays in proportion: long pushes, distant and awkward worlds.
#include "jobs.hpp"

#include <algorithm>

namespace bench {
namespace {

using abut::Body;
using abut::Role;
using abut::Shape;
using abut::Vec2;
using abut::World;

constexpr int most_pushed = 10'000;

/// A block that pushes a row of crates, among some scenery. Every run moves `most_pushed` crates in all.
Run chain(int crates, World world = {}, Vec2 at = {0, -100}) {
    const Shape tile = Shape::box(0, 0, 16, 16);
    const Body block = world.add({.shape = tile, .at = at});
    for (int i = 1; i <= crates; ++i)
        world.add({.shape = tile, .at = at + Vec2(16 * i, 0), .role = Role::crate});
    return [world = std::move(world), block, crates](std::span<double> answers) mutable {
        for (int i = 0; i < most_pushed / crates; ++i) answers[0] = world.push(block, {0.1, 0}).pushed;
    };
}

/// Platforms with a rider each, all moved by one call.
Run platforms(int count) {
    World world;
    std::vector<abut::Push> moves;
    for (int i = 0; const Xy v : velocities(static_cast<std::size_t>(count), 1)) {
        const Vec2 at(i % 100 * 128, i / 100 * 128);
        moves.push_back({world.add({.shape = Shape::box(0, 0, 48, 8), .at = at}), {v.x, v.y}});
        world.add({.shape = Shape::box(16, -16, 12, 16), .at = at, .role = Role::actor});
        ++i;
    }
    return [world = std::move(world), moves, count](std::span<double> answers) mutable {
        for (int i = 0; i < most_pushed / count; ++i) {
            answers[0] = world.push(moves).carried;
            for (abut::Push& move : moves) move.by = -move.by;
        }
    };
}

/// One push that closes a gap of 1 px before each crate of a row.
Run chain_with_gaps(int crates) {
    World start;
    const Shape tile = Shape::box(0, 0, 16, 16);
    const Body block = start.add({.shape = tile});
    for (int i = 1; i <= crates; ++i) start.add({.shape = tile, .at = {17 * i, 0}, .role = Role::crate});
    return [start, world = start, block, crates](std::span<double> answers) mutable {
        for (int i = 0; i < most_pushed / crates; ++i) {
            world = start;
            answers[0] = world.push(block, {crates + 1, 0}).pushed;
        }
    };
}

/// One push into crates that were all added at one spot, for each pair of them.
Result heap_of_crates() {
    constexpr int most = 400;
    const auto heap = [](int crates) -> Run {
        World start;
        const Shape tile = Shape::box(0, 0, 16, 16);
        const Body block = start.add({.shape = tile, .at = {-16, 0}});
        for (int i = 0; i < crates; ++i) start.add({.shape = tile, .role = Role::crate});
        return [start, world = start, block, crates](std::span<double> answers) mutable {
            for (int i = 0; i < most * most / (crates * crates); ++i) {
                world = start;
                answers[0] = world.push(block, {2, 0}).pushed;
            }
        };
    };
    return race({entrant(heap(most)), baseline("40 crates", heap(40))}, most * most / 2, 1);
}

Result pushes(Run run, const char* name, Run other) {
    return race({entrant(std::move(run)), baseline(name, std::move(other))}, most_pushed, 1);
}

constexpr std::size_t body_count = 10'000;

/// Rays through a world that was built awkwardly, against the same boxes added at random.
Result rays_after(const std::function<World(Field)>& build, Vec2 offset = {}) {
    const Field field = scattered(body_count);
    const RayJob job{rays(field, query_count, free_in(field))};
    const Run run = [world = build(field), shots = shots_of(job.rays, offset)](std::span<double> answers) {
        shoot(world, shots, answers);
    };
    Contestant plain = baseline("the plain world", run_of(world_of(field), job));
    plain.tolerance = 0;
    plain.allowed_share = 0;
    return race({entrant(run), plain}, query_count, query_count);
}

Result far_away() {
    const Vec2 offset(3'900'000, -3'900'000);
    const Maker shifted = [&](const Aabb& box) {
        abut::BodyDef def = box_body(box);
        def.at += offset;
        return def;
    };
    return rays_after([&](const Field& field) { return world_of(field, shifted); }, offset);
}

World with_huge_sensor(const Field& field) {
    World world = world_of(field);
    world.add({.shape = Shape::box(-1e6, -1e6, 2e6, 2e6), .role = Role::sensor});
    return world;
}

World in_sorted_order(Field field) {
    std::ranges::sort(field.boxes, {}, &Aabb::left);
    return world_of(field);
}

/// An hour at 60 Hz in which each frame removes a body, adds one and moves four; then all go back.
Result after_an_hour() {
    // Timed twice over, and each frame's lesser time taken, so that an interrupt is not blamed on the frame.
    std::vector<double> frame_ns(std::size_t{60} * 60 * 60, 1e18);
    const auto live = [&](const Field& field) {
        World world = world_of(field);
        std::vector<Body> bodies;
        world.bodies(bodies);
        Random random;
        const auto any = [&] { return static_cast<std::size_t>(random.unit() * body_count); };
        for (double& ns : frame_ns) {
            const double start = wall_ns();
            const std::size_t i = any();
            world.remove(bodies[i]);
            bodies[i] = world.add(box_body(field.boxes[i]));
            for (int moved = 0; moved < 4; ++moved) {
                const Xy at = field.spot(random);
                world.place(bodies[any()], {at.x * 3, at.y / 3});
            }
            ns = std::min(ns, wall_ns() - start);
        }
        for (std::size_t i = 0; i < body_count; ++i) world.place(bodies[i], box_body(field.boxes[i]).at);
        return world;
    };
    live(scattered(body_count));
    Result result = rays_after(live);
    result.figures.push_back({"slowest frame", std::ranges::max(frame_ns) / 1000, "us"});
    return result;
}

/// Moves every body away and back, far enough for the index to notice.
Run jostle(const Field& field) {
    World world = world_of(field);
    std::vector<Body> bodies;
    world.bodies(bodies);
    return [world = std::move(world), bodies](std::span<double>) mutable {
        for (const int way : {100, -100}) {
            for (const Body body : bodies) world.place(body, world.position(body) + Vec2(way, way));
        }
    };
}

Result one_spot() {
    const std::size_t count = 5000;
    const Field heap{std::vector<Aabb>(count, {0, 0, 12, 16}), 0, {}};
    return race({entrant(jostle(heap)), baseline("spread out", jostle(scattered(count)))}, 2 * count, 1);
}

Figure slowest_add(std::size_t count) {
    const Field field = scattered(count);
    std::vector<double> add_ns(field.boxes.size(), 1e18);
    for (int round = 0; round < 3; ++round) {
        World world;
        for (std::size_t i = 0; i < add_ns.size(); ++i) {
            const abut::BodyDef def = box_body(field.boxes[i]);
            const double start = wall_ns();
            world.add(def);
            add_ns[i] = std::min(add_ns[i], wall_ns() - start);
        }
    }
    return {"slowest of " + std::to_string(count), std::ranges::max(add_ns) / 1000, "us"};
}

}  // namespace

std::vector<Workload> scaling_workloads() {
    std::vector<Workload> all;
    for (const int count : {100, 1000, most_pushed}) {
        all.push_back({"push-chain-" + std::to_string(count),
                       [count] { return pushes(chain(count), "10 crates", chain(10)); }});
    }
    for (const int count : {1000, most_pushed}) {
        all.push_back({"push-gaps-" + std::to_string(count), [count] {
                           return pushes(chain_with_gaps(count), "100 crates", chain_with_gaps(100));
                       }});
    }
    for (const int count : {100, 1000, most_pushed}) {
        all.push_back({"push-platforms-" + std::to_string(count),
                       [count] { return pushes(platforms(count), "10 platforms", platforms(10)); }});
    }
    all.insert(
        all.end(),
        {
            {"push-one-spot", heap_of_crates},
            {"push-large-world",
             [] { return pushes(chain(10, world_of(scattered(1'000'000))), "an empty world", chain(10)); }},
            {"push-far-away",
             [] { return pushes(chain(10, {}, {3'900'000, -3'900'000}), "at the origin", chain(10)); }},
            {"awkward-far-away", far_away},
            {"awkward-huge-body", [] { return rays_after(with_huge_sensor); }},
            {"awkward-sorted", [] { return rays_after(in_sorted_order); }},
            {"awkward-hour", after_an_hour},
            {"awkward-one-spot", one_spot},
            {"awkward-add", [] { return Result{.figures = {slowest_add(100'000), slowest_add(1'000'000)}}; }},
        });
    return all;
}

}  // namespace bench
