// What is a ledge to a pushed body.
#pragma once

#include "geometry/pairs.hpp"
#include "motion/push/cast.hpp"

namespace abut::detail::pushing {

/// How far a piece of the body in `slot` must rise to get on over the piece that it meets. That is a ledge if
/// this is more than nothing and no more than the call's `step_up`.
i64 lift_over(const Cast& cast, Slot slot, const Meeting& meeting, Point ahead, Point up);

}  // namespace abut::detail::pushing
