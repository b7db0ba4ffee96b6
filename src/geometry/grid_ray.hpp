// The fast path for rays through masks and tile maps: from cell to cell, and over empty blocks and pages at
// once.
#pragma once

#include "geometry/grid_view.hpp"
#include "geometry/short_ray.hpp"

namespace abut::detail {

struct CellEntry {
    /// Before `ShortRay::begin` if the ray starts in the cell.
    Moment moment;
    Cell cell;
};

/// The first filled cell that the ray is in from `span.enter` until before `span.exit`, during which it must
/// be within the figure's bounds. If there is none, the moment is at least `span.exit`.
CellEntry first_filled_cell(const GridView& grid, const ShortRay& ray, ShortRay::Span span);

}  // namespace abut::detail
