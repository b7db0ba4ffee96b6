// Random runs of calls. Each throws a `Fault` if the library breaks a rule.
#pragma once

#include "audit.hpp"

namespace oracle {

abut::WalkOptions any_walk(Dice& dice);

/// A few shapes of every type crowded together, in and out of overlap, and `calls` calls drawn from `ops`.
Tally play_scuffle(Dice& dice, std::span<const Op> ops, int calls);

/// A closed room of slopes and masks, with dozens of solids, crates and actors that are pushed, walked and
/// dropped at speeds from one grid step to hundreds of pixels. A frame is a push of the solids and 8 other
/// calls.
Tally play_storm(Dice& dice, abut::Jam jam, int frames);

/// Calls with the worst numbers, shapes and handles that there are. One that is refused must change nothing,
/// and one that is not must leave every body in range and make no overlap by moving. `hits` counts the
/// refusals.
Tally play_abuse(Dice& dice, int calls);

}  // namespace oracle
