// abut against other libraries.
#include "jobs.hpp"

namespace bench {
namespace {

Result against_peers(const Task& task, abut::World world, std::size_t operations, std::size_t answers) {
    std::vector<Contestant> all{
        entrant(std::visit([&](const auto& job) { return run_of(std::move(world), job); }, task.job)),
        chipmunk_hash(task), chipmunk_tree(task), box2d_tree(task), boost_rtree(task)};
    if (std::holds_alternative<RayJob>(task.job)) {
        if (task.field.boxes.size() == 10'000) all.push_back(boost_halving(task));
        all.push_back(embree(task));
    }
    return race(all, operations, answers);
}

Result queries(const Task& task) {
    return against_peers(task, world_of(task.field), query_count, query_count);
}

RayJob rays_in(const Field& field, float stretch = 1) {
    return {rays(field, query_count, free_in(field), 64 * stretch, 1024 * stretch)};
}

Result ray_boxes(std::size_t count) {
    const Field field = scattered(count);
    return queries({field, rays_in(field)});
}

Result ray_clustered() {
    const Field field = clustered();
    return queries({field, rays_in(field)});
}

Result ray_sparse() {
    const Field field = sparse();
    return queries({field, rays_in(field, 16), {512, 1024, 2048, 4096, 8192}});
}

Result overlap_boxes(std::size_t count) {
    const Field field = scattered(count);
    return queries(
        {field, OverlapJob{free_boxes(field, query_count, {64, 64}, [](const Aabb&) { return true; })}});
}

Result update() {
    const std::size_t count = 10'000;
    const Task task{scattered(count, 8, 32), UpdateJob{velocities(count, 2)}};
    return against_peers(task, world_of(task.field), count * frames_per_run, count * frames_per_run);
}

Result move() {
    const std::size_t count = 10'000;
    const Field field = walled(count);
    return against_peers({field, walkers(field, count, free_in(field))}, world_of(field),
                         count * frames_per_run, count);
}

Result ray_tiles() {
    const Grid cave = terrain(1024, 12);
    std::vector<abut::Tile> cells;
    cells.reserve(cave.cells.size());
    for (const std::uint8_t solid : cave.cells) cells.push_back({.id = solid});
    const std::array palette{abut::Shape::box(0, 0, 16, 16)};
    abut::World world;
    world.add({.shape = abut::Shape::tiles(cave.side, cave.side, {16, 16}, palette, cells)});
    const Field field = merged(cave, 16);
    return against_peers({field, rays_in(field), {32, 64, 128, 256, 512}}, std::move(world), query_count,
                         query_count);
}

Result ray_mask() {
    const Grid mask = terrain(2048, 192);
    abut::World world;
    world.add({.shape = abut::Shape::mask(mask.side, mask.side, mask.cells)});
    const RayJob job = rays_in(merged(mask, 1));
    return race({entrant(run_of(std::move(world), job)), pixel_halving(mask, job.rays),
                 pixel_stepping(mask, job.rays)},
                query_count, query_count);
}

}  // namespace

std::vector<Workload> peer_workloads() {
    return {
        {"ray-1k", [] { return ray_boxes(1000); }},
        {"ray-10k", [] { return ray_boxes(10'000); }},
        {"ray-100k", [] { return ray_boxes(100'000); }},
        {"ray-1m", [] { return ray_boxes(1'000'000); }},
        {"ray-clustered", ray_clustered},
        {"ray-sparse", ray_sparse},
        {"overlap-1k", [] { return overlap_boxes(1000); }},
        {"overlap-10k", [] { return overlap_boxes(10'000); }},
        {"overlap-100k", [] { return overlap_boxes(100'000); }},
        {"overlap-1m", [] { return overlap_boxes(1'000'000); }},
        {"update", update},
        {"ray-tiles", ray_tiles},
        {"ray-mask", ray_mask},
        {"move", move},
    };
}

}  // namespace bench
