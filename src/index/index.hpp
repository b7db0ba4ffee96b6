// The spatial index: which boxes are near a region or a path. It knows bounds and ids, not shapes.
#pragma once

#include "index/company.hpp"
#include "index/quadtree.hpp"
#include "index/tracer.hpp"
#include "index/units.hpp"

namespace abut::detail {

/// Boxes are closed, may have no width or height, and lie within 2^42 steps of the origin. Ids are dense
/// and below 2^24. Queries are re-entrant, and neither write nor allocate.
class Index {
public:
    /// `overlap` can be told to pass over the crowd. The note is for `overlap_noted`.
    void insert(u32 id, const Box& box, bool in_crowd = false, std::uint8_t note = 0);
    void remove(u32 id);
    void clear() {
        for (Quadtree& tree : trees_) tree.clear();
        occupied_ = 0;
    }
    /// A box that moves a little is listed with room to go on, so most moves change nothing here.
    void update(u32 id, const Box& box, Point moved) {
        if (!has_room(id, box)) relist(id, box, moved);
    }

    /// For a box in the crowd that is about to move by about `by`, within a region around it: all outside the
    /// crowd that touch the region, and perhaps others. The move then needs no `update`. Null if it is too
    /// fast or there are too many.
    const Company* company(u32 id, const Box& region, Point by) {
        if (!has_room(id, region) || !companies_[id].is_known()) return seek_company(id, region, by);
        return companies_[id].is_complete() ? &companies_[id] : nullptr;
    }

    /// What it last knew, for any id: only a hint.
    [[nodiscard]] Company last_company(u32 id) const {
        return id < companies_.size() ? companies_[id] : Company{};
    }

    /// Calls `visit(id)` once for each box that touches the region, and perhaps for others, until it returns
    /// false.
    template <class Visit>
    void overlap(const Box& region, Visit&& visit, bool with_crowd = true) const {
        overlap_noted(region, [&](u32 id, u32 /*note*/) { return visit(id); }, with_crowd);
    }
    /// Calls `visit(id, note)` likewise. The note is zero unless the index can tell that the box and the
    /// region overlap, as it mostly can for a box at rest.
    template <class Visit>
    void overlap_noted(const Box& region, Visit&& visit, bool with_crowd = true) const {
        const Box within = units::of(region);
        each_tree(with_crowd ? occupied_ : occupied_ & ((1U << tiers) - 1), [&](const Quadtree& tree) {
            return tree.overlap(within, units::margin, [&](Key key, bool is_deep) {
                return visit(id_of(key), is_deep ? key >> id_bits : 0);
            });
        });
    }

    /// Moves `start` by `by` over t in [0, 1], and calls `visit(id)` once for each box that it touches, and
    /// perhaps for others, roughly near to far. `visit` returns the t beyond which nothing matters; below 0
    /// stops at once.
    template <class Visit>
    void cast(const Box& start, Point by, Visit&& visit) const {
        double limit = 1;
        each_tree(occupied_, [&](const Quadtree& tree) {
            // The stretches that touch a box follow one another, so it is visited in the first of them.
            for (Stretches path(tree, start, by); path.advance(limit);) {
                tree.overlap(units::of(path.region()), 0, [&](Key key, bool /*is_deep*/) {
                    if (path.first_meets(listings_[id_of(key)]))
                        limit = (std::min)(limit, static_cast<double>(visit(id_of(key))));
                    return limit >= 0;
                });
            }
            return limit >= 0;
        });
    }

    /// A quicker `cast`, for a ray that `is_traceable`. It may visit a box more than once.
    void trace(Trace& ray) const {
        each_tree(occupied_, [&](const Quadtree& tree) {
            if (const Bucket* few = tree.few()) {
                for (u32 lanes = few->used(); lanes != 0; lanes &= lanes - 1)
                    ray.visit(ray, id_of(few->keys[first_lane(lanes)]));
            } else {
                follow(ray, tree);
            }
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
        [[nodiscard]] bool first_meets(const Listing& listing) const;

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
    // The crowd has as many again.
    static constexpr u32 tiers = 4;

    static constexpr i64 most_lead = 32 * one_pixel;

    template <class Visit>
    void each_tree(u32 trees, Visit&& visit) const {
        while (trees != 0 && visit(trees_[first_lane(trees)])) trees &= trees - 1;
    }

    /// Whether its listing holds the box, and not far more.
    [[nodiscard]] bool has_room(u32 id, const Box& box) const {
        const Listing& listing = listings_[id];
        const Box listed = unpacked(listing.box);
        const Box needed = grown({units::of(box.lo), units::of(box.hi)}, units::margin);
        const Point before = needed.lo - listed.lo;
        const Point after = listed.hi - needed.hi;
        return static_cast<u64>(before.x | before.y | after.x | after.y) < 2 * most_lead >>
                   units::step_bits &&
               !listing.is_tight;
    }
    static bool is_fast(Point by) { return longer_side(by) > most_lead / 2; }
    static Point lead_for(const Box& box, Point by);

    void relist(u32 id, const Box& to, Point by);
    void list_as(u32 id, const Box& box, bool is_tight);
    const Company* seek_company(u32 id, const Box& region, Point by);
    void forget_companies(u32 id, const Listing& fresh);
    void enter(u32 id, const Listing& listing);

    u32 occupied_ = 0;
    Listings listings_;
    /// As far as the last id that has been in the crowd.
    Paged<Company> companies_;
    std::array<Quadtree, 2 * tiers> trees_;
};

}  // namespace abut::detail
