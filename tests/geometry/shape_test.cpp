// Rules 5 to 7, and the tests that need no world.
#include "oracle/audit.hpp"
#include "oracle/fault.hpp"
#include "oracle/ray.hpp"
#include "oracle/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace abut {
namespace {

using oracle::Dice;
using oracle::Figure;
using oracle::i64;
using oracle::pixel;
using oracle::Point;
using oracle::Posed;
using oracle::require;

TEST(Shapes, GiveBackWhatTheyWereMadeFrom) {
    EXPECT_EQ(Shape().type(), ShapeType::empty);
    EXPECT_EQ(Shape::box(1, 2, 3, 4).bounds(), (Rect{1, 2, 3, 4}));
    const Shape circle = Shape::circle(1, 2, 3);
    EXPECT_EQ(circle.origin(), Vec2(1, 2));
    EXPECT_EQ(circle.radius(), 3);
    EXPECT_TRUE(circle.points().empty() && circle.parts().empty() && !circle.pixel(0, 0));
    EXPECT_STREQ(circle.error(), "");

    const std::vector<Vec2> points{{0, 0}, {0, 8}, {4, 2}, {8, 8}, {8, 0}};
    EXPECT_EQ(Shape::polygon(points).points(), points);
    EXPECT_EQ(Shape::chain(points).points(), points);
    EXPECT_EQ(Shape::ellipse(0, 0, 8, 4).type(), ShapeType::polygon);

    const Shape mask = picture({"#..", "..."}, {1, 1});
    EXPECT_EQ(mask.bounds(), (Rect{-1, -1, 1, 1}));
    EXPECT_EQ(mask.origin(), Vec2(1, 1));
    EXPECT_TRUE(mask.pixel(0, 0) && !mask.pixel(1, 0) && !mask.pixel(-1, 0) && !mask.pixel(0, 2));

    const Tile flipped{.id = 2, .flip_y = true, .one_way = true};
    const Shape map =
        Shape::tiles(2, 1, {8, 4}, std::vector{Shape::box(0, 0, 8, 4), mask}, std::vector{Tile{}, flipped});
    EXPECT_EQ(Cell(map.columns(), map.rows()), Cell(2, 1));
    EXPECT_EQ(map.cell_size(), Vec2(8, 4));
    EXPECT_EQ(map.tile(1, 0), flipped);
    EXPECT_EQ(map.tile(2, 0), Tile{});
    EXPECT_EQ(map.parts().at(1).type(), ShapeType::mask);
    EXPECT_EQ(Shape::compound({circle, map}).parts().size(), 2U);
}

TEST(Shapes, OfNoSizeAreEmptyAndMeetNothing) {
    const Placed big{Shape::box(-9, -9, 18, 18)};
    for (const Shape& shape : {Shape(), Shape::box(0, 0, 0, 4), Shape::circle(0, 0, 0),
                               Shape::ellipse(0, 0, 4, 0), full_mask(0, 4)}) {
        EXPECT_EQ(shape.type(), ShapeType::empty);
        EXPECT_FALSE(overlaps({shape}, big) || contains({shape}, {}) || raycast({shape}, {-1, 0}, {1, 0}));
        EXPECT_FALSE(distance({shape}, big).valid());
    }
}

TEST(Shapes, APolygonIsValidExactlyWhenItIsSimple) {
    Dice dice(1);
    int simple = 0;
    for (int i = 0; i < 20'000; ++i) {
        oracle::Form form{.type = oracle::Form::Type::polygon};
        for (i64 count = dice.between(3, 8); count > 0; --count) {
            const Point p = dice.between(Point{}, {5, 5}) * pixel;
            if (form.points.empty() || (p != form.points.back() && p != form.points[0]))
                form.points.push_back(p);
        }
        const bool truth = form.points.size() > 2 && is_simple(form.points);
        simple += int{truth};
        ASSERT_EQ(shape_of(form).valid(), truth) << form;
    }
    EXPECT_GT(simple, 2000);
}

TEST(Placement, ScalesThenTurnsThenMoves) {
    const Shape box = Shape::box(0, 0, 48, 16);
    EXPECT_EQ(bounds({box, {}, {4.0 / 3, 1}}), (Rect{0, 0, 64, 16}));
    EXPECT_EQ(bounds({box, {100, 0}, {-1, 2}}), (Rect{52, 0, 48, 32}));
    EXPECT_EQ(bounds({box, {100, 0}, {1, 2}, 90}), (Rect{68, 0, 32, 48}));
    EXPECT_EQ(bounds({box, {}, {}, -450}), (Rect{0, -48, 16, 48}));
    EXPECT_EQ(bounds({Shape::box(0, 0, 3'000'000, 1), {}, {0.1, 1}}).w, 300'000);
}

TEST(Placement, ACircleScaledUnevenlyIsAnEllipse) {
    const Placed ellipse{Shape::circle(0, 0, 10), {}, {3, 1}};
    EXPECT_TRUE(contains(ellipse, {29.9, 0}) && contains(ellipse, {18, 7.9}));
    EXPECT_FALSE(contains(ellipse, {0, 10.1}) || contains(ellipse, {18, 8.1}));
}

TEST(Placement, ATileIsTransposedAndThenFlipped) {
    const std::vector palette{Shape::box(0, 0, 3, 1)};
    const auto holds = [&](Tile tile, Vec2 at) {
        return contains({Shape::tiles(1, 1, {4, 4}, palette, std::vector{tile})}, at);
    };
    EXPECT_TRUE(holds({.id = 1, .flip_x = true}, {3.5, 0.5}));
    EXPECT_TRUE(holds({.id = 1, .flip_y = true}, {0.5, 3.5}));
    EXPECT_TRUE(holds({.id = 1, .transpose = true}, {0.5, 2.5}));
    EXPECT_TRUE(holds({.id = 1, .flip_x = true, .transpose = true}, {3.5, 2.5}));
    EXPECT_FALSE(holds({.id = 1, .flip_x = true, .transpose = true}, {3.5, 3.5}));
}

// The corners and the middles of the edges of one figure are all close to the other.
void require_close(const Figure& a, const Figure& b, i64 tolerance, const Posed& posed) {
    for (const oracle::Part& part : a.parts) {
        for (std::size_t i = 0; i < part.points.size(); i += 1 + part.points.size() / 20) {
            for (const Point p : {part.points[i], part.points[i] + scaled(part.edge(i), 0.5),
                                  part.points[i] + Point{part.radius, 0}}) {
                require(gap(point_figure(p), b, tolerance) <= oracle::real(tolerance),
                        "a shape is far from its ideal at", p, posed);
            }
        }
    }
}

// A short ray across a seam of the ideal shape must stay inside all the way.
void require_no_cracks(Dice& dice, const Posed& posed, const Figure& actual, oracle::Tally& tally) {
    const Figure local = oracle::ideal({posed.form}).figure;
    for (const oracle::Part& part : local.parts) {
        const std::size_t i = dice.index(part.points.size());
        const Point on_edge = part.points[i] + scaled(part.edge(i), oracle::real(dice.between(0, 8)) / 8);
        bool buried = true;
        for (int k = 0; k < 24; ++k)
            buried = buried && holds(local, on_edge + oracle::point(rotate({0.125, 0}, 15 * k + 1)));
        if (!buried || !surrounds(local, on_edge)) continue;
        const Point across = dice.between(Point{40, -80}, {80, 80});
        const oracle::RayTrace trace =
            oracle::trace(actual, place(posed, on_edge) - across, place(posed, on_edge) + across);
        require(trace.inside, "a shape has a crack at", on_edge, posed);
        oracle::Crossing end = trace.passages[0].exit;
        for (const oracle::Passage& passage : trace.passages) {
            if (compare(passage.enter, end) <= 0 && compare(passage.exit, end) > 0) end = passage.exit;
        }
        require(end.from_end >= 0, "a shape has a crack at", on_edge, posed);
        ++tally.hits;
    }
}

TEST(Placement, IsWithinASixtyFourthOfTheIdealWithNoCracks) {
    const oracle::Survey result = oracle::survey(600, [](Dice& dice) {
        const oracle::Style style{.unit = dice.pick({1, 1, 16}) * pixel, .turned = true};
        const Posed posed = any_pose(dice, style, any_form(dice, style));
        const oracle::Ideal ideal = oracle::ideal(posed);
        const Figure actual = oracle::drawn(placed(posed));
        // An ellipse is a polygon already, whose distance from the curve is scaled with it.
        const i64 stretch = posed.form.has(oracle::Form::Type::ellipse) ? 2 : 1;
        const i64 tolerance = ideal.exact ? 1 : stretch * pixel / 64;
        require_close(actual, ideal.figure, tolerance, posed);
        require_close(ideal.figure, actual, tolerance, posed);
        oracle::Tally tally;
        if (!posed.form.is_round()) {
            require_no_cracks(dice, posed, actual, tally);
        }
        return tally;
    });
    EXPECT_TRUE(result.faults.empty()) << result.faults;
    EXPECT_GT(result.tally.hits, 0);
}

TEST(Placement, LargeEllipsesAreWithinASixtyFourth) {
    for (const Vec2 radii : {Vec2{512, 512}, Vec2{512, 3}, Vec2{0.25, 40}}) {
        for (const Placed& shape : {Placed{Shape::ellipse(0, 0, radii.x, radii.y)},
                                    Placed{Shape::circle(0, 0, 1), {}, {radii.x, radii.y}}}) {
            for (double turn = 0; turn < 6.3; turn += 0.0137) {
                ASSERT_LE(distance(shape, {radii.x * std::cos(turn), radii.y * std::sin(turn)}), 1.0 / 64)
                    << radii;
            }
        }
    }
}

TEST(Pairs, TouchingIsNotOverlap) {
    const Placed box{Shape::box(0, 0, 24, 24)};
    EXPECT_FALSE(overlaps(box, {box.shape, {24, 5}}));
    EXPECT_TRUE(overlaps(box, {box.shape, {24 - step, 24 - step}}));
    EXPECT_FALSE(overlaps(box, {Shape::circle(27, 28, 5)}));
    EXPECT_TRUE(overlaps(box, {Shape::circle(27, 28, 5 + step)}));
    EXPECT_EQ(distance(box, {Shape::circle(27, 28, 5)}), 0);
    EXPECT_EQ(distance(box, {Shape::circle(30, 32, 5)}), 5);
    EXPECT_EQ(distance(box, Vec2{-3, -4}), 5);
}

TEST(Pairs, AChainOverlapsWhatItPassesThrough) {
    const Shape chain = Shape::chain({{0, -1}, {0, 9}});
    EXPECT_FALSE(overlaps({Shape::box(0, 0, 2, 2)}, {chain}));
    EXPECT_TRUE(overlaps({Shape::box(0, 0, 2, 2)}, {chain, {1, 0}}));
    EXPECT_TRUE(overlaps({picture({"##"})}, {chain, {1, 0}}));
    EXPECT_FALSE(overlaps({picture({"#.", ".#"})}, {chain, {1, 0}}));
    EXPECT_EQ(sweep({picture({"##"}), {-1, -10}}, {0, 30}, {chain}).at, Vec2(-1, -2));
    EXPECT_FALSE(contains({chain}, {0, 0}));
}

TEST(Pairs, ASweepStopsFlushAtTheMiddleOfTheTouch) {
    const SweepHit hit = sweep({Shape::box(0, 0, 4, 8)}, {100, 0}, {Shape::box(10.3, 2, 4, 20)});
    EXPECT_TRUE(hit && !hit.inside);
    EXPECT_EQ(hit.at, Vec2(Fixed(10.3) - 4, 0));
    EXPECT_EQ(hit.normal, Vec2(-1, 0));
    EXPECT_EQ(hit.point, Vec2(10.3, 5));
    EXPECT_EQ(hit.distance, hit.at.x);
}

TEST(Pairs, WhereACornerMeetsAFaceTheNormalIsTheFaces) {
    const Placed wedge{Shape::polygon({{0, 0}, {8, 0}, {0, 6}})};
    const Placed box{Shape::box(4, 10, 8, 8)};
    EXPECT_TRUE(close_to(sweep(wedge, {0, 20}, box).normal, {-0.6, -0.8}));
    EXPECT_TRUE(close_to(sweep(box, {0, -20}, wedge).normal, {0.6, 0.8}));
}

TEST(Pairs, ARayFromAnInnerCornerIsOnTheSurface) {
    // A floor along y = 8 and a wall along x = 8, drawn in three ways.
    for (const Shape& shape : {Shape::polygon({{0, 8}, {8, 8}, {8, 0}, {16, 0}, {16, 16}, {0, 16}}),
                               Shape::compound({Shape::box(0, 8, 16, 8), Shape::capsule(12, 0, 12, 12, 4)}),
                               Shape::mask(16, 16, [](int x, int y) { return x >= 8 || y >= 8; })}) {
        const auto normal = [&](Vec2 from, Vec2 by) {
            const RayHit hit = raycast({shape}, from, from + by);
            EXPECT_TRUE(hit && hit.point == from && hit.inside == (hit.normal == Vec2()));
            return hit.normal;
        };
        EXPECT_EQ(normal({8, 8}, {-3, 2}), Vec2(0, -1));
        EXPECT_EQ(normal({8, 8}, {3, -2}), Vec2(-1, 0));
        EXPECT_EQ(normal({8, 8}, {3, 0}), Vec2(-1, 0));
        EXPECT_EQ(normal({8, 8}, {-3, 0}), Vec2(0, -1));
        EXPECT_FALSE(raycast({shape}, {8, 8}, {5, 6}));
        // Along a straight face, and on a seam.
        EXPECT_EQ(normal({4, 8}, {3, 0}), Vec2());
        EXPECT_EQ(normal({12, 8}, {-3, 2}), Vec2());
    }
}

TEST(Bisect, ClosesInOnTheObstacleFromTheStart) {
    Dice dice(2);
    for (int i = 0; i < 2000; ++i) {
        const Vec2 from = vec(dice.between(Point{-99, -99} * pixel, Point{99, 99} * pixel));
        const Vec2 by =
            vec(Point{dice.any_size(3'000'000 * pixel), dice.between(-9, 9) * dice.any_size(pixel * 999)});
        const Fixed wall = from.x + oracle::fixed(dice.between(1, by.x.raw()));
        const Fixed precision = oracle::fixed(dice.any_size(4 * pixel));
        int calls = 0;
        const auto blocked = [&](Vec2 a, Vec2 b) {
            ++calls;
            EXPECT_EQ(a, from);
            return b.x >= wall;
        };
        const Bisection result = bisect(from, from + by, blocked, precision);
        ASSERT_TRUE(result && result.clear.x < wall && result.point.x >= wall);
        ASSERT_LE(length(result.point - result.clear), precision + 2 * step);
        ASSERT_LE(calls, std::max(0.0, std::log2(length(by).to_double() / precision.to_double())) + 3);
    }
}

TEST(Bisect, TakesMissesAndLinesOfNoLength) {
    const auto always = [](Vec2, Vec2) { return true; };
    const Bisection miss = bisect({1, 2}, {3, 4}, [](Vec2, Vec2) { return false; });
    EXPECT_TRUE(!miss && miss.point == Vec2(3, 4) && miss.clear == Vec2(3, 4));
    const Bisection here = bisect({1, 2}, {1, 2}, always);
    EXPECT_TRUE(here && here.point == Vec2(1, 2) && here.clear == Vec2(1, 2));
    EXPECT_TRUE(close_to(bisect({}, {0.3, 0}, always, 0).point, {}, step));
    EXPECT_FALSE(bisect({}, {Fixed(1) / 0, 0}, always));
    EXPECT_FALSE(bisect({}, {1, 0}, always, Fixed(1) / 0));
    EXPECT_FALSE(bisect({}, {1, 0}, {}));
}

}  // namespace
}  // namespace abut
