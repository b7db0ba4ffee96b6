// Keeping companies true. A box in the crowd seeks its own when it needs it; the rest are kept up to date.
#include "index/index.hpp"

namespace abut::detail {

ABUT_FLATTEN ABUT_NOINLINE const Company* Index::seek_company(u32 id, const Box& region, Point by, i64 sway) {
    if (is_fast(by) || !encloses(grown({}, units::limit), region)) return nullptr;
    // The buckets of both trees are seldom in the cache, so fetch them side by side.
    if (const Quadtree& first_tier = trees_[0]; !first_tier.empty())
        first_tier.bucket(first_tier.leaf_at(units::of(region.lo)).bucket).fetch();
    if (!has_room(id, region))
        list_as(id, join(region + lead_for(region, by), grown(region, (std::min)(sway, most_lead / 4))),
                false);
    Company& found = companies_[id] = Company::none(id);
    std::size_t count = 0;
    const auto note = [&](u32 other) {
        if (count < found.ids.size()) found.ids[count] = other;
        return ++count <= found.ids.size();
    };
    if (search(occupied_ & ~crowd, unpacked(listings_[id].box), note)) return &found;
    found = {{Company::too_many}};
    return nullptr;
}

void Index::forget_company(u32 id) {
    strangers_ -= static_cast<u32>(companies_[id].ids[0] == Company::stranger);
    companies_[id] = {};
}

ABUT_FLATTEN void Index::introduce(u32 id, const Listing& fresh) {
    forget_company(id);
    if (fresh.tree >= tiers) return;
    const Box listed = unpacked(fresh.box);
    search(occupied_ & crowd, listed, [&](u32 other) {
        companies_[other] = {};
        return true;
    });

    // Scenery that never moves need not pay for this, nor a box in a heap for all the heap.
    keeps_companies_ |= !fresh.is_tight;
    if (!keeps_companies_) return;
    constexpr int most_introductions = 32;
    int count = 0;
    Company own = Company::none(id);
    const bool met_all = search(occupied_ & ~crowd, listed, [&](u32 other) {
        if (other == id) return true;
        own.admit(id, other);
        companies_[other].admit(other, id);
        return ++count <= most_introductions;
    });
    companies_[id] = met_all ? own : Company{{Company::stranger}};
    strangers_ += static_cast<u32>(!met_all);
}

}  // namespace abut::detail
