// The fast paths for a box that moves among boxes: box bodies, full tiles and pixels. Each takes the plain
// cases, gives the bits that the general mover would, and gives false where there is more to decide.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

// The arguments have been checked, and the body is active. When they give false they have changed nothing.

bool walk_among_boxes(WorldData& world, Slot slot, Point by, const WalkOptions& options, Report* report,
                      WalkResult& result);
bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options, bool has_responder,
                      Report* report, MoveResult& result);

}  // namespace abut::detail
