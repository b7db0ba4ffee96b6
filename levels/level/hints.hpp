// What a name or a property says about a thing's use.
#pragma once

#include <abut/levels.hpp>

#include <cstdint>
#include <string_view>

namespace abut::levels {

/// Of several words in one name, the first in this order counts.
enum class Hint : std::uint8_t {
    passable,
    one_way,
    hazard,
    solid,
    scenery,
    marker,
    wall,
    platform,
    /// Walked on, in a game seen from the side or from above.
    ground,
    floor,
    /// What something is made of, which says little: a rock may be a wall, a pickup or a path.
    material,
    none
};

/// A hint, and the name that gave it.
struct Clue {
    Hint hint = Hint::none;
    std::string_view name{};
};

bool names_the_player(std::string_view name);
/// Whether it says "wall" or the like and no more: "obj_wall" does, and "obj_music_block" does not.
bool names_a_plain_wall(std::string_view name);
Clue clue_in(std::string_view name);
/// From a yes-or-no property such as "collides" or "isOneWay": passable, one-way, solid or none.
Clue clue_in(const Properties& properties);

}  // namespace abut::levels
