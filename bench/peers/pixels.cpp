// What games do for rays through a mask, a byte to a pixel.
#include "peers/peers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bench {
namespace {

/// Rounds down, for the coordinates that rays reach.
int pixel_of(float v) { return static_cast<int>(v + 4096) - 4096; }

/// Looks at one pixel for each along the longer axis.
bool blocked(const Grid& mask, Xy from, Xy to) {
    const int steps = static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))) + 1;
    const Xy step{(to.x - from.x) / static_cast<float>(steps), (to.y - from.y) / static_cast<float>(steps)};
    for (int i = 0; i <= steps; ++i) {
        if (mask.at(pixel_of(from.x), pixel_of(from.y))) return true;
        from = {from.x + step.x, from.y + step.y};
    }
    return false;
}

/// Looks at every pixel that the ray crosses.
double step_through(const Grid& mask, const Ray& ray) {
    struct Axis {
        int pixel;
        int step;
        double pace;
        double next;

        Axis(double from, double to)
            : pixel(static_cast<int>(std::floor(from))),
              step(to < from ? -1 : 1),
              pace(1 / std::abs(to - from)),
              next((to < from ? from - pixel : pixel + 1 - from) * pace) {}
        double cross() {
            pixel += step;
            return std::exchange(next, next + pace);
        }
    };
    Axis x(ray.from.x, ray.to.x);
    Axis y(ray.from.y, ray.to.y);
    for (double t = 0; t < 1; t = x.next < y.next ? x.cross() : y.cross()) {
        if (mask.at(x.pixel, y.pixel)) return t * ray.length;
    }
    return miss;
}

}  // namespace

Contestant pixel_halving(const Grid& mask, const std::vector<Ray>& rays) {
    Run run = for_each(rays, [&mask](const Ray& ray) {
        return halve(ray, [&](Xy from, Xy to) { return blocked(mask, from, to); });
    });
    // The line test skips the corners of pixels, so halving misses grazing hits.
    return {.name = "halving a line test",
            .settings = {[run] { return run; }},
            .tolerance = 2,
            .allowed_share = 0.05};
}

Contestant pixel_stepping(const Grid& mask, const std::vector<Ray>& rays) {
    Run run = for_each(rays, [&mask](const Ray& ray) { return step_through(mask, ray); });
    return {.name = "pixel stepping", .settings = {[run] { return run; }}, .aside = true};
}

}  // namespace bench
