// A laser sight: where a beam lands, and where it goes from there.
#include <abut/abut.hpp>

#include <cstdio>

int main() {
    abut::World world;
    const auto mirror =
        world.add({.shape = abut::Shape::polygon({{0, 16}, {16, 0}, {16, 16}}), .at = {40, 24}});
    // A sprite's mask, drawn at four times its size: every other column hangs one pixel lower.
    const auto icicles = abut::Shape::mask(16, 2, [](int x, int y) { return y == 0 || x % 2 == 1; });
    world.add({.shape = icicles, .scale = {4, 4}});
    const auto player =
        world.add({.shape = abut::Shape::box(-4, -8, 8, 16), .at = {8, 34}, .role = abut::Role::actor});

    abut::Vec2 from = world.position(player);
    abut::Vec2 beam{500, 0};
    while (const auto hit = world.raycast(from, from + beam, {.ignore = player})) {
        std::printf("hit at (%.2f, %.2f), normal (%.2f, %.2f)\n", hit.point.x.to_double(),
                    hit.point.y.to_double(), hit.normal.x.to_double(), hit.normal.y.to_double());
        if (hit.body != mirror) {
            std::printf("stopped by pixel (%d, %d)\n", hit.cell.x, hit.cell.y);
            break;
        }
        // The point is never inside what was hit, so the next ray starts right on it.
        from = hit.point;
        beam = abut::reflect(beam, hit.normal);
    }
}
