// Sorts a call's moves into islands, so that a jam or a pile costs the other moves nothing.
#pragma once

#include "motion/push/island.hpp"

namespace abut::detail::pushing {

/// Makes the moves in `room.drivers`, through the journal. It leaves them in another order, and what it has
/// done in the room's records and its list of the caught.
void run_islands(WorldData& world, Journal& journal, Workspace& room, const Rules& rules);

}  // namespace abut::detail::pushing
