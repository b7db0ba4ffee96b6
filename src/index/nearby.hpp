// The few boxes near a small region, collected without a branch on how many there are.
#pragma once

#include "index/bucket.hpp"

namespace abut::detail {

/// Good until the index changes.
class Nearby {
public:
    static constexpr std::size_t capacity = 64;

    struct Entry {
        u32 id;
        /// Zero unless the index can tell that the box and the region overlap, as it mostly can for one at
        /// rest.
        u32 note;
    };

    /// Only the `deep` lanes will give their notes. False if there is no room.
    bool add(const Bucket& bucket, u32 lanes, u32 deep) {
        if (used_ == capacity) return lanes == 0;
        buckets_[used_ / simd::lanes] = &bucket;
        lanes_ |= u64{lanes} << used_;
        deep_ |= u64{deep & lanes} << used_;
        used_ += lanes != 0 ? simd::lanes : 0;
        return true;
    }

    /// Calls `visit(entry)`.
    template <class Visit>
    void each(Visit&& visit) const {
        for (u64 lanes = lanes_; lanes != 0; lanes &= lanes - 1) {
            const std::size_t place = first_lane(lanes);
            const Key key = buckets_[place / simd::lanes]->keys[place % simd::lanes];
            visit(Entry{id_of(key), (deep_ >> place & 1) != 0 ? key >> id_bits : 0});
        }
    }

private:
    // The buckets' lanes, side by side.
    u64 lanes_ = 0;
    u64 deep_ = 0;
    std::size_t used_ = 0;
    std::array<const Bucket*, capacity / simd::lanes> buckets_;
};

}  // namespace abut::detail
