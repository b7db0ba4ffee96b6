#include "geometry/pixels.hpp"

#include <map>
#include <numeric>

#include "geometry/shape_data.hpp"
#include "math/convert.hpp"

namespace abut::detail {

namespace {

Box whole_picture(const Bitmap& bits) { return {{0, 0}, {bits.columns(), bits.rows()}}; }

std::size_t byte_of(const Box& cells, Point pixel) {
    return static_cast<std::size_t>((pixel.y - cells.lo.y) * (cells.hi.x - cells.lo.x) + pixel.x -
                                    cells.lo.x);
}

template <class Visit>
void for_each_bit(Point corner, u64 bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        visit(corner + Point{bit % 8, bit / 8}, u64{1} << bit);
    }
}

// Calls `visit(x, y, bits)` for the blocks under a box of cells, with the bits that are in it.
template <class Visit>
void for_each_block_under(const Box& cells, Visit&& visit) {
    if (!has_area(cells)) return;
    for (i64 y = cells.lo.y >> 3; y * 8 < cells.hi.y; ++y) {
        for (i64 x = cells.lo.x >> 3; x * 8 < cells.hi.x; ++x)
            visit(static_cast<int>(x), static_cast<int>(y), Bitmap::bits_within(cells - Point{x, y} * 8));
    }
}

// The 64 pixels of a row from a multiple of 64 on.
u64 word_at(const Bitmap& bits, i64 x, i64 y) {
    if (x < 0 || y < 0 || x >= bits.columns() || y >= bits.rows()) return 0;
    const Bitmap::Page* page = bits.page(static_cast<int>(x >> 6), static_cast<int>(y >> 6));
    return page != nullptr ? page->rows[static_cast<std::size_t>(y & 63)] : 0;
}

// Calls `visit(run)` for each whole run of set bits in a row that has one from `first` to before `last`.
template <class Word, class Visit>
void for_each_run(const Word& word, i64 y, i64 first, i64 last, Visit&& visit) {
    for (i64 x = first; x < last;) {
        const u64 ahead = word(x & -64, y) >> (x & 63);
        if ((ahead & 1) == 0) {
            x += ahead == 0 ? 64 - (x & 63) : std::countr_zero(ahead);
            continue;
        }
        i64 start = x;
        while (const int more = std::countl_one(word((start - 1) & -64, y) << (63 - ((start - 1) & 63))))
            start -= more;
        while (const int more = std::countr_one(word(x & -64, y) >> (x & 63))) x += more;
        visit(Box{{start, y}, {x, y + 1}});
    }
}

// Likewise for those that meet a run, at a side or a corner.
template <class Word, class Visit>
void for_each_run_beside(const Word& word, const Box& run, Visit&& visit) {
    for (i64 y = run.lo.y - 1; y <= run.hi.y; ++y) for_each_run(word, y, run.lo.x - 1, run.hi.x + 1, visit);
}

// The parts of a mask that lie beside what was cleared. Each is followed only until it is known to be held.
class Parts {
public:
    struct Part {
        std::vector<Box> runs;
        i64 pixels = 0;
        bool is_held = false;
        bool is_cleared = false;
        /// Leads, by way of others, to the first part that it was one with before.
        std::size_t joined = 0;
    };

    Parts(const Bitmap& now, const Bitmap& before, const Box& carved) : now_(now) {
        const auto cleared = [&](i64 x, i64 y) { return word_at(before, x, y) & ~word_at(now, x, y); };
        for (i64 y = carved.lo.y; y < carved.hi.y; ++y)
            for_each_run(cleared, y, carved.lo.x, carved.hi.x,
                         [&](const Box& run) { part_of(run, cleared, true); });
        for (std::size_t hole = 0, holes = parts_.size(); hole < holes; ++hole) {
            const std::vector<Box> runs = std::move(parts_[hole].runs);
            for (const Box& run : runs) join_beside(hole, run);
        }
    }

    /// Of the parts that were one, those that are not held; but if none is held, the largest stays.
    std::vector<const Part*> loose() {
        const auto rank = [](const Part& part) { return std::pair(part.is_held, part.pixels); };
        std::vector<const Part*> stays(parts_.size(), nullptr);
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Part*& best = stays[first_joined(i)];
            if (!parts_[i].is_cleared && (best == nullptr || rank(*best) < rank(parts_[i])))
                best = &parts_[i];
        }
        std::vector<const Part*> result;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Part& part = parts_[i];
            const std::size_t whole = first_joined(i);
            const bool is_kept = &part == stays[whole] && !was_held_[whole];
            if (!part.is_cleared && !part.is_held && !is_kept) result.push_back(&part);
        }
        return result;
    }

private:
    void join_beside(std::size_t hole, const Box& run) {
        const auto remains = [&](i64 x, i64 y) { return word_at(now_, x, y); };
        for_each_run_beside(remains, run, [&](const Box& beside) {
            const std::size_t mine = first_joined(hole);
            const std::size_t theirs = first_joined(part_of(beside, remains, false));
            parts_[(std::max)(mine, theirs)].joined = (std::min)(mine, theirs);
            was_held_[mine] = was_held_[theirs] = was_held_[mine] || was_held_[theirs];
        });
    }

    std::size_t first_joined(std::size_t i) {
        while (parts_[i].joined != i) i = parts_[i].joined = parts_[parts_[i].joined].joined;
        return i;
    }

    template <class Word>
    std::size_t part_of(const Box& seed, const Word& word, bool is_cleared) {
        const std::size_t id = parts_.size();
        if (const auto [entry, fresh] = owners_.try_emplace({seed.lo.y, seed.lo.x}, id); !fresh)
            return entry->second;
        Part part{.runs = {}, .is_cleared = is_cleared, .joined = id};
        // Depth first and downward first: the picture's bottom is most likely what holds it.
        for (std::vector<Box> waiting{seed}; !waiting.empty() && (is_cleared || !part.is_held);) {
            const Box run = part.runs.emplace_back(waiting.back());
            waiting.pop_back();
            part.pixels += run.hi.x - run.lo.x;
            part.is_held = part.is_held || !encloses(whole_picture(now_), grown(run, 1));
            for_each_run_beside(word, run, [&](const Box& next) {
                const auto [entry, fresh] = owners_.try_emplace({next.lo.y, next.lo.x}, id);
                if (fresh) waiting.push_back(next);
                // Only a part that is held is left unfinished.
                part.is_held = part.is_held || entry->second != id;
            });
        }
        was_held_.push_back(part.is_held);
        parts_.push_back(std::move(part));
        return id;
    }

    const Bitmap& now_;
    std::vector<Part> parts_;
    /// For the first of those that were one: whether any of them, cleared or not, reaches an edge.
    std::vector<bool> was_held_;
    /// By a run's row and first column.
    std::map<std::pair<i64, i64>, std::size_t> owners_;
};

}  // namespace

void read_pixels(const Bitmap& bits, const Box& cells, std::span<std::uint8_t> out) {
    const auto word = [&](i64 x, i64 y) {
        return x < cells.lo.x - 63 || x >= cells.hi.x ? 0 : word_at(bits, x, y);
    };
    const Box used = intersection(cells, bits.used());
    for (i64 y = used.lo.y; y < used.hi.y; ++y) {
        for_each_run(word, y, used.lo.x, used.hi.x, [&](const Box& whole) {
            const Box run = intersection(whole, cells);
            std::ranges::fill(
                out.subspan(byte_of(cells, run.lo), static_cast<std::size_t>(run.hi.x - run.lo.x)),
                std::uint8_t{255});
        });
    }
}

Box write_pixels(Shape& mask, const Box& cells, std::span<const std::uint8_t> pixels) {
    Box changed{};
    const Box picture = whole_picture(ShapeAccess::data(mask)->bits);
    for_each_block_under(intersection(cells, picture), [&](int x, int y, u64 within) {
        const u64 old = ShapeAccess::data(mask)->bits.block(x, y);
        u64 fresh = old & ~within;
        for_each_bit(Point{x, y} * 8, within,
                     [&](Point pixel, u64 bit) { fresh |= pixels[byte_of(cells, pixel)] != 0 ? bit : 0; });
        if (fresh == old) return;
        ShapeAccess::edit(mask).bits.set_block(x, y, fresh);
        const Box extent = Bitmap::extent(fresh ^ old) + Point{x, y} * 8;
        changed = has_area(changed) ? join(changed, extent) : extent;
    });
    if (has_area(changed)) ShapeAccess::refit(mask);
    return changed;
}

Box take_loose(Shape& mask, const Bitmap& before, const Box& carved, std::vector<Shape>& loose) {
    if (!has_area(carved)) return carved;
    ShapeData& data = ShapeAccess::edit(mask);
    Parts parts(data.bits, before, carved);
    Box changed = carved;
    for (const Parts::Part* part : parts.loose()) {
        const Box box = std::accumulate(part->runs.begin(), part->runs.end(), part->runs[0], join);
        changed = join(changed, box);
        // With a clear border, so that its own picture's edges do not hold what is carved off it in turn.
        const Box picture = grown(box, 1);
        const CellRect size = to_cells(picture);
        Shape& shape = loose.emplace_back(blank_mask(size.w, size.h, -to_vec(data.area(picture).lo)));
        Bitmap& own = ShapeAccess::edit(shape).bits;
        for (const Box& run : part->runs) {
            for_each_block_under(run, [&](int x, int y, u64 bits) {
                data.bits.set_block(x, y, data.bits.block(x, y) & ~bits);
            });
            for_each_block_under(run - picture.lo, [&](int x, int y, u64 bits) {
                own.set_block(x, y, own.block(x, y) | bits);
            });
        }
        ShapeAccess::refit(shape);
    }
    ShapeAccess::refit(mask);
    return changed;
}

}  // namespace abut::detail
