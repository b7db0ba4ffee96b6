#include "index/index.hpp"

#include <cmath>

namespace abut::detail {

namespace {

std::uint8_t tier_of(const Box& box) {
    const i64 pixels = ((box.hi.x - box.lo.x) | (box.hi.y - box.lo.y)) >> units::per_pixel_bits;
    return static_cast<std::uint8_t>(int{pixels >= 256} + int{pixels >= 4096} + int{pixels >= 65'536});
}

Box with_margin(const Box& box) { return grown(units::of(box), units::margin); }

Key key_of(u32 id, const Listing& listing) {
    return id | (listing.is_tight ? u32{listing.note} << id_bits : 0);
}

}  // namespace

void Index::insert(u32 id, const Box& box, bool in_crowd, std::uint8_t note) {
    while (id >= listings_.size()) listings_.grow();
    while (id >= companies_.size()) companies_.grow();
    companies_[id] = {};
    const Box listed = with_margin(box);
    const auto tree = static_cast<std::uint8_t>(tier_of(listed) + (in_crowd ? tiers : 0));
    enter(id, {packed(listed), note, tree, true});
    trees_[tree].reserve_headroom(in_crowd);
}

/// No more than twice the box's size, or small fast ones would be in every query's way.
Point Index::lead_for(const Box& box, Point by) {
    constexpr i64 moves_ahead = 12;
    const i64 most = (std::min)(most_lead, 2 * longer_side(box.hi - box.lo));
    return {std::clamp(by.x * moves_ahead, -most, most), std::clamp(by.y * moves_ahead, -most, most)};
}

ABUT_NOINLINE void Index::relist(u32 id, const Box& to, Point by) {
    list_as(id, is_fast(by) ? to : join(to - by, to + lead_for(to, by)), is_fast(by));
}

ABUT_NOINLINE void Index::list_as(u32 id, const Box& box, bool is_tight) {
    const Listing old = listings_[id];
    Listing fresh = old;
    fresh.is_tight = is_tight;
    const Box listed = with_margin(box);
    fresh.box = packed(listed);
    fresh.tree = static_cast<std::uint8_t>(tier_of(listed) + (old.tree & tiers));
    if (fresh.tree == old.tree) {
        listings_[id] = fresh;
        trees_[old.tree].move(key_of(id, old), unpacked(old.box), key_of(id, fresh), listed, listings_);
        introduce(id, fresh);
    } else {
        remove(id);
        enter(id, fresh);
    }
}

void Index::remove(u32 id) {
    const Listing& listing = listings_[id];
    trees_[listing.tree].remove(key_of(id, listing), unpacked(listing.box), listings_);
    if (trees_[listing.tree].empty()) occupied_ &= ~(1U << listing.tree);
    forget_company(id);
}

void Index::enter(u32 id, const Listing& listing) {
    listings_[id] = listing;
    trees_[listing.tree].insert(key_of(id, listing), unpacked(listing.box), listings_);
    occupied_ |= 1U << listing.tree;
    introduce(id, listing);
}

/// Less than two steps from the truth, and monotonic.
Point Index::Stretches::offset_at(double t) const {
    return {static_cast<i64>(static_cast<double>(by_.x) * t),
            static_cast<i64>(static_cast<double>(by_.y) * t)};
}

/// When the mover's leading corner leaves its leaf. Only speed depends on the answer.
double Index::Stretches::end_of_stretch() const {
    if (longer_side(by_) <= 16 * one_pixel) return 1;
    // A stretch takes the mover at least off its own footprint, or they would all cover the same ground.
    const auto clears = [](i64 size, i64 by) {
        return static_cast<double>((std::max)(size, one_pixel)) / static_cast<double>(magnitude(by) + 1);
    };
    const double shortest =
        (std::min)(clears(start_.hi.x - start_.lo.x, by_.x), clears(start_.hi.y - start_.lo.y, by_.y));

    const Point corner{by_.x < 0 ? start_.lo.x : start_.hi.x, by_.y < 0 ? start_.lo.y : start_.hi.y};
    const Box leaf = units::in_steps(tree_->leaf_at(units::clamped(corner + offset_at(time_))).square.box());
    const auto leaves = [](i64 from, i64 by, i64 lo, i64 hi) {
        return by == 0 ? 1 : static_cast<double>((by > 0 ? hi + 4 : lo - 4) - from) / static_cast<double>(by);
    };
    return (std::max)((std::min)(leaves(corner.x, by_.x, leaf.lo.x, leaf.hi.x),
                                 leaves(corner.y, by_.y, leaf.lo.y, leaf.hi.y)),
                      time_ + shortest);
}

bool Index::Stretches::advance(double limit) {
    if (done_ || time_ > limit) return false;
    const double end = (std::min)(end_of_stretch(), limit);
    previous_ = region_;
    region_ = grown(join(start_ + offset_at(time_), start_ + offset_at(end)), 2);
    time_ = end;
    done_ = end >= limit;
    return true;
}

bool Index::Stretches::first_meets(const Listing& listing) const {
    const Box box = units::in_steps(unpacked(listing.box));
    if (!touches(box, region_) || touches(box, previous_)) return false;
    // Across the path, the centres may be no further apart than the two half widths (all doubled here).
    const Point apart = (box.lo + box.hi) - (start_.lo + start_.hi);
    const Point width = (box.hi - box.lo) + (start_.hi - start_.lo);
    const auto product = [](i64 a, i64 b) { return static_cast<double>(a) * static_cast<double>(b); };
    // With factors below 2^45, one more step of width outweighs every rounding error.
    return std::abs(product(apart.x, by_.y) - product(apart.y, by_.x)) <=
           product(width.x + 1, magnitude(by_.y)) + product(width.y + 1, magnitude(by_.x));
}

}  // namespace abut::detail
