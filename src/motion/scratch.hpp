// The room that moves work in, kept with the world so that a steady frame allocates nothing.
#pragma once

#include "motion/journal.hpp"
#include "motion/mover.hpp"

namespace abut::detail {

namespace pushing {
struct Workspace;
}

class Crowd;

struct MotionScratch {
    /// Null until the first `spread`.
    std::shared_ptr<Crowd> crowd;
    Journal::Lists journal;
    MoverScratch mover;
    /// Made when it is first needed.
    std::shared_ptr<pushing::Workspace> push;

    MotionScratch();
};

inline MotionScratch& scratch_of(WorldData& world) {
    if (!world.motion_scratch) world.motion_scratch = std::make_shared<MotionScratch>();
    return *world.motion_scratch;
}

inline void clear(Report* report) {
    if (report == nullptr) return;
    report->contacts.clear();
    report->sensors.clear();
    report->moved.clear();
    report->pinned.clear();
}

bool check_any_move(const Call& call, const WorldData& world, Slot slot, Vec2 by);

/// Whether this body can make this move.
inline bool check_move(const Call& call, const WorldData& world, Slot slot, Vec2 by) {
    // No actor or crate is a chain.
    const bool is_plain = (world.cores[slot].is_box || is_pushable(world.cores[slot].role)) &&
                          within(to_point(by), position_limit) && world.stays_in_range(slot, to_point(by));
    return is_plain || check_any_move(call, world, slot, by);
}

}  // namespace abut::detail
