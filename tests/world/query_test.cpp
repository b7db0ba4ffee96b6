// Rules 8 to 12 and 14: rays, points, what can be seen, and drawing.
#include "oracle/audit.hpp"
#include "oracle/fault.hpp"
#include "oracle/ray.hpp"
#include "oracle/sketch.hpp"

#include <algorithm>

namespace abut {
namespace {

using oracle::Point;

TEST(Points, ABoxHoldsItsTopAndLeftEdges) {
    Sketch world;
    const Body box = world.box({0, 0, 8, 8});
    for (const Vec2 at : {Vec2{0, 0}, Vec2{0, 4}, Vec2{4, 0}, Vec2{8 - step, 8 - step}})
        EXPECT_EQ(world.point(at), box);
    for (const Vec2 at : {Vec2{8, 0}, Vec2{0, 8}, Vec2{8, 8}, Vec2{-step, 4}}) EXPECT_FALSE(world.point(at));
    EXPECT_TRUE(world.raycast({0, 0}, {0, 0}).inside);
    EXPECT_FALSE(world.raycast({8, 0}, {8, 0}));
}

TEST(Rays, ALevelRayHitsACirclesTopAndNotItsBottom) {
    Sketch world;
    world.add({.shape = Shape::circle(0, 0, 5)});
    const RayHit hit = world.raycast({-9, -5}, {9, -5});
    EXPECT_TRUE(hit && close_to(hit.point, {0, -5}) && close_to(hit.normal, {0, -1}));
    EXPECT_FALSE(world.raycast({-9, 5}, {9, 5}));
    EXPECT_TRUE(world.raycast({-5, 9}, {-5, -9}));
    EXPECT_FALSE(world.raycast({5, 9}, {5, -9}));
}

TEST(Rays, HaveOpenEnds) {
    Sketch world;
    world.box({0, 16, 64, 16});
    EXPECT_FALSE(world.raycast({8, 16}, {20, 0}));
    EXPECT_FALSE(world.raycast({8, 0}, {8, 16}));
    EXPECT_TRUE(world.raycast({8, 0}, {8, 16 + step}));
    const RayHit in = world.raycast({8, 16}, {8, 20});
    EXPECT_TRUE(in && !in.inside && in.distance == 0 && in.normal == Vec2(0, -1));
    const RayHit within = world.raycast({8, 20}, {8, 0});
    EXPECT_TRUE(within && within.inside && within.distance == 0 && within.normal == Vec2());
    const RayHit miss = world.raycast({0, 0}, {3, 4});
    EXPECT_TRUE(!miss.body && miss.point == Vec2(3, 4) && miss.distance == 5 && miss.cell == Cell(-1, -1));
}

TEST(Rays, FeelNoSeams) {
    Sketch world;
    world.box({0, 16, 16, 16});
    const Body right = world.box({16, 16, 16, 16});
    for (const Fixed slant : {-8, 0, 8}) {
        const RayHit hit = world.raycast({16 - slant, 8}, {16 + slant, 24});
        EXPECT_TRUE(hit.body == right && hit.point == Vec2(16, 16) && hit.normal == Vec2(0, -1)) << slant;
    }
    world.add({.shape = picture({"#.", ".#"}), .at = {100, 0}});
    EXPECT_TRUE(world.raycast({102, 0}, {100, 2}));
    EXPECT_TRUE(world.raycast({100, 2}, {102, 0}));
}

TEST(Rays, NameTheCellOrPixel) {
    Sketch world;
    world.add({.shape = picture({"...", "..#"}, {1, 1}), .at = {10, 10}, .scale = {-2, 2}});
    EXPECT_EQ(world.raycast({0, 11}, {20, 11}).cell, Cell(2, 1));
    const std::vector<Tile> cells{{}, {}, {1}, {}};
    world.add({.shape = Shape::tiles(2, 2, {8, 8}, std::vector{full_mask(8, 8)}, cells), .at = {50, 0}});
    EXPECT_EQ(world.raycast({55, 0}, {55, 99}).cell, Cell(0, 1));
    world.box({0, 50, 8, 8});
    EXPECT_EQ(world.raycast({4, 40}, {4, 99}).cell, Cell(-1, -1));
}

TEST(Rays, ARicochetNeverStartsInside) {
    Sketch world;
    world.add({.shape = Shape::chain({{0, 0}, {101, 7}, {93, 88}, {-5, 71}, {0, 0}})});
    world.add({.shape = Shape::circle(30, 30, 11.3)});
    world.add({.shape = picture({"##.", "###"}), .at = {60, 40}, .scale = {7, 7}, .angle = 17});
    Vec2 from{50, 15};
    Vec2 way{300, 171};
    for (int i = 0; i < 3000; ++i) {
        const RayHit hit = world.raycast(from, from + way);
        ASSERT_TRUE(hit && !hit.inside) << i << ": " << from << " by " << way;
        from = hit.point;
        way = reflect(way, hit.normal);
    }
}

TEST(Rays, TiesGoToTheLowerHandle) {
    Sketch world;
    const Body far = world.box({50, 0, 8, 8});
    const Body first = world.box({10, 0, 8, 8});
    const Body second = world.add({.shape = full_mask(4, 8), .at = {10, 0}});
    std::vector<RayHit> hits;
    world.raycast_all({0, 3}, {99, 4}, hits);
    ASSERT_EQ(hits.size(), 3U);
    EXPECT_EQ((Bodies{hits[0].body, hits[1].body, hits[2].body}), (Bodies{first, second, far}));
    EXPECT_EQ(world.raycast({0, 3}, {99, 4}).body, first);
    EXPECT_EQ(world.nearest({0, 3}).body, first);
    EXPECT_EQ(world.sweep({Shape::box(0, 0, 2, 2)}, {99, 0}).body, first);
}

TEST(Rays, SpansPierceEachWallOfOneBody) {
    Sketch world;
    const Body walls = world.add({.shape = picture({"##.###.##"}), .scale = {10, 10}});
    std::vector<RaySpan> spans;
    world.raycast_spans({5, 5}, {75, 5}, spans);
    ASSERT_EQ(spans.size(), 3U);
    EXPECT_TRUE(spans[0].enter.inside && spans[0].exit.point == Vec2(20, 5));
    EXPECT_TRUE(spans[1].enter.body == walls && spans[1].enter.point == Vec2(30, 5) &&
                spans[1].exit.distance == 55);
    EXPECT_TRUE(spans[1].enter.normal == Vec2(-1, 0) && spans[1].exit.normal == Vec2(1, 0));
    EXPECT_TRUE(spans[1].enter.cell == Cell(3, 0) && spans[1].exit.cell == Cell(5, 0));
    EXPECT_TRUE(spans[2].exit.inside && spans[2].exit.point == Vec2(75, 5));
}

TEST(Rays, SeeOneWayBodiesAsOrdinary) {
    Sketch world;
    const Body plank = world.plank({0, 0, 8, 2});
    EXPECT_EQ(world.raycast({4, 9}, {4, -9}).normal, Vec2(0, 1));
    EXPECT_EQ(world.point({4, 1}), plank);
    EXPECT_EQ(world.overlap({Shape::circle(4, 3, 2)}), plank);
    EXPECT_FALSE(world.sweep({Shape::circle(4, 9, 2)}, {0, -20}));
    EXPECT_EQ(world.sweep({Shape::circle(4, -9, 2)}, {0, 20}).at, Vec2(0, 7));
}

TEST(SmoothNormal, GivesTheLieOfAMask) {
    for (const int degrees : {0, 20, 45, 110, 180, 300}) {
        Sketch world;
        const Vec2 normal = rotate({0, -1}, degrees);
        const auto is_ground = [&](int x, int y) { return dot({x - 31.5, y - 31.5}, normal) < 0; };
        world.add({.shape = Shape::mask(64, 64, is_ground, {32, 32})});
        const Vec2 smooth = world.smooth_normal({}, 8);
        EXPECT_TRUE(close_to(smooth, normal, 0.06)) << degrees;
        EXPECT_LE(abs(length(smooth) - 1), 2 * step);
    }
}

TEST(SmoothNormal, IsZeroWhereNoWayIsFreer) {
    Sketch world;
    world.box({0, 0, 40, 20});
    world.box({0, 30, 40, 20});
    EXPECT_EQ(world.smooth_normal({20, 10}, 4), Vec2());
    EXPECT_EQ(world.smooth_normal({20, 25}, 8), Vec2());
    EXPECT_EQ(world.smooth_normal({200, 0}, 8), Vec2());
    EXPECT_EQ(world.smooth_normal({20, 0}, 8), Vec2(0, -1));
    EXPECT_EQ(world.smooth_normal({20, 0}, 8, {.layers = 2}), Vec2());
}

TEST(Visibility, IsTheViewWhenNothingIsInItAndEmptyFromInside) {
    Sketch world;
    world.box({100, 0, 8, 8});
    std::vector<Vec2> seen;
    world.visibility({1, 1}, {0, 0, 20, 10}, seen);
    Fixed twice_area = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const Vec2 next = seen[(i + 1) % seen.size()];
        twice_area += seen[i].x * next.y - seen[i].y * next.x;
    }
    EXPECT_LE(abs(twice_area - 400), 0.1) << "clockwise on a screen";
    world.visibility({104, 4}, {90, -9, 30, 30}, seen);
    EXPECT_TRUE(seen.empty());
    world.visibility({0, 1}, {0, 0, 20, 10}, seen);
    EXPECT_TRUE(seen.empty());
}

// Whether the polygon holds the point, or nothing if its outline is within 1/16 px.
std::optional<bool> encloses(const std::vector<Vec2>& polygon, Point p) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point a = oracle::point(polygon[i]);
        const Point b = oracle::point(polygon[(i + 1) % polygon.size()]);
        if (gap(point_figure(p), {{oracle::Part({a, b})}}, oracle::pixel / 16) <= oracle::pixel / 16.0L)
            return {};
        if ((a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

TEST(Visibility, AgreesWithTheOraclesRays) {
    const oracle::Survey result = oracle::survey(200, [](oracle::Dice& dice) {
        const oracle::Style style{.ragged = dice.one_in(2), .turned = dice.one_in(2)};
        std::vector<oracle::Thing> things(4);
        for (auto& thing : things) {
            thing.posed =
                any_pose(dice, style, dice.one_in(6) ? any_chain(dice, style) : any_form(dice, style));
        }
        const oracle::Stage stage({}, things);
        const Point eye = any_point(dice, style, 15) + dice.between(Point{1000, 1000}, {9000, 9000});
        std::vector<Vec2> seen;
        stage.world.visibility(vec(eye), {-20, -20, 40, 40}, seen);
        oracle::Tally tally;
        for (int i = 0; i < 60; ++i) {
            const Point p = dice.between(Point{-19, -19} * oracle::pixel, Point{19, 19} * oracle::pixel);
            const bool visible = std::all_of(stage.entries.begin(), stage.entries.end(), [&](const auto& e) {
                return trace(e.figure, eye, p).passages.empty();
            });
            oracle::require(encloses(seen, p).value_or(visible) == visible, "the visibility polygon is wrong",
                            describe({}, things, {{.thing = {.posed = {.at = eye}}, .by = p - eye}}));
            tally.hits += int{visible};
        }
        return tally;
    });
    EXPECT_TRUE(result.faults.empty()) << result.faults;
    EXPECT_GT(result.tally.hits, 0);
}

TEST(Drawing, OutlinesHaveNoSeams) {
    const std::vector palette{Shape::box(0, 0, 1, 1)};
    for (const Shape& ell :
         {picture({"#.", "##"}), Shape::polygon({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {0, 2}}),
          Shape::tiles(2, 2, {1, 1}, palette, std::vector<Tile>{{1}, {}, {1}, {1}}),
          Shape::compound({Shape::box(0, 0, 1, 1), Shape::box(0, 1, 2, 1)})}) {
        for (const Fixed angle : {0, 33}) {
            Sketch world;
            world.add({.shape = ell, .scale = {10, -10}, .angle = angle});
            Fixed perimeter = 0;
            world.draw({-50, -50, 100, 100},
                       {.edge = [&](Body, Vec2 a, Vec2 b, bool) { perimeter += length(b - a); }});
            EXPECT_LE(abs(perimeter - 80), 0.01) << static_cast<int>(ell.type()) << " at " << angle;
        }
    }
}

TEST(Drawing, ShowsWhatIsActiveAndNearInHandleOrderWithItsContacts) {
    Sketch world;
    const Body ball = world.add({.shape = Shape::circle(0, 0, 4), .at = {10, -4}, .role = Role::actor});
    const Body plank = world.plank({0, 0, 20, 2});
    const Body gate = world.sensor({0, -9, 2, 9});
    world.box({5000, 0, 8, 8});
    world.set_active(world.box({0, 9, 8, 8}), false);
    Bodies order;
    int contacts = 0;
    world.draw({-50, -50, 100, 100}, {.polygon =
                                          [&](Body body, std::span<const Vec2>, bool one_way) {
                                              order.push_back(body);
                                              EXPECT_EQ(one_way, body == plank);
                                          },
                                      .circle =
                                          [&](Body body, Vec2 centre, Fixed radius, bool) {
                                              order.push_back(body);
                                              EXPECT_TRUE(centre == Vec2(10, -4) && radius == 4);
                                          },
                                      .contact =
                                          [&](Body body, Body other, Vec2 point, Vec2 normal) {
                                              ++contacts;
                                              EXPECT_TRUE(body == ball && other == plank &&
                                                          point == Vec2(10, 0) && normal == Vec2(0, -1));
                                          }});
    EXPECT_EQ(order, (Bodies{ball, plank, gate}));
    EXPECT_EQ(contacts, 1);
}

}  // namespace
}  // namespace abut
