// The spatial index: which boxes are near a region or a path. It knows bounds and ids, not shapes.
#pragma once

#include "index/quadtree.hpp"
#include "index/tracer.hpp"

namespace abut::detail {

/// Boxes are closed, may have no width or height, and lie within 2^42 steps of the origin. Ids are small and
/// dense. Queries are re-entrant, and neither write nor allocate.
class Index {
public:
    /// `overlap` can be told to pass over the crowd.
    void insert(u32 id, const Box& box, bool in_crowd = false);
    void remove(u32 id);
    void clear() {
        for (Quadtree& tree : tiers_) tree.clear();
        occupied_ = 0;
    }
    /// A box that moves a little is listed with room to go on, so most moves change nothing here.
    void update(u32 id, const Box& box, Point moved) {
        const Point before = box.lo - boxes_[id].lo;
        const Point after = boxes_[id].hi - box.hi;
        if (static_cast<u64>(before.x | before.y | after.x | after.y) >= 2 * most_lead)
            relist(id, box, moved);
    }

    /// Calls `visit(id)` once for each box that touches the region, and perhaps for others, until it returns
    /// false.
    template <class Visit>
    void overlap(const Box& region, Visit&& visit, bool with_crowd = true) const {
        each_tier([&](const Quadtree& tree) { return tree.overlap(region, with_crowd, visit); });
    }

    /// Moves `start` by `by` over t in [0, 1], and calls `visit(id)` once for each box that it touches, and
    /// perhaps for others, roughly near to far. `visit` returns the t beyond which nothing matters; below 0
    /// stops at once.
    template <class Visit>
    void cast(const Box& start, Point by, Visit&& visit) const {
        double limit = 1;
        each_tier([&](const Quadtree& tree) {
            // The stretches that touch a box follow one another, so it is visited in the first of them.
            for (Stretches path(tree, start, by); path.advance(limit);) {
                tree.overlap(path.region(), true, [&](u32 id) {
                    if (path.first_meets(boxes_[id]))
                        limit = (std::min)(limit, static_cast<double>(visit(id)));
                    return limit >= 0;
                });
            }
            return limit >= 0;
        });
    }

    /// A quicker `cast`, for a ray. It may visit a box more than once, what `visit` returns may never rise,
    /// and below 0 it stops soon.
    template <class Visit>
    void trace(const Tracer& tracer, Visit&& visit) const {
        double limit = 1;
        each_tier([&](const Quadtree& tree) {
            tracer.run(tree, limit, visit);
            return true;
        });
    }

private:
    /// Cuts a path into stretches about a leaf long.
    class Stretches {
    public:
        Stretches(const Quadtree& tree, const Box& start, Point by) : tree_(&tree), start_(start), by_(by) {}

        /// Goes on to the next stretch, unless that begins after `limit`.
        bool advance(double limit);
        /// All that the mover covers in this stretch.
        [[nodiscard]] const Box& region() const { return region_; }
        /// Whether the box is near the path, and touches this stretch but not the one before.
        [[nodiscard]] bool first_meets(const Box& box) const;

    private:
        [[nodiscard]] Point offset_at(double t) const;
        [[nodiscard]] double end_of_stretch() const;

        static constexpr Box untouchable = {{INT64_MAX / 2, 0}, {INT64_MAX / 2, 0}};

        const Quadtree* tree_;
        Box start_;
        Point by_;
        Box region_ = untouchable;
        Box previous_ = untouchable;
        double time_ = 0;
        bool done_ = false;
    };

    // A large box among small ones would be listed in a great many leaves, so each range of sizes has its own
    // tree: the first for those below 256 px, and each one after for 16 times the size.
    static constexpr int tier_bits = 4;
    static constexpr int finest_level = pixel_bits + 4;

    static constexpr i64 most_lead = 32 * one_pixel;

    template <class Visit>
    void each_tier(Visit&& visit) const {
        const Quadtree* tree = tiers_.data();
        for (u32 tiers = occupied_; tiers != 0; tiers >>= 1, ++tree) {
            if ((tiers & 1) != 0 && !visit(*tree)) return;
        }
    }

    static std::size_t tier_of(const Box& box);
    [[nodiscard]] Key key_of(u32 id) const { return crowd_[id] != 0 ? id | crowd_bit : id; }
    void relist(u32 id, const Box& to, Point by);
    void enter(u32 id, const Box& box);

    u32 occupied_ = 0;
    /// As they are listed.
    std::vector<Box> boxes_;
    std::vector<std::uint8_t> crowd_;
    std::array<Quadtree, 4> tiers_{Quadtree(finest_level), Quadtree(finest_level + tier_bits),
                                   Quadtree(finest_level + 2 * tier_bits),
                                   Quadtree(finest_level + 3 * tier_bits)};
};

}  // namespace abut::detail
