// Setting and clearing the pixels of a mask.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// Sets or clears the pixels of a mask, placed at `at`, whose centres the brush holds. Gives the cells around
/// those that changed.
CellRect paint(Pose& mask, Point at, const Figure& brush, bool set);

}  // namespace abut::detail
