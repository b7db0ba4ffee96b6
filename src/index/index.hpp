// The spatial index: which boxes are near a region or a path. It knows bounds and ids, not shapes.
#pragma once

#include "index/company.hpp"
#include "index/nearby.hpp"
#include "index/quadtree.hpp"
#include "index/tracer.hpp"
#include "index/units.hpp"

namespace abut::detail {

/// Boxes are closed, may have no width or height, and lie within 2^42 steps of the origin. Ids are dense
/// and below 2^24. Queries are re-entrant, and neither write nor allocate.
class Index {
public:
    /// `overlap` can be told to pass over the crowd. The note is for `gather`.
    void insert(u32 id, const Box& box, bool in_crowd = false, std::uint8_t note = 0);
    void remove(u32 id);
    void clear() {
        for (Quadtree& tree : trees_) tree.clear();
        occupied_ = 0;
        strangers_ = 0;
        keeps_companies_ = false;
    }
    /// A box that moves a little is listed with room to go on, so most moves change nothing here.
    void update(u32 id, const Box& box, Point moved) {
        if (!has_room(id, box)) relist(id, box, moved);
    }
    /// Whether its listing holds the box, and not far more.
    [[nodiscard]] bool has_room(u32 id, const Box& box) const {
        const Listing& listing = listings_[id];
        const Box listed = unpacked(listing.box);
        const Box needed = grown({units::of(box.lo), units::of(box.hi)}, units::margin);
        const Point before = needed.lo - listed.lo;
        const Point after = listed.hi - needed.hi;
        constexpr u64 most_room = 2 * most_lead >> units::step_bits;
        return static_cast<u64>(before.x | before.y | after.x | after.y) < most_room && !listing.is_tight;
    }

    /// For a box in the crowd that is about to move by about `by`, within a region around it: all outside the
    /// crowd that touch the region, and perhaps others. The move then needs no `update`. Null if it is too
    /// fast or there are too many. A fresh listing also leaves it room to `sway` any way.
    const Company* company(u32 id, const Box& region, Point by, i64 sway = 0) {
        if (!has_room(id, region) || !companies_[id].is_known()) return seek_company(id, region, by, sway);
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
        search(with_crowd ? occupied_ : occupied_ & ~crowd, units::of(region), visit);
    }
    /// Likewise for the others that touch the box with this id, which is now at `box`. It may also give some
    /// that have been removed. False if `visit` stopped it.
    template <class Visit>
    bool each_beside(u32 id, const Box& box, Visit&& visit) const {
        u32 trees = occupied_;
        if (const Company& known = companies_[id]; known.is_complete() && strangers_ == 0) {
            trees &= crowd;
            for (const u32 other : known.ids) {
                if (other == id) break;
                const bool has_joined_crowd = trees != 0 && listings_[other].tree >= tiers;
                if (!has_joined_crowd && !visit(other)) return false;
            }
        }
        return trees == 0 ||
               search(trees, units::of(box), [&](u32 other) { return other == id || visit(other); });
    }
    /// Collects what `overlap` would visit. False if that is too much, or the region is near the range's end.
    bool gather(const Box& region, Nearby& nearby) const {
        if (!encloses(grown({}, units::limit), region)) return false;
        const Box within{units::of(region.lo), units::of(region.hi)};
        const auto add = [&](const Bucket& bucket, u32 lanes, const simd::Shorts& depths) {
            return nearby.add(bucket, lanes, negatives(simd::shorts(units::margin) - depths));
        };
        return each_tree(occupied_, [&](const Quadtree& tree) { return tree.each_bucket(within, add); });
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
                tree.overlap(units::of(path.region()), [&](u32 id) {
                    if (path.first_meets(listings_[id]))
                        limit = (std::min)(limit, static_cast<double>(visit(id)));
                    return limit >= 0;
                });
            }
            return limit >= 0;
        });
    }

    /// A quicker `cast`, for a ray that `is_traceable`. The search is a `Trace`, as `follow` takes it. It may
    /// visit a box more than once.
    template <class Search>
    void trace(Search& search) const {
        each_tree(occupied_, [&](const Quadtree& tree) {
            if (const Bucket* few = tree.few()) {
                for (u32 lanes = few->used(); lanes != 0; lanes &= lanes - 1)
                    search.visit(id_of(few->keys[first_lane(lanes)]));
            } else {
                if (tree.is_large()) fetch_ahead(search, tree);
                follow(search, tree);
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
    static constexpr u32 crowd = ((1U << tiers) - 1) << tiers;

    static constexpr i64 most_lead = 32 * one_pixel;

    template <class Visit>
    bool each_tree(u32 trees, Visit&& visit) const {
        for (; trees != 0; trees &= trees - 1) {
            if (!visit(trees_[first_lane(trees)])) return false;
        }
        return true;
    }

    /// The region is in units.
    template <class Visit>
    bool search(u32 trees, const Box& region, Visit&& visit) const {
        return each_tree(trees, [&](const Quadtree& tree) { return tree.overlap(region, visit); });
    }

    static bool is_fast(Point by) { return longer_side(by) > most_lead / 2; }
    static Point lead_for(const Box& box, Point by);

    void relist(u32 id, const Box& to, Point by);
    void list_as(u32 id, const Box& box, bool is_tight);
    void enter(u32 id, const Listing& listing);

    const Company* seek_company(u32 id, const Box& region, Point by, i64 sway);
    void forget_company(u32 id);
    /// Mends the companies that a fresh listing may add to.
    void introduce(u32 id, const Listing& fresh);

    /// A bit for each tree that is not empty.
    u32 occupied_ = 0;
    /// While there are any, companies outside the crowd may lack them.
    u32 strangers_ = 0;
    /// Outside the crowd.
    bool keeps_companies_ = false;
    Listings listings_;
    Paged<Company> companies_;
    std::array<Quadtree, 2 * tiers> trees_;
};

}  // namespace abut::detail
