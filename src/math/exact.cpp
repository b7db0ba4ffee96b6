#include "math/exact.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace abut::detail {

namespace {

template <class Integer>
Quotient divide_by_guessing(Integer rest, const Integer& divisor) {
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

// The whole part of a double below 2^120 in size.
I128 whole_part(double value) {
    int shift = 0;
    for (; std::fabs(value) >= 0x1p62; shift += 30) value *= 0x1p-30;
    return I128{static_cast<i64>(value)} << shift;
}

}  // namespace

Quotient divide(I128 dividend, I128 divisor) { return divide_by_guessing(dividend, divisor); }
Quotient divide(const I256& dividend, const I256& divisor) { return divide_by_guessing(dividend, divisor); }

i64 root(I128 value) {
    const double guess = std::sqrt(estimate(value));
    if (guess > 0x1p50) return narrow(root(widen(value)));
    auto result = static_cast<i64>(guess);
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

Point resized(Point p, i64 size) {
    if (on_axis(p)) return signs(p) * size;
    // With the longer side raised to 49 bits, a whole-number length is all but exact for a short result.
    const int spare = 49 - static_cast<int>(std::bit_width(static_cast<u64>(longer_side(p))));
    if (spare > 0) p = p * (i64{1} << spare);
    if (magnitude(size) < i64{1} << 24) return rounded({size, root(length_squared(p))}, p);
    return rounded({I128{size} << 32, root(widen(length_squared(p)) << 32 << 32)}, p);
}

Point reduced(Point p) {
    if (on_axis(p)) return signs(p);
    const i64 common = std::gcd(p.x, p.y);
    return {p.x / common, p.y / common};
}

}  // namespace abut::detail
