// The spatial index: which boxes are near a region or a path. It knows bounds and ids, not shapes.
#pragma once

#include "index/quadtree.hpp"
#include "index/tracer.hpp"

namespace abut::detail {

/// Boxes are closed, may have no width or height, and lie within 2^42 steps of the origin. Ids are small and
/// dense. Queries are re-entrant, and neither write nor allocate.
class Index {
public:
    void insert(u32 id, const Box& box);
    void update(u32 id, const Box& from, const Box& to);
    void remove(u32 id, const Box& box);

    /// Calls `visit(id)` once for each box that touches the region, and perhaps for others, until it returns
    /// false.
    template <class Visit>
    void overlap(const Box& region, Visit&& visit) const {
        for (u32 tiers = occupied_; tiers != 0; tiers &= tiers - 1) {
            if (!tiers_[first_lane(tiers)].overlap(region, visit)) return;
        }
    }

    /// Moves `start` by `by` over t in [0, 1], and calls `visit(id)` once for each box that it touches, and
    /// perhaps for others, roughly near to far. `visit` returns the t beyond which nothing matters; below 0
    /// stops at once.
    template <class Visit>
    void cast(const Box& start, Point by, Visit&& visit) const {
        double limit = 1;
        for (u32 tiers = occupied_; tiers != 0 && limit >= 0; tiers &= tiers - 1) {
            const Quadtree& tree = tiers_[first_lane(tiers)];
            // The stretches that touch a box follow one another, so it is visited in the first of them.
            for (Stretches path(tree, start, by); path.advance(limit);) {
                tree.overlap(path.region(), [&](u32 id) {
                    if (path.first_meets(boxes_[id]))
                        limit = (std::min)(limit, static_cast<double>(visit(id)));
                    return limit >= 0;
                });
            }
        }
    }

    /// A quicker `cast` for a ray that `Tracer::takes`. It may visit a box more than once.
    template <class Visit>
    void trace(Point from, Point by, Visit&& visit) const {
        Tracer tracer(from, by);
        for (u32 tiers = occupied_; tiers != 0; tiers &= tiers - 1)
            tracer.run(tiers_[first_lane(tiers)], visit);
    }

    [[nodiscard]] const Box& box(u32 id) const { return boxes_[id]; }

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

        static constexpr Box untouchable = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};

        const Quadtree* tree_;
        Box start_;
        Point by_;
        Box region_ = untouchable;
        Box previous_ = untouchable;
        double time_ = 0;
        bool done_ = false;
    };

    // A large box among small ones would be listed in a great many leaves, so each range of sizes has its own
    // tree: the last for those below 256 px, and each one before for 16 times the size.
    static constexpr int tier_bits = 4;
    static constexpr int finest_level = pixel_bits + 4;

    static std::size_t tier_of(const Box& box);
    void enter(u32 id, const Box& box);

    u32 occupied_ = 0;
    std::vector<Box> boxes_;
    std::array<Quadtree, 4> tiers_{Quadtree(finest_level + 3 * tier_bits),
                                   Quadtree(finest_level + 2 * tier_bits), Quadtree(finest_level + tier_bits),
                                   Quadtree(finest_level)};
};

}  // namespace abut::detail
