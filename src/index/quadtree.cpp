#include "index/quadtree.hpp"

#include <span>
#include <utility>

namespace abut::detail {
namespace {

/// Four leaves merge when they list no more than this: far enough below a split that a box going to and fro
/// causes neither.
constexpr int merge_count = 8;
/// The smallest leaf, 32 px, has a tick for each unit.
constexpr int finest_level = tick_bits;
constexpr std::size_t most_shortcuts = std::size_t{1} << 18;

Box listed_box(const Listings& listings, Key key) { return unpacked(listings[id_of(key)].box); }

/// A split would only copy a box that is as large as the quarters, or lies across them. But a heap that lies
/// across a far larger leaf must not be in the way of all that passes by.
bool gains_by_split(const Box& box, const Square& leaf) {
    const Point size = box.hi - box.lo;
    // How many quarters it would be expected to touch along one axis, in sixteenths.
    const auto spans = [&](i64 length) { return 16 + (std::min)(length >> (leaf.level - 5), i64{64}); };
    const Point middle = leaf.quarter(3).lo;
    const bool lies_across =
        (box.lo.x < middle.x && box.hi.x >= middle.x) || (box.lo.y < middle.y && box.hi.y >= middle.y);
    return spans(size.x) * spans(size.y) < 3 * 256 && (!lies_across || leaf.side() > 8 * longer_side(size));
}

}  // namespace

void Quadtree::insert(Key key, const Box& box, const Listings& listings) {
    if (size_++ == 0) plant(box);
    if (!encloses(root_square().box(), box)) enclose(box, listings);
    each_leaf(box, [&](const Leaf& leaf) {
        add_and_split(leaf, key, box, listings);
        return true;
    });
    if (needs_tending()) tend_table(listings);
}

void Quadtree::remove(Key key, const Box& box, const Listings& listings) {
    --size_;
    bool thinned = false;
    each_leaf(box, [&](const Leaf& leaf) {
        thinned |= buckets_.erase(leaf.bucket, key);
        return true;
    });
    if (thinned) merge_around(box, listings);
}

ABUT_FLATTEN void Quadtree::move(Key old, const Box& from, Key key, const Box& to, const Listings& listings) {
    const Box both = join(from, to);
    if (!touches(from, to) || !encloses(root_square().box(), to)) {
        remove(old, from, listings);
        insert(key, to, listings);
        return;
    }
    bool thinned = false;
    each_leaf(both, [&](const Leaf& leaf) {
        const bool was_in = touches(leaf.square.box(), from);
        const bool is_in = touches(leaf.square.box(), to);
        if (was_in && is_in) {
            buckets_.replace(leaf.bucket, old, key, Bucket::ticks_of(to, leaf.square));
        } else if (was_in) {
            thinned |= buckets_.erase(leaf.bucket, old);
        } else if (is_in) {
            add_and_split(leaf, key, to, listings);
        }
        return true;
    });
    if (thinned) merge_around(from, listings);
    if (needs_tending()) tend_table(listings);
}

void Quadtree::reserve_headroom(bool all_roam) {
    buckets_.reserve((std::max)(buckets_.size() + buckets_.size() / 8, all_roam ? size_ / 5 : 0) + 8);
    if (nodes_.capacity() < nodes_.size() + nodes_.size() / 4 + 64)
        nodes_.reserve(nodes_.size() * 3 / 2 + 128);
    if (shortcuts_.size() < (std::min)(std::size_t{size_} + 16, most_shortcuts))
        shortcuts_.resize((std::min)(std::size_t{size_} * 5 / 4 + 64, most_shortcuts));
}

/// The slot of the leaf at `p`, or of the node there that is no larger than `level`.
ABUT_NOINLINE u32 Quadtree::slot_from_root(Point p, int level) const {
    const auto apart = static_cast<u64>((p.x ^ corner_.x) | (p.y ^ corner_.y));
    if (apart >> level_of(root_) != 0) return static_cast<u32>(std::bit_width(apart)) - 1;
    u32 slot = root_;
    while (is_node(slot) && level_of(slot) > level) slot = nodes_[place_below(slot, p)];
    return slot;
}

void Quadtree::plant(const Box& first) {
    nodes_.clear();
    buckets_.reset();
    free_node_ = no_node;
    const Square square = Square::around(first.lo, finest_level + 3);
    corner_ = square.lo;
    root_ = slot_of({square, 0});
    table_ = {};
    ready_rows_ = 0;
    patience_ = 0;
}

/// Doubles the root until it holds the box.
ABUT_NOINLINE void Quadtree::enclose(const Box& box, const Listings& listings) {
    while (!encloses(root_square().box(), box)) {
        const Square old = root_square();
        const Square wider = Square::around(old.lo, old.level + 1);
        const u32 node = new_node(wider);
        nodes_[place_below(node, old.lo)] = std::exchange(root_, node);
        corner_ = wider.lo;
        patience_ = 0;
        merge_if_sparse(old, listings);
    }
}

/// Sets the slot of a square, and gives what it held.
u32 Quadtree::assign(const Square& square, u32 slot) {
    if (square.level >= table_.level) {
        const Point first =
            Point{square.lo.x >> table_.level, square.lo.y >> table_.level} - Point{table_.left, table_.top};
        const i64 span = square.side() >> table_.level;
        const Box cells =
            intersection({first, first + Point{span, span}}, {{0, 0}, {table_.columns, ready_rows_}});
        for (i64 row = cells.lo.y; row < cells.hi.y && cells.lo.x < cells.hi.x; ++row) {
            std::fill_n(&shortcuts_[static_cast<std::size_t>(row * table_.columns + cells.lo.x)],
                        cells.hi.x - cells.lo.x, slot);
        }
    }
    u32* place = &root_;
    while (level_of(*place) > square.level) place = &nodes_[place_below(*place, square.lo)];
    return std::exchange(*place, slot);
}

/// With four empty leaves.
u32 Quadtree::new_node(const Square& square) {
    u32 index = free_node_;
    if (index == no_node) {
        index = static_cast<u32>(nodes_.size() / 4);
        nodes_.resize(nodes_.size() + 4);
    } else {
        free_node_ = nodes_[std::size_t{index} * 4];
    }
    std::fill_n(&nodes_[std::size_t{index} * 4], 4, slot_of({square.quarter(0), 0}));
    return slot_of({square, index}) | node_bit;
}

/// Gives the bucket that overflowed, if any.
u32 Quadtree::add(Leaf& leaf, Key key, const Box& box) {
    if (leaf.bucket == 0) {
        leaf.bucket = buckets_.make();
        assign(leaf.square, slot_of(leaf));
    }
    return buckets_.add(leaf.bucket, key, Bucket::ticks_of(box, leaf.square));
}

/// A leaf may have two buckets: a second costs a ray less than more leaves do.
ABUT_NOINLINE void Quadtree::add_and_split(Leaf leaf, Key key, const Box& box, const Listings& listings) {
    if (const u32 full = add(leaf, key, box); full != 0 && full != leaf.bucket)
        split_if_worthwhile(leaf, full, listings);
}

/// One full bucket is sample enough.
void Quadtree::split_if_worthwhile(const Leaf& leaf, u32 sample, const Listings& listings) {
    const auto gains = [&](Key key) { return gains_by_split(listed_box(listings, key), leaf.square); };
    const auto keys = std::span(buckets_[sample].keys).first(Bucket::capacity);
    if (leaf.square.level <= finest_level || 2 * std::ranges::count_if(keys, gains) < std::ssize(keys))
        return;

    note_change(leaf.square);
    assign(leaf.square, new_node(leaf.square));
    std::array<Leaf, 4> quarters{};
    for (int i = 0; Leaf & quarter : quarters) {
        quarter = {leaf.square.quarter(i++), 0};
        assign(quarter.square, slot_of(quarter));
    }
    for (u32 index = leaf.bucket; index != 0;) {
        const Bucket old = buckets_.release(index);
        index = old.next();
        for (u32 lanes = old.used(); lanes != 0; lanes &= lanes - 1) {
            const Key key = old.keys[first_lane(lanes)];
            const Box box = listed_box(listings, key);
            for (Leaf& quarter : quarters) {
                if (touches(quarter.square.box(), box)) add(quarter, key, box);
            }
        }
    }
    for (const Leaf& quarter : quarters) {
        if (buckets_[buckets_[quarter.bucket].next()].next() != 0)
            split_if_worthwhile(quarter, quarter.bucket, listings);
    }
}

/// Merges a leaf with its three siblings, and so on upward, for as long as they are leaves that list few
/// boxes.
void Quadtree::merge_if_sparse(Square square, const Listings& listings) {
    while (square.level < level_of(root_)) {
        square = Square::around(square.lo, square.level + 1);
        std::array<u32, 4> parts{};
        int count = 0;
        for (int i = 0; u32 & part : parts) {
            const Leaf quarter = leaf_at(square.quarter(i++).lo);
            part = quarter.bucket;
            count += std::popcount(buckets_[part].used());
            if (quarter.square.level != square.level - 1 || count > merge_count) return;
        }

        note_change(square);
        Leaf merged{square, 0};
        const u32 node = assign(square, slot_of(merged)) >> index_shift;
        nodes_[std::size_t{node} * 4] = std::exchange(free_node_, node);
        for (const u32 part : parts) {
            const Bucket old = buckets_.release(part);
            for (u32 lanes = old.used(); lanes != 0; lanes &= lanes - 1) {
                const Key key = old.keys[first_lane(lanes)];
                if (buckets_[merged.bucket].holding(key) == 0) add(merged, key, listed_box(listings, key));
            }
        }
    }
}

ABUT_NOINLINE void Quadtree::merge_around(const Box& box, const Listings& listings) {
    each_leaf(box, [&](const Leaf& leaf) {
        merge_if_sparse(leaf.square, listings);
        return true;
    });
}

/// A change beyond the table is the surer sign that the boxes have moved on.
void Quadtree::note_change(const Square& square) {
    const Point middle = centre(square.box());
    const bool in_table = static_cast<u32>(middle.x >> table_.level) - table_.left < table_.columns &&
                          static_cast<u32>(middle.y >> table_.level) - table_.top < table_.rows;
    patience_ -= in_table ? 1 : 8;
}

/// Judged by a sample. A few strays do not count.
Quadtree::Bulk Quadtree::bulk(const Listings& listings) const {
    constexpr u32 most = 96;
    std::array<std::array<u32, most>, 3> samples{};
    std::size_t count = 0;
    for (u32 index = 1; index < buckets_.size(); index += buckets_.size() / most + 1) {
        const Bucket& b = buckets_[index];
        if (b.used() == 0) continue;
        const Quad& box = listings[id_of(b.keys[first_lane(b.used())])].box;
        samples[0][count] = box[0];
        samples[1][count] = box[1];
        samples[2][count++] = static_cast<u32>(level_of(slot_from_root(unpacked(box).lo, 0)));
    }
    if (count < 16) return {root_square().box(), finest_level};
    for (auto& along : samples) std::sort(along.data(), along.data() + count);
    const std::size_t strays = count / 32 + 1;
    const Box inner{{samples[0][strays], samples[1][strays]},
                    {samples[0][count - 1 - strays], samples[1][count - 1 - strays]}};
    const i64 room = longer_side(inner.hi - inner.lo) / (count < most / 2 ? 2 : 6);
    return {intersection(grown(inner, room), {{0, 0}, {UINT32_MAX, UINT32_MAX}}),
            static_cast<int>(samples[2][strays])};
}

ABUT_NOINLINE void Quadtree::tend_table(const Listings& listings) {
    if (patience_ <= 0 && shortcuts_.size() >= 4) {
        patience_ = buckets_.size() / 8 + 1;
        const Bulk most = bulk(listings);
        const Box& box = most.area;
        for (int level = most.level; level <= level_of(root_); ++level) {
            const auto cell = [&](i64 v) { return static_cast<u32>(v >> level); };
            const Table table{level, cell(box.lo.x), cell(box.lo.y), cell(box.hi.x) - cell(box.lo.x) + 1,
                              cell(box.hi.y) - cell(box.lo.y) + 1};
            if (u64{table.columns} * table.rows > shortcuts_.size()) continue;
            table_ = table;
            ready_rows_ = 0;
            break;
        }
    }
    for (u32 filled = 0; ready_rows_ < table_.rows && filled < 4096;
         filled += table_.columns, ++ready_rows_) {
        for (u32 column = 0; column < table_.columns; ++column) {
            const Point cell{table_.left + column, table_.top + ready_rows_};
            shortcuts_[ready_rows_ * table_.columns + column] =
                slot_from_root(cell * (i64{1} << table_.level), table_.level);
        }
    }
}

}  // namespace abut::detail
