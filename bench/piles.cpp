// A blade that sweeps loose balls 2 px a frame, seen from above, against Chipmunk's step on the same balls.
#include "peers/engines.hpp"

#include <abut/abut.hpp>

#include <limits>

namespace bench {
namespace {

using abut::Body;
using abut::Shape;
using abut::World;

constexpr int spacing = 24;

/// Balls of radius 8 in ragged rows, twice as long as they are wide.
struct Layout {
    int rows;
    int length;
    std::vector<Xy> balls;

    Layout(int count, std::uint64_t seed)
        : rows(static_cast<int>(std::sqrt(count / 2.0))), length((count / rows + 1) * spacing + 16) {
        Random random(seed);
        const auto place = [&](int cell) {
            return static_cast<float>(cell * spacing) + std::floor(random.between(8, 16));
        };
        for (int i = 0; i < count; ++i) balls.push_back({place(i / rows), place(i % rows)});
    }
    [[nodiscard]] int frames() const { return length / 2; }
};

double median(std::vector<double> times) {
    const auto middle = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, middle);
    return *middle;
}

/// Appends the time of each push. False if the blade halts in the open, or leaves an overlap.
bool sweep(const Layout& layout, bool has_walls, std::vector<double>& times) {
    World world({.up = {0, 0}});
    const Body blade = world.add({.shape = Shape::box(-16, -2000, 16, 4000)});
    if (has_walls) {
        const int width = layout.rows * spacing;
        for (const int y : {-16, width}) world.add({.shape = Shape::box(0, y, layout.length, 16)});
        world.add({.shape = Shape::box(layout.length, 0, 16, width)});
    }
    std::vector<Body> balls;
    balls.reserve(layout.balls.size());
    for (const Xy at : layout.balls)
        balls.push_back(
            world.add({.shape = Shape::circle(0, 0, 8), .at = {at.x, at.y}, .role = abut::Role::crate}));

    // A copy makes each push too, and the lesser time counts, so that an interrupt is not blamed on it.
    World twin = world;
    bool is_sound = true;
    for (int frame = 0; frame < layout.frames(); ++frame) {
        double& least = times.emplace_back(std::numeric_limits<double>::max());
        for (World* each : {&world, &twin}) {
            const double start = cpu_ns();
            const bool halted = each->push(blade, {2, 0}).halted != 0;
            least = std::min(least, cpu_ns() - start);
            is_sound = is_sound && (has_walls || !halted);
        }
        is_sound =
            is_sound && std::ranges::none_of(balls, [&](Body ball) { return world.overlapping_any(ball); });
    }
    return is_sound;
}

Result pile(int count, bool has_walls) {
    Result result;
    std::vector<double> pushes;
    std::vector<double> steps;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Layout layout(count, seed);
        const std::vector<double> once = chipmunk_sweep(layout.balls, layout.frames());
        result.agreed &= sweep(layout, has_walls, pushes);
        const std::vector<double> again = chipmunk_sweep(layout.balls, layout.frames());
        for (std::size_t i = 0; i < once.size(); ++i) steps.push_back(std::min(once[i], again[i]));
    }
    const double step = median(steps);
    result.timings = {{"abut", median(pushes)}, {"Chipmunk", step}};
    result.figures = {{"median", median(pushes) / step, "steps"},
                      {"worst", std::ranges::max(pushes) / step, "steps"}};
    return result;
}

}  // namespace

std::vector<Workload> pile_workloads() {
    std::vector<Workload> all;
    for (const bool has_walls : {false, true}) {
        for (const int count : {30, 100, 300}) {
            all.push_back({(has_walls ? "pile-dead-end-" : "pile-open-") + std::to_string(count),
                           [=] { return pile(count, has_walls); }});
        }
    }
    return all;
}

}  // namespace bench
