#include "motion/scratch.hpp"

namespace abut::detail {

// These lists grow with what happens rather than with the call, so they start with room for all but a rare
// tangle. Otherwise a game's first jam, minutes in, would allocate.
MotionScratch::MotionScratch() {
    const auto reserve = [](auto&... lists) { (lists.reserve(32), ...); };
    reserve(mover.touches, mover.facets, mover.met, mover.passed, mover.riders, mover.shoved, mover.sensed,
            mover.sensors_seen);
    reserve(journal.entries, journal.crossed, journal.moving, journal.carriers);
}

}  // namespace abut::detail
