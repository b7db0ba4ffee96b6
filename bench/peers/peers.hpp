// The other libraries. Each is used as a bare index, under the least code that answers the question in
// floats.
#pragma once

#include "contest.hpp"
#include "inputs.hpp"

#include <variant>

namespace bench {

inline constexpr double miss = -1;
inline constexpr int frames_per_run = 20;
inline constexpr float gravity = 0.25F;
inline constexpr float fastest_fall = 8;

/// Answers with the distance to the nearest hit, or `miss`.
struct RayJob {
    std::vector<Ray> rays;
};
/// Lists the boxes that overlap each region, and answers with the sum of their places in the field, from 1.
struct OverlapJob {
    std::vector<Aabb> regions;
};
/// Each frame moves all the boxes, and then answers for each whether it overlaps another. Each run goes back
/// the way that the last one came.
struct UpdateJob {
    std::vector<Xy> velocities;
};
/// Each frame moves each actor sideways and then down, turning it at walls. Answers with the sum of its x and
/// y.
struct MoveJob {
    std::vector<Aabb> actors;
    std::vector<Xy> velocities;
};

struct Task {
    Field field;
    std::variant<RayJob, OverlapJob, UpdateJob, MoveJob> job;
    /// The cell sizes for a spatial hash to try.
    std::vector<float> cell_sizes{32, 64, 128, 256};
};

// The task must outlast the contestant.
Contestant chipmunk_hash(const Task& task);
Contestant chipmunk_tree(const Task& task);
Contestant box2d_tree(const Task& task);
Contestant boost_rtree(const Task& task);

std::string chipmunk_version();
std::string box2d_version();
std::string boost_version();
std::string embree_version();

// For rays alone.
Contestant boost_halving(const Task& task);
Contestant embree(const Task& task);
Contestant pixel_halving(const Grid& mask, const std::vector<Ray>& rays);
Contestant pixel_stepping(const Grid& mask, const std::vector<Ray>& rays);

/// Finds the first blocked pixel of a ray by halving, given `blocked(from, to)`.
template <class Blocked>
double halve(const Ray& ray, Blocked blocked) {
    if (!blocked(ray.from, ray.to)) return miss;
    const auto at = [&](float t) {
        return Xy{ray.from.x + (ray.to.x - ray.from.x) * t, ray.from.y + (ray.to.y - ray.from.y) * t};
    };
    float clear = 0;
    float span = 1;
    while (span * ray.length > 1) {
        span /= 2;
        if (!blocked(at(clear), at(clear + span))) clear += span;
    }
    return clear * ray.length;
}

/// A run that answers each item.
template <class Item, class Answer>
Run for_each(const std::vector<Item>& items, Answer answer) {
    return [&items, answer = std::move(answer)](std::span<double> answers) mutable {
        for (std::size_t i = 0; i < items.size(); ++i) answers[i] = answer(items[i]);
    };
}

}  // namespace bench
