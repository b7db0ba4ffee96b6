// The bits of a mask, or which cells of a tile map are filled.
#pragma once

#include <abut/vec.hpp>

#include <array>
#include <bit>

#include "geometry/page_grid.hpp"
#include "math/grid.hpp"

namespace abut::detail {

/// Bits in pages of 64 x 64, a word for each row. They are also read and written in blocks of 8 x 8, one word
/// each (bit 8y + x).
class Bitmap {
public:
    struct Page {
        /// A bit for each block that is not empty.
        u64 filled = 0;
        std::array<u64, 64> rows{};

        [[nodiscard]] u64 block(int x, int y) const {
            return ((filled >> place(x, y)) & 1) != 0 ? gather(x, y) : 0;
        }
        [[nodiscard]] u64 gather(int x, int y) const {
            // Rotating lines the bytes up in order, and one more rotation brings the first to the front.
            u64 bits = 0;
            for (std::size_t i = 0; i < 8; ++i)
                bits |=
                    std::rotl(rows[place(0, y) + i] & (u64{0xFF} << (x & 7) * 8), 8 * static_cast<int>(i));
            return std::rotr(bits, (x & 7) * 8);
        }
    };

    Bitmap() = default;
    Bitmap(int columns, int rows)
        : pages_((columns + 63) / 64, (rows + 63) / 64), columns_(columns), rows_(rows) {}

    /// The place of (x, y) in an 8 x 8 square.
    static constexpr std::size_t place(int x, int y) {
        return static_cast<std::size_t>((y & 7) * 8 + (x & 7));
    }
    /// The bits of a block that stand for the cells in `cells`, counted from its corner.
    static u64 bits_within(const Box& cells) {
        const Box box = intersection(cells, {{0, 0}, {8, 8}});
        if (!has_area(box)) return 0;
        const u64 row = (u64{1} << box.hi.x) - (u64{1} << box.lo.x);
        return (row * every_row) >> (8 * (8 - box.hi.y + box.lo.y)) << (8 * box.lo.y);
    }
    /// The cells that the set bits of a block span.
    static Box extent(u64 bits);
    /// Takes a rectangle out of a block: its first run of bits, and the rows below for as long as they have
    /// it.
    static Box take_rectangle(u64& bits) {
        const int first = std::countr_zero(bits);
        const int top = first & 56;
        const u64 row = (bits >> top) & 0xFF;
        // The carry runs through the first run, and stops just past it.
        const u64 carried = row + (row & (0 - row));
        const u64 columns = (row & ~carried) * every_row << top;
        const int bottom = std::countr_zero(columns & ~bits) >> 3;
        bits ^= columns & (~u64{0} >> (64 - 8 * bottom));
        return {{first & 7, top >> 3}, {std::countr_zero(carried), bottom}};
    }

    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    /// The smallest box of cells around the set ones; it has no area if there are none.
    [[nodiscard]] const Box& used() const { return used_; }
    [[nodiscard]] u64 hash() const { return hash_; }

    [[nodiscard]] const Page* page(int x, int y) const { return pages_.find(x, y); }
    [[nodiscard]] u64 block(int x, int y) const {
        const Page* holder = page(x >> 3, y >> 3);
        return holder != nullptr ? holder->block(x, y) : 0;
    }
    /// The same for 8 x 8 cells from any corner, which may be outside.
    [[nodiscard]] u64 block_at(Point corner) const;
    [[nodiscard]] bool get(int x, int y) const {
        const Page* holder = x >= 0 && y >= 0 && x < columns_ && y < rows_ ? page(x >> 6, y >> 6) : nullptr;
        return holder != nullptr && ((holder->rows[static_cast<std::size_t>(y & 63)] >> (x & 63)) & 1) != 0;
    }

    /// Calls `visit(first cell, bits, wanted)` for each block with set bits within a box of cells, until it
    /// returns false. `wanted` is those of its bits.
    template <class Visit>
    bool for_each_block(const Box& cells, Visit&& visit) const {
        if (!has_area(cells)) return true;
        for (i64 y = cells.lo.y & -8; y < cells.hi.y; y += 8) {
            const u64 in_rows = bits_within({{0, cells.lo.y - y}, {8, cells.hi.y - y}});
            for (i64 left = cells.lo.x & -64; left < cells.hi.x; left += 64) {
                const Page* holder = page(static_cast<int>(left >> 6), static_cast<int>(y >> 6));
                if (holder == nullptr) continue;
                const i64 first = (std::max)(cells.lo.x - left, i64{0});
                const i64 last = (std::min)(cells.hi.x - left, i64{64}) - 1;
                const u64 columns = (~u64{0} << first) & (~u64{0} >> (63 - last));
                u64 blocks =
                    (holder->filled >> (y & 56)) & ((u64{2} << (last >> 3)) - (u64{1} << (first >> 3)));
                for (; blocks != 0; blocks &= blocks - 1) {
                    const int x = std::countr_zero(blocks);
                    const u64 bits = holder->gather(x, static_cast<int>(y >> 3));
                    const u64 wanted = bits & in_rows & ((columns >> 8 * x & 0xFF) * every_row);
                    if (wanted != 0 && !visit(Point{left + 8 * x, y}, bits, wanted)) return false;
                }
            }
        }
        return true;
    }

    /// Calls `visit(cell)` for the set ones within a box of cells, until it returns false.
    template <class Visit>
    bool for_each_cell(const Box& cells, Visit&& visit) const {
        for (auto y = static_cast<int>(cells.lo.y); y < cells.hi.y; ++y) {
            for (auto x = static_cast<int>(cells.lo.x); x < cells.hi.x; x = (x | 63) + 1) {
                const Page* holder = page(x >> 6, y >> 6);
                u64 bits = holder != nullptr ? holder->rows[static_cast<std::size_t>(y & 63)] >> (x & 63) : 0;
                if (cells.hi.x - x < 64) bits &= (u64{1} << (cells.hi.x - x)) - 1;
                for (; bits != 0; bits &= bits - 1) {
                    if (!visit(Cell{x + std::countr_zero(bits), y})) return false;
                }
            }
        }
        return true;
    }

    /// Calls `visit(rectangle)` for those that `take_rectangle` cuts a block into and that overlap a box of
    /// cells, until it returns false.
    template <class Visit>
    bool for_each_rectangle(const Box& cells, Visit&& visit) const {
        return for_each_block(cells, [&](Point first, u64 bits, u64 wanted) {
            while (wanted != 0) {
                const Box rectangle = take_rectangle(bits);
                if ((wanted & ~bits) != 0 && !visit(rectangle + first)) return false;
                wanted &= bits;
            }
            return true;
        });
    }

    /// After clearing bits, call `trim`.
    void set_block(int x, int y, u64 bits);
    void trim();
    /// Makes `used` the whole bitmap, until the next `trim`.
    void use_all() { used_ = {{0, 0}, {columns_, rows_}}; }

private:
    static constexpr u64 every_row = 0x0101010101010101;

    [[nodiscard]] bool any_within(const Box& cells) const;

    PageGrid<Page> pages_;
    int columns_ = 0;
    int rows_ = 0;
    Box used_{};
    /// A sum over the blocks, so that an edit can keep it up.
    u64 hash_ = 0;
};

}  // namespace abut::detail
