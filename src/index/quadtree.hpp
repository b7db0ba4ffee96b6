// A quadtree whose leaves list every box that touches them. Leaves split where boxes crowd and merge where
// they thin out, one at a time, so the tree is a grid with the right cell size everywhere and is never
// rebuilt. All here is in the index's units.
#pragma once

#include "index/buckets.hpp"
#include "math/hints.hpp"

#include <vector>

namespace abut::detail {

/// A box as it is listed.
struct Listing {
    Quad box{};
    std::uint8_t note = 0;
    std::uint8_t tree = 0;
    /// It has no room to move in.
    bool is_tight = false;
};
using Listings = Paged<Listing>;

class Quadtree {
public:
    struct Leaf {
        Square square;
        u32 bucket;
    };

    // `listings` holds the box of every id in the tree.
    void insert(Key key, const Box& box, const Listings& listings);
    void remove(Key key, const Box& box, const Listings& listings);
    void move(Key old, const Box& from, Key key, const Box& to, const Listings& listings);
    /// Keeps spare room, so that boxes which only move about can split leaves without allocating.
    /// Boxes that all roam need more: their listings swell, and they pile up.
    void reserve_headroom(bool all_roam);
    /// Keeps its memory.
    void clear() { size_ = 0; }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Its buckets take more than a processor's nearer caches hold.
    [[nodiscard]] bool is_large() const { return buckets_.size() > (1 << 20) / sizeof(Bucket); }
    [[nodiscard]] const Bucket& bucket(u32 index) const { return buckets_[index]; }

    /// The bucket that lists every box, if there are so few that a search would save nothing.
    [[nodiscard]] const Bucket* few() const {
        return size_ <= 3 && !is_node(root_) ? &buckets_[root_ >> index_shift] : nullptr;
    }

    /// Beyond the root lie empty leaves, ever larger.
    [[nodiscard]] Leaf leaf_at(Point p) const {
        const u32 slot = slot_at(p);
        return {Square::around(p, level_of(slot)), slot >> index_shift};
    }

    /// Calls `visit(leaf)` for each leaf that touches a region, until it returns false.
    template <class Visit>
    bool each_leaf(const Box& region, Visit&& visit) const {
        for (Point p = region.lo;;) {
            const Leaf leaf = leaf_at(p);
            if (!visit(leaf)) return false;
            if (is_last(p, leaf.square.level, region)) return true;
            p = onward(leaf.square, region, p);
        }
    }

    /// Calls `visit(bucket, lanes, depths)` for the buckets that a region meets, until it returns false. Each
    /// box that touches the region or comes within a tick of it is among the lanes just once.
    template <class Visit>
    bool each_bucket(const Box& region, Visit&& visit) const {
        u32 slot = slot_at(region.lo);
        if (!each_bucket_of<true>(slot, region.lo, region, visit)) return false;
        for (Point p = region.lo; !is_last(p, level_of(slot), region);) [[unlikely]] {
            p = onward(Square::around(p, level_of(slot)), region, p);
            slot = slot_at(p);
            if (!each_bucket_of<false>(slot, p, region, visit)) return false;
        }
        return true;
    }

    /// Calls `visit(id)` for each of those boxes, until it returns false.
    template <class Visit>
    bool overlap(const Box& region, Visit&& visit) const {
        return each_bucket(region, [&](const Bucket& b, u32 lanes, const simd::Shorts& /*depths*/) {
            for (; lanes != 0; lanes &= lanes - 1) {
                if (!visit(id_of(b.keys[first_lane(lanes)]))) return false;
            }
            return true;
        });
    }

private:
    // A slot stands for a square. It holds its level, whether it is a node, and the index of either the
    // node's four slots or the leaf's first bucket.
    static constexpr u32 node_bit = 64;
    static constexpr int index_shift = 7;
    static constexpr u32 no_node = ~u32{0};

    static constexpr bool is_node(u32 slot) { return (slot & node_bit) != 0; }
    static constexpr int level_of(u32 slot) { return static_cast<int>(slot % node_bit); }
    static constexpr u32 slot_of(const Leaf& leaf) {
        return leaf.bucket << index_shift | static_cast<u32>(leaf.square.level);
    }
    static constexpr u32 place_below(u32 node, Point p) {
        const int level = level_of(node) - 1;
        return (node >> index_shift) * 4 + static_cast<u32>((p.y >> level & 1) * 2 + (p.x >> level & 1));
    }

    /// Where most of the boxes are, with some room around, and how small their leaves get.
    struct Bulk {
        Box area;
        int level;
    };
    /// A grid over the bulk of the boxes, with the slot for each of its cells, so that most searches find
    /// their leaf in one step.
    struct Table {
        int level = 0;
        u32 left = 0;
        u32 top = 0;
        u32 columns = 0;
        u32 rows = 0;
    };

    // A region's leaves are taken in Z order, with no stack.
    static constexpr bool is_last(Point in_leaf, int level, const Box& region) {
        return ((region.hi.x ^ in_leaf.x) | (region.hi.y ^ in_leaf.y)) >> level == 0;
    }
    /// From a point of one leaf to one of the next: of its right and bottom edges, crosses the one that
    /// divides the smaller square.
    static constexpr Point onward(const Square& leaf, const Box& region, Point p) {
        constexpr i64 never = i64{1} << 60;
        const Point edge = leaf.lo + Point{leaf.side(), leaf.side()};
        const i64 across = (edge.x & -edge.x) | (less_mask(region.hi.x, edge.x) & never);
        const i64 down = (edge.y & -edge.y) | (less_mask(region.hi.y, edge.y) & never);
        const i64 goes_down = less_mask(down, across);
        return {choose(goes_down, (std::max)(region.lo.x, p.x & -(2 * down)), edge.x),
                choose(goes_down, edge.y, (std::max)(region.lo.y, p.y & -across))};
    }

    [[nodiscard]] u32 slot_at(Point p) const {
        const auto column = static_cast<u32>(p.x >> table_.level) - table_.left;
        const auto row = static_cast<u32>(p.y >> table_.level) - table_.top;
        u32 slot = column < table_.columns && row < ready_rows_ ? shortcuts_[row * table_.columns + column]
                                                                : slot_from_root(p, 0);
        while (is_node(slot)) slot = nodes_[place_below(slot, p)];
        return slot;
    }
    /// Of the leaf at `p`. Only those after a region's first can repeat a box.
    template <bool is_first, class Visit>
    bool each_bucket_of(u32 slot, Point p, const Box& region, Visit& visit) const {
        const Bucket::Region ticks = Bucket::region_of(region, p, level_of(slot));
        for (const Bucket* b = &buckets_[slot >> index_shift];; b = &buckets_[b->next()]) {
            const simd::Shorts depths = b->depth(ticks);
            if (!visit(*b, not_negative(is_first ? depths : depths | b->met_before(ticks)), depths))
                return false;
            if (b->next() == 0) return true;
        }
    }

    [[nodiscard]] Square root_square() const { return {corner_, level_of(root_)}; }
    [[nodiscard]] u32 slot_from_root(Point p, int level) const;

    void plant(const Box& first);
    void enclose(const Box& box, const Listings& listings);
    u32 assign(const Square& square, u32 slot);
    u32 new_node(const Square& square);
    u32 add(Leaf& leaf, Key key, const Box& box);
    void add_and_split(Leaf leaf, Key key, const Box& box, const Listings& listings);
    void split_if_worthwhile(const Leaf& leaf, u32 sample, const Listings& listings);
    void merge_if_sparse(Square square, const Listings& listings);
    void merge_around(const Box& box, const Listings& listings);

    void note_change(const Square& square);
    [[nodiscard]] Bulk bulk(const Listings& listings) const;
    [[nodiscard]] bool needs_tending() const { return patience_ <= 0 || ready_rows_ < table_.rows; }
    void tend_table(const Listings& listings);

    Table table_;
    /// The table is filled a few rows at a time.
    u32 ready_rows_ = 0;
    std::vector<u32> shortcuts_;
    Buckets buckets_;
    std::vector<u32> nodes_;
    u32 size_ = 0;
    u32 root_ = 0;
    Point corner_{0, 0};
    u32 free_node_ = no_node;
    /// How much more the tree may change before the table is laid out afresh.
    i64 patience_ = 0;
};

}  // namespace abut::detail
