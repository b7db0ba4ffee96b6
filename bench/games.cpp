// Work as a game gives it, through each library's own world.
#include "jobs.hpp"
#include "stages.hpp"

#include <memory>

namespace bench {
namespace {

using abut::Body;
using abut::Vec2;
using abut::World;

constexpr std::size_t question_count = 10'000;

Vec2 to_abut(Xy p) { return {p.x, p.y}; }

Body add_actor(World& world, const Prop& shape, abut::Kind kind = {}) {
    abut::BodyDef def = body_of(shape);
    def.role = abut::Role::actor;
    def.kind = kind;
    return world.add(def);
}

/// How close a peer's answers must be to abut's.
struct Agreement {
    double tolerance;
    double allowed_share;
};

Result against_engines(Run own, const Game& game, std::size_t operations, std::size_t answers,
                       Agreement agreement) {
    std::vector<Contestant> all{entrant(std::move(own))};
    for (Contestant peer : {chipmunk_space(game), box2d_world(game)}) {
        peer.tolerance = agreement.tolerance;
        peer.allowed_share = agreement.allowed_share;
        if (!peer.settings.empty()) all.push_back(std::move(peer));
    }
    return race(all, operations, answers);
}

/// From spots with room for any of the shapes that are cast.
std::vector<Ray> rays_in(const Stage& stage, float shortest, float longest) {
    const IsFree is_free = free_in(stage.world);
    const IsFree has_room = [&](const Aabb& spot) {
        return is_free({spot.left - 10, spot.top - 10, spot.right + 10, spot.bottom + 10});
    };
    return rays(square(stage.side), question_count, has_room, shortest, longest);
}

std::vector<Xy> spots_in(const Stage& stage) {
    std::vector<Xy> spots;
    for (const Ray& ray : rays_in(stage, 1, 2)) spots.push_back(ray.from);
    return spots;
}

Result shoot_in(const Stage& stage, float shortest = 64, float longest = 1024) {
    const Game game{stage.props, RayJob{rays_in(stage, shortest, longest)}};
    const Run own = [&, shots = shots_of(std::get<RayJob>(game.job).rays)](std::span<double> answers) {
        shoot(stage.world, shots, answers);
    };
    return against_engines(own, game, question_count, question_count, {0.1, 0.005});
}

Result probe_with(const Prop& shape) {
    const Stage stage = strewn(Form::any);
    const ProbeJob job{shape, spots_in(stage)};
    const Run own = for_each(job.spots, [&, probe = abut::Placed{body_of(shape).shape},
                                         found = std::vector<Body>()](Xy spot) mutable {
        probe.at = to_abut(spot);
        stage.world.overlap_all(probe, found);
        return static_cast<double>(found.size());
    });
    return against_engines(own, {stage.props, job}, question_count, question_count, {0, 0.01});
}

Result cast(const Prop& shape) {
    const Stage stage = strewn(Form::any);
    const CastJob job{shape, rays_in(stage, 16, 256)};
    const Run own =
        for_each(job.rays, [&, mover = abut::Placed{body_of(shape).shape}](const Ray& ray) mutable {
            mover.at = to_abut(ray.from);
            return stage.world.sweep(mover, to_abut(ray.to) - mover.at).distance.to_double();
        });
    // Box2D stops a little way into what it meets.
    return against_engines(own, {stage.props, job}, question_count, question_count, {2, 0.02});
}

Result run_in(Stage stage, const Prop& shape, Gait gait) {
    constexpr std::size_t count = 200;
    World& world = stage.world;
    RunJob job{shape, {}};
    // Each starts just off the ground, and cannot get to the level's edge.
    for (const Xy spot : spots_in(stage)) {
        const abut::SweepHit ground =
            world.sweep({abut::Shape::box(-8, -9, 16, 19), to_abut(spot)}, {0, 256});
        if (ground && std::abs(2 * spot.x - stage.side) < stage.side - 256)
            job.starts.push_back({spot.x, ground.at.y.to_float()});
        if (job.starts.size() == count) break;
    }
    std::vector<Body> actors(count);
    for (Body& actor : actors) actor = add_actor(world, shape);
    const Run own = [&](std::span<double> answers) {
        Runners runners(job);
        for (std::size_t i = 0; i < count; ++i) world.place(actors[i], to_abut(job.starts[i]));
        const auto step = [&](std::size_t i) {
            const Vec2 by = to_abut(runners.velocities[i]);
            const Vec2 to = gait == Gait::walk ? world.walk(actors[i], by).at : world.move(actors[i], by).at;
            return Xy{to.x.to_float(), to.y.to_float()};
        };
        runners.play(answers, [] {}, step);
    };
    // Only `walk` keeps its whole speed on a slope.
    return against_engines(own, {stage.props, job}, count * Runners::frames, 2, {0.25, 0});
}

Result pairs_of(const std::function<Prop(float)>& shape_of_size) {
    constexpr std::size_t count = 2000;
    PairJob job{{}, velocities(count, 2)};
    World world;
    const abut::Kind kind = world.kind("drifter");
    std::vector<Body> bodies;
    for (Random random; bodies.size() < count;) {
        Prop& shape = job.shapes.emplace_back(shape_of_size(random.between(4, 12)));
        shape.at = {random.between(0, 1500), random.between(0, 1500)};
        bodies.push_back(add_actor(world, shape, kind));
    }
    const Run own = [&, pairs = std::vector<abut::BodyPair>()](std::span<double> answers) mutable {
        for (int frame = 0; double& answer : answers) {
            const int time = PairJob::time_of(frame++);
            for (std::size_t i = 0; i < count; ++i) world.place(bodies[i], to_abut(job.place(i, time)));
            world.overlapping_pairs(kind, kind, pairs);
            answer = static_cast<double>(pairs.size());
        }
    };
    return against_engines(own, {{}, job}, count * frames_per_run, frames_per_run, {10, 0});
}

Result churn() {
    Stage stage = strewn(Form::any);
    const ChurnJob job{spots_in(stage)};
    const auto add = [&](Xy at) {
        return stage.world.add({.shape = abut::Shape::circle(0, 0, ChurnJob::radius), .at = to_abut(at)});
    };
    const Run own =
        job.run(add, [&](Body body) { stage.world.remove(body); }, [&] { return stage.world.size(); });
    return against_engines(own, {stage.props, job}, question_count, 1, {0, 0});
}

}  // namespace

std::vector<Workload> game_workloads() {
    std::vector<Workload> all;
    const auto add = [&](const std::string& name, const auto& measure) {
        all.push_back({"game-" + name, measure});
    };

    for (int form = 0; const char* name : {"boxes", "circles", "polygons", "turned-boxes", "capsules"})
        add(std::string("ray-") + name, [of = static_cast<Form>(form++)] { return shoot_in(strewn(of)); });
    add("ray-tiles", [] { return shoot_in(tile_storeys()); });
    add("ray-hills", [] { return shoot_in(polygon_storeys()); });
    add("bullets", [] { return shoot_in(strewn(Form::any), 8, 32); });

    struct Sizes {
        std::string name;
        Prop character;
        Prop blast;
    };
    const std::vector<Sizes> shapes{{"box", Prop::box(12, 16), Prop::box(96, 96)},
                                    {"circle", Prop::circle(7), Prop::circle(48)},
                                    {"capsule", Prop::capsule(3, 5), Prop::capsule(24, 32)}};
    for (const Sizes& s : shapes) add("overlap-" + s.name, [s] { return probe_with(s.blast); });
    for (const Sizes& s : shapes) add("cast-" + s.name, [s] { return cast(s.character); });
    for (const auto& ground : {std::pair("-boxes", &box_storeys), std::pair("-tiles", &tile_storeys),
                               std::pair("-hills", &polygon_storeys), std::pair("-pixels", &pixel_storeys)}) {
        for (const Sizes& s : shapes)
            add("walk-" + s.name + ground.first,
                [=] { return run_in(ground.second(), s.character, Gait::walk); });
        add(std::string("move-circle") + ground.first,
            [=] { return run_in(ground.second(), Prop::circle(7), Gait::slide); });
    }
    add("pairs-circles", [] { return pairs_of(Prop::circle); });
    add("pairs-capsules",
        [] { return pairs_of([](float size) { return Prop::capsule(size / 2, size * 0.75F); }); });
    add("add-remove", churn);
    return all;
}

}  // namespace bench
