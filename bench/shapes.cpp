// Other shapes, each against boxes doing the same work.
#include "jobs.hpp"

#include <cmath>

namespace bench {
namespace {

using abut::BodyDef;
using abut::Shape;

constexpr std::size_t obstacle_count = 10'000;
constexpr std::size_t ray_count = 20'000;
constexpr std::size_t walker_count = 1000;

BodyDef circle_body(const Aabb& box) {
    const float radius = std::min(box.right - box.left, box.bottom - box.top) / 2;
    return {.shape = Shape::circle(radius, radius, radius), .at = {box.left, box.top}};
}

BodyDef hexagon_body(const Aabb& box) {
    const float w = box.right - box.left;
    const float h = box.bottom - box.top;
    return {.shape = Shape::polygon(
                {{w / 4, 0}, {w * 0.75, 0}, {w, h / 2}, {w * 0.75, h}, {w / 4, h}, {0, h / 2}}),
            .at = {box.left, box.top}};
}

/// An oval of pixels.
BodyDef mask_body(const Aabb& box) {
    const auto w = static_cast<int>(box.right - box.left);
    const auto h = static_cast<int>(box.bottom - box.top);
    const auto inside = [&](int x, int y) {
        return std::hypot((2.0 * x + 1) / w - 1, (2.0 * y + 1) / h - 1) < 1;
    };
    return {.shape = Shape::mask(w, h, inside), .at = {box.left, box.top}};
}

BodyDef turned_mask_body(const Aabb& box) {
    BodyDef def = mask_body(box);
    def.angle = std::fmod(box.left, 360);
    return def;
}

BodyDef actor_body(const Aabb& box) {
    BodyDef def = box_body(box);
    def.role = abut::Role::actor;
    return def;
}

Result shoot_at(const Maker& make) {
    const Field field = scattered(obstacle_count);
    const RayJob job{rays(field, ray_count, free_in(field))};
    return race(
        {entrant(run_of(world_of(field, make), job)), baseline("boxes", run_of(world_of(field), job))},
        ray_count, ray_count);
}

Result update_among(const Maker& make) {
    const Field field = scattered(walker_count, 8, 32);
    const UpdateJob job{velocities(walker_count, 2)};
    return race(
        {entrant(run_of(world_of(field, make), job)), baseline("boxes", run_of(world_of(field), job))},
        walker_count * frames_per_run, walker_count * frames_per_run);
}

Result go_among(const Maker& obstacle, const Maker& actor, Gait gait) {
    const Field field = walled(obstacle_count);
    const abut::World world = world_of(field, obstacle);
    const MoveJob job =
        walkers(field, walker_count, [in_world = free_in(world), in_field = free_in(field)](const Aabb& box) {
            return in_world(box) && in_field(box);
        });
    return race({entrant(run_of(world, job, gait, actor)),
                 baseline("boxes walking", run_of(world_of(field), job, Gait::walk))},
                walker_count * frames_per_run, walker_count);
}

Result walk_on_terrain() {
    const Grid mask = terrain(2048, 192);
    abut::World world;
    world.add({.shape = Shape::mask(mask.side, mask.side, mask.cells)});
    const Field field = merged(mask, 1);
    const MoveJob job = walkers(field, walker_count, free_in(world));
    return race({entrant(run_of(world, job, Gait::walk)),
                 baseline("merged boxes", run_of(world_of(field), job, Gait::walk))},
                walker_count * frames_per_run, walker_count);
}

}  // namespace

std::vector<Workload> shape_workloads() {
    return {
        {"circles-ray", [] { return shoot_at(circle_body); }},
        {"polygons-ray", [] { return shoot_at(hexagon_body); }},
        {"masks-ray", [] { return shoot_at(mask_body); }},
        {"turned-masks-ray", [] { return shoot_at(turned_mask_body); }},
        {"actors-update", [] { return update_among(actor_body); }},
        {"circles-update", [] { return update_among(circle_body); }},
        {"polygons-update", [] { return update_among(hexagon_body); }},
        {"masks-update", [] { return update_among(mask_body); }},
        {"turned-masks-update", [] { return update_among(turned_mask_body); }},
        {"boxes-slide", [] { return go_among(box_body, box_body, Gait::slide); }},
        {"circles-slide", [] { return go_among(circle_body, circle_body, Gait::slide); }},
        {"polygons-walk", [] { return go_among(hexagon_body, box_body, Gait::walk); }},
        {"masks-walk", [] { return go_among(mask_body, mask_body, Gait::walk); }},
        {"turned-masks-walk", [] { return go_among(turned_mask_body, box_body, Gait::walk); }},
        {"terrain-walk", walk_on_terrain},
    };
}

}  // namespace bench
