// The fast path for `overlap_all` and `overlapping_any`: a box, and the default filter.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

/// Has no branch on the order. It is for short lists.
inline void insert_sorted(std::vector<Body>& bodies, Body found) {
    u64 last = found.id;
    for (Body& body : bodies) {
        const u64 swap = (body.id ^ last) & static_cast<u64>(static_cast<i64>(last - body.id) >> 63);
        body.id ^= swap;
        last ^= swap;
    }
    bodies.push_back({last});
}

// All that these members of `World` do, which keep only their commonest case to themselves.
void checked_overlap_all(const WorldData& world, const Placed& shape, std::vector<Body>& out,
                         const Filter& filter, const Predicate& predicate);
bool checked_overlapping_any(const WorldData& world, Body body, const Filter& filter,
                             const Predicate& predicate);

}  // namespace abut::detail
