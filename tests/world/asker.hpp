// A world of every shape, and every query to ask of it.
#pragma once

#include <abut/abut.hpp>

namespace abut {

inline std::vector<Shape> assorted_shapes() {
    const Shape mask = Shape::mask(40, 12, [](int x, int y) { return (x * 7 + y * 3) % 5 != 0; });
    const Shape notched = Shape::polygon({{0, 0}, {0, 9}, {5, 3}, {9, 9}, {9, 0}});
    const std::vector<Tile> cells{{1}, {.id = 2, .transpose = true}, {}, {2}};
    return {Shape::box(0, 0, 9, 7),
            Shape::circle(0, 0, 6),
            Shape::ellipse(0, 0, 9, 4),
            mask,
            notched,
            Shape::tiles(2, 2, {9, 9}, std::vector{mask, notched}, cells),
            Shape::compound({mask, Shape::circle(0, 0, 6)})};
}

inline World busy_world(const std::vector<Shape>& shapes) {
    World world;
    const Kind kind = world.kind("thing");
    world.add({.shape = Shape::chain({{-9, -9}, {300, -20}, {310, 300}})});
    for (int i = 0; i < 140; ++i) {
        world.add({.shape = shapes[static_cast<std::size_t>(i) % shapes.size()],
                   .at = {i % 12 * 25, i / 12 * 25},
                   .scale = {1, i % 5 == 0 ? 1.3 : 1},
                   .angle = i % 3 * 20,
                   .role = i % 4 == 0 ? Role::crate : Role::solid,
                   .kind = kind});
    }
    return world;
}

struct Asker {
    // A digest of the answers to every query.
    std::int64_t ask(const World& world, const std::vector<Shape>& shapes) {
        const Kind kind = world.find_kind("thing");
        std::int64_t sum = 0;
        const auto note = [&](auto value) {
            sum = sum * 31 % 1'000'000'007 + static_cast<std::int64_t>(value);
        };
        const auto any = [](Body) { return true; };
        world.bodies(all);
        for (int i = 0; i < 21; ++i) {
            const Vec2 from{i * 13.7, 290 - i * 11};
            const Vec2 to{200 - i, i * 9.1};
            const Placed probe{
                shapes[static_cast<std::size_t>(i) % shapes.size()], from, {1, 1 + i % 2}, i % 3 * 11};
            const Placed other{shapes[3], to};
            const Body body = all[static_cast<std::size_t>(i) + 1];
            note(world.raycast(from, to, {.kinds = kind}, any).distance.raw());
            note(world.raycast_any(from, to));
            note(world.point(from).id + world.overlap(probe).id + world.nearest(from).body.id);
            note(world.sweep(probe, to - from).distance.raw() + world.smooth_normal(from, 9).x.raw());
            note(world.distance(body, all[30]).raw() + world.distance(body, to).raw() +
                 world.bounds(body).w.raw());
            note(world.fits(body, probe.shape, to) || world.overlapping_any(body) || world.is_a(body, kind));
            note(world.pixel_position(body).x.raw() + world.get(body).at.y.raw());
            note(overlaps(probe, other) || contains(probe, to) || raycast(probe, to, from));
            note(sweep(probe, to - from, other).distance.raw() + distance(probe, other).raw());
            world.raycast_all(from, to, hits);
            world.raycast_spans(from, to, spans);
            world.visibility(from, {from.x - 20, from.y - 20, 40, 40}, points);
            note(hits.size() + spans.size() + points.size());
            world.point_all(from, bodies);
            world.overlapping(body, bodies);
            world.overlap_all(probe, bodies);
            note(bodies.size());
        }
        world.overlapping_pairs(kind, kind, pairs);
        note(pairs.size() + world.hash() % 1000);
        return sum;
    }

    std::vector<Body> all;
    std::vector<Body> bodies;
    std::vector<RayHit> hits;
    std::vector<RaySpan> spans;
    std::vector<Vec2> points;
    std::vector<BodyPair> pairs;
};

}  // namespace abut
