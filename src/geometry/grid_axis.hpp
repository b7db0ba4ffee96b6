// What is worked out once about a mask or tile map whose cells lie exactly on an upright grid in the world.
#pragma once

#include <array>

#include "math/wide.hpp"

namespace abut::detail {

/// The columns, or the rows. Going either way through the world, cells have numbers that rise: their indices,
/// or `last_number` less those.
struct GridAxis {
    static constexpr i64 last_number = 0xFFFF;
    static constexpr i64 smallest = 64;
    static constexpr i64 largest = 256 * one_pixel;

    /// Of a cell, in steps; 0 if there is no such grid.
    i64 size = 0;
    double inverse = 0;
    /// 2^64 / size, rounded up.
    u64 reciprocal = 0;
    /// Going forward, `number ^ mirror` is a cell's index.
    i64 mirror = 0;
    /// How many steps past the start of number 0 the used cells begin, going forward and going backward.
    std::array<i64, 2> edges{};

    GridAxis() = default;
    /// The used cells are those from the index `first` to before `end`.
    GridAxis(i64 cell, bool is_mirrored, i64 first, i64 end)
        : size(cell),
          inverse(1 / static_cast<double>(cell)),
          reciprocal(~u64{0} / static_cast<u64>(cell) + 1),
          mirror(is_mirrored ? last_number : 0) {
        edges[is_mirrored ? 1 : 0] = first * size;
        edges[is_mirrored ? 0 : 1] = (last_number + 1 - end) * size;
    }

    /// `step / size`, for a step within a numbered cell. It is exact because `step * size` is below 2^64.
    [[nodiscard]] i64 number_at(i64 step) const {
        return static_cast<i64>(full_product(static_cast<u64>(step), reciprocal).high);
    }

    // These measure forward from where the used cells begin.
    [[nodiscard]] i64 index_at(i64 step) const { return number_at(edges[0] + step) ^ mirror; }
    /// Where the cells from the index `first` to before `end` begin.
    [[nodiscard]] i64 start_of(i64 first, i64 end) const {
        return (mirror != 0 ? last_number + 1 - end : first) * size - edges[0];
    }
};

}  // namespace abut::detail
