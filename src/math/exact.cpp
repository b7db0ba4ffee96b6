#include "math/exact.hpp"

#include <bit>
#include <cmath>
#include <optional>

#include "math/hints.hpp"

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

Root times_length(i64 size, Point p) {
    if (size == 0 || on_axis(p)) return {product(size, longer_side(p)), true};
    const I128 square = length_squared(p);
    const double guess = static_cast<double>(size) * std::sqrt(estimate(square));
    if (guess < 0x1p46) {
        // It is off by less than 2^-50 of itself.
        const auto whole = static_cast<i64>(guess);
        if (std::fabs(guess - static_cast<double>(whole) - 0.5) < 0.5 - guess * 0x1p-49)
            return {whole, false};
    }
    if (guess < 0x1p62) {
        const I128 target = product(size, size) * square;
        const i64 whole = root(target);
        return {whole, product(whole, whole) == target};
    }
    const I256 target = wide_product(product(size, size), square);
    const I128 whole = root(target);
    return {whole, wide_product(whole, whole) == target};
}

Point resized(Point p, i64 size) {
    if (on_axis(p)) return signs(p) * size;
    const auto x = static_cast<double>(p.x);
    const auto y = static_cast<double>(p.y);
    if (magnitude(size) < i64{1} << 24) {
        // So short a result leaves room for the error of the rounded length below.
        const double share = static_cast<double>(size) / std::sqrt(x * x + y * y);
        const std::optional<Quotient> across = clear_quotient(x * share);
        const std::optional<Quotient> down = clear_quotient(y * share);
        if (across && down) return {across->nearest(), down->nearest()};
    }
    // With the longer side raised to 49 bits, a whole-number length is all but exact for a short result.
    const int spare = 49 - static_cast<int>(std::bit_width(static_cast<u64>(longer_side(p))));
    if (spare > 0) p = p * (i64{1} << spare);
    if (magnitude(size) < i64{1} << 24) return rounded({size, root(length_squared(p))}, p);
    return rounded({I128{size} << 32, root(widen(length_squared(p)) << 32 << 32)}, p);
}

Point reduced(Point p) {
    if (on_axis(p)) return signs(p);
    const i64 common = common_divisor(magnitude(p.x), magnitude(p.y));
    return {p.x / common, p.y / common};
}

}  // namespace abut::detail
