// A mask's pixels in bulk: rectangles of bytes, and the parts that an edit has cut loose.
#pragma once

#include <abut/shape.hpp>

#include <span>
#include <vector>

#include "geometry/bitmap.hpp"

namespace abut::detail {

inline Box to_box(const CellRect& r) { return {{r.x, r.y}, {i64{r.x} + r.w, i64{r.y} + r.h}}; }
inline CellRect to_cells(const Box& box) {
    const Point size = box.hi - box.lo;
    return {static_cast<int>(box.lo.x), static_cast<int>(box.lo.y), static_cast<int>(size.x),
            static_cast<int>(size.y)};
}

/// With no pixel set, and at no cost for its area.
Shape blank_mask(int columns, int rows, Vec2 origin);

// The bytes go row by row over `cells`, which may reach past the picture.

/// Sets the bytes of the set pixels to 255.
void read_pixels(const Bitmap& bits, const Box& cells, std::span<std::uint8_t> out);
/// Gives the box of those that changed.
Box write_pixels(Shape& mask, const Box& cells, std::span<const std::uint8_t> pixels);

/// Takes out of a mask the parts that came loose when pixels within `carved` were cleared from `before`, and
/// adds them to `loose`. Gives the box around them and `carved`.
Box take_loose(Shape& mask, const Bitmap& before, const Box& carved, std::vector<Shape>& loose);

}  // namespace abut::detail
