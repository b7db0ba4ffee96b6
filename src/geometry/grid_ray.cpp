#include "geometry/grid_ray.hpp"

#include <bit>

#include "geometry/grid_view.hpp"
#include "math/hints.hpp"

namespace abut::detail {

namespace {

// The columns or the rows, turned round if need be so that the ray goes forward through them. Cells have the
// numbers of `GridAxis`, and places are in steps from where number 0 begins.
struct Bearing {
    const GridAxis& axis;
    /// All ones if the ray goes backward in the world. The nudge goes forward.
    i64 back;
    i64 mirror;
    /// Where the used cells begin, and how far they go on.
    i64 edge;
    i64 extent;
    i64 start;
    i64 length;

    Bearing(const GridAxis& cells, i64 low, i64 high, i64 from, i64 by)
        : axis(cells),
          back(by >> 63),
          mirror(cells.mirror ^ (back & GridAxis::last_number)),
          edge(cells.edges[static_cast<std::size_t>(-back)]),
          extent(high - low),
          start(edge + choose(back, high - from, from - low)),
          length((by ^ back) - back) {}

    [[nodiscard]] bool holds(i64 step) const {
        return static_cast<u64>(step - edge) < static_cast<u64>(extent);
    }
    /// The last used step that the ray can be in by a time in units of 2^-30.
    [[nodiscard]] i64 step_by(i64 time) const {
        return (std::min)(start + (length * time >> 30), edge + extent - 1);
    }
    /// From the ray's start to where a cell begins.
    [[nodiscard]] i64 distance_to(i64 number) const { return number * axis.size - start; }
    /// The time that a step takes: 1 / length, or a great deal.
    [[nodiscard]] double pace() const { return 1 / (static_cast<double>(length) + 0x1p-60); }
};

// The bits of a row from a column on, and up to and with a column.
struct Runs {
    std::array<u64, 64> from;
    std::array<u64, 64> to;
};
// Counting columns from the lowest bit, and from the highest.
constexpr std::array<Runs, 2> row_runs = [] {
    std::array<Runs, 2> both{};
    for (std::size_t i = 0; i < 64; ++i) {
        both[0].from[i] = both[1].to[63 - i] = ~u64{0} << i;
        both[0].to[i] = both[1].from[63 - i] = ~u64{0} >> (63 - i);
    }
    return both;
}();

// Rounding a hit must mind the neighbours of its cell if it is this close to them, in steps.
constexpr i64 cell_margin = 16;

ABUT_FLATTEN ABUT_NOINLINE RoughHit rough_tile_hit(const GridView& grid, Cell cell, Tile tile,
                                                   const Ray& ray) {
    if (!grid.data->has_plain_palette) return {RoughHit::unsure};
    const Box area = grid.area(cell);
    Piece piece;
    if (!grid.make_tile_piece(tile, area, piece)) return {RoughHit::miss};
    PackedPiece packed;
    if (piece.is_round() || packed.pack(piece) == Form::other) return {RoughHit::unsure};
    RoughHit hit = rough_hit(packed, piece.bounds, ray);
    if (hit.verdict <= RoughHit::unsure) return hit;
    hit.cell = cell;
    const auto at = [&](i64 from, i64 by) {
        return from + static_cast<i64>(static_cast<double>(by) * (std::min)(hit.time, 2.0));
    };
    const Point middle = centre(area);
    const Point end{hit.verdict == RoughHit::upright ? middle.x : at(ray.from.x, ray.by.x),
                    hit.verdict == RoughHit::level ? middle.y : at(ray.from.y, ray.by.y)};
    return encloses(area, grown({end, end}, cell_margin)) ? hit : RoughHit{RoughHit::unsure};
}

bool stops_in(const GridView& grid, Cell cell, const Ray& ray, RoughHit& in_tile) {
    const Tile tile = grid.data->tile(cell.x, cell.y);
    if (grid.data->fills_cell(tile)) return true;
    in_tile = rough_tile_hit(grid, cell, tile, ray);
    return in_tile.verdict != RoughHit::miss;
}

// Follows a ray from row to row. Where it leaves a row is kept in fixed point, and a column's edge that is
// too close to call is settled with exact products.
class RowScan {
public:
    RowScan(const Pose& pose, const Box& bounds, const Ray& ray)
        : grid_(pose, bounds),
          ray_(ray),
          x_(pose.columns, bounds.lo.x, bounds.hi.x, ray.from.x, ray.by.x),
          y_(pose.rows, bounds.lo.y, bounds.hi.y, ray.from.y, ray.by.y) {}

    /// True if it comes to a filled cell that it does not clearly pass through.
    bool run(double limit) {
        Point at{x_.start, y_.start};
        const i64 latest = static_cast<i64>(limit * 0x1p30) + 2;
        const Point end{x_.step_by(latest), y_.step_by(latest)};
        if (!(x_.holds(at.x) && y_.holds(at.y)) && !(enter(at) && at.x <= end.x && at.y <= end.y))
            return false;
        column_ = x_.axis.number_at(at.x);
        row_ = y_.axis.number_at(at.y);
        const Point last{x_.axis.number_at(end.x), y_.axis.number_at(end.y)};
        aim();
        for (;;) {
            const Point stop{(std::min)(column_ | 63, last.x), (std::min)(row_ | 63, last.y)};
            const Bitmap::Page* page = grid_.data->bits.page(cell().x >> 6, cell().y >> 6);
            if (page == nullptr) page = &skip_blank(stop);
            if (scan(*page, stop)) return true;
            if (((last.x - column_) | (last.y - row_)) < 0) return false;
        }
    }

    [[nodiscard]] Cell cell_at(i64 column, i64 row) const {
        return {static_cast<int>(column ^ x_.mirror), static_cast<int>(row ^ y_.mirror)};
    }
    [[nodiscard]] Cell cell() const { return cell_at(column_, row_); }

    /// How the ray comes into the cell that it has found.
    [[nodiscard]] RoughHit entry() const {
        const auto across = static_cast<double>(x_.distance_to(column_));
        const auto down = static_cast<double>(y_.distance_to(row_));
        const double upright = across * x_.pace();
        const double level = down * y_.pace();
        const double time = (std::max)(upright, level);
        if (in_tile_.verdict == RoughHit::unsure) return {RoughHit::unsure, time};
        if (in_tile_.verdict != RoughHit::miss) return in_tile_;
        // Close to a cell's corner, rounding must mind its neighbours. One of these two is all but zero.
        const auto deep_x = static_cast<i64>(static_cast<double>(x_.length) * time - across);
        const auto deep_y = static_cast<i64>(static_cast<double>(y_.length) * time - down);
        const i64 room = (deep_x + deep_y - cell_margin) | (x_.axis.size - cell_margin - deep_x) |
                         (y_.axis.size - cell_margin - deep_y);
        if (time <= 0 || room < 0) return {RoughHit::unsure, time};
        return {upright > level ? RoughHit::upright : RoughHit::level, time, cell()};
    }

private:
    static constexpr int fraction_bits = 32;
    static constexpr i64 one_cell = i64{1} << fraction_bits;
    // `leaves_` is too far on by half of this, give or take 2^-15 of a cell: each of 2^16 rows loses a unit,
    // and doubles lose only 2^-50 of the 2^24 cells that a ray can span.
    static constexpr i64 doubt = one_cell >> 13;

    // Moves a start outside the used cells to the step at which the ray comes among them, if it does.
    bool enter(Point& at) const {
        const Point gap{x_.edge - at.x, y_.edge - at.y};
        if (((x_.length - gap.x) | (y_.length - gap.y) | (gap.x + x_.extent - 1) | (gap.y + y_.extent - 1)) <
            0)
            return false;
        // When it crosses each edge, in units of 1 / (2 by.x by.y). The nudge breaks a tie.
        const Point offset{-x_.back, 1 + x_.back};
        const auto moment = [](i64 steps, i64 pace, i64 tie) {
            return (2 * (std::max)(steps, i64{0}) * pace + tie) | less_mask(steps, 1);
        };
        const Point crosses{moment(gap.x, y_.length, offset.x), moment(gap.y, x_.length, offset.y)};
        const i64 sideways = less_mask(crosses.y, crosses.x);
        const i64 gone = choose(sideways, crosses.x - offset.y, crosses.y - offset.x) /
                         (2 * choose(sideways, x_.length, y_.length));
        at = {choose(sideways, x_.edge, at.x + gone), choose(sideways, at.y + gone, y_.edge)};
        return x_.holds(at.x) && y_.holds(at.y);
    }

    void aim() {
        // Twice as far as any grid is wide.
        constexpr double beyond = 0x1p17 * one_cell;
        const double columns_a_step = x_.axis.inverse * one_cell;
        const double slope = static_cast<double>(x_.length) * columns_a_step * y_.pace();
        const double leaves = static_cast<double>(x_.start) * columns_a_step +
                              static_cast<double>(y_.distance_to(row_ + 1)) * slope;
        leaves_ = static_cast<i64>((std::min)(beyond, leaves)) + doubt / 2;
        slope_ = static_cast<i64>((std::min)(beyond, slope * static_cast<double>(y_.axis.size)));
    }

    // Goes on to the last row in a blank page, or nearly.
    const Bitmap::Page& skip_blank(Point stop) {
        static constexpr Bitmap::Page blank;
        const i64 rows =
            std::clamp(((stop.x + 1) * one_cell - leaves_ + slope_) / (slope_ + 1), i64{0}, stop.y - row_);
        row_ += rows;
        leaves_ += rows * slope_;
        return blank;
    }

    // Goes on to a filled cell and gives true, or else to the first one past `stop`.
    bool scan(const Bitmap::Page& page, Point stop) {
        const Runs& run = row_runs[static_cast<std::size_t>(x_.mirror & 1)];
        const auto place = [](i64 number) { return static_cast<std::size_t>(number & 63); };
        const u64* const first = &page.rows[place(row_ ^ y_.mirror)];
        const u64* const last = &page.rows[place(stop.y ^ y_.mirror)];
        const std::ptrdiff_t step = (y_.mirror & 1) != 0 ? -1 : 1;
        const u64* word = first;
        const auto row = [&] { return row_ + (word - first) * step; };
        // These count from the page's corner.
        const i64 corner = column_ & -64;
        std::size_t column = place(column_);
        auto leaves = static_cast<u64>(leaves_ - corner * one_cell);
        for (;; word += step) {
            u64 found = *word & run.from[column];
            column = static_cast<std::size_t>(leaves >> fraction_bits);
            if (static_cast<u32>(leaves) < doubt && leaves_before(row(), corner + static_cast<i64>(column)))
                [[unlikely]]
                --column;
            if (column > place(stop.x)) [[unlikely]] {
                found &= run.to[place(stop.x)];
                if (found != 0 && stops_at(row(), found)) return true;
                row_ = row();
                column_ = stop.x + 1;
                break;
            }
            found &= run.to[column];
            if (found != 0 && stops_at(row(), found)) return true;
            leaves += static_cast<u64>(slope_);
            if (word == last) {
                column_ = corner + static_cast<i64>(column);
                row_ = stop.y + 1;
                break;
            }
        }
        leaves_ = static_cast<i64>(leaves) + corner * one_cell;
        return false;
    }

    // Goes on to the first of some cells of a row that it does not clearly pass through, if there is one.
    bool stops_at(i64 row, u64 cells) {
        const i64 backward = -(x_.mirror & 1);
        do {
            const i64 place = choose(backward, std::countl_zero(cells), std::countr_zero(cells));
            const i64 column = (column_ & -64) + place;
            if (grid_.data->partial_tiles == 0 || stops_in(grid_, cell_at(column, row), ray_, in_tile_)) {
                column_ = column;
                row_ = row;
                return true;
            }
            cells ^= u64{1} << (place ^ (backward & 63));
        } while (cells != 0);
        return false;
    }

    [[nodiscard]] bool leaves_before(i64 row, i64 column) const {
        return product(y_.distance_to(row + 1), x_.length) <
               product(x_.distance_to(column), y_.length) - x_.back;
    }

    GridView grid_;
    const Ray& ray_;
    /// What it has met within the cell; a miss if that is full.
    RoughHit in_tile_{RoughHit::miss};
    Bearing x_;
    Bearing y_;
    i64 column_ = 0;
    i64 row_ = 0;
    /// The column in which the ray leaves this row, and how much further on it leaves each next one.
    i64 leaves_ = 0;
    i64 slope_ = 0;
};

}  // namespace

ABUT_FLATTEN RoughHit rough_grid_hit(const Pose& pose, const Box& bounds, const Ray& ray, double limit) {
    RowScan scan(pose, bounds, ray);
    return scan.run(limit) ? scan.entry() : RoughHit{RoughHit::miss};
}

}  // namespace abut::detail
