// The values that bodies and steps are written with.
#pragma once

#include "io/budget.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

#include <abut/levels.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace abut::levels {

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 4> role_names = {"solid", "actor", "crate", "sensor"};

Fixed read_fixed(Json json);
Vec2 read_vec(Json json);
Rect read_rect(Json json);
Cell read_cell(Json json);
/// A whole number of 64 bits: a number up to 2^53, or a string of hexadecimal digits after "0x".
std::uint64_t read_bits(Json json);
/// One string or a list of them; none if it is missing.
std::vector<Json> read_names(Json json);
/// The flags of an object that may have `flip_x`, `flip_y`, `transpose` and `one_way`.
Tile read_tile_flags(Json object, std::uint16_t id);

/// The enumerator that a word names.
template <class Enum, std::size_t Count>
Enum read_choice(Json json, const std::array<std::string_view, Count>& words) {
    const auto found = std::ranges::find(words, json.text());
    if (found == words.end())
        json.fail("unknown value " + quote(json.text()) + "; use one of " + listed(words));
    return static_cast<Enum>(found - words.begin());
}

/// Reads shapes, and keeps those that a scene has named.
class ShapeReader {
public:
    explicit ShapeReader(Budget& budget) : budget_(&budget) {}

    /// The top level's `shapes`. Each may use the ones before it.
    void define(Json shapes);
    Shape read(Json json);
    /// Changes `placed` by whichever of `shape`, `at`, `scale` and `angle` the object has.
    Placed read_placed(Json object, Placed placed);
    /// The same, but it must have `shape`.
    Placed read_placed(Json object);

private:
    Shape read_unchecked(Json value);
    Shape read_mask(Json mask);
    Shape read_tiles(Json tiles);

    std::map<std::string, Shape, std::less<>> named_;
    Budget* budget_;
};

}  // namespace abut::levels
