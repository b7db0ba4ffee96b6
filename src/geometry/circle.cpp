// Circles against pieces. Whether they meet is decided by comparing squares; only times need a root.
#include <bit>

#include "geometry/convex.hpp"

namespace abut::detail {

namespace {

// The extra bits that a root is taken to.
constexpr int root_bits = 16;

I256 squared(I128 value) { return wide_product(value, value); }

// The order of `value` and `factor * sqrt(square)`.
int order_to_root(I128 value, I128 factor, I128 square) {
    if (sign_of(value) != sign_of(factor)) return order(sign_of(value), sign_of(factor));
    return sign_of(value) * order(squared(value), squared(factor) * widen(square));
}

// The direction from the piece's nearest corner to a point, if no face is nearer; otherwise zero.
Point from_nearest_corner(const Piece& piece, Point p) {
    if (piece.is_circle()) return p - piece.points[0];
    for (std::size_t i = 0, before = piece.count - 1; i < piece.count; before = i++) {
        const Point corner = piece.points[i];
        if (dot(p - corner, piece.after(i) - corner) <= 0 &&
            dot(p - corner, piece.points[before] - corner) <= 0) {
            return p - corner;
        }
    }
    return {0, 0};
}

// A circle that starts clear of a point.
std::optional<Impact> corner_impact(Point from, i64 radius, Point by) {
    const I128 limit = product(radius, radius);
    const I128 approach = -dot(from, by);
    const I128 speed = length_squared(by);
    if (approach <= 0) return std::nullopt;
    const I128 aside = cross(by, from);
    const bool enters = approach >= speed ? length_squared(from + by) < limit
                                          : order_products(aside, aside, limit, speed) < 0;
    if (!enters) return std::nullopt;
    const Ratio time = chord_through(from, by, radius).enter;
    return Impact{time, radial(from, by, time, radius), {0, 0}};
}

// A circle that starts clear of the face from `first` to `last`.
std::optional<Impact> face_impact(Point middle, i64 radius, Point by, Point first, Point last, Point n) {
    const I128 closing = -dot(n, by);
    const I128 height = dot(n, middle - first);
    const I128 square = length_squared(n);
    if (closing <= 0 || order_to_root(height, radius, square) < 0) return std::nullopt;
    if (order_to_root(height - closing, radius, square) >= 0) return std::nullopt;

    // The centre must pass between the ends of the face as moved out by the radius. The tests compare
    // cross(by, end - middle) * |n| with radius * cross(n, by).
    const I128 lean = cross(n, by) * I128{radius};
    const auto side = [&](Point end) { return -order_to_root(lean, cross(by, end - middle), square); };
    if (side(first) * side(last) > 0) return std::nullopt;

    if (on_axis(n)) return Impact{{height - radius, closing}, n, {0, 0}};
    const I128 offset = root(wide_product(square, product(radius, radius)) << (2 * root_bits));
    const I128 den = closing << root_bits;
    return Impact{{(std::min)((height << root_bits) - offset, den), den}, n, {0, 0}};
}

}  // namespace

Chord chord_through(Point from, Point by, i64 radius) {
    const I128 speed = length_squared(by);
    const I128 aside = cross(by, from);
    // The line meets the circle, so `aside` is at most the radius times the length of `by`.
    const bool is_small = product(radius, magnitude(by.x) + magnitude(by.y)) < i64{1} << (63 - root_bits);
    const I128 half =
        is_small ? root((product(radius, radius) * speed - aside * aside) << (2 * root_bits))
                 : root((wide_product(product(radius, radius), speed) - squared(aside)) << (2 * root_bits));
    const I128 middle = -dot(from, by) << root_bits;
    const I128 den = speed << root_bits;
    return {{(std::min)(middle - half, den - 1), den}, {middle + half, den}};
}

Point radial(Point from, Point by, const Ratio& time, i64 radius) {
    const int spare = std::clamp(30 - static_cast<int>(std::bit_width(static_cast<u64>(radius))), 0, 18);
    const i64 finer = i64{1} << spare;
    const Point n = from * finer + rounded(time, by * finer);
    return on_axis(n) ? signs(n) : n;
}

Point arm_between(const Piece& a, Point shift, const Piece& b) {
    if (a.is_circle()) return from_nearest_corner(b, a.points[0] + shift);
    return -from_nearest_corner(a, b.points[0] - shift);
}

bool circle_overlaps(Point middle, i64 radius, const Piece& b) {
    radius += b.radius;
    const Point arm = from_nearest_corner(b, middle);
    if (!is_zero(arm) || b.is_circle()) return length_squared(arm) < product(radius, radius);
    for (std::size_t i = 0; i < b.count; ++i) {
        const Point n = b.normal(i);
        const I128 height = dot(n, middle - b.points[i]);
        if (height > 0 && order_products(height, height, product(radius, radius), length_squared(n)) >= 0)
            return false;
    }
    return true;
}

std::optional<Impact> circle_impact(Point middle, i64 radius, Point by, const Piece& b) {
    if (circle_overlaps(middle, radius, b)) return Impact{{0, 1}, {0, 0}, {0, 0}};
    // The centre can enter the convex region around `b` only once, so a face that it enters by settles it.
    for (std::size_t i = 0; i < b.count && !b.is_circle(); ++i) {
        if (auto impact = face_impact(middle, radius, by, b.points[i], b.after(i), b.normal(i)))
            return impact;
    }
    std::optional<Impact> first;
    for (const Point corner : b.corners()) {
        const std::optional<Impact> impact = corner_impact(middle - corner, radius + b.radius, by);
        if (impact && (!first || order(impact->time, first->time) < 0)) first = impact;
    }
    return first;
}

}  // namespace abut::detail
