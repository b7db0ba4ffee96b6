// Does any job with any peer's index, which offers:
//   boxes                  its own copy of the field's
//   cast(ray, slab)        the time of the nearest hit, or 1
//   query(box, visit)      calls visit(id) for the boxes near, which may return false to stop it
//   refresh(velocities)    catches up with boxes that have all moved
#pragma once

#include "peers/peers.hpp"

#include <algorithm>
#include <memory>

namespace bench {

/// The usual ray test for boxes.
class Slab {
public:
    explicit Slab(const Ray& ray)
        : from_(ray.from), inverse_{1 / (ray.to.x - ray.from.x), 1 / (ray.to.y - ray.from.y)} {}

    /// When the ray enters the box, or `limit` if that is sooner.
    [[nodiscard]] float time(const Aabb& box, float limit) const {
        const float x0 = (box.left - from_.x) * inverse_.x;
        const float x1 = (box.right - from_.x) * inverse_.x;
        const float y0 = (box.top - from_.y) * inverse_.y;
        const float y1 = (box.bottom - from_.y) * inverse_.y;
        const float enter = std::max({std::min(x0, x1), std::min(y0, y1), 0.0F});
        const float leave = std::min({std::max(x0, x1), std::max(y0, y1), limit});
        return enter <= leave ? enter : limit;
    }

private:
    Xy from_;
    Xy inverse_;
};

template <class Index>
Run drive(const std::shared_ptr<Index>& index, const RayJob& job) {
    return for_each(job.rays, [index](const Ray& ray) {
        const float t = index->cast(ray, Slab(ray));
        return t < 1 ? t * ray.length : miss;
    });
}

template <class Index>
Run drive(const std::shared_ptr<Index>& index, const OverlapJob& job) {
    return for_each(job.regions, [index, found = std::vector<std::size_t>()](const Aabb& region) mutable {
        found.clear();
        index->query(region, [&](std::size_t id) {
            if (index->boxes[id].overlaps(region)) found.push_back(id);
            return true;
        });
        std::size_t sum = 0;
        for (const std::size_t id : found) sum += id + 1;
        return static_cast<double>(sum);
    });
}

template <class Index>
Run drive(const std::shared_ptr<Index>& index, const UpdateJob& job) {
    return [index, velocities = job.velocities](std::span<double> answers) mutable {
        std::vector<Aabb>& boxes = index->boxes;
        auto answer = answers.begin();
        for (int frame = 0; frame < frames_per_run; ++frame) {
            for (std::size_t i = 0; i < boxes.size(); ++i)
                boxes[i] = boxes[i].moved(velocities[i].x, velocities[i].y);
            index->refresh(velocities);
            for (std::size_t i = 0; i < boxes.size(); ++i) {
                bool any = false;
                index->query(boxes[i], [&](std::size_t id) {
                    any = any || (id != i && boxes[id].overlaps(boxes[i]));
                    return !any;
                });
                *answer++ = any ? 1 : 0;
            }
        }
        for (Xy& v : velocities) v = {-v.x, -v.y};
    };
}

/// Moves an actor along x and then y, as far as the boxes near it allow.
inline void sweep(Aabb& actor, Xy& velocity, const std::vector<Aabb>& nearby) {
    float x = velocity.x;
    for (const Aabb& b : nearby) {
        if (b.top >= actor.bottom || b.bottom <= actor.top) continue;
        if (b.left >= actor.right) x = std::min(x, b.left - actor.right);
        if (b.right <= actor.left) x = std::max(x, b.right - actor.left);
    }
    actor = actor.moved(x, 0);
    float y = velocity.y;
    for (const Aabb& b : nearby) {
        if (b.left < actor.right && b.right > actor.left && b.top >= actor.bottom)
            y = std::min(y, b.top - actor.bottom);
    }
    actor = actor.moved(0, y);
    velocity = {x == velocity.x ? x : -velocity.x, y == velocity.y ? y : 0};
}

/// The actors are kept out of the index, which spares the peer the work of updating it.
template <class Index>
Run drive(const std::shared_ptr<Index>& index, const MoveJob& job) {
    return [index, state = job, nearby = std::vector<Aabb>()](std::span<double> answers) mutable {
        for (int frame = 0; frame < frames_per_run; ++frame) {
            for (std::size_t i = 0; i < state.actors.size(); ++i) {
                Aabb& actor = state.actors[i];
                Xy& v = state.velocities[i];
                v.y = std::min(v.y + gravity, fastest_fall);
                nearby.clear();
                index->query({actor.left + std::min(v.x, 0.0F), actor.top, actor.right + std::max(v.x, 0.0F),
                              actor.bottom + v.y},
                             [&](std::size_t id) {
                                 nearby.push_back(index->boxes[id]);
                                 return true;
                             });
                sweep(actor, v, nearby);
                answers[i] = actor.left + actor.top;
            }
        }
    };
}

/// One setting of a peer: its index is made from the field's boxes and the arguments.
template <class Index, class... Arguments>
std::function<Run()> setting(const Task& task, Arguments... arguments) {
    return [&task, arguments...] {
        const auto index = std::make_shared<Index>(task.field.boxes, arguments...);
        return std::visit([&](const auto& job) { return drive(index, job); }, task.job);
    };
}

}  // namespace bench
