#include "jobs.hpp"

namespace bench {

using abut::Body;
using abut::Fixed;
using abut::Vec2;
using abut::World;

abut::BodyDef box_body(const Aabb& box) {
    return {.shape = abut::Shape::box(0, 0, box.right - box.left, box.bottom - box.top),
            .at = {box.left, box.top}};
}

World world_of(const Field& field, const Maker& make) {
    World world;
    for (std::uint64_t place = 0; const Aabb& box : field.boxes) {
        abut::BodyDef def = make(box);
        def.user = ++place;
        world.add(def);
    }
    return world;
}

IsFree free_in(const World& world) {
    return [&world](const Aabb& box) {
        const abut::BodyDef def = box_body(box);
        return !world.overlap({def.shape, def.at});
    };
}

Crowd::Crowd(World& world, const MoveJob& job, Gait gait, const Maker& make) : gait_(gait) {
    for (std::size_t i = 0; i < job.actors.size(); ++i) {
        abut::BodyDef def = make(job.actors[i]);
        def.role = abut::Role::actor;
        actors_.push_back({world.add(def), {job.velocities[i].x, job.velocities[i].y}});
    }
}

void Crowd::step(World& world, std::span<double> answers) {
    const abut::WalkOptions walk =
        gait_ == Gait::walk ? abut::WalkOptions{} : abut::WalkOptions{.step_up = 0, .step_down = 0};
    const abut::MoveOptions slide;
    for (auto answer = answers.begin(); Actor & actor : actors_) {
        Vec2& v = actor.velocity;
        v.y = std::min(v.y + gravity, Fixed(fastest_fall));
        const auto react = [&](const auto& result) {
            v = {result.moved.x == v.x ? v.x : -v.x, result.moved.y == v.y ? v.y : Fixed()};
            *answer++ = static_cast<double>(result.at.x + result.at.y);
        };
        if (gait_ == Gait::slide) {
            react(world.move(actor.body, v, slide));
        } else {
            react(world.walk(actor.body, v, walk));
        }
    }
}

std::vector<Shot> shots_of(const std::vector<Ray>& rays, Vec2 offset) {
    std::vector<Shot> shots;
    shots.reserve(rays.size());
    for (const Ray& ray : rays)
        shots.push_back({Vec2(ray.from.x, ray.from.y) + offset, Vec2(ray.to.x, ray.to.y) + offset});
    return shots;
}

void shoot(const World& world, std::span<const Shot> shots, std::span<double> answers) {
    const abut::Filter filter;
    for (auto answer = answers.begin(); const Shot& shot : shots) {
        const abut::RayHit hit = world.raycast(shot.from, shot.to, filter);
        *answer++ = hit ? static_cast<double>(hit.distance) : miss;
    }
}

MoveJob walkers(const Field& field, std::size_t count, const IsFree& is_free) {
    MoveJob job{free_boxes(field, count, {12, 16}, is_free), velocities(count, 2)};
    for (Xy& v : job.velocities) v.y = 0;
    return job;
}

Run run_of(World world, const RayJob& job) {
    return [world = std::move(world), shots = shots_of(job.rays)](std::span<double> answers) {
        shoot(world, shots, answers);
    };
}

Run run_of(World world, const OverlapJob& job) {
    std::vector<Vec2> corners;
    corners.reserve(job.regions.size());
    for (const Aabb& region : job.regions) corners.emplace_back(region.left, region.top);
    return [world = std::move(world), corners, region = abut::Placed{box_body(job.regions[0]).shape},
            found = std::vector<Body>(), checked = false](std::span<double> answers) mutable {
        const abut::Filter filter;
        for (auto answer = answers.begin(); const Vec2 corner : corners) {
            region.at = corner;
            world.overlap_all(region, found, filter);
            // Handles are abut's ids. Only the run that is compared turns them into the peers'.
            std::uint64_t sum = 0;
            for (const Body body : found) sum += checked ? body.id : world.user(body);
            *answer++ = static_cast<double>(static_cast<std::int64_t>(sum));
        }
        checked = true;
    };
}

Run run_of(World world, const UpdateJob& job) {
    struct Mover {
        Body body;
        Vec2 at;
        Vec2 velocity;
    };
    std::vector<Body> bodies;
    world.bodies(bodies);
    std::vector<Mover> movers;
    movers.reserve(bodies.size());
    for (auto v = job.velocities.begin(); const Body body : bodies) {
        movers.push_back({body, world.position(body), {v->x, v->y}});
        ++v;
    }
    return [world = std::move(world), movers](std::span<double> answers) mutable {
        const abut::Filter filter;
        auto answer = answers.begin();
        for (int frame = 0; frame < frames_per_run; ++frame) {
            for (Mover& mover : movers) world.place(mover.body, mover.at += mover.velocity);
            for (const Mover& mover : movers) *answer++ = world.overlapping_any(mover.body, filter) ? 1 : 0;
        }
        for (Mover& mover : movers) mover.velocity = -mover.velocity;
    };
}

Run run_of(World world, const MoveJob& job, Gait gait, const Maker& make) {
    Crowd crowd(world, job, gait, make);
    return [world = std::move(world), crowd](std::span<double> answers) mutable {
        for (int frame = 0; frame < frames_per_run; ++frame) crowd.step(world, answers);
    };
}

Contestant entrant(Run run) { return baseline("abut", std::move(run)); }

Contestant baseline(std::string name, Run run) {
    // Shared, so that the world that runs is the one that was built and not a copy of it.
    const auto shared = std::make_shared<Run>(std::move(run));
    const auto make = [shared]() -> Run {
        return [shared](std::span<double> answers) { (*shared)(answers); };
    };
    return {.name = std::move(name), .settings = {make}, .tolerance = -1};
}

}  // namespace bench
