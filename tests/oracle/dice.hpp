// Random choices, and random shapes that favour the awkward cases.
#pragma once

#include "form.hpp"

#include <initializer_list>
#include <span>

namespace oracle {

/// Makes choices from a seed, or from a fuzzer's bytes.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}
    explicit Dice(std::span<const std::uint8_t> bytes) : bytes_(bytes), scripted_(true) {}

    /// A fuzzer's bytes have run out. Choices go on, from a fixed seed.
    [[nodiscard]] bool spent() const { return scripted_ && bytes_.empty(); }

    /// From `low` to `high`, inclusive.
    i64 between(i64 low, i64 high);
    Point between(Point low, Point high) { return {between(low.x, high.x), between(low.y, high.y)}; }
    std::size_t index(std::size_t count) {
        return static_cast<std::size_t>(between(0, static_cast<i64>(count) - 1));
    }
    bool one_in(i64 count) { return between(1, count) == count; }
    /// From 1 to `largest`, with each power of two as likely as the next.
    i64 any_size(i64 largest);
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[index(choices.size())];
    }

private:
    std::uint64_t state_ = 0;
    std::span<const std::uint8_t> bytes_;
    bool scripted_ = false;
};

/// The manner of a random scene. Its coordinates are a few whole units, so that corners, seams and tangents
/// coincide all the time.
struct Style {
    i64 unit = pixel;
    /// Some coordinates are a step off the whole units, or anywhere between.
    bool ragged = false;
    /// Some shapes are turned, or scaled off the grid.
    bool turned = false;
};

Style any_style(Dice& dice);
/// From `low` to `high` units, or thereabouts.
i64 any_coordinate(Dice& dice, const Style& style, i64 low, i64 high);
/// Up to `reach` units from zero on each axis.
Point any_point(Dice& dice, const Style& style, i64 reach);

/// Of about 8 units across, and never a chain.
Form any_form(Dice& dice, const Style& style, int depth = 0);
Form any_chain(Dice& dice, const Style& style);
Form any_mask(Dice& dice);
/// For a map with so many shapes in its palette.
abut::Tile any_tile(Dice& dice, std::size_t palette);
/// Within 12 units of zero.
Posed any_pose(Dice& dice, const Style& style, Form form);

}  // namespace oracle
