// What a body stands on, for `walk`, `push` and `pixel_position` alike.
#pragma once

#include "motion/touch.hpp"
#include "world/selection.hpp"

namespace abut::detail {

/// A body that holds another up. Its normal is in lowest terms.
using Floor = Touch;

/// Which way is up for a body; zero if none is.
inline Point up_of(const WorldData& world, Slot slot) {
    const Way own = world.cores[slot].up;
    return own == Way::none ? world.up : axis_of(own);
}

/// Calls `visit(floor)` once for each body that this one stands on where the world has it, in no order. It
/// writes and allocates nothing.
void for_each_floor(const WorldData& world, Slot slot, Callback<void(const Floor&)> visit);

}  // namespace abut::detail
