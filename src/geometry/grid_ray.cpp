#include "geometry/grid_ray.hpp"

namespace abut::detail {

namespace {

// The ray's progress through the columns, or the rows.
struct CellStepper {
    int index;
    int step;
    // When it leaves this one, and how long each takes.
    Moment next;
    i64 pace;

    CellStepper(const ShortRay::Axis& axis, i64 corner, i64 size, i64 way, Moment now) {
        const i64 gone = now < ShortRay::begin ? 0 : (now - axis.offset) / axis.pace;
        const i64 at = (axis.from + gone * axis.way - corner) * way;
        step = static_cast<int>(axis.way * way);
        const i64 cell = (at - static_cast<i64>(step < 0)) / size;
        index = static_cast<int>(cell);
        next = axis.at_distance(gone + (step < 0 ? at - cell * size : (cell + 1) * size - at));
        pace = (std::min)(size, axis.length + 1) * axis.pace;
    }

    // When it leaves the run of `cells` (a power of two) that this one is in.
    [[nodiscard]] Moment leaves(int cells) const { return next + ((step < 0 ? index : ~index) & (cells - 1)) * pace; }

    void advance(i64 count) {
        index += static_cast<int>(count) * step;
        next += count * pace;
    }
    void catch_up(Moment now) { advance((std::max)(now - next + pace, i64{0}) / pace); }
};

}  // namespace

CellEntry first_filled_cell(const GridView& grid, const ShortRay& ray, ShortRay::Span span) {
    Moment now = span.enter;
    CellStepper x(ray.x(), grid.corner.x, grid.cell.x, grid.way.x, now);
    CellStepper y(ray.y(), grid.corner.y, grid.cell.y, grid.way.y, now);
    // Over a few cells, skipping a block saves less than the branch costs.
    const bool skips_blocks = ray.x().length + ray.y().length > 64 * (grid.cell.x + grid.cell.y) || grid.cell.x == one_pixel;
    while (now < span.exit) {
        const Bitmap::Page* page = grid.data->bits.page(x.index >> 6, y.index >> 6);
        const u64 block = page != nullptr ? page->blocks[Bitmap::place(x.index >> 3, y.index >> 3)] : 0;
        if (((block >> Bitmap::place(x.index, y.index)) & 1) != 0) break;
        if (block != 0 || !skips_blocks) {
            const i64 sideways = static_cast<i64>(x.next < y.next);
            now = (std::min)(x.next, y.next);
            x.advance(sideways);
            y.advance(1 - sideways);
        } else {
            const int cells = page != nullptr && page->filled != 0 ? 8 : 64;
            now = (std::min)(x.leaves(cells), y.leaves(cells));
            x.catch_up(now);
            y.catch_up(now);
        }
    }
    return {now, {x.index, y.index}};
}

}  // namespace abut::detail
