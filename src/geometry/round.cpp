#include "geometry/round.hpp"

#include <bit>

namespace abut::detail {

namespace {

// The extra bits that a root is taken to.
constexpr int root_bits = 16;

constexpr Ratio before_the_start{-1, 1};
constexpr Ratio past_the_end{2, 1};

// A late time that is known to be before the end.
Ratio short_of_the_end(const Ratio& time) { return {(std::min)(time.num, time.den - 1), time.den}; }

Ratio entry_around(Point from, Point by, i64 radius) {
    const I128 square = product(radius, radius);
    const int start = order(length_squared(from), square);
    if (start < 0 || (start > 0 && dot(from, by) >= 0)) return before_the_start;
    const int end = order(length_squared(from + by), square);
    if (end >= 0 && dot(from + by, by) <= 0) return end == 0 ? Ratio{1, 1} : past_the_end;
    return time_to_circle(from, by, radius);
}

Ratio entry_across(Point from, Point by, Point n, i64 radius) {
    const I128 height = dot(n, from);
    const I128 closing = -dot(n, by);
    const I128 square = length_squared(n);
    if (order_to_root(height, radius, square) < 0) return before_the_start;
    const int end = order_to_root(height - closing, radius, square);
    if (end >= 0) return end == 0 ? Ratio{1, 1} : past_the_end;
    return short_of_the_end(time_to_face(height, closing, n, radius));
}

}  // namespace

Point from_nearest_corner(const Piece& piece, Point p) {
    for (std::size_t i = 0, before = piece.count - 1; i < piece.count; before = i++) {
        const Point corner = piece.points[i];
        if (dot(p - corner, piece.after(i) - corner) <= 0 &&
            dot(p - corner, piece.points[before] - corner) <= 0) {
            return p - corner;
        }
    }
    return {0, 0};
}

Ratio time_to_circle(Point from, Point by, i64 radius) {
    const I128 speed = length_squared(by);
    const I128 aside = cross(by, from);
    const I128 square = product(radius, radius);
    // The line meets the circle, so `aside` is at most the radius times the length of `by`.
    const bool is_small = product(radius, magnitude(by.x) + magnitude(by.y)) < i64{1} << (63 - root_bits);
    const I128 half =
        is_small ? root((square * speed - aside * aside) << (2 * root_bits))
                 : root((wide_product(square, speed) - wide_product(aside, aside)) << (2 * root_bits));
    return short_of_the_end({(-dot(from, by) << root_bits) - half, speed << root_bits});
}

Point radial(Point from, Point by, const Ratio& time, i64 radius) {
    const int spare = std::clamp(30 - static_cast<int>(std::bit_width(static_cast<u64>(radius))), 0, 18);
    const i64 finer = i64{1} << spare;
    const Point n = from * finer + rounded(time, by * finer);
    return on_axis(n) ? signs(n) : n;
}

Ratio time_to_face(I128 height, I128 closing, Point n, i64 radius) {
    if (on_axis(n)) return {height - radius, closing};
    const I128 den = closing << root_bits;
    return {(std::min)((height << root_bits) - times_length(radius << root_bits, n).whole, den), den};
}

Pass pass_of(const Piece& round, Point from, Point by) {
    const I128 first = cross(by, from - round.points[0]);
    const I128 last = cross(by, from - round.after(0));
    if (sign_of(first) != sign_of(last)) return {1, {0, 0}};
    const I128 aside = (std::min)(absolute(first), absolute(last));
    return {-order_to_root(aside, round.radius, length_squared(by)), perp(by) * sign_of(first)};
}

RoundEntry entry_into(const Piece& round, Point from, Point by) {
    std::size_t corner = 0;
    if (round.count == 2) {
        const int toward = sign_of(dot(round.normal(0), by));
        corner = dot(round.points[1] - round.points[0], by) > 0 ? 0 : 1;
        if (toward != 0) {
            const std::size_t face = toward < 0 ? 0 : 1;
            const Point n = round.normal(face);
            const int first = side_of_moved(round.points[face] - from, n, round.radius, by);
            const int last = side_of_moved(round.after(face) - from, n, round.radius, by);
            if (first * last <= 0)
                return {entry_across(from - round.points[0], by, n, round.radius), face, true};
            corner = first < 0 ? face : 1 - face;
        }
    }
    return {entry_around(from - round.points[corner], by, round.radius), corner, false};
}

RoundEntry exit_from(const Piece& round, Point from, Point by) {
    RoundEntry exit = entry_into(round, from + by, -by);
    exit.time.num = exit.time.den - exit.time.num;
    return exit;
}

}  // namespace abut::detail
