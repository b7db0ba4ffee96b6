// Numbers that give the same bits on every machine.
#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>

namespace abut {

namespace detail {

inline constexpr std::int64_t invalid_raw = INT64_MIN;
inline constexpr std::int64_t largest_raw = (std::int64_t{1} << 62) - 1;

constexpr std::int64_t checked_raw(std::int64_t raw) {
    return raw < -largest_raw || raw > largest_raw ? invalid_raw : raw;
}

template <std::integral T>
constexpr std::int64_t raw_of(T value, int fraction_bits) {
    const std::int64_t limit = largest_raw >> fraction_bits;
    if (value > 0 ? static_cast<std::uint64_t>(value) > static_cast<std::uint64_t>(limit)
                  : static_cast<std::int64_t>(value) < -limit) {
        return invalid_raw;
    }
    return static_cast<std::int64_t>(value) * (std::int64_t{1} << fraction_bits);
}

// Works on the bits, so that neither -ffast-math nor the rounding mode has a say.
template <std::floating_point T>
constexpr std::int64_t raw_of(T value, int fraction_bits) {
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(value));
    const std::uint64_t mantissa = (bits << 11) | (std::uint64_t{1} << 63);
    const int shift = 1023 + 63 - fraction_bits - static_cast<int>((bits >> 52) & 0x7FF);
    if (shift < 2) return invalid_raw;
    if (shift > 64) return 0;
    const auto steps = static_cast<std::int64_t>(((mantissa >> (shift - 1)) + 1) >> 1);
    return bits >> 63 != 0 ? -steps : steps;
}

constexpr double double_of(std::int64_t raw, double step) {
    return raw == invalid_raw ? std::bit_cast<double>(std::uint64_t{0x7FF8} << 48)
                              : static_cast<double>(raw) * step;
}

template <class T>
concept Number = (std::integral<T> && !std::same_as<T, bool>) || std::floating_point<T>;

}  // namespace detail

/// A multiple of 1/65536: a position, size or move in pixels, or an angle in degrees.
///
/// Integers, floats and doubles convert in, to the nearest step (halves away from zero), and every operation
/// rounds its exact result in the same way. NaN, overflow (past 2^46) and division by zero give an invalid
/// value that all later arithmetic keeps and that the world refuses. It equals itself and sorts below every
/// number.
class Fixed {
public:
    constexpr Fixed() = default;
    template <detail::Number T>
    constexpr Fixed(T value) : raw_(detail::raw_of(value, 16)) {}

    /// From a count of grid steps.
    static constexpr Fixed from_raw(std::int64_t steps) {
        Fixed result;
        result.raw_ = detail::checked_raw(steps);
        return result;
    }
    [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }
    [[nodiscard]] constexpr bool valid() const { return raw_ != detail::invalid_raw; }

    /// Exact for every coordinate; NaN if invalid.
    [[nodiscard]] constexpr double to_double() const { return detail::double_of(raw_, 1.0 / 65536); }
    [[nodiscard]] constexpr float to_float() const { return static_cast<float>(to_double()); }
    /// Rounded down, and held within the range of an int; 0 if invalid.
    [[nodiscard]] constexpr int to_int() const {
        const std::int64_t whole = valid() ? raw_ >> 16 : 0;
        if (whole > INT32_MAX) return INT32_MAX;
        return whole < INT32_MIN ? INT32_MIN : static_cast<int>(whole);
    }
    constexpr explicit operator double() const { return to_double(); }
    constexpr explicit operator float() const { return to_float(); }
    constexpr explicit operator int() const { return to_int(); }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return a.valid() ? from_raw(-a.raw_) : a; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) {
        return from_raw(a.valid() && b.valid() ? a.raw_ + b.raw_ : detail::invalid_raw);
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return a + -b; }
    constexpr Fixed& operator+=(Fixed b) { return *this = *this + b; }
    constexpr Fixed& operator-=(Fixed b) { return *this = *this - b; }
    template <class T>
    Fixed& operator*=(T b) {
        return *this = *this * b;
    }
    template <class T>
    Fixed& operator/=(T b) {
        return *this = *this / b;
    }

private:
    std::int64_t raw_ = 0;
};

/// A scale or multiplier with 40 fractional bits, below 4,194,304 in size: 48 px times 4.0 / 3 is exactly 64.
class Factor {
public:
    constexpr Factor() = default;
    template <detail::Number T>
    constexpr Factor(T value) : raw_(detail::raw_of(value, 40)) {}
    constexpr Factor(Fixed value) : raw_(detail::raw_of(value.raw(), 24)) {}

    /// `numerator / denominator`, with no floating point and no rounding to the grid.
    static Factor ratio(Fixed numerator, Fixed denominator);

    /// In units of 2^-40.
    [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }
    [[nodiscard]] constexpr bool valid() const { return raw_ != detail::invalid_raw; }
    [[nodiscard]] constexpr double to_double() const { return detail::double_of(raw_, 0x1p-40); }

    friend constexpr bool operator==(Factor, Factor) = default;

private:
    std::int64_t raw_ = 0;
};

namespace detail {
Fixed times(Fixed a, double b);
Fixed over(Fixed a, double b);
}  // namespace detail

Fixed operator*(Fixed a, Fixed b);
Fixed operator/(Fixed a, Fixed b);
Fixed operator*(Fixed a, Factor b);
inline Fixed operator*(Factor a, Fixed b) { return b * a; }

// A plain number keeps all its digits as a multiplier or divisor.
template <detail::Number T>
Fixed operator*(Fixed a, T b) {
    return detail::times(a, static_cast<double>(b));
}
template <detail::Number T>
Fixed operator*(T a, Fixed b) {
    return b * a;
}
template <detail::Number T>
Fixed operator/(Fixed a, T b) {
    return detail::over(a, static_cast<double>(b));
}

constexpr Fixed abs(Fixed a) { return a < 0 ? -a : a; }
constexpr Fixed floor(Fixed a) { return Fixed::from_raw(a.raw() & ~std::int64_t{0xFFFF}); }
constexpr Fixed ceil(Fixed a) { return -floor(-a); }
/// To the nearest whole number, halves away from zero.
constexpr Fixed round(Fixed a) { return a < 0 ? ceil(a - 0.5) : floor(a + 0.5); }
/// Invalid if any argument is, or if `low > high`.
constexpr Fixed clamp(Fixed a, Fixed low, Fixed high) {
    if (!a.valid() || !low.valid() || low > high) return Fixed::from_raw(detail::invalid_raw);
    if (a < low) return low;
    return a > high ? high : a;
}
/// Invalid below zero.
Fixed sqrt(Fixed a);

// Angles are degrees, +x toward +y: clockwise on a screen.
Fixed sin(Fixed degrees);
Fixed cos(Fixed degrees);
/// From -180 to 180; 0 for (0, 0).
Fixed atan2(Fixed y, Fixed x);

}  // namespace abut
