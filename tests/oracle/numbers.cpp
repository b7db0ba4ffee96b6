#include "numbers.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <cmath>
#include <numbers>

namespace oracle {
namespace {

namespace mp = boost::multiprecision;
using Big = mp::int256_t;

}  // namespace

Real length(Point p) { return std::sqrt(real(dot(p, p))); }

Point scaled(Point p, Real k) { return {std::llround(real(p.x) * k), std::llround(real(p.y) * k)}; }

Real radians(i64 angle) { return real(angle) * std::numbers::pi_v<Real> / (180 * pixel); }

Point turned(Point p, Real angle) {
    const double cosine = std::cos(static_cast<double>(angle));
    const double sine = std::sin(static_cast<double>(angle));
    return {std::llround(real(p.x) * cosine - real(p.y) * sine),
            std::llround(real(p.x) * sine + real(p.y) * cosine)};
}

int compare_products(i128 a, i128 b, i128 c, i128 d) {
    const auto is_narrow = [](i128 v) { return v == static_cast<i64>(v); };
    if (!is_narrow(a) || !is_narrow(b) || !is_narrow(c) || !is_narrow(d))
        return (Big(a) * b).compare(Big(c) * d);
    const i128 left = a * b;
    const i128 right = c * d;
    return static_cast<int>(left > right) - static_cast<int>(left < right);
}

Real subtract_products(i128 a, i128 b, i128 c, i128 d) {
    const Big difference = Big(a) * b - Big(c) * d;
    const Big unit = Big(1) << 120;
    return std::ldexp(real(static_cast<i128>(difference / unit)), 120) +
           real(static_cast<i128>(difference % unit));
}

i128 nearest_quotient(i128 numerator, int shift, i128 denominator) {
    Big top = abs(Big(numerator));
    Big bottom = abs(Big(denominator));
    (shift < 0 ? bottom : top) <<= std::abs(shift);
    const Big size = std::min<Big>((2 * top + bottom) / (2 * bottom), Big(1) << 100);
    return static_cast<i128>(size) * sign(numerator) * sign(denominator);
}

i128 nearest_root(i128 square) {
    auto root = static_cast<i128>(std::sqrt(real(square)));
    while (root * root > square) --root;
    while (root * root + root < square) ++root;
    return root;
}

}  // namespace oracle
