// Box2D 3: its tree as a bare index, and its world.
#include "peers/driver.hpp"
#include "peers/engines.hpp"

#include <box2d/box2d.h>

#include <array>
#include <numbers>

namespace bench {
namespace {

constexpr float pixels_per_metre = 32;

b2Vec2 to_box2d(Xy p) { return {p.x, p.y}; }
b2Vec2 way_of(const Ray& ray) { return to_box2d(ray.to) - to_box2d(ray.from); }

class Box2dTree {
public:
    std::vector<Aabb> boxes;

    /// A box that moves is listed with a margin.
    Box2dTree(const std::vector<Aabb>& field, float margin) : boxes(field), margin_(margin) {
        for (std::size_t i = 0; i < boxes.size(); ++i)
            proxies_.push_back(b2DynamicTree_CreateProxy(&tree_, padded(boxes[i], margin), 1, i));
        b2DynamicTree_Rebuild(&tree_, true);
    }
    Box2dTree(const Box2dTree&) = delete;
    Box2dTree& operator=(const Box2dTree&) = delete;
    ~Box2dTree() { b2DynamicTree_Destroy(&tree_); }

    float cast(const Ray& ray, const Slab& slab) {
        struct Search {
            const Aabb* boxes;
            const Slab& slab;
            float best;
        } search{boxes.data(), slab, 1};
        const auto test = [](const b2RayCastInput*, int, std::uint64_t id, void* data) {
            Search& s = *static_cast<Search*>(data);
            return s.best = s.slab.time(s.boxes[id], s.best);
        };
        const b2RayCastInput input{to_box2d(ray.from), way_of(ray), 1};
        b2DynamicTree_RayCast(&tree_, &input, 1, test, &search);
        return search.best;
    }

    template <class Visit>
    void query(const Aabb& region, Visit visit) {
        const auto each = [](int, std::uint64_t id, void* data) { return (*static_cast<Visit*>(data))(id); };
        b2DynamicTree_QueryAll(&tree_, padded(region, 0), each, &visit);
    }

    /// As its own world does: it enlarges what has left its margin, and rebuilds those parts.
    void refresh(const std::vector<Xy>&) {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (!b2AABB_Contains(b2DynamicTree_GetAABB(&tree_, proxies_[i]), padded(boxes[i], 0)))
                b2DynamicTree_EnlargeProxy(&tree_, proxies_[i], padded(boxes[i], margin_));
        }
        b2DynamicTree_Rebuild(&tree_, false);
    }

private:
    static b2AABB padded(const Aabb& b, float by) {
        return {{b.left - by, b.top - by}, {b.right + by, b.bottom + by}};
    }

    float margin_;
    b2DynamicTree tree_ = b2DynamicTree_Create(16);
    std::vector<int> proxies_;
};

b2ShapeProxy proxy_of(const Prop& prop) {
    b2ShapeProxy proxy{.points = {}, .count = 0, .radius = prop.radius};
    for (const Xy p : prop.points) proxy.points[proxy.count++] = to_box2d(p);
    return proxy;
}

class Box2dWorld {
public:
    b2WorldId id;
    b2QueryFilter filter = b2DefaultQueryFilter();

    explicit Box2dWorld(const std::vector<Prop>& scenery) {
        b2SetLengthUnitsPerMeter(pixels_per_metre);
        const b2WorldDef def = b2DefaultWorldDef();
        id = b2CreateWorld(&def);
        for (const Prop& prop : scenery) add(proxy_of(prop), prop.at, prop.degrees);
        b2World_RebuildStaticTree(id);
    }
    Box2dWorld(const Box2dWorld&) = delete;
    Box2dWorld& operator=(const Box2dWorld&) = delete;
    ~Box2dWorld() { b2DestroyWorld(id); }

    b2BodyId add(const b2ShapeProxy& form, Xy at, float degrees = 0, b2BodyType type = b2_staticBody) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = type;
        def.position = to_box2d(at);
        def.rotation = b2MakeRot(degrees * std::numbers::pi_v<float> / 180);
        const b2BodyId body = b2CreateBody(id, &def);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.invokeContactCreation = false;
        if (form.count == 1) {
            const b2Circle circle{form.points[0], form.radius};
            b2CreateCircleShape(body, &shape, &circle);
        } else if (form.count == 2) {
            const b2Capsule capsule{form.points[0], form.points[1], form.radius};
            b2CreateCapsuleShape(body, &shape, &capsule);
        } else {
            const b2Hull hull = b2ComputeHull(form.points, form.count);
            const b2Polygon polygon = b2MakePolygon(&hull, 0);
            b2CreatePolygonShape(body, &shape, &polygon);
        }
        return body;
    }

    [[nodiscard]] int count_overlaps(const b2ShapeProxy& form, Xy at) const {
        int found = 0;
        const auto count = [](b2ShapeId, void* n) { return ++*static_cast<int*>(n) != 0; };
        b2World_OverlapShape(id, to_box2d(at), &form, filter, count, &found);
        return found;
    }

    /// Gathers the planes that it touches, solves for them and casts, until it has nowhere to go.
    [[nodiscard]] b2Vec2 move(const b2Capsule& mover, b2Vec2 at, b2Vec2 goal) const {
        struct Planes {
            std::array<b2CollisionPlane, 8> all;
            std::size_t count = 0;
        };
        const auto gather = [](b2ShapeId, const b2PlaneResult* touch, void* data) {
            Planes& planes = *static_cast<Planes*>(data);
            planes.all[planes.count++] = {touch->plane, 1e30F, 0, true};
            return planes.count < planes.all.size();
        };
        for (int tries = 0; tries < 5; ++tries) {
            Planes planes;
            b2World_CollideMover(id, at, &mover, filter, gather, &planes);
            const b2Vec2 wish =
                b2SolvePlanes(goal - at, planes.all.data(), static_cast<int>(planes.count)).delta;
            const b2Vec2 way = b2World_CastMover(id, at, &mover, wish, filter) * wish;
            at += way;
            if (b2Length(way) < pixels_per_metre / 100) break;
        }
        return at;
    }
};

using SharedWorld = std::shared_ptr<Box2dWorld>;

Run play(const SharedWorld& world, const RayJob& job) {
    return for_each(job.rays, [world](const Ray& ray) {
        const b2RayResult hit =
            b2World_CastRayClosest(world->id, to_box2d(ray.from), way_of(ray), world->filter);
        return hit.hit ? hit.fraction * ray.length : miss;
    });
}

Run play(const SharedWorld& world, const ProbeJob& job) {
    return for_each(job.spots, [world, form = proxy_of(job.shape)](Xy spot) {
        return world->count_overlaps(form, spot);
    });
}

Run play(const SharedWorld& world, const CastJob& job) {
    return for_each(job.rays, [world, form = proxy_of(job.shape)](const Ray& ray) {
        float time = 1;
        const auto clip = [](b2ShapeId, b2Pos, b2Vec2, float at, void* first) {
            return *static_cast<float*>(first) = at;
        };
        b2World_CastShape(world->id, to_box2d(ray.from), &form, way_of(ray), world->filter, clip, &time);
        return time * ray.length;
    });
}

/// Its mover is always a capsule, so a box is given the largest that fits it.
Run play(const SharedWorld& world, const RunJob& job) {
    const Prop& shape = job.shape;
    const Xy half = shape.is_box ? shape.points[2] : Xy{shape.radius, shape.points.back().y + shape.radius};
    const b2Capsule mover{{0, half.x - half.y}, {0, half.y - half.x}, half.x};
    return [world, mover, &job](std::span<double> answers) {
        Runners runners(job);
        const auto step = [&](std::size_t i) {
            const b2Vec2 from = to_box2d(runners.places[i]);
            const b2Vec2 to = world->move(mover, from, from + to_box2d(runners.velocities[i]));
            return Xy{to.x, to.y};
        };
        runners.play(answers, [] {}, step);
    };
}

/// Each shape asks what it overlaps, which finds itself and each pair twice.
Run play(const SharedWorld& world, const PairJob& job) {
    std::vector<b2ShapeProxy> forms;
    std::vector<b2BodyId> bodies;
    bodies.reserve(job.shapes.size());
    for (const Prop& shape : job.shapes)
        bodies.push_back(world->add(forms.emplace_back(proxy_of(shape)), shape.at, 0, b2_kinematicBody));
    return [world, forms, bodies, &job](std::span<double> answers) {
        for (int frame = 0; double& answer : answers) {
            const int time = PairJob::time_of(frame++);
            for (std::size_t i = 0; i < bodies.size(); ++i)
                b2Body_SetTransform(bodies[i], to_box2d(job.place(i, time)), b2Rot_identity);
            int found = 0;
            for (std::size_t i = 0; i < bodies.size(); ++i)
                found += world->count_overlaps(forms[i], job.place(i, time)) - 1;
            answer = found / 2.0;
        }
    };
}

Run play(const SharedWorld& world, const ChurnJob& job) {
    return job.run(
        [world, form = proxy_of(Prop::circle(ChurnJob::radius))](Xy at) { return world->add(form, at); },
        b2DestroyBody, [world] { return b2World_GetCounters(world->id).bodyCount; });
}

}  // namespace

Contestant box2d_tree(const Task& task) {
    if (!std::holds_alternative<UpdateJob>(task.job)) return {"Box2D tree", {setting<Box2dTree>(task, 0.0F)}};
    return {
        "Box2D tree",
        {setting<Box2dTree>(task, 3.0F), setting<Box2dTree>(task, 8.0F), setting<Box2dTree>(task, 16.0F)}};
}

Contestant box2d_world(const Game& game) {
    const auto make = [&game] {
        const auto world = std::make_shared<Box2dWorld>(game.scenery);
        return std::visit([&](const auto& job) { return play(world, job); }, game.job);
    };
    return {"Box2D", {make}};
}

std::string box2d_version() {
    const b2Version v = b2GetVersion();
    return std::to_string(v.major) + '.' + std::to_string(v.minor) + '.' + std::to_string(v.revision);
}

}  // namespace bench
