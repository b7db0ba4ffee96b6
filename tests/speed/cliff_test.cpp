// Queries that pass over what cannot matter, against plainer ways to the same answers.
#include "speed/scenery.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace abut::testing {
namespace {

// Whether the polygon holds the point, or nothing if its outline is within 1/16 px.
std::optional<bool> polygon_holds(const std::vector<Vec2>& polygon, Vec2 p) {
    if (distance({Shape::chain(polygon)}, p) <= 1.0 / 16 ||
        distance({Shape::chain({polygon.back(), polygon.front()})}, p) <= 1.0 / 16)
        return std::nullopt;
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i] - p;
        const Vec2 b = polygon[(i + 1) % polygon.size()] - p;
        if ((a.y > 0) != (b.y > 0) && (a.x.raw() * b.y.raw() > a.y.raw() * b.x.raw()) == (b.y > a.y))
            inside = !inside;
    }
    return inside;
}

TEST(Sight, AgreesWithRaysAmongEveryShapeAndWithinAnyCone) {
    const Filter solids{.roles = Role::solid};
    int seen = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Scenery scenery(seed);
        const World world = scenery.world(scenery.below(30), scenery.below(12));
        Vec2 eye = scenery.vector(16, 240);
        // Some look from a surface.
        if (seed % 3 == 0) eye = world.raycast(eye, scenery.vector(16, 240), solids).point;
        const Cone cone{scenery.vector(-40, 40) + Vec2{0.25, 0},
                        seed % 2 == 0 ? 360 : 1 + scenery.below(359)};
        std::vector<Vec2> polygon;
        world.visibility(eye, {0, 0, 256, 256}, cone, polygon, solids);
        for (int i = 0; i < 150 && polygon.size() > 2; ++i) {
            // Half of the points are close to the outline.
            Vec2 p = scenery.vector(4, 248) + Vec2{0.013, 0.029};
            if (i % 2 == 0)
                p = world.raycast(eye, p, solids).point + direction(p - eye, i % 4 == 0 ? 0.25 : -0.25);
            const Fixed turn = abs(atan2(p.y - eye.y, p.x - eye.x) - atan2(cone.toward.y, cone.toward.x));
            const bool is_seen =
                std::min(turn, 360 - turn) <= cone.degrees / 2 && !world.raycast_any(eye, p, solids);
            ASSERT_EQ(polygon_holds(polygon, p).value_or(is_seen), is_seen)
                << "world " << seed << ", point " << i;
            seen += static_cast<int>(is_seen);
        }
    }
    EXPECT_GT(seen, 2000);
}

TEST(Sight, IsNotBlockedByTheBodyThatLooks) {
    World world;
    const Rect view{-50, -50, 100, 100};
    world.add({.shape = Shape::box(10, -5, 5, 10)});
    std::vector<Vec2> alone;
    world.visibility({}, view, alone);
    for (const BodyDef& def : {BodyDef{.shape = Shape::circle(0, 0, 4), .role = Role::actor},
                               BodyDef{.shape = Shape::box(0, 0, 4, 4), .role = Role::actor},
                               BodyDef{.shape = Shape::box(0, 0, 4, 4), .at = {-1, -1}, .role = Role::crate},
                               BodyDef{.shape = Shape::capsule(0, -2, 0, 2, 3)}}) {
        world.add(def);
        std::vector<Vec2> polygon;
        world.visibility({}, view, polygon);
        EXPECT_EQ(polygon, alone);
    }
}

TEST(Sight, HasNoPointsForWhatIsHidden) {
    World world;
    for (const Rect wall : {Rect{-9, -9, 18, 1}, Rect{-9, 8, 18, 1}, Rect{-9, -9, 1, 18}, Rect{8, -9, 1, 18}})
        world.add({.shape = Shape::box(wall)});
    for (int i = 0; i < 100; ++i)
        world.add({.shape = Shape::circle(0, 0, 4), .at = rotate({20 + i, 0}, 37 * i)});
    std::vector<Vec2> polygon;
    int asked = 0;
    world.visibility({1, 2}, {-200, -200, 400, 400}, polygon, {}, [&](Body body) {
        asked += static_cast<int>(world.position(body) != Vec2());
        return true;
    });
    EXPECT_LE(polygon.size(), 10U);
    EXPECT_LT(asked, 100);
}

TEST(Kinds, ARareOneIsFoundThroughEveryChange) {
    Scenery scenery(1);
    World world;
    const std::array kinds{world.kind("a"), world.kind("b"), world.kind("c"), world.kind("d")};
    for (int i = 0; i < 150; ++i) world.add({.shape = scenery.box(), .at = scenery.spot()});
    std::vector<Body> all;
    std::vector<Body> fast;
    std::vector<Body> slow;
    for (int i = 0; i < 400; ++i) {
        const auto any_kind = [&] { return kinds[static_cast<std::size_t>(scenery.below(4))]; };
        world.bodies(all);
        const Body body = all[static_cast<std::size_t>(scenery.below(20))];
        if (i % 4 == 0) world.set_kind(body, scenery.one_in(4) ? Kind{} : any_kind());
        if (i % 16 == 1) world.set_active(body, scenery.one_in(2));
        if (i % 8 == 2) {
            world.remove(body);
            world.add({.shape = scenery.box(), .at = scenery.spot(), .kind = any_kind()});
        }
        if (i % 100 == 50) world.kind("a", kinds[1 + static_cast<std::size_t>(i / 100 % 3)]);
        if (i == 200) world.kind("c", kinds[1]);

        const Filter filter{.kinds = {any_kind(), any_kind()}};
        const auto is_named = [&](Body of) {
            return std::ranges::any_of(filter.kinds, [&](Kind kind) { return world.is_a(of, kind); });
        };
        world.bodies(fast, filter);
        world.bodies(slow, {}, is_named);
        ASSERT_EQ(fast, slow) << i;
        const Placed region{Shape::circle(0, 0, 90), scenery.spot()};
        world.overlap_all(region, fast, filter);
        world.overlap_all(region, slow, {}, is_named);
        ASSERT_EQ(fast, slow) << i;
        std::vector<BodyPair> pairs;
        std::vector<BodyPair> expected;
        const Kind first = any_kind();
        const Kind second = any_kind();
        world.bodies(all, {.kinds = first});
        for (const Body a : all) {
            world.overlapping(a, slow, {.kinds = second});
            for (const Body b : slow) {
                if (a < b || !world.is_a(a, second) || !world.is_a(b, first)) expected.push_back({a, b});
            }
        }
        world.overlapping_pairs(first, second, pairs);
        ASSERT_EQ(pairs, expected) << i;
        ASSERT_EQ(world.nearest(region.at, filter).body, world.nearest(region.at, {}, is_named).body) << i;
    }
}

TEST(Distance, BetweenPolygonsOfManyCornersIsTheLeastBetweenTheirOutlines) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Scenery scenery(seed);
        const auto ring = [&](Vec2 middle) {
            std::vector<Vec2> points(static_cast<std::size_t>(9 + scenery.below(120)));
            const int dents = seed % 3 == 0 ? 40 : 1;
            const Fixed turn = scenery.below(360);
            for (int i = 0; Vec2 & p : points) {
                p = rotate({100 - scenery.below(dents), 0},
                           Fixed(360) * i++ / static_cast<int>(points.size()));
                p = middle + rotate({p.x, p.y / 2}, turn);
            }
            return points;
        };
        const std::vector<Vec2> first = ring({});
        const std::vector<Vec2> second = ring(rotate({seed % 2 == 0 ? 170 : 900, 0}, scenery.below(360)));
        const Placed a{Shape::polygon(first)};
        const Placed b{Shape::polygon(second)};
        Fixed least = overlaps(a, b) ? 0 : 10'000;
        for (const Vec2 p : first) least = std::min(least, distance(b, p));
        for (const Vec2 p : second) least = std::min(least, distance(a, p));
        ASSERT_EQ(distance(a, b), least) << seed;
    }
}

TEST(Ties, AreRefusedExactlyWhenTheyWouldMakeARing) {
    Scenery scenery(2);
    World world;
    world.on_error([](const Error&) {});
    std::vector<Body> bodies(40);
    for (Body& body : bodies) body = world.add({.shape = scenery.box(), .role = Role::sensor});
    int refused = 0;
    for (int i = 0; i < 3000; ++i) {
        const Body follower = bodies[static_cast<std::size_t>(scenery.below(40))];
        const Body leader = bodies[static_cast<std::size_t>(scenery.below(40))];
        Body ahead = leader;
        while (ahead && ahead != follower) ahead = world.leader(ahead);
        const Body expected = ahead ? world.leader(follower) : leader;
        refused += static_cast<int>(static_cast<bool>(ahead));
        world.attach(follower, leader);
        ASSERT_EQ(world.leader(follower), expected) << i;
    }
    EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace abut::testing
