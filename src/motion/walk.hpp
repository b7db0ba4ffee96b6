// The general walk: any shape, among any others.
#pragma once

#include "world/world_data.hpp"

namespace abut::detail {

/// All of `World::walk`, its checks included, with no fast path.
WalkResult walk_among_anything(WorldData& world, Body body, Vec2 by, const WalkOptions& options,
                               Report* report, Predicate blocks);

}  // namespace abut::detail
