// The fast path, for a box that moves among boxes: box bodies, full tiles and pixels. It gives the bits that
// the general mover would or, where there is more to decide, changes nothing and gives false.
#pragma once

#include "world/world_data.hpp"

namespace abut::detail {

// The arguments have been checked.

bool walk_among_boxes(WorldData& world, Slot slot, Point by, const WalkOptions& options, Report* report,
                      WalkResult& result);
bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options, bool has_responder,
                      Report* report, MoveResult& result);

}  // namespace abut::detail
