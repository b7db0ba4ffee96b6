// The fast paths for a box that moves among boxes: box bodies, full tiles and pixels. Each takes the plain
// cases, and gives the bits that the general mover would.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

// The arguments have been checked, and the body is active.

/// Where there is more to decide, it changes nothing and gives what `otherwise` does.
WalkResult walk_among_boxes(WorldData& world, Slot slot, Point by, const WalkOptions& options, Report* report,
                            Callback<WalkResult()> otherwise);
/// Where there is more to decide, it changes nothing and gives false.
bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options, bool has_responder,
                      Report* report, MoveResult& result);

}  // namespace abut::detail
