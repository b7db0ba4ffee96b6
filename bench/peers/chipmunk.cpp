#include "peers/driver.hpp"

#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

cpBB bounds_of(void* object) {
    const auto* box = static_cast<const Aabb*>(object);
    return cpBBNew(box->left, box->top, box->right, box->bottom);
}

class Chipmunk {
public:
    std::vector<Aabb> boxes;

    /// A spatial hash.
    Chipmunk(const std::vector<Aabb>& field, float cell, int slots_per_box)
        : Chipmunk(field,
                   cpSpaceHashNew(cell, slots_per_box * static_cast<int>(field.size()), bounds_of, nullptr)) {
    }
    /// A tree.
    explicit Chipmunk(const std::vector<Aabb>& field) : Chipmunk(field, cpBBTreeNew(bounds_of, nullptr)) {
        cpBBTreeOptimize(index_.get());
    }

    float cast(const Ray& ray, const Slab& slab) {
        float best = 1;
        const auto hit = [](void* test, void* box, void* data) -> cpFloat {
            float& t = *static_cast<float*>(data);
            return t = static_cast<const Slab*>(test)->time(*static_cast<const Aabb*>(box), t);
        };
        cpSpatialIndexSegmentQuery(index_.get(), const_cast<Slab*>(&slab), cpv(ray.from.x, ray.from.y),
                                   cpv(ray.to.x, ray.to.y), 1, hit, &best);
        return best;
    }

    template <class Visit>
    void query(Aabb region, Visit visit) {
        const auto each = [](void* self, void* box, cpCollisionID id, void* data) {
            const auto place = static_cast<const Aabb*>(box) - static_cast<Chipmunk*>(self)->boxes.data();
            (*static_cast<Visit*>(data))(static_cast<std::size_t>(place));
            return id;
        };
        cpSpatialIndexQuery(index_.get(), this, bounds_of(&region), each, &visit);
    }

    void refresh(const std::vector<Xy>&) { cpSpatialIndexReindex(index_.get()); }

private:
    Chipmunk(const std::vector<Aabb>& field, cpSpatialIndex* index)
        : boxes(field), index_(index, cpSpatialIndexFree) {
        for (std::size_t i = 0; i < boxes.size(); ++i) cpSpatialIndexInsert(index, &boxes[i], i);
    }

    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
};

}  // namespace

Contestant chipmunk_hash(const Task& task) {
    Contestant result{"Chipmunk hash", {}};
    for (const float cell : task.cell_sizes) {
        for (const int slots_per_box : {2, 10})
            result.settings.push_back(setting<Chipmunk>(task, cell, slots_per_box));
    }
    return result;
}

Contestant chipmunk_tree(const Task& task) { return {"Chipmunk tree", {setting<Chipmunk>(task)}}; }

}  // namespace bench
