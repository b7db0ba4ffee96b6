#include "motion/scratch.hpp"

namespace abut::detail {

// These lists grow with what happens rather than with the call, so they start with room for all but a rare
// tangle. Otherwise a game's first jam, minutes in, would allocate.
MotionScratch::MotionScratch() {
    const auto reserve = [](auto&... lists) { (lists.reserve(32), ...); };
    reserve(mover.touches, mover.met, mover.passed, mover.sensed, mover.sensors_seen);
    reserve(push.blocked, push.joined, push.halts, push.caught, push.concessions, push.to_free, push.freed,
            push.tried);
    reserve(push.overlapped, push.beneath, push.bounds, push.spacings, push.members, push.pushers,
            push.frontier);
}

}  // namespace abut::detail
