// The oracle's own arithmetic, on whole grid steps.
#pragma once

#include <cstdint>

namespace oracle {

using i64 = std::int64_t;
__extension__ using i128 = __int128;
/// For measures that the rules give a tolerance. No yes-or-no answer rests on one.
using Real = long double;

inline constexpr i64 pixel = 65'536;
/// 1/4096 px: how far a slanted contact may be from the true one.
inline constexpr i64 flush = 16;

struct Point {
    i64 x = 0;
    i64 y = 0;

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator-(Point a) { return {-a.x, -a.y}; }
    friend Point operator*(Point a, i64 k) { return {a.x * k, a.y * k}; }
};

inline i128 cross(Point a, Point b) { return i128{a.x} * b.y - i128{a.y} * b.x; }
inline i128 dot(Point a, Point b) { return i128{a.x} * b.x + i128{a.y} * b.y; }
inline int sign(i128 v) { return static_cast<int>(v > 0) - static_cast<int>(v < 0); }
inline Real real(i128 v) {
    const auto narrow = static_cast<i64>(v);
    return narrow == v ? static_cast<Real>(narrow) : static_cast<Real>(v);
}
inline bool on_axis(Point p) { return p.x == 0 || p.y == 0; }
Real length(Point p);
/// The grid point nearest to `p * k`.
Point scaled(Point p, Real k);
/// Of an angle in 1/65536ths of a degree.
Real radians(i64 angle);
/// The grid point nearest to `p` turned about zero, +x toward +y.
Point turned(Point p, Real angle);

/// The sign of `a * b - c * d`.
int compare_products(i128 a, i128 b, i128 c, i128 d);
/// `a * b - c * d`, rounded once.
Real subtract_products(i128 a, i128 b, i128 c, i128 d);

/// `numerator * 2^shift / denominator` to the nearest integer, halves away from zero, held within 2^100.
i128 nearest_quotient(i128 numerator, int shift, i128 denominator);
/// The integer nearest to the square root.
i128 nearest_root(i128 square);

}  // namespace oracle
