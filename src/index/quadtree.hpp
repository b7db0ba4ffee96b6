// A quadtree whose leaves list every box that touches them. Leaves split where boxes crowd and merge where
// they thin out, one at a time, so the tree is a grid with the right cell size everywhere and is never
// rebuilt.
#pragma once

#include "index/bucket.hpp"
#include "math/hints.hpp"

#include <span>
#include <utility>
#include <vector>

namespace abut::detail {

class Quadtree {
public:
    /// A leaf's square, measured from the tree's origin, and its first bucket.
    struct Leaf {
        Square square;
        u32 bucket;
    };

    /// Boxes count as this much larger, so that a ray's way through the leaves need not be exact.
    static constexpr i64 margin = 8;

    /// Leaves are never smaller than 2^finest steps.
    explicit Quadtree(int finest) : finest_(finest) {}

    // `boxes` holds the box of every id in the tree.
    void insert(Key key, std::span<const Box> boxes);
    void remove(Key key, std::span<const Box> boxes);
    /// Moves a box if that keeps it in the same leaves. Otherwise the caller must remove and insert it.
    [[nodiscard]] bool nudge(Key key, const Box& from, const Box& to);
    void reserve_headroom();
    /// Keeps its memory.
    void clear() { size_ = 0; }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Point origin() const { return origin_; }
    /// Measured from the origin, as are the arguments below.
    [[nodiscard]] Box extent() const { return Square{{0, 0}, level_}.box(); }
    [[nodiscard]] const Bucket& bucket(u32 index) const { return buckets_[index]; }

    /// The bucket that lists every box, if there are so few that a search would save nothing.
    [[nodiscard]] const Bucket* few() const {
        return size_ <= 3 && !is_node(root_) ? &buckets_[root_ / node_slots] : nullptr;
    }

    /// For a point outside the extent, some leaf.
    [[nodiscard]] Leaf leaf_at(Point p) const {
        u32 slot = root_;
        for (int level = level_; is_node(slot);) {
            level -= node_bits;
            slot = slots_[slot + place_in_node(p, level)];
        }
        return {Square::around(p, static_cast<int>(slot % node_slots)), slot / node_slots};
    }

    /// Calls `visit(leaf)` for each leaf that touches a region within the extent, until it returns false.
    template <class Visit>
    bool each_leaf(const Box& region, Visit&& visit) const {
        for (Point p = region.lo;;) {
            const Leaf leaf = leaf_at(p);
            if (!visit(leaf)) return false;
            if (is_last(leaf.square, region)) return true;
            p = onward(leaf.square, region, p);
        }
    }

    /// Calls `visit(id)` once for each box that touches a region of the world or comes within a tick of it,
    /// until it returns false.
    template <class Visit>
    bool overlap(const Box& region, bool with_crowd, Visit&& visit) const {
        Box within = region - origin_;
        if ((within.lo.x | within.lo.y | within.hi.x | within.hi.y) >> level_ != 0) {
            within = intersection(within, extent());
            if (within.lo.x > within.hi.x || within.lo.y > within.hi.y) return true;
        }
        for (Point p = within.lo;;) {
            const Leaf leaf = leaf_at(p);
            const Bucket* b = &buckets_[leaf.bucket];
            for (u32 lanes = first_touching(*b, within, p, leaf.square.level);;) {
                if (!with_crowd) lanes &= ~b->crowd();
                for (; lanes != 0; lanes &= lanes - 1) {
                    if (!visit(b->id(first_lane(lanes)))) return false;
                }
                if (b->next() == 0) break;
                b = &buckets_[b->next()];
                lanes = first_touching_later(*b, within.lo, within.hi, leaf.square);
            }
            if (is_last(leaf.square, within)) return true;
            p = onward(leaf.square, within, p);
        }
    }

private:
    // A node spans three levels of the tree as 8 x 8 slots, and a larger leaf fills several. A slot holds
    // either the index of a node's first slot, or a leaf as bucket * 64 + level.
    static constexpr int node_bits = 3;
    static constexpr u32 node_slots = 64;
    static constexpr u32 no_node = ~u32{0};

    static constexpr bool is_node(u32 slot) { return slot % node_slots == 0; }
    static constexpr u32 slot_of(const Leaf& leaf) {
        return leaf.bucket * node_slots + static_cast<u32>(leaf.square.level);
    }
    static constexpr u32 place_in_node(Point p, int level) {
        return static_cast<u32>(((p.y >> level) & 7) * 8 + ((p.x >> level) & 7));
    }
    /// For a bucket of the leaf at `p`.
    static u32 first_touching(const Bucket& bucket, const Box& region, Point p, int level) {
        return bucket.first_touching(simd::sides(simd::corners(region), p, level - Ticks::bits));
    }
    /// Few leaves have a second bucket, so nothing is kept for it.
    ABUT_NOINLINE static u32 first_touching_later(const Bucket& bucket, Point lo, Point hi, Square leaf) {
        return first_touching(bucket, {lo, hi}, leaf.lo, leaf.level);
    }

    // A region's leaves are taken in Z order, with no stack.
    static constexpr bool is_last(const Square& leaf, const Box& region) {
        return ((region.hi.x ^ leaf.lo.x) | (region.hi.y ^ leaf.lo.y)) >> leaf.level == 0;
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

    [[nodiscard]] bool fills_one_slot(const Square& square) const {
        return (level_ - square.level) % node_bits == 0;
    }

    [[nodiscard]] Box listed(const Box& box) const { return grown(box - origin_, margin); }

    void plant(const Box& first);
    void grow_toward(const Box& box, std::span<const Box> boxes);
    u32 assign(const Square& square, u32 slot);
    u32 new_node();
    u32 new_bucket();
    void free_bucket(u32 index);
    void add(Leaf& leaf, Key key, const Box& box);
    bool erase(const Leaf& leaf, Key key);
    void split_if_crowded(const Leaf& leaf, std::span<const Box> boxes);
    void merge_if_sparse(Square square, std::span<const Box> boxes);

    Point origin_{0, 0};
    int level_ = 0;
    u32 root_ = 0;
    std::vector<u32> slots_;
    /// The first is always vacant, and stands for every empty leaf.
    std::vector<Bucket> buckets_;
    u32 size_ = 0;
    u32 free_node_ = no_node;
    u32 free_bucket_ = 0;
    int finest_;
};

}  // namespace abut::detail
