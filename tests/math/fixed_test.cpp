// Rule 1.
#include "oracle/dice.hpp"
#include "oracle/sketch.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace abut {
namespace {

using oracle::Dice;
using oracle::i128;
using oracle::i64;
using oracle::nearest_quotient;
using oracle::Real;

constexpr i64 largest = (i64{1} << 62) - 1;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Fixed invalid = std::numeric_limits<double>::quiet_NaN();
constexpr Real radians_per_step = std::numbers::pi_v<Real> / 180 / 65536;

Fixed steps(i128 count) {
    return count > largest || count < -largest ? invalid : Fixed::from_raw(static_cast<i64>(count));
}

Fixed any_fixed(Dice& dice, i64 most = largest) {
    const i64 size = dice.any_size(most);
    // Round numbers make the halves that test the rounding.
    const i64 kept = dice.one_in(2) ? size : size & -(i64{1} << dice.between(0, 20));
    return Fixed::from_raw(dice.one_in(2) ? kept : -kept);
}

static_assert(std::is_convertible_v<float, Fixed> && std::is_convertible_v<std::uint64_t, Fixed>);
static_assert(!std::is_convertible_v<Fixed, double> && !std::is_convertible_v<Fixed, int>);
static_assert(!std::is_constructible_v<Vec2, int>, "{2} must not be (2, 0)");

TEST(Fixed, ConvertsInToTheNearestStepAlikeOnBothSidesOfZero) {
    EXPECT_EQ(Fixed(0.1).raw(), 6554);
    EXPECT_EQ(Fixed(-0.1F).raw(), -6554);
    EXPECT_EQ(Fixed(0x1p-17).raw(), 1);
    EXPECT_EQ(Fixed(-0x1p-17).raw(), -1);
    EXPECT_EQ(Fixed(std::nextafter(0x1p-17, 0.0)).raw(), 0);
    EXPECT_EQ(Fixed(std::numeric_limits<double>::denorm_min()).raw(), 0);
    EXPECT_EQ(Fixed(-4'000'000).raw(), -4'000'000 * oracle::pixel);
    Dice dice(1);
    for (int i = 0; i < 20'000; ++i) {
        const i64 mantissa = any_fixed(dice, (i64{1} << 53) - 1).raw();
        const int exponent = static_cast<int>(dice.between(-80, 10));
        ASSERT_EQ(Fixed(std::ldexp(static_cast<double>(mantissa), exponent)),
                  steps(nearest_quotient(mantissa, exponent + 16, 1)));
    }
}

TEST(Fixed, ConvertsOut) {
    EXPECT_EQ(Fixed(-2.25).to_double(), -2.25);
    EXPECT_EQ(static_cast<float>(Fixed(0.5)), 0.5F);
    EXPECT_EQ(Fixed(-2.25).to_int(), -3);
    EXPECT_EQ(Fixed(1e12).to_int(), std::numeric_limits<int>::max());
    EXPECT_EQ(Fixed(-1e12).to_int(), std::numeric_limits<int>::min());
    EXPECT_EQ(invalid.to_int(), 0);
    EXPECT_TRUE(std::isnan(invalid.to_double()));
}

TEST(Fixed, ArithmeticRoundsItsExactResult) {
    Dice dice(2);
    for (int i = 0; i < 20'000; ++i) {
        const Fixed a = any_fixed(dice);
        const Fixed b = any_fixed(dice);
        const i128 x = a.raw();
        const i128 y = b.raw();
        ASSERT_EQ(a + b, steps(x + y));
        ASSERT_EQ(a - b, steps(x - y));
        ASSERT_EQ(a * b, steps(nearest_quotient(x * y, -16, 1))) << a << ' ' << b;
        ASSERT_EQ(a / b, y == 0 ? invalid : steps(nearest_quotient(x, 16, y))) << a << ' ' << b;
        ASSERT_EQ(sqrt(a), x < 0 ? invalid : steps(oracle::nearest_root(x << 16))) << a;
    }
}

TEST(Fixed, APlainNumberKeepsAllItsDigitsAsAMultiplierOrDivisor) {
    EXPECT_EQ(Fixed(48) * (4.0 / 3), 64);
    EXPECT_EQ(Fixed(48) * Factor(4.0 / 3), 64);
    EXPECT_EQ(Factor::ratio(4, 3) * Fixed(48), 64);
    EXPECT_EQ(Fixed(3'000'000) * 0.1, 300'000);
    Dice dice(3);
    for (int i = 0; i < 20'000; ++i) {
        const Fixed a = any_fixed(dice);
        const i64 mantissa = any_fixed(dice, (i64{1} << 53) - 1).raw();
        const int exponent = static_cast<int>(dice.between(-120, 70));
        const double k = std::ldexp(static_cast<double>(mantissa), exponent);
        ASSERT_EQ(a * k, steps(nearest_quotient(i128{a.raw()} * mantissa, exponent, 1))) << a << ' ' << k;
        ASSERT_EQ(a / k, k == 0 ? invalid : steps(nearest_quotient(a.raw(), -exponent, mantissa)))
            << a << ' ' << k;
        const Fixed below = any_fixed(dice);
        const Factor factor = Factor::ratio(a, below);
        const Fixed ratio = below == 0 ? invalid : steps(nearest_quotient(a.raw(), 40, below.raw()));
        ASSERT_EQ(factor.raw(), ratio.raw());
        ASSERT_EQ(a * factor,
                  ratio.valid() ? steps(nearest_quotient(i128{a.raw()} * factor.raw(), -40, 1)) : invalid);
    }
}

TEST(Fixed, AnInvalidValueSticks) {
    const Fixed most = Fixed::from_raw(largest);
    for (const Fixed bad :
         {invalid, Fixed(infinity), Fixed(-infinity), Fixed(1e300), Fixed(~std::uint64_t{0}),
          Fixed(std::numeric_limits<i64>::min()), most + step, -most - step, most * 2, Fixed(1) / 0,
          Fixed(0) / Fixed(0), Fixed(0) * infinity, Fixed(1) / infinity, ceil(most)}) {
        for (const Fixed result : {bad,
                                   -bad,
                                   bad + 1,
                                   Fixed(1) - bad,
                                   bad * 0,
                                   Fixed(0) * bad,
                                   bad / 2,
                                   Fixed(0) / bad,
                                   Fixed(0) * Factor(bad),
                                   abs(bad),
                                   floor(bad),
                                   ceil(bad),
                                   round(bad),
                                   clamp(bad, 0, 1),
                                   clamp(0, bad, 1),
                                   clamp(0, -1, bad),
                                   sqrt(bad),
                                   sin(bad),
                                   cos(bad),
                                   atan2(bad, 0),
                                   atan2(0, bad),
                                   length({0, bad}),
                                   dot({bad, 0}, {}),
                                   direction({bad, 1}).y,
                                   direction({}, bad).x,
                                   rotate({}, bad).x,
                                   rotate({bad, 0}, 90).x,
                                   reflect({1, 1}, {bad, 0}).y,
                                   reflect({bad, 1}, {}).x}) {
            EXPECT_FALSE(result.valid());
        }
        EXPECT_FALSE(Factor::ratio(bad, 1).valid());
        EXPECT_FALSE(Factor::ratio(1, bad).valid());
        EXPECT_LT(bad, -most);
    }
}

TEST(Fixed, RoundsAndClamps) {
    EXPECT_EQ(floor(-step), -1);
    EXPECT_EQ(ceil(step), 1);
    EXPECT_EQ(round(Fixed(2.5)), 3);
    EXPECT_EQ(round(Fixed(-2.5)), -3);
    EXPECT_EQ(round(Fixed(2.5) - step), 2);
    EXPECT_EQ(clamp(5, 1, 3), 3);
    EXPECT_EQ(clamp(-5, 1, 3), 1);
    EXPECT_EQ(clamp(2, 1, 3), 2);
    EXPECT_FALSE(clamp(2, 3, 1).valid());
}

TEST(Trigonometry, IsRightToTheNearestStep) {
    EXPECT_EQ(sin(Fixed(30)), 0.5);
    EXPECT_EQ(cos(Fixed(-540)), -1);
    EXPECT_EQ(atan2(Fixed(0), Fixed(0)), 0);
    EXPECT_EQ(atan2(Fixed(0), Fixed(-1)), 180);
    EXPECT_EQ(atan2(step, step), 45);
    Dice dice(4);
    for (int i = 0; i < 20'000; ++i) {
        const Fixed angle = any_fixed(dice);
        const Real radians = oracle::real(angle.raw() % (360 * oracle::pixel)) * radians_per_step;
        ASSERT_LE(std::abs(oracle::real(sin(angle).raw()) - 65536 * std::sin(radians)), 0.501L) << angle;
        ASSERT_LE(std::abs(oracle::real(cos(angle).raw()) - 65536 * std::cos(radians)), 0.501L) << angle;
        const Fixed y = any_fixed(dice);
        const Real truth = std::atan2(oracle::real(y.raw()), oracle::real(angle.raw())) / radians_per_step;
        ASSERT_LE(std::abs(oracle::real(atan2(y, angle).raw()) - truth), 0.501L) << y << ' ' << angle;
    }
}

TEST(Vectors, AreRightToTheNearestStep) {
    EXPECT_EQ(direction({}, 3), Vec2());
    EXPECT_EQ(reflect({3, 4}, {}), Vec2(3, 4));
    EXPECT_EQ(rotate({4'000'000, step}, 90), Vec2(-step, 4'000'000));
    Dice dice(5);
    const i64 range = 8'000'000 * oracle::pixel;
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 big{any_fixed(dice), any_fixed(dice)};
        const Vec2 v{any_fixed(dice, range), any_fixed(dice, range)};
        const Vec2 n{any_fixed(dice, range), any_fixed(dice, range)};
        const Fixed amount = any_fixed(dice, range);
        const oracle::Point b = oracle::point(big);
        const oracle::Point p = oracle::point(v);
        const oracle::Point q = oracle::point(n);
        ASSERT_EQ(dot(big, v), steps(nearest_quotient(dot(b, p), -16, 1)));
        ASSERT_EQ(length(big), steps(oracle::nearest_root(dot(b, b))));
        if (p == oracle::Point{} || q == oracle::Point{} || b == oracle::Point{}) continue;

        const Real turn = oracle::real(amount.raw() % (360 * oracle::pixel)) * radians_per_step;
        const oracle::Point turned = scaled(p, std::cos(turn)) + oracle::scaled({-p.y, p.x}, std::sin(turn));
        const oracle::Point mirrored = p - scaled(q, 2 * oracle::real(dot(p, q)) / oracle::real(dot(q, q)));
        ASSERT_TRUE(
            close_to(direction(big, amount), vec(scaled(b, oracle::real(amount.raw()) / length(b))), step));
        ASSERT_TRUE(close_to(rotate(v, amount), vec(turned), step)) << v << amount;
        ASSERT_TRUE(close_to(reflect(v, n), vec(mirrored), step)) << v << n;
    }
}

}  // namespace
}  // namespace abut
