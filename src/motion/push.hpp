// Pushing, for World::push and for a walker that meets a crate.
#pragma once

#include <span>

#include "motion/journal.hpp"
#include "world/selection.hpp"

namespace abut::detail {

/// Makes moves that have been checked, through the journal, and adds to the report.
PushResult run_push(WorldData& world, Journal& journal, std::span<const Push> moves, Jam jam,
                    const Selection& pushable, Report* report);

}  // namespace abut::detail
