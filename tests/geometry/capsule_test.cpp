// A capsule whose sides fall on the grid is exactly two circles and a rectangle, so it must answer as they
// do.
#include <abut/abut.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

namespace abut {
namespace {

struct Twins {
    Shape capsule;
    Shape parts;
};

// Small whole numbers make many exact touches.
class CapsuleDice {
public:
    int whole(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
    }
    Vec2 point(int reach) {
        const Vec2 p{whole(-reach, reach), whole(-reach, reach)};
        return whole(0, 3) != 0 ? p
                                : p + Vec2{Fixed::from_raw(whole(-2, 2)), Fixed::from_raw(whole(0, 65535))};
    }

    Twins twins() {
        constexpr std::array<Vec2, 5> ways{{{5, 0}, {0, 5}, {3, 4}, {-4, 3}, {4, 3}}};
        const Vec2 way = ways.at(static_cast<std::size_t>(whole(0, 4)));
        const int size = whole(1, 2);
        const Vec2 side = Vec2{-way.y, way.x} * size;
        const Vec2 a = point(3);
        const Vec2 b = a + way * whole(1, 3);
        return {Shape::capsule(a.x, a.y, b.x, b.y, 5 * size),
                Shape::compound({Shape::circle(a.x, a.y, 5 * size), Shape::circle(b.x, b.y, 5 * size),
                                 Shape::polygon({a + side, b + side, b - side, a - side})})};
    }

    Twins other() {
        const auto both = [](const Shape& shape) { return Twins{shape, shape}; };
        switch (whole(0, 3)) {
            case 0: return both(Shape::box(0, 0, whole(1, 30), whole(1, 30)));
            case 1: return both(Shape::circle(0, 0, whole(1, 10)));
            case 2:
                return both(
                    Shape::polygon({{0, 0}, {whole(1, 20), whole(-8, 0)}, {whole(1, 8), whole(1, 20)}}));
            default: return twins();
        }
    }

private:
    std::seed_seq seed_{5};
    std::mt19937 engine_{seed_};
};

bool is_close(Vec2 a, Vec2 b) { return length(a - b) <= 1.0 / 4096; }

TEST(Capsule, GivesBackWhatItWasMadeFrom) {
    const Shape capsule = Shape::capsule(1, 2, 5, -6, 3);
    EXPECT_EQ(capsule.type(), ShapeType::capsule);
    EXPECT_EQ(capsule.points(), (std::vector<Vec2>{{1, 2}, {5, -6}}));
    EXPECT_EQ(capsule.radius(), 3);
    EXPECT_EQ(capsule.bounds(), (Rect{-2, -9, 10, 14}));
    EXPECT_EQ(Shape::capsule(1, 2, 1, 2, 3).type(), ShapeType::circle);
    EXPECT_EQ(Shape::capsule(1, 2, 3, 4, 0).type(), ShapeType::empty);
    EXPECT_FALSE(Shape::capsule(1, 2, 3, 4, -1).valid());
    EXPECT_FALSE(Shape::capsule(1, 2, 9'000'000, 4, 1).valid());
}

TEST(Capsule, HoldsPointsAndStopsRaysAsItsPartsDo) {
    CapsuleDice dice;
    for (int i = 0; i < 30'000; ++i) {
        SCOPED_TRACE(i);
        const Twins twins = dice.twins();
        const Vec2 from = dice.point(20);
        Vec2 to = dice.point(20);
        if (i % 4 == 0) to.x = from.x;
        if (i % 4 == 1) to.y = from.y;
        ASSERT_EQ(contains({twins.capsule}, from), contains({twins.parts}, from));
        ASSERT_EQ(distance({twins.capsule}, from), distance({twins.parts}, from));
        const RayHit hit = raycast({twins.capsule}, from, to);
        const RayHit truth = raycast({twins.parts}, from, to);
        ASSERT_EQ(hit.found, truth.found);
        ASSERT_EQ(hit.inside, truth.inside);
        ASSERT_TRUE(is_close(hit.point, truth.point));
        // At a corner of the rectangle, its buried end ties with the circle.
        if (std::ranges::count(twins.parts.parts()[2].points(), truth.point) != 0) continue;
        ASSERT_TRUE(is_close(hit.normal, truth.normal));
    }
}

TEST(Capsule, OverlapsAndSweepsAsItsPartsDo) {
    CapsuleDice dice;
    for (int i = 0; i < 20'000; ++i) {
        SCOPED_TRACE(i);
        Twins a = dice.twins();
        Twins b = dice.other();
        if (i % 2 == 0) std::swap(a, b);
        const Placed mover{a.capsule, dice.point(30), {i % 3 == 0 ? -1 : 1, 1}, 90 * dice.whole(0, 3)};
        const Placed twin{a.parts, mover.at, mover.scale, mover.angle};
        ASSERT_EQ(overlaps(mover, {b.capsule}), overlaps(twin, {b.parts}));
        ASSERT_LE(abs(distance(mover, {b.capsule}) - distance(twin, {b.parts})).raw(), 1);
        Vec2 by = dice.point(40);
        if (i % 5 == 0) by.x = 0;
        const SweepHit hit = sweep(mover, by, {b.capsule});
        const SweepHit truth = sweep(twin, by, {b.parts});
        ASSERT_EQ(hit.found, truth.found);
        ASSERT_EQ(hit.inside, truth.inside);
        ASSERT_TRUE(is_close(hit.at, truth.at));
        if (!hit || hit.inside) continue;
        const Placed there{a.capsule, hit.at, mover.scale, mover.angle};
        ASSERT_FALSE(overlaps(there, {b.capsule}));
        ASSERT_LE(distance(there, hit.point) + distance({b.capsule}, hit.point), 1.0 / 1024);
    }
}

TEST(Capsule, ScaledUnevenlyHasEllipsesForEnds) {
    CapsuleDice dice;
    for (int i = 0; i < 1000; ++i) {
        const Twins twins = dice.twins();
        const Scale scale{dice.whole(0, 1) == 0 ? -2.5 : 1.5, 0.75};
        const Fixed angle = dice.whole(0, 3) * 25;
        const Vec2 p = dice.point(30);
        const Fixed gap = distance({twins.capsule, {}, scale, angle}, p);
        ASSERT_LE(abs(gap - distance({twins.parts, {}, scale, angle}, p)), 1.0 / 64) << i;
    }
}

TEST(Capsule, IsDrawnWithOrWithoutItsOwnPen) {
    World world;
    world.add({.shape = Shape::capsule(0, 0, 0, 10, 4), .at = {20, 20}});
    std::vector<Vec2> points;
    Canvas canvas{.polygon = [&](Body, std::span<const Vec2> corners,
                                 bool) { points.insert(points.end(), corners.begin(), corners.end()); },
                  .circle = [&](Body, Vec2 centre, Fixed, bool) { points.push_back(centre); }};
    world.draw({0, 0, 50, 50}, canvas);
    EXPECT_EQ(points, (std::vector<Vec2>{{20, 20}, {20, 30}, {24, 20}, {24, 30}, {16, 30}, {16, 20}}));
    points.clear();
    canvas.capsule = [&](Body, Vec2 first, Vec2 last, Fixed radius, bool) {
        points = {first, last, {radius, 0}};
    };
    world.draw({0, 0, 50, 50}, canvas);
    EXPECT_EQ(points, (std::vector<Vec2>{{20, 20}, {20, 30}, {4, 0}}));
}

}  // namespace
}  // namespace abut
