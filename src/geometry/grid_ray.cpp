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

    void catch_up(Moment now) {
        const auto cells = static_cast<i64>(static_cast<u64>((std::max)(now - next + pace, i64{0})) /
                                            static_cast<u64>(pace));
        count += cells;
        next += cells * pace;
    }
};

// Goes from cell to cell of one page until `stop`. True if it comes to a filled one first.
bool step_through(const Bitmap::Page& page, CellStepper& x, CellStepper& y, Moment& now, Moment stop) {
    // A cell's bit in the page has the number yyyxxxyyyxxx in binary, so each count is kept spread over its
    // own digits. One more digit takes the carry out of the page.
    constexpr i64 x_digits = 010707;
    constexpr i64 y_digits = x_digits << 3;
    const auto spread = [](i64 count) { return (count & 7) | (count & 070) << 3; };
    const auto gathered = [](i64 digits) {
        return (digits & 7) | (digits >> 3 & 070) | (digits >> 6 & 0100);
    };
    const i64 mirror = spread(x.back) | spread(y.back) << 3;
    i64 column = spread(x.count);
    i64 row = spread(y.count) << 3;
    do {
        const auto bit = static_cast<std::size_t>((column | row) ^ mirror);
        if (((page.blocks[bit / 64] >> (bit % 64)) & 1) != 0) break;
        const i64 sideways = less_mask(x.next, y.next);
        now = (std::min)(x.next, y.next);
        x.next += x.pace & sideways;
        y.next += y.pace & ~sideways;
        column = (column - (x_digits & sideways)) & x_digits;
        row = (row - (y_digits & ~sideways)) & y_digits;
    } while (now < stop);
    x.count = (x.count & -64) + gathered(column);
    y.count = (y.count & -64) + gathered(row >> 3);
    return now < stop;
}

}  // namespace

ABUT_FLATTEN CellEntry first_filled_cell(const GridView& grid, const ShortRay& ray, ShortRay::Span span) {
    Moment now = span.enter;
    CellStepper x(ray.x(), grid.corner.x, grid.cell.x, grid.way.x, now);
    CellStepper y(ray.y(), grid.corner.y, grid.cell.y, grid.way.y, now);
    // Over a few cells, skipping a block saves less than the branch costs.
    const bool skips_blocks =
        grid.cell.x == one_pixel || ray.x().length + ray.y().length > 64 * (grid.cell.x + grid.cell.y);
    while (now < span.exit) {
        const Bitmap::Page* page = grid.data->bits.page(x.index() >> 6, y.index() >> 6);
        const bool is_blank = page == nullptr || page->filled == 0;
        if (is_blank || (skips_blocks && page->blocks[Bitmap::place(x.index() >> 3, y.index() >> 3)] == 0)) {
            const int cells = is_blank ? 64 : 8;
            now = (std::min)(x.leaves(cells), y.leaves(cells));
            x.catch_up(now);
            y.catch_up(now);
        } else {
            const int cells = skips_blocks ? 8 : 64;
            if (step_through(*page, x, y, now, (std::min)({span.exit, x.leaves(cells), y.leaves(cells)})))
                break;
        }
    }
    return {now, {x.index(), y.index()}};
}

}  // namespace abut::detail
