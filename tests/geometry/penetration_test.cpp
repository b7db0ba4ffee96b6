#include <gtest/gtest.h>

#include <cmath>

#include "oracle/dice.hpp"

namespace abut {
namespace {

TEST(Penetration, IsExactBetweenLevelAndUprightFaces) {
    const Shape box = Shape::box(0, 0, 16, 16);
    EXPECT_EQ(penetration({box, {13.3, 5}}, {box}), Vec2(16 - Fixed(13.3), 0));
    EXPECT_EQ(penetration({box, {16, 5}}, {box}), Vec2());
    EXPECT_EQ(penetration({Shape::circle(0, 0, 4), {8, -1}}, {box}), Vec2(0, -3));
    EXPECT_EQ(penetration({Shape::capsule(0, 0, 0, 6, 2), {1, 5}}, {box}), Vec2(-3, 0));
    EXPECT_EQ(penetration({Shape::box(0, 0, -1, 1)}, {box}), Vec2());
}

TEST(Penetration, PrefersUpThenLeft) {
    const Shape box = Shape::box(0, 0, 16, 16);
    const Shape pixels = Shape::mask(16, 16, [](int, int) { return true; });
    for (const Shape& other : {box, pixels}) {
        EXPECT_EQ(penetration({box}, {other}), Vec2(0, -16));
        EXPECT_EQ(penetration({Shape::box(0, -4, 16, 24)}, {other}), Vec2(-16, 0));
    }
    EXPECT_EQ(penetration({Shape::circle(0, 0, 3)}, {Shape::circle(0, 0, 4)}), Vec2(0, -7));
    EXPECT_EQ(penetration({Shape::chain({{-9, 8}, {30, 8}})}, {box}), Vec2(0, -8));
}

TEST(Penetration, FindsAHoleThatFitsExactly) {
    const Shape rock = Shape::mask(200, 200, [](int x, int y) { return x / 8 != 13 || y / 8 != 11; });
    EXPECT_EQ(penetration({Shape::box(0, 0, 8, 8), {90.25, 95}}, {rock}), Vec2(13.75, -7));
    EXPECT_EQ(penetration({Shape::circle(4, 4, 4), {90.25, 95}}, {rock}), Vec2(13.75, -7));
    EXPECT_EQ(penetration({Shape::box(0, 0, 8.001, 8), {90, 95}}, {rock}), Vec2(-90 - Fixed(8.001), 0));
}

TEST(Penetration, RestsACircleBetweenTwoOthers) {
    const Shape pair = Shape::compound({Shape::circle(-3, 0, 3), Shape::circle(3, 0, 3)});
    EXPECT_LE(length(penetration({Shape::circle(0, 0, 2), {0, 1}}, {pair}) - Vec2(0, 3)), 1.0 / 4096);
}

// By the oracle, the shift parts them, and none of many shorter ones does.
TEST(Penetration, IsTheLeastShiftForAnyShapes) {
    int overlapping = 0;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        oracle::Dice dice(seed);
        const oracle::Style style = any_style(dice);
        const oracle::Posed a = any_pose(dice, style, any_form(dice, style));
        oracle::Posed b =
            any_pose(dice, style, dice.one_in(6) ? any_chain(dice, style) : any_form(dice, style));
        b.at = a.at + any_point(dice, style, 3);
        const oracle::Figure mine = definite(a);
        const oracle::Figure theirs = definite(b);
        const Vec2 shift = penetration(placed(a), placed(b));
        ASSERT_EQ(shift != Vec2(), overlap(mine, theirs)) << seed;
        if (shift == Vec2()) continue;
        ++overlapping;
        ASSERT_FALSE(overlap(mine.shifted(oracle::point(shift)), theirs)) << seed;
        ASSERT_LE(abs(length(penetration(placed(b), placed(a))) - length(shift)), 1.0 / 4096) << seed;
        ASSERT_EQ(penetration(placed(a, {12'345, -7}), placed(b, {12'345, -7})), shift) << seed;
        const Fixed shorter = length(shift) - 1.0 / 4096;
        for (int i = 0; i < 96 && shorter > 0; ++i) {
            const Vec2 trial = i < 72 ? rotate(direction(shift, shorter), i * 5)
                                      : rotate({shorter * (i - 72) / 24, 0}, i * 137.5);
            ASSERT_TRUE(overlap(mine.shifted(oracle::point(trial)), theirs))
                << seed << ": " << trial << shift;
        }
    }
    EXPECT_GT(overlapping, 200);
}

}  // namespace
}  // namespace abut
