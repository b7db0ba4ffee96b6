#include "index/quadtree.hpp"

namespace abut::detail {
namespace {

/// Four leaves merge when they list no more than this: far enough below a split that a box going to and fro
/// causes neither.
constexpr int merge_count = 8;
/// A new tree covers 1024 px.
constexpr int first_root_level = pixel_bits + 10;

/// Keeps spare room, so that boxes which only move about can split leaves without allocating.
template <class T>
void keep_headroom(std::vector<T>& pool, std::size_t spare) {
    if (pool.capacity() < pool.size() + pool.size() / 6 + spare)
        pool.reserve(pool.size() * 4 / 3 + 2 * spare);
}

}  // namespace

void Quadtree::insert(Key key, std::span<const Box> boxes) {
    if (size_++ == 0) plant(boxes[id_of(key)]);
    while (!encloses(extent(), listed(boxes[id_of(key)]))) grow_toward(boxes[id_of(key)], boxes);
    const Box box = listed(boxes[id_of(key)]);
    each_leaf(box, [&](Leaf leaf) {
        add(leaf, key, box);
        split_if_crowded(leaf, boxes);
        return true;
    });
}

void Quadtree::remove(Key key, std::span<const Box> boxes) {
    --size_;
    const Box box = listed(boxes[id_of(key)]);
    bool thinned = false;
    each_leaf(box, [&](const Leaf& leaf) {
        thinned |= erase(leaf, key);
        return true;
    });
    if (!thinned) return;
    each_leaf(box, [&](const Leaf& leaf) {
        merge_if_sparse(leaf.square, boxes);
        return true;
    });
}

ABUT_FLATTEN bool Quadtree::nudge(Key key, const Box& from, const Box& to) {
    const Box before = listed(from);
    const Box after = listed(to);
    const Box both = join(before, after);
    return encloses(extent(), both) && each_leaf(both, [&](const Leaf& leaf) {
               if (!touches(leaf.square.box(), before) || !touches(leaf.square.box(), after)) return false;
               Bucket* b = &buckets_[leaf.bucket];
               while (b->holding(key) == 0) b = &buckets_[b->next()];
               b->set(first_lane(b->holding(key)), key, Ticks::of(after, leaf.square));
               return true;
           });
}

void Quadtree::plant(const Box& first) {
    slots_.clear();
    buckets_.assign(1, Bucket{});
    free_node_ = no_node;
    free_bucket_ = 0;
    level_ = first_root_level;
    while (level_ < finest_) level_ += node_bits;
    // A third of the way in is far from the dividing lines of every level, and so are its rows and columns.
    const i64 third = (i64{1} << level_) / 3;
    origin_ = first.lo - Point{third, third};
    root_ = slot_of({{{0, 0}, level_}, 0});
}

/// Makes the whole tree one of the middle slots of a new root.
void Quadtree::grow_toward(const Box& box, std::span<const Box> boxes) {
    const Point place{listed(box).lo.x < 0 ? 4 : 3, listed(box).lo.y < 0 ? 4 : 3};
    const Square old{place * (i64{1} << level_), level_};
    const u32 old_root = root_;
    origin_ -= old.lo;
    level_ += node_bits;
    root_ = new_node();
    for (int level = level_ - 1; level >= old.level; --level) {
        const Square square = Square::around(old.lo, level + 1);
        for (int i = 0; i < 4; ++i) assign(square.quarter(i), slot_of({square.quarter(i), 0}));
    }
    assign(old, old_root);
    merge_if_sparse(old, boxes);
}

/// Fills the slots of a square, and gives what one of them held.
u32 Quadtree::assign(const Square& square, u32 slot) {
    if (square.level == level_) return std::exchange(root_, slot);
    u32 node = root_;
    int level = level_ - node_bits;
    for (; level > square.level; level -= node_bits) node = slots_[node + place_in_node(square.lo, level)];
    const u32 first = node + place_in_node(square.lo, level);
    const u32 before = slots_[first];
    const u32 span = 1U << (square.level - level);
    for (u32 row = 0; row < span; ++row) std::fill_n(&slots_[first + row * 8], span, slot);
    return before;
}

u32 Quadtree::new_node() {
    if (free_node_ != no_node) return std::exchange(free_node_, slots_[free_node_]);
    slots_.resize(slots_.size() + node_slots);
    return static_cast<u32>(slots_.size()) - node_slots;
}

u32 Quadtree::new_bucket() {
    if (free_bucket_ == 0) {
        buckets_.emplace_back();
        return static_cast<u32>(buckets_.size() - 1);
    }
    const u32 index = std::exchange(free_bucket_, buckets_[free_bucket_].next());
    buckets_[index] = {};
    return index;
}

void Quadtree::free_bucket(u32 index) { buckets_[index].link(std::exchange(free_bucket_, index)); }

/// All of a leaf's buckets but the first are kept full.
void Quadtree::add(Leaf& leaf, Key key, const Box& box) {
    if (leaf.bucket == 0 || buckets_[leaf.bucket].used() == Bucket::all) {
        const u32 fresh = new_bucket();
        buckets_[fresh].link(std::exchange(leaf.bucket, fresh));
        assign(leaf.square, slot_of(leaf));
    }
    Bucket& b = buckets_[leaf.bucket];
    b.set(first_lane(~b.used()), key, Ticks::of(box, leaf.square));
}

/// True if so few are left that a merge is worth a try.
bool Quadtree::erase(const Leaf& leaf, Key key) {
    Bucket& first = buckets_[leaf.bucket];
    Bucket* holder = &first;
    while (holder->holding(key) == 0) holder = &buckets_[holder->next()];
    const std::size_t filler = first_lane(first.used());
    holder->set(first_lane(holder->holding(key)), first.keys[filler], first.ticks(filler));
    first.vacate(filler);
    const bool sparse = first.next() == 0 && std::popcount(first.used()) <= merge_count / 4;
    if (first.used() == 0) {
        assign(leaf.square, slot_of({leaf.square, first.next()}));
        free_bucket(leaf.bucket);
    }
    return sparse;
}

void Quadtree::split_if_crowded(const Leaf& leaf, std::span<const Box> boxes) {
    const u32 full = buckets_[leaf.bucket].next();
    if (full == 0 || leaf.square.level <= finest_) return;
    // Splitting would only copy boxes that are as large as the quarters. One bucket is sample enough.
    std::size_t small = 0;
    for (std::size_t lane = 0; lane < Bucket::capacity; ++lane) {
        const Ticks t = buckets_[full].ticks(lane);
        if ((t.hi_x - t.lo_x) * (t.hi_y - t.lo_y) >= Ticks::last * Ticks::last / 4) continue;
        const Box& box = boxes[buckets_[full].id(lane)];
        const Point size = box.hi - box.lo;
        if ((std::min)(size.x, size.y) < leaf.square.side() / 2 &&
            longer_side(size) < 2 * leaf.square.side()) {
            ++small;
        }
    }
    if (small <= Bucket::capacity / 2) return;

    if (fills_one_slot(leaf.square)) assign(leaf.square, new_node());
    std::array<Leaf, 4> quarters{};
    for (int i = 0; Leaf & quarter : quarters) {
        quarter = {leaf.square.quarter(i++), 0};
        assign(quarter.square, slot_of(quarter));
    }
    for (u32 index = leaf.bucket; index != 0;) {
        const Bucket old = buckets_[index];
        free_bucket(std::exchange(index, old.next()));
        for (u32 lanes = old.used(); lanes != 0; lanes &= lanes - 1) {
            const Key key = old.keys[first_lane(lanes)];
            const Box box = listed(boxes[id_of(key)]);
            for (Leaf& quarter : quarters) {
                if (touches(quarter.square.box(), box)) add(quarter, key, box);
            }
        }
    }
    for (const Leaf& quarter : quarters) split_if_crowded(quarter, boxes);
}

/// Merges a leaf with its three siblings, and so on upward, for as long as they are leaves that list few
/// boxes.
void Quadtree::merge_if_sparse(Square square, std::span<const Box> boxes) {
    while (square.level < level_) {
        square = Square::around(square.lo, square.level + 1);
        std::array<u32, 4> parts{};
        int count = 0;
        for (int i = 0; u32 & part : parts) {
            const Leaf quarter = leaf_at(square.quarter(i++).lo);
            part = quarter.bucket;
            count += std::popcount(buckets_[part].used());
            if (quarter.square.level != square.level - 1 || buckets_[part].next() != 0) return;
        }
        if (count > merge_count) return;

        Leaf merged{square, 0};
        const u32 before = assign(square, slot_of(merged));
        if (is_node(before)) slots_[before] = std::exchange(free_node_, before);
        for (const u32 part : parts) {
            for (u32 lanes = buckets_[part].used(); lanes != 0; lanes &= lanes - 1) {
                const Key key = buckets_[part].keys[first_lane(lanes)];
                if (buckets_[merged.bucket].holding(key) == 0) add(merged, key, listed(boxes[id_of(key)]));
            }
            if (part != 0) free_bucket(part);
        }
    }
}

void Quadtree::reserve_headroom() {
    keep_headroom(slots_, std::size_t{4} * node_slots);
    keep_headroom(buckets_, 8);
}

}  // namespace abut::detail
