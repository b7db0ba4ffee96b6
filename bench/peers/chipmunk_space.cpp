#include "peers/engines.hpp"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <numbers>

namespace bench {
namespace {

cpVect to_chipmunk(Xy p) { return cpv(p.x, p.y); }

/// A space, and all that was made for it.
class Space {
public:
    /// With no cell size it keeps Chipmunk's trees.
    Space(const std::vector<Prop>& scenery, float cell) {
        if (cell > 0)
            cpSpaceUseSpatialHash(get(), cell, std::max(5 * static_cast<int>(scenery.size()), 10'000));
        for (const Prop& prop : scenery) cpSpaceAddShape(get(), shape(get()->staticBody, prop));
        if (cell == 0 && !scenery.empty()) cpBBTreeOptimize(get()->staticShapes);
    }

    [[nodiscard]] cpSpace* get() const { return space_.get(); }

    cpBody* keep(cpBody* body) { return bodies_.emplace_back(body, cpBodyFree).get(); }

    cpShape* shape(cpBody* body, const Prop& prop) {
        const cpTransform place =
            cpTransformRigid(to_chipmunk(prop.at), prop.degrees * std::numbers::pi / 180);
        std::vector<cpVect> points;
        points.reserve(prop.points.size());
        for (const Xy p : prop.points) points.push_back(cpTransformPoint(place, to_chipmunk(p)));
        const auto make = [&] {
            if (points.size() == 1) return cpCircleShapeNew(body, prop.radius, points[0]);
            if (points.size() == 2) return cpSegmentShapeNew(body, points[0], points[1], prop.radius);
            return cpPolyShapeNew(body, static_cast<int>(points.size()), points.data(), cpTransformIdentity,
                                  prop.radius);
        };
        return shapes_.emplace_back(make(), cpShapeFree).get();
    }

    /// A body that cannot turn. Those of one group pass through each other.
    cpBody* add_body(const Prop& prop, Xy at, cpGroup group = CP_NO_GROUP) {
        cpBody* body = cpSpaceAddBody(get(), keep(cpBodyNew(1, INFINITY)));
        cpBodySetPosition(body, to_chipmunk(at));
        cpSpaceAddShape(get(), shape(body, prop.placed({0, 0})))->filter.group = group;
        return body;
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;
    /// It is freed first.
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

using SharedSpace = std::shared_ptr<Space>;

Run play(const SharedSpace& space, const RayJob& job) {
    return for_each(job.rays, [space](const Ray& ray) {
        cpSegmentQueryInfo hit;
        const cpShape* met = cpSpaceSegmentQueryFirst(space->get(), to_chipmunk(ray.from),
                                                      to_chipmunk(ray.to), 0, CP_SHAPE_FILTER_ALL, &hit);
        return met != nullptr ? hit.alpha * ray.length : miss;
    });
}

Run play(const SharedSpace& space, const ProbeJob& job) {
    // For a circle, a point query is the quicker.
    if (job.shape.points.size() == 1) {
        return for_each(job.spots, [space, radius = job.shape.radius](Xy spot) {
            int found = 0;
            const auto count = [](cpShape*, cpVect, cpFloat, cpVect, void* n) { ++*static_cast<int*>(n); };
            cpSpacePointQuery(space->get(), to_chipmunk(spot), radius, CP_SHAPE_FILTER_ALL, count, &found);
            return found;
        });
    }
    cpShape* probe = space->shape(space->keep(cpBodyNewKinematic()), job.shape);
    return for_each(job.spots, [space, probe](Xy spot) {
        int found = 0;
        const auto count = [](cpShape*, cpContactPointSet*, void* n) { ++*static_cast<int*>(n); };
        cpBodySetPosition(probe->body, to_chipmunk(spot));
        cpSpaceShapeQuery(space->get(), probe, count, &found);
        return found;
    });
}

/// For a circle. The index takes no notice of a segment's radius, so this asks it for all that is swept.
Run play(const SharedSpace& space, const CastJob& job) {
    return for_each(job.rays, [space, radius = job.shape.radius](const Ray& ray) {
        struct Cast {
            cpVect from;
            cpVect to;
            cpFloat radius;
            cpFloat time;
        } cast{to_chipmunk(ray.from), to_chipmunk(ray.to), radius, 1};
        const auto test = [](cpShape* shape, void* data) {
            auto& [from, to, size, time] = *static_cast<Cast*>(data);
            cpSegmentQueryInfo hit;
            if (cpShapeSegmentQuery(shape, from, to, size, &hit) != 0) time = std::min(time, hit.alpha);
        };
        const cpBB swept = cpBBMerge(cpBBNewForCircle(cast.from, radius), cpBBNewForCircle(cast.to, radius));
        cpSpaceBBQuery(space->get(), swept, CP_SHAPE_FILTER_ALL, test, &cast);
        return cast.time * ray.length;
    });
}

/// Chipmunk has no character mover. A character is a body that is forced to the velocity it wants.
Run play(const SharedSpace& space, const RunJob& job) {
    Prop shape = job.shape;
    if (shape.is_box) {
        // Rounded corners keep it from catching on seams.
        shape = Prop::box(2 * shape.points[2].x - 2, 2 * shape.points[2].y - 2);
        shape.radius = 1;
    }
    std::vector<cpBody*> bodies;
    bodies.reserve(job.starts.size());
    for (const Xy start : job.starts) bodies.push_back(space->add_body(shape, start, 1));
    return [space, bodies, &job](std::span<double> answers) {
        Runners runners(job);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            cpBodySetPosition(bodies[i], to_chipmunk(job.starts[i]));
            bodies[i]->v = cpvzero;
        }
        const auto step_all = [&] {
            for (std::size_t i = 0; i < bodies.size(); ++i)
                bodies[i]->f = to_chipmunk(runners.velocities[i]) - bodies[i]->v;
            cpSpaceStep(space->get(), 1);
        };
        // The velocity that a step has solved is applied by the next one.
        runners.play(answers, step_all, [&](std::size_t i) {
            const cpVect to = bodies[i]->p + bodies[i]->v;
            return Xy{static_cast<float>(to.x), static_cast<float>(to.y)};
        });
    };
}

Run play(const SharedSpace& space, const PairJob& job) {
    std::vector<cpBody*> bodies;
    bodies.reserve(job.shapes.size());
    for (const Prop& shape : job.shapes) bodies.push_back(space->add_body(shape, shape.at));
    cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(space->get());
    // It counts each contact and declines it, so nothing is solved.
    handler->preSolveFunc = [](cpArbiter*, cpSpace*, void* count) -> cpBool {
        ++*static_cast<double*>(count);
        return cpFalse;
    };
    return [space, bodies, handler, &job](std::span<double> answers) {
        for (int frame = 0; double& answer : answers) {
            const int time = PairJob::time_of(frame++);
            for (std::size_t i = 0; i < bodies.size(); ++i)
                cpBodySetPosition(bodies[i], to_chipmunk(job.place(i, time)));
            handler->userData = &(answer = 0);
            cpSpaceStep(space->get(), 1);
        }
    };
}

Run play(const SharedSpace& space, const ChurnJob& job) {
    const auto add = [space](Xy at) {
        return cpSpaceAddShape(space->get(),
                               cpCircleShapeNew(space->get()->staticBody, ChurnJob::radius, to_chipmunk(at)));
    };
    const auto remove = [space](cpShape* shape) {
        cpSpaceRemoveShape(space->get(), shape);
        cpShapeFree(shape);
    };
    return job.run(add, remove, [space] { return cpSpatialIndexCount(space->get()->staticShapes); });
}

}  // namespace

Contestant chipmunk_space(const Game& game) {
    Contestant result{"Chipmunk", {}};
    if (const auto* cast = std::get_if<CastJob>(&game.job); cast != nullptr && cast->shape.points.size() > 1)
        return result;
    for (const float cell : {128.0F, 64.0F, 32.0F, 0.0F}) {
        result.settings.emplace_back([&game, cell] {
            const auto space = std::make_shared<Space>(game.scenery, cell);
            return std::visit([&](const auto& job) { return play(space, job); }, game.job);
        });
    }
    return result;
}

std::vector<double> chipmunk_sweep(const std::vector<Xy>& balls, int steps) {
    Space space({}, 0);
    cpSpaceSetDamping(space.get(), 0);
    cpBody* blade = cpSpaceAddBody(space.get(), space.keep(cpBodyNewKinematic()));
    cpSpaceAddShape(space.get(), space.shape(blade, Prop::box(16, 4000).placed({-8, 0})));
    cpBodySetVelocity(blade, cpv(2, 0));
    for (const Xy at : balls) space.add_body(Prop::circle(8), at);
    std::vector<double> times(static_cast<std::size_t>(steps));
    for (double& ns : times) {
        const double start = cpu_ns();
        cpSpaceStep(space.get(), 1);
        ns = cpu_ns() - start;
    }
    return times;
}

void greet_chipmunk() {
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpaceFree(cpSpaceNew());
    std::fflush(stdout);
    dup2(out, STDOUT_FILENO);
    close(out);
}

std::string chipmunk_version() { return cpVersionString; }

}  // namespace bench
