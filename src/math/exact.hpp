// Exact products, fractions and roots. Doubles only make first guesses here, and integers have the last word.
#pragma once

#include <cmath>

#include "math/wide.hpp"

namespace abut::detail {

inline I128 dot(Point a, Point b) { return product(a.x, b.x) + product(a.y, b.y); }
/// Positive if `b` points clockwise (on a screen) of `a`.
inline I128 cross(Point a, Point b) { return product(a.x, b.y) - product(a.y, b.x); }
inline I128 length_squared(Point a) { return dot(a, a); }

/// The same in `I128` or, for numbers that are known to be below 2^31, in `i64`.
template <class Number>
Number dot(Point a, Point b) {
    return Number{a.x} * Number{b.x} + Number{a.y} * Number{b.y};
}

template <class T>
int order(const T& a, const T& b) {
    return static_cast<int>(b < a) - static_cast<int>(a < b);
}
inline int sign_of(I128 value) { return order(value, I128{0}); }
inline I128 absolute(I128 value) { return value < 0 ? -value : value; }

int order_wide_products(I128 a, I128 b, I128 c, I128 d);
/// The order of a * b and c * d.
inline int order_products(I128 a, I128 b, I128 c, I128 d) {
    if (fits_word(a) && fits_word(b) && fits_word(c) && fits_word(d)) {
        return order(product(narrow(a), narrow(b)), product(narrow(c), narrow(d)));
    }
    return order_wide_products(a, b, c, d);
}

/// A fraction with a positive denominator: usually a time, the share of a move or a ray.
struct Ratio {
    I128 num;
    I128 den;
};

inline int order(const Ratio& a, const Ratio& b) { return order_products(a.num, b.den, b.num, a.den); }
inline double estimate(const Ratio& r) { return estimate(r.num) / estimate(r.den); }
/// Bounds for pruning a search by time.
inline double not_before(const Ratio& time) { return estimate(time) + 0x1p-44; }
inline double not_after(const Ratio& time) { return estimate(time) - 0x1p-44; }

/// A quotient rounded down, and what is known of the fraction dropped.
struct Quotient {
    i64 whole;
    bool exact;
    /// The order of that fraction and a half.
    int half;

    [[nodiscard]] i64 up() const { return whole + static_cast<i64>(!exact); }
    /// Halves go away from zero.
    [[nodiscard]] i64 nearest() const {
        return whole + static_cast<i64>(half > 0 || (half == 0 && whole >= 0));
    }
};

// For a positive divisor, and a quotient below 2^62 or so.
Quotient divide(I128 dividend, I128 divisor);
Quotient divide(const I256& dividend, const I256& divisor);

/// `k` times a fraction.
Quotient scaled(const Ratio& r, i64 k);
std::array<Quotient, 2> scaled(const Ratio& r, Point p);
Point rounded(const Ratio& r, Point p);

/// `value / 2^bits` to the nearest, halves away from zero; `bits` is 1 to 63.
inline I128 shift_rounded(I128 value, int bits) {
    const I128 size = (absolute(value) + (I128{1} << (bits - 1))) >> bits;
    return value < 0 ? -size : size;
}

/// Square roots, rounded down.
i64 root(I128 value);
I128 root(const I256& value);

int order_to_root_exactly(I128 value, I128 factor, I128 square);
/// The order of `value` and `factor * sqrt(square)`.
inline int order_to_root(I128 value, I128 factor, I128 square) {
    // Each side's square is off by less than 2^-49 of itself.
    const double left = estimate(value) * std::fabs(estimate(value));
    const double right = estimate(factor) * std::fabs(estimate(factor)) * estimate(square);
    if (std::fabs(left - right) > std::fabs(left) * 0x1p-46) return left > right ? 1 : -1;
    return order_to_root_exactly(value, factor, square);
}

/// A root rounded down, and whether that dropped nothing.
struct Root {
    I128 whole;
    bool exact;

    [[nodiscard]] I128 up() const { return whole + static_cast<i64>(!exact); }
};
/// `size`, which is not negative, times the length of `p`.
Root times_length(i64 size, Point p);

/// To the nearest step.
inline i64 length(Point p) {
    if (static_cast<u64>((magnitude(p.x) | magnitude(p.y)) - 1) < (u64{1} << 30) - 1) {
        const i64 square = p.x * p.x + p.y * p.y;
        const auto guess = static_cast<i64>(std::sqrt(static_cast<double>(square)));
        // The guess is the root rounded down or, if that is all but whole, one off it.
        return guess + static_cast<i64>(guess * (guess + 1) < square);
    }
    if (on_axis(p)) return longer_side(p);
    const I128 square = length_squared(p);
    const i64 below = root(square);
    return below + static_cast<i64>(product(below, below + 1) < square);
}

/// `size` (below 2^62) in the direction of `p`, to the nearest step; zero if `p` is.
Point resized(Point p, i64 size);

/// The same direction in the smallest numbers, so that equal directions are equal.
Point reduced(Point p);

}  // namespace abut::detail
