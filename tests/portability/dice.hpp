// Random numbers and shapes that are the same everywhere, which the standard distributions are not.
//
// Compilers evaluate a call's arguments and an operator's operands in different orders, so roll at most once
// in an expression. Lists in braces are safe: they go from left to right.
#pragma once

#include <abut/abut.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace replay {

using namespace abut;

/// The output function of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }
    /// From `low` to `high`, inclusive.
    int whole(int low, int high) {
        return low + static_cast<int>(bits() % static_cast<unsigned>(high - low + 1));
    }
    bool one_in(int n) { return whole(1, n) == 1; }

    template <class List>
    auto pick(const List& list) {
        return list[static_cast<std::size_t>(bits() % list.size())];
    }

    /// Half are whole pixels, so that edges line up and ties are common.
    Fixed number(int low, int high) {
        if (one_in(2)) return whole(low, high);
        const Fixed start = whole(low, high - 1);
        return start + Fixed::from_raw(whole(0, 0xFFFF));
    }
    /// Of either sign and of any size below 2^`most_bits` grid steps, small ones as likely as large.
    Fixed any_size(int most_bits) {
        const int shift = 64 - whole(1, most_bits);
        const auto steps = static_cast<std::int64_t>(bits() >> shift);
        return Fixed::from_raw(one_in(2) ? steps : -steps);
    }
    Vec2 point(int low, int high) {
        const Fixed x = number(low, high);
        return {x, number(low, high)};
    }
    Vec2 any_vector(int most_bits) {
        const Fixed x = any_size(most_bits);
        return {x, any_size(most_bits)};
    }
    /// From one grid step to hundreds of pixels, and often along an axis.
    Vec2 velocity() {
        Vec2 by = one_in(4) ? any_vector(25) : point(-12, 12);
        if (one_in(2)) (one_in(2) ? by.x : by.y) = 0;
        return by;
    }

    Shape shape() {
        const Vec2 size = point(4, 24);
        switch (whole(0, 9)) {
            case 0: return Shape::capsule(0, 0, one_in(2) ? size.y / 3 : Fixed(0), size.y / 2, size.x / 3);
            case 1: return Shape::circle(0, 0, size.x / 2);
            case 2: return Shape::polygon({{0, size.y}, size, {size.x, 0}});
            case 3: return star();
            case 4: return blob(whole(4, 20));
            case 5: return Shape::compound({Shape::box(0, 0, size.x, 4), Shape::circle(0, 2, size.y / 3)});
            case 6: return Shape::ellipse(0, 0, size.x / 4, size.y / 4);
            default: return Shape::box(0, 0, size.x, size.y);
        }
    }
    /// Some are mirrored, stretched or turned.
    Placed placed(Vec2 at) {
        Placed result{.shape = shape(), .at = at};
        if (one_in(4)) result.scale.x = Factor::ratio(one_in(2) ? 4 : -3, 3);
        if (one_in(6)) result.scale.y = number(1, 2);
        if (one_in(3)) result.angle = one_in(3) ? Fixed(90 * whole(1, 3)) : number(-360, 360);
        return result;
    }
    Shape chain() { return Shape::chain({point(-30, -10), point(-5, 5), point(10, 30)}); }
    Tile tile() {
        if (!one_in(4)) return {};
        return {static_cast<std::uint16_t>(whole(1, 3)), one_in(2), one_in(2), one_in(2), one_in(5)};
    }
    /// A square map of 16 px blocks, slopes and discs.
    Shape tiles(int side) {
        const std::array palette = {Shape::box(0, 0, 16, 16), Shape::polygon({{0, 16}, {16, 16}, {16, 0}}),
                                    Shape::circle(8, 8, 6)};
        std::vector<Tile> cells(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
        for (Tile& cell : cells) cell = tile();
        return Shape::tiles(side, side, {16, 16}, palette, cells);
    }
    /// A mask whose skyline wanders up and down.
    Shape hills(int columns, int rows) {
        std::vector<int> tops{rows / 2};
        for (int x = 1; x < columns; ++x) tops.push_back(tops.back() + whole(-1, 1));
        return Shape::mask(columns, rows,
                           [&](int x, int y) { return y >= tops[static_cast<std::size_t>(x)]; });
    }

private:
    Shape star() {
        std::vector<Vec2> points;
        for (int angle = 0; angle < 360; angle += 45) points.push_back(rotate({number(4, 14), 0}, angle));
        return Shape::polygon(points);
    }
    /// A disc of pixels with a few holes.
    Shape blob(int side) {
        const std::uint64_t seed = bits();
        return Shape::mask(side, side, [&](int x, int y) {
            const int dx = 2 * x + 1 - side;
            const int dy = 2 * y + 1 - side;
            const bool hole = scramble(seed + static_cast<unsigned>(y * side + x)) % 32 == 0;
            return !hole && dx * dx + dy * dy <= side * side;
        });
    }

    std::uint64_t state_;
};

}  // namespace replay
