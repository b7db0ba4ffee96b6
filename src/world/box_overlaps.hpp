// The fast path for `overlap_all` and `overlapping_any`: a box, and the default filter.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

// All that these members of `World` do, which keep only their commonest case to themselves.
void checked_overlap_all(const WorldData& world, const Placed& shape, std::vector<Body>& out,
                         const Filter& filter, const Predicate& predicate);
bool checked_overlapping_any(const WorldData& world, Body body, const Filter& filter,
                             const Predicate& predicate);

}  // namespace abut::detail
