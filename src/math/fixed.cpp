// The arithmetic of Fixed and Vec2.
#include <abut/vec.hpp>

#include <cmath>

#include "math/convert.hpp"
#include "math/trig.hpp"

namespace abut {

namespace detail {

namespace {

constexpr Vec2 invalid_vec{invalid_fixed, invalid_fixed};

Fixed fixed_of(I128 raw) { return fits_word(raw) ? Fixed::from_raw(narrow(raw)) : invalid_fixed; }

Fixed fixed_quotient(I256 dividend, I256 divisor) {
    if (divisor < 0) {
        dividend = -dividend;
        divisor = -divisor;
    }
    if (divisor == 0 || std::fabs(estimate(dividend)) > 0x1.8p62 * estimate(divisor)) return invalid_fixed;
    return Fixed::from_raw(divide(dividend, divisor).nearest());
}

// A double as an exact fraction. Sizes past 2^±130 are held there: they overflow or vanish just the same.
struct Fraction {
    I256 num = 0;
    I256 den = 1;
    bool finite = true;
};

Fraction fraction_of(double value) {
    // Volatile, or under -ffast-math clang sees through the tests below and drops those for NaN and infinity.
    const volatile auto bits = std::bit_cast<u64>(value);
    const auto field = static_cast<int>((bits >> 52) & 0x7FF);
    if (bits << 1 == 0) return {};
    const auto mantissa = static_cast<i64>((bits << 12 >> 12) | (u64{1} << 52));
    Fraction result{bits >> 63 != 0 ? -mantissa : mantissa, 1, field != 0x7FF};
    const int exponent = std::clamp(field - 1075, -130, 130);
    I256& raised = exponent > 0 ? result.num : result.den;
    for (int left = std::abs(exponent); left > 0; left -= 60) raised = raised << (std::min)(left, 60);
    return result;
}

}  // namespace

Fixed times(Fixed a, double b) {
    if (!a.valid()) return a;
    const auto bits = std::bit_cast<u64>(b);
    const int shift = 1075 - static_cast<int>((bits >> 52) & 0x7FF);
    if (shift >= 1 && shift <= 63) {  // the usual multipliers need no division
        const auto mantissa = static_cast<i64>((bits << 12 >> 12) | (u64{1} << 52));
        return fixed_of(shift_rounded(product(a.raw(), bits >> 63 != 0 ? -mantissa : mantissa), shift));
    }
    const Fraction k = fraction_of(b);
    return k.finite ? fixed_quotient(k.num * a.raw(), k.den) : invalid_fixed;
}

Fixed over(Fixed a, double b) {
    const Fraction k = fraction_of(b);
    return a.valid() && k.finite ? fixed_quotient(k.den * a.raw(), k.num) : invalid_fixed;
}

}  // namespace detail

using detail::fixed_of;
using detail::I128;
using detail::I256;
using detail::i64;
using detail::invalid_fixed;
using detail::invalid_vec;
using detail::one_pixel;
using detail::pixel_bits;
using detail::Point;
using detail::product;
using detail::shift_rounded;
using detail::to_point;

Factor Factor::ratio(Fixed numerator, Fixed denominator) {
    Factor result;
    result.raw_ = numerator.valid() && denominator.valid()
                      ? detail::fixed_quotient(I256{numerator.raw()} << 40, denominator.raw()).raw()
                      : detail::invalid_raw;
    return result;
}

Fixed operator*(Fixed a, Fixed b) {
    if (!a.valid() || !b.valid()) return invalid_fixed;
    return fixed_of(shift_rounded(product(a.raw(), b.raw()), pixel_bits));
}

Fixed operator*(Fixed a, Factor b) {
    if (!a.valid() || !b.valid()) return invalid_fixed;
    return fixed_of(shift_rounded(product(a.raw(), b.raw()), 40));
}

Fixed operator/(Fixed a, Fixed b) {
    if (!a.valid() || !b.valid()) return invalid_fixed;
    return detail::fixed_quotient(I256{a.raw()} << pixel_bits, b.raw());
}

Fixed sqrt(Fixed a) {
    if (a < 0) return invalid_fixed;
    return Fixed::from_raw((detail::root(product(a.raw(), 4 * one_pixel)) + 1) / 2);
}

Fixed sin(Fixed degrees) { return rotate({1, 0}, degrees).y; }
Fixed cos(Fixed degrees) { return rotate({1, 0}, degrees).x; }

Fixed atan2(Fixed y, Fixed x) {
    if (!x.valid() || !y.valid()) return invalid_fixed;
    if (y == 0) return x < 0 ? 180 : 0;
    const Point target{x.raw(), detail::magnitude(y.raw())};
    // Whether the target lies past the middle of a step. The library's guess is corrected by this test alone.
    const auto past = [&](i64 step) {
        const detail::Turn turn = detail::turn_of(2 * step + 1, 180 * one_pixel);
        return detail::cross({turn.cos, turn.sin}, target) > 0;
    };
    constexpr double steps_per_radian = 3754936.2;
    auto step = static_cast<i64>(std::atan2(static_cast<double>(target.y), static_cast<double>(target.x)) *
                                 steps_per_radian);
    while (past(step)) ++step;
    while (!past(step - 1)) --step;
    return Fixed::from_raw(y < 0 ? -step : step);
}

Fixed dot(Vec2 a, Vec2 b) {
    if (!a.valid() || !b.valid()) return invalid_fixed;
    return fixed_of(shift_rounded(detail::dot(to_point(a), to_point(b)), pixel_bits));
}

Fixed length(Vec2 v) { return v.valid() ? Fixed::from_raw(detail::length(to_point(v))) : invalid_fixed; }

Vec2 direction(Vec2 v, Fixed length) {
    if (!v.valid() || !length.valid()) return invalid_vec;
    return detail::to_vec(detail::resized(to_point(v), length.raw()));
}

Vec2 rotate(Vec2 v, Fixed degrees) {
    if (!v.valid() || !degrees.valid()) return invalid_vec;
    const Point p = to_point(v);
    return detail::to_vec(detail::combine(p, detail::perp(p), detail::turn_of(degrees.raw())));
}

Vec2 reflect(Vec2 v, Vec2 normal) {
    if (!v.valid() || !normal.valid()) return invalid_vec;
    const Point n = to_point(normal);
    if (detail::is_zero(n)) return v;
    const I256 square = detail::widen(detail::length_squared(n));
    const I256 twice = detail::widen(detail::dot(to_point(v), n)) << 1;
    return {detail::fixed_quotient(square * v.x.raw() - twice * n.x, square),
            detail::fixed_quotient(square * v.y.raw() - twice * n.y, square)};
}

}  // namespace abut
