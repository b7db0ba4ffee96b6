// Pushing and carrying, for a `move` or `walk`.
#pragma once

#include "motion/journal.hpp"
#include "world/selection.hpp"

namespace abut::detail {

/// What a `move` or `walk` takes along.
struct Escort {
    /// The move's filter. What it leaves out is neither pushed, carried nor in anything's way.
    const Selection& among;
    bool push_crates;
    bool carry;
    /// One-way pieces do not block the mover.
    bool drop_through;
    i64 step_up;
};

/// One straight leg of a `move` or `walk`, from where the world has the mover, as a push that halts at a jam.
/// It adds to the report, and gives how far the mover got.
Point run_leg(WorldData& world, Journal& journal, Slot mover, Point by, const Escort& escort, Report* report);

}  // namespace abut::detail
