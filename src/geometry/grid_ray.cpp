#include "geometry/grid_ray.hpp"

namespace abut::detail {

namespace {

// The ray's progress through the columns, or the rows.
struct CellStepper {
    // All ones if the cells count down. `count` always goes up.
    i64 back;
    i64 count;
    // When it leaves this one, and how long each takes.
    Moment next;
    i64 pace;

    CellStepper(const ShortRay::Axis& axis, i64 corner, i64 size, i64 way, Moment now)
        : back(axis.back ^ (way >> 63)) {
        const i64 gone = now < ShortRay::begin ? 0 : (now - axis.offset) / axis.pace;
        // How far it is into the grid, and into this cell, less a step if the cells count down.
        const auto at = static_cast<u64>((axis.from + axis.ahead(gone) - corner) * way + back);
        const auto within_cell = static_cast<i64>(at % static_cast<u64>(size));
        count = static_cast<i64>(at / static_cast<u64>(size)) ^ back;
        next = axis.at_distance(gone + choose(back, within_cell + 1, size - within_cell));
        pace = (std::min)(size, axis.length + 1) * axis.pace;
    }

    [[nodiscard]] int index() const { return static_cast<int>(count ^ back); }
    // When it leaves the run of `cells` (a power of two) that this one is in.
    [[nodiscard]] Moment leaves(int cells) const { return next + (~count & (cells - 1)) * pace; }

    void step_if(i64 mask) {
        count -= mask;
        next += pace & mask;
    }
    void catch_up(Moment now) {
        const auto cells = static_cast<i64>(static_cast<u64>((std::max)(now - next + pace, i64{0})) /
                                            static_cast<u64>(pace));
        count += cells;
        next += cells * pace;
    }
};

}  // namespace

ABUT_FLATTEN CellEntry first_filled_cell(const GridView& grid, const ShortRay& ray, ShortRay::Span span) {
    Moment now = span.enter;
    CellStepper x(ray.x(), grid.corner.x, grid.cell.x, grid.way.x, now);
    CellStepper y(ray.y(), grid.corner.y, grid.cell.y, grid.way.y, now);
    // Over a few cells, skipping a block saves less than the branch costs.
    const bool skips_blocks =
        grid.cell.x == one_pixel || ray.x().length + ray.y().length > 64 * (grid.cell.x + grid.cell.y);
    const u64 never_skip = skips_blocks ? 0 : 1;
    while (now < span.exit) {
        const Bitmap::Page* page = grid.data->bits.page(x.index() >> 6, y.index() >> 6);
        const u64 block = page != nullptr ? page->blocks[Bitmap::place(x.index() >> 3, y.index() >> 3)] : 0;
        if (((block >> Bitmap::place(x.index(), y.index())) & 1) != 0) break;
        if ((block | never_skip) != 0) {
            const i64 sideways = less_mask(x.next, y.next);
            now = (std::min)(x.next, y.next);
            x.step_if(sideways);
            y.step_if(~sideways);
        } else {
            const int cells = page != nullptr && page->filled != 0 ? 8 : 64;
            now = (std::min)(x.leaves(cells), y.leaves(cells));
            x.catch_up(now);
            y.catch_up(now);
        }
    }
    return {now, {x.index(), y.index()}};
}

}  // namespace abut::detail
