#include "index/index.hpp"

#include <cmath>

namespace abut::detail {

std::size_t Index::tier_of(const Box& box) {
    const i64 size = (box.hi.x - box.lo.x) | (box.hi.y - box.lo.y);
    const auto below = [&](int tiers) {
        return static_cast<std::size_t>(size >> (finest_level + tiers * tier_bits) == 0);
    };
    return 3 - (below(1) + below(2) + below(3));
}

void Index::insert(u32 id, const Box& box, bool in_crowd) {
    if (id >= boxes_.size()) {
        // Doubling would waste too much.
        if (id >= boxes_.capacity()) boxes_.reserve(std::size_t{id} + id / 8 + 16);
        boxes_.resize(std::size_t{id} + 1);
        crowd_.resize(std::size_t{id} + 1);
    }
    crowd_[id] = in_crowd ? 1 : 0;
    enter(id, box);
    tiers_[tier_of(box)].reserve_headroom();
}

ABUT_NOINLINE void Index::relist(u32 id, const Box& to, Point by) {
    constexpr i64 moves_ahead = 6;
    Box box = to;
    if (longer_side(by) <= most_lead / 2) {
        // No more than twice the box's size, or small fast ones would be in every query's way.
        const i64 most = (std::min)(most_lead, 2 * longer_side(to.hi - to.lo));
        const Point lead{std::clamp(by.x * moves_ahead, -most, most),
                         std::clamp(by.y * moves_ahead, -most, most)};
        box = join(to - by, to + lead);
    }
    const std::size_t tier = tier_of(box);
    if (tier == tier_of(boxes_[id]) && tiers_[tier].nudge(key_of(id), boxes_[id], box)) {
        boxes_[id] = box;
    } else {
        remove(id);
        enter(id, box);
    }
}

void Index::remove(u32 id) {
    const std::size_t tier = tier_of(boxes_[id]);
    tiers_[tier].remove(key_of(id), boxes_);
    if (tiers_[tier].empty()) occupied_ &= ~(1U << tier);
}

void Index::enter(u32 id, const Box& box) {
    const std::size_t tier = tier_of(box);
    boxes_[id] = box;
    tiers_[tier].insert(key_of(id), boxes_);
    occupied_ |= 1U << tier;
}

/// Less than two steps from the truth, and monotonic.
Point Index::Stretches::offset_at(double t) const {
    return {static_cast<i64>(static_cast<double>(by_.x) * t),
            static_cast<i64>(static_cast<double>(by_.y) * t)};
}

/// When the mover's leading corner leaves its leaf, or enters the tree. Only speed depends on the answer.
double Index::Stretches::end_of_stretch() const {
    const i64 shortest = (std::max)(longer_side(start_.hi - start_.lo), one_pixel);
    const i64 length = longer_side(by_);
    if (length <= (std::max)(shortest, 16 * one_pixel)) return 1;

    const Box mover = start_ - tree_->origin();
    const Point corner{by_.x < 0 ? mover.lo.x : mover.hi.x, by_.y < 0 ? mover.lo.y : mover.hi.y};
    const Point now = corner + offset_at(time_);
    const i64 last = tree_->extent().hi.x;
    const Box leaf =
        tree_->leaf_at({std::clamp(now.x, i64{0}, last), std::clamp(now.y, i64{0}, last)}).square.box();

    double enters = 0;
    double leaves = 1;
    const auto axis = [&](i64 from, i64 at, i64 by, i64 lo, i64 hi) {
        if (by == 0 || (by > 0 ? at > last : at < 0)) return;
        const auto past = [&](i64 edge) {
            return static_cast<double>(edge + i64{4} * sign(by) - from) / static_cast<double>(by);
        };
        if (at < 0 || at > last) enters = (std::max)(enters, past(by > 0 ? 0 : last));
        leaves = (std::min)(leaves, past(by > 0 ? hi : lo));
    };
    axis(corner.x, now.x, by_.x, leaf.lo.x, leaf.hi.x);
    axis(corner.y, now.y, by_.y, leaf.lo.y, leaf.hi.y);
    return (std::max)(enters > 0 ? enters : leaves,
                      time_ + static_cast<double>(shortest) / static_cast<double>(length));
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

bool Index::Stretches::first_meets(const Box& box) const {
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
