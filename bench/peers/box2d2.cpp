// Box2D 2, where there is no Box2D 3: only its tree, as its world has no overlaps, casts or mover.
#include "peers/driver.hpp"
#include "peers/engines.hpp"

#include <box2d/b2_dynamic_tree.h>

namespace bench {
namespace {

class Box2d {
public:
    std::vector<Aabb> boxes;

    /// Box2D's margins are in metres, so the scale is its setting.
    Box2d(const std::vector<Aabb>& field, float metres_per_pixel) : boxes(field), scale_(metres_per_pixel) {
        for (Aabb& box : boxes) proxies_.push_back(tree_.CreateProxy(scaled(box), &box));
    }

    float cast(const Ray& ray, const Slab& slab) {
        struct {
            const Box2d* self;
            const Slab* slab;
            float best;
            float RayCastCallback(const b2RayCastInput&, int32 proxy) {
                return best = slab->time(self->box_of(proxy), best);
            }
        } callback{this, &slab, 1};
        tree_.RayCast(&callback, {scaled(ray.from), scaled(ray.to), 1});
        return callback.best;
    }

    template <class Visit>
    void query(const Aabb& region, Visit visit) {
        struct {
            const Box2d* self;
            Visit* visit;
            bool QueryCallback(int32 proxy) {
                return (*visit)(static_cast<std::size_t>(&self->box_of(proxy) - self->boxes.data()));
            }
        } callback{this, &visit};
        tree_.Query(&callback, scaled(region));
    }

    void refresh(const std::vector<Xy>& velocities) {
        for (std::size_t i = 0; i < boxes.size(); ++i)
            tree_.MoveProxy(proxies_[i], scaled(boxes[i]), scaled(velocities[i]));
    }

private:
    [[nodiscard]] b2Vec2 scaled(Xy p) const { return {p.x * scale_, p.y * scale_}; }
    [[nodiscard]] b2AABB scaled(const Aabb& b) const {
        return {scaled(Xy{b.left, b.top}), scaled(Xy{b.right, b.bottom})};
    }
    [[nodiscard]] const Aabb& box_of(int32 proxy) const {
        return *static_cast<const Aabb*>(tree_.GetUserData(proxy));
    }

    float scale_;
    b2DynamicTree tree_;
    std::vector<int32> proxies_;
};

}  // namespace

Contestant box2d_tree(const Task& task) {
    Contestant result{"Box2D tree", {setting<Box2d>(task, 1.0F)}};
    if (std::holds_alternative<UpdateJob>(task.job)) {
        for (const float scale : {1.0F / 32, 1.0F / 128, 1.0F / 512})
            result.settings.push_back(setting<Box2d>(task, scale));
    }
    return result;
}

Contestant box2d_world(const Game& /*game*/) { return {}; }

std::string box2d_version() {
    return std::to_string(b2_version.major) + '.' + std::to_string(b2_version.minor) + '.' +
           std::to_string(b2_version.revision);
}

}  // namespace bench
