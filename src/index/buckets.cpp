#include "index/buckets.hpp"

#include <utility>

#include "math/hints.hpp"

namespace abut::detail {

void Buckets::reset() {
    buckets_.clear();
    links_.clear();
    free_ = 0;
    static_cast<void>(make());
}

void Buckets::reserve(u32 count) {
    buckets_.reserve(count);
    links_.reserve(count);
}

u32 Buckets::make() {
    u32 index = free_;
    if (index == 0) {
        index = buckets_.grow();
        links_.grow();
    } else {
        free_ = buckets_[index].next();
    }
    buckets_[index] = {};
    links_[index] = {};
    return index;
}

Bucket Buckets::release(u32 index) {
    const Bucket held = std::exchange(buckets_[index], {});
    if (index != 0) buckets_[index].link(std::exchange(free_, index));
    return held;
}

ABUT_NOINLINE u32 Buckets::holder(u32 first, Key key) const {
    u32 index = first;
    for (u32 way = way_of(key); buckets_[index].holding(key) == 0; way = std::rotr(way, 1))
        index = links_[index].branches[way & 1];
    return index;
}

u32 Buckets::add(u32 first, Key key, const Bucket::Ticks& ticks) {
    u32 index = first;
    u32 overflowed = 0;
    for (u32 way = way_of(key); buckets_[index].used() == Bucket::all; way = std::rotr(way, 1)) {
        u32& branch = links_[index].branches[way & 1];
        if (branch == 0) {
            branch = make();
            const u32 after = buckets_[index].next();
            buckets_[index].link(branch);
            buckets_[branch].link(after);
            links_[branch].previous = index;
            links_[after].previous = branch;
            overflowed = index;
        }
        index = branch;
    }
    Bucket& b = buckets_[index];
    b.set(first_lane(~b.used()), key, ticks);
    return overflowed;
}

bool Buckets::erase(u32 first, Key key) {
    if (Bucket& only = buckets_[first]; only.next() == 0) {
        // Reading the bucket just after a write to one lane would wait for that write.
        const u32 lane = only.holding(key);
        const u32 left = only.used() ^ lane;
        const u32 but_one = left & (left - 1);
        only.vacate(first_lane(lane));
        return (but_one & (but_one - 1)) == 0;
    }
    // Goes on past the key to a bucket with no branches. Any key of that one may fill the gap.
    Bucket* gapped = nullptr;
    u32* branch = &first;
    for (u32 way = way_of(key);; way = std::rotr(way, 1)) {
        if (gapped == nullptr && buckets_[*branch].holding(key) != 0) gapped = &buckets_[*branch];
        std::array<u32, 2>& branches = links_[*branch].branches;
        if ((branches[0] | branches[1]) == 0) break;
        branch = &branches[(way & 1) ^ static_cast<u32>(branches[way & 1] == 0)];
    }
    Bucket& last = buckets_[*branch];
    const u32 used = last.used();
    const std::size_t filler = first_lane(used);
    gapped->set(first_lane(gapped->holding(key)), last.keys[filler], last.ticks(filler));
    last.vacate(filler);
    if ((used & (used - 1)) != 0) return false;
    const u32 before = links_[*branch].previous;
    buckets_[before].link(last.next());
    links_[last.next()].previous = before;
    release(std::exchange(*branch, 0));
    return false;
}

}  // namespace abut::detail
