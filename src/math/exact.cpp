#include "math/exact.hpp"

#include <bit>
#include <cmath>
#include <optional>

#include "math/hints.hpp"
#include "math/simd.hpp"

namespace abut::detail {

namespace {

template <class Integer>
ABUT_NOINLINE Quotient divide_by_guessing(Integer rest, const Integer& divisor) {
    const double size = estimate(divisor);
    i64 whole = 0;
    // A guess is good for some 48 bits, so a long quotient takes two.
    for (bool rough = true; rough;) {
        const auto guess = static_cast<i64>(estimate(rest) / size);
        whole += guess;
        rest = rest - divisor * Integer{guess};
        rough = magnitude(guess) >= i64{1} << 48;
    }
    for (; rest < 0; --whole) rest = rest + divisor;
    for (; rest >= divisor; ++whole) rest = rest - divisor;
    return {whole, rest == 0, order(rest, divisor - rest)};
}

// For a guess that is off by less than 2^-48 of itself. Nothing if the truth may be whole or half way.
std::optional<Quotient> clear_quotient(double guess) {
    if (!(std::fabs(guess) < 0x1p38)) return std::nullopt;
    // Off by less than one before it is rounded, and the offset makes that round down.
    constexpr int bits = 9;
    const i64 fine = static_cast<i64>(guess * (1 << bits) + 0x1p48) - (i64{1} << 48);
    if (((fine + 1) & ((1 << (bits - 1)) - 1)) < 2) return std::nullopt;
    return Quotient{fine >> bits, false, static_cast<int>((fine >> (bits - 2)) & 2) - 1};
}

// Likewise for the nearest point to one below 2^30. Nothing if the truth may be half way.
std::optional<Point> clear_nearest(simd::Doubles guess) {
    const Point fine = in_65536ths(guess) + Point{32768 + 2, 32768 + 2};
    if ((fine.x & 0xFFFC) == 0 || (fine.y & 0xFFFC) == 0) return std::nullopt;
    return Point{fine.x >> 16, fine.y >> 16};
}

// For positive numbers. Stein's method, with no branch but the loop's.
i64 common_divisor(i64 a, i64 b) {
    const auto twos = [](i64 v) { return std::countr_zero(static_cast<u64>(v)); };
    const int shared = twos(a | b);
    a >>= twos(a);
    b >>= twos(b);
    if (a == 1 || b == 1) return i64{1} << shared;
    for (i64 difference = a - b; difference != 0; difference = a - b) {
        b = (std::min)(a, b);
        a = magnitude(difference) >> twos(difference);
    }
    return a << shared;
}

// The whole part of a double below 2^120 in size.
I128 whole_part(double value) {
    int shift = 0;
    for (; std::fabs(value) >= 0x1p62; shift += 30) value *= 0x1p-30;
    return I128{static_cast<i64>(value)} << shift;
}

}  // namespace

int order_wide_products(I128 a, I128 b, I128 c, I128 d) {
    // Each side is off by less than 2^-49 of itself.
    const double left = estimate(a) * estimate(b);
    const double right = estimate(c) * estimate(d);
    if (std::fabs(left - right) > std::fabs(left) * 0x1p-46) return left > right ? 1 : -1;
    return order(wide_product(a, b), wide_product(c, d));
}

int order_to_root_exactly(I128 value, I128 factor, I128 square) {
    return sign_of(value) * order(wide_product(value, value), wide_product(factor, factor) * widen(square));
}

Quotient divide(I128 dividend, I128 divisor) {
    if (!fits_word(dividend) || !fits_word(divisor)) return divide_by_guessing(dividend, divisor);
    const i64 size = narrow(divisor);
    const i64 below = narrow(dividend) % size >> 63;
    const i64 rest = narrow(dividend) % size + (size & below);
    return {narrow(dividend) / size + below, rest == 0, order(rest, size - rest)};
}
Quotient divide(const I256& dividend, const I256& divisor) { return divide_by_guessing(dividend, divisor); }

Quotient scaled(const Ratio& r, i64 k) {
    if (k == 0 || r.num == 0) return {0, true, -1};
    const bool is_narrow = fits_word(r.num);
    const I128 dividend = is_narrow ? product(narrow(r.num), k) : 0;
    if (!is_narrow || !fits_word(dividend) || !fits_word(r.den)) {
        if (const auto clear = clear_quotient(estimate(r) * static_cast<double>(k))) return *clear;
    }
    return is_narrow ? divide(dividend, r.den) : divide(wide_product(r.num, k), widen(r.den));
}

std::array<Quotient, 2> scaled(const Ratio& r, Point p) {
    // A time at a level or upright face has small terms, and gives a whole number that no guess could prove.
    if (r.den > INT32_MAX) {
        const double share = estimate(r);
        const std::optional<Quotient> x = clear_quotient(share * static_cast<double>(p.x));
        const std::optional<Quotient> y = clear_quotient(share * static_cast<double>(p.y));
        if (x && y) return {*x, *y};
    }
    return {scaled(r, p.x), scaled(r, p.y)};
}

Point rounded(const Ratio& r, Point p) {
    if (const double share = estimate(r); std::fabs(share) * static_cast<double>(longer_side(p)) < 0x1p30) {
        if (const auto clear = clear_nearest(simd::doubles(p) * simd::doubles(share))) return *clear;
    }
    return {scaled(r, p.x).nearest(), scaled(r, p.y).nearest()};
}

i64 root(I128 value) {
    const double guess = std::sqrt(estimate(value));
    if (guess > 0x1.Fp62) return narrow(root(widen(value)));
    auto result = static_cast<i64>(guess);
    if (guess > 0x1p50) result += static_cast<i64>(estimate(value - product(result, result)) / (2 * guess));
    while (product(result, result) > value) --result;
    while (product(result + 1, result + 1) <= value) ++result;
    return result;
}

I128 root(const I256& value) {
    double change = std::sqrt(estimate(value));
    I128 result = whole_part(change);
    while (std::fabs(change) > 0x1p48) {  // Newton's method
        change = estimate(value - wide_product(result, result)) / (2 * estimate(result));
        result = result + whole_part(change);
    }
    while (wide_product(result, result) > value) result = result - 1;
    while (wide_product(result + 1, result + 1) <= value) result = result + 1;
    return result;
}

ABUT_NOINLINE Root times_length(i64 size, Point p) {
    if (size == 0 || on_axis(p)) return {product(size, longer_side(p)), true};
    const auto x = static_cast<double>(p.x);
    const auto y = static_cast<double>(p.y);
    const double guess = static_cast<double>(size) * std::sqrt(x * x + y * y);
    if (guess < 0x1p46) {
        // It is off by less than 2^-50 of itself.
        const auto whole = static_cast<i64>(guess);
        if (std::fabs(guess - static_cast<double>(whole) - 0.5) < 0.5 - guess * 0x1p-49)
            return {whole, false};
    }
    const I128 square = length_squared(p);
    if (guess < 0x1p62) {
        const I128 target = product(size, size) * square;
        const i64 whole = root(target);
        return {whole, product(whole, whole) == target};
    }
    const I256 target = wide_product(product(size, size), square);
    const I128 whole = root(target);
    return {whole, wide_product(whole, whole) == target};
}

ABUT_NOINLINE Point resized(Point p, i64 size) {
    if (on_axis(p)) return signs(p) * size;
    if (magnitude(size) < i64{1} << 24) {
        const simd::Doubles way = simd::doubles(p);
        const simd::Doubles guess = way * simd::doubles(static_cast<double>(size) / norm(way));
        if (const std::optional<Point> clear = clear_nearest(guess)) return *clear;
        const auto nearest = [&](i64 part, double rough) {
            const auto below = static_cast<i64>(std::fabs(rough));
            const int half = order_to_root(product(magnitude(part), 2 * magnitude(size)), 2 * below + 1,
                                           length_squared(p));
            return (below + static_cast<i64>(half >= 0)) * sign(part) * sign(size);
        };
        return {nearest(p.x, x_of(guess)), nearest(p.y, y_of(guess))};
    }
    // With the longer side raised to 49 bits, and 32 more for the root, the length is all but exact.
    const int spare = 49 - static_cast<int>(std::bit_width(static_cast<u64>(longer_side(p))));
    if (spare > 0) p = p * (i64{1} << spare);
    return rounded({I128{size} << 32, root(widen(length_squared(p)) << 64)}, p);
}

Point reduced(Point p) {
    if (on_axis(p)) return signs(p);
    const i64 common = common_divisor(magnitude(p.x), magnitude(p.y));
    return {p.x / common, p.y / common};
}

}  // namespace abut::detail
