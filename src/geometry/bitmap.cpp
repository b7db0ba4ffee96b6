#include "geometry/bitmap.hpp"

#include <bit>

#include "math/hash.hpp"

namespace abut::detail {

Box Bitmap::extent(u64 bits) {
    u64 columns = bits | (bits >> 32);
    columns |= columns >> 16;
    columns = (columns | (columns >> 8)) & 0xFF;
    return {{std::countr_zero(columns), std::countr_zero(bits) / 8},
            {64 - std::countl_zero(columns), 8 - std::countl_zero(bits) / 8}};
}

u64 Bitmap::block_at(Point corner) const {
    const auto word = [&](i64 x, i64 y) -> u64 {
        if (x < 0 || y < 0 || (x & -64) >= columns_ || y >= rows_) return 0;
        const Page* holder = page(static_cast<int>(x >> 6), static_cast<int>(y >> 6));
        return holder != nullptr ? holder->rows[static_cast<std::size_t>(y & 63)] : 0;
    };
    const i64 shift = corner.x & 63;
    u64 bits = 0;
    for (i64 y = 0; y < 8; ++y) {
        u64 row = word(corner.x, corner.y + y) >> shift;
        if (shift > 56) row |= word(corner.x + 7, corner.y + y) << (64 - shift);
        bits |= (row & 0xFF) << 8 * y;
    }
    return bits;
}

void Bitmap::set_block(int x, int y, u64 bits) {
    const u64 old = block(x, y);
    if (bits == old) return;
    Page& holder = pages_.edit(x >> 3, y >> 3);
    for (std::size_t i = 0; i < 8; ++i)
        holder.rows[place(0, y) + i] ^= (((bits ^ old) >> i * 8) & 0xFF) << (x & 7) * 8;
    holder.filled &= ~(u64{1} << place(x, y));
    if (old != 0) hash_ -= Hash(x, y, old).value();
    if (bits == 0) return;
    holder.filled |= u64{1} << place(x, y);
    hash_ += Hash(x, y, bits).value();
    const Box cells = extent(bits) + Point{x, y} * 8;
    used_ = has_area(used_) ? join(used_, cells) : cells;
}

bool Bitmap::any_within(const Box& cells) const {
    return !for_each_block(cells, [](Point /*first*/, u64 /*bits*/, u64 /*wanted*/) { return false; });
}

void Bitmap::trim() {
    Point& lo = used_.lo;
    Point& hi = used_.hi;
    while (lo.y < hi.y && !any_within({lo, {hi.x, lo.y + 1}})) ++lo.y;
    if (!has_area(used_)) {
        used_ = {};
        return;
    }
    while (!any_within({{lo.x, hi.y - 1}, hi})) --hi.y;
    while (!any_within({lo, {lo.x + 1, hi.y}})) ++lo.x;
    while (!any_within({{hi.x - 1, lo.y}, hi})) --hi.x;
}

}  // namespace abut::detail
