// Random runs of calls. Each throws a `Fault` if the library breaks a rule.
#pragma once

#include "audit.hpp"

namespace oracle {

abut::WalkOptions any_walk(Dice& dice);
Point any_axis(Dice& dice);
/// Degrees: mostly a few, and now and then more than a full turn.
abut::Fixed any_turn(Dice& dice);

/// A few shapes of every type crowded together, in and out of overlap, and `calls` calls drawn from `ops`.
Tally play_crowd(Dice& dice, std::span<const Op> ops, int calls);

/// A closed room of slopes and masks, with dozens of solids, crates and actors that are pushed, walked and
/// dropped at speeds from one grid step to hundreds of pixels. A frame is a push of the solids and 8 other
/// calls.
Tally play_room(Dice& dice, abut::Jam jam, int frames);

enum class Ground : std::uint8_t { none, floor, dead_end };
/// A blade or a door that sweeps up to `most` balls, boxes and polygons before it.
Tally play_pile(Dice& dice, Ground ground, int most, int calls);

/// Stacks on one or two carriers that are pushed, moved, walked, turned and run as belts, among sensors.
Tally play_riders(Dice& dice, int calls);

/// Riders along one platform, belt or raft. Each meets a loose body, and some of those cannot give way.
Tally play_platform(Dice& dice, int calls);

/// Calls with the worst numbers, shapes and handles that there are. One that is refused must change nothing,
/// and one that is not must leave every body in range and make no overlap by moving. `hits` counts the
/// refusals.
Tally play_abuse(Dice& dice, int calls);

}  // namespace oracle
