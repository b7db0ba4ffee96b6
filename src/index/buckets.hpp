// The buckets of one quadtree.
#pragma once

#include "index/bucket.hpp"
#include "index/paged.hpp"

namespace abut::detail {

/// A leaf is known by its first bucket. Where boxes are heaped too closely to be split up, more follow in a
/// list. These also form a binary tree, in which the bits of an id lead to its bucket, so that taking one
/// box from a heap of thousands is quick. Only a full bucket has branches.
class Buckets {
public:
    /// The first is always vacant, and stands for every leaf that has had no box yet.
    const Bucket& operator[](u32 index) const { return buckets_[index]; }
    [[nodiscard]] u32 size() const { return buckets_.size(); }

    /// Keeps its memory.
    void reset();
    void reserve(u32 count);
    [[nodiscard]] u32 make();
    /// Gives what the bucket held.
    Bucket release(u32 index);

    /// Gives the bucket that it found full, if it had to make another, or else zero.
    u32 add(u32 first, Key key, const Bucket::Ticks& ticks);
    /// True if it leaves the leaf with two boxes at most.
    bool erase(u32 first, Key key);
    void replace(u32 first, Key old, Key key, const Bucket::Ticks& ticks) {
        Bucket* b = &buckets_[first];
        if (b->holding(old) == 0) b = &buckets_[holder(first, old)];
        b->set(first_lane(b->holding(old)), key, ticks);
    }

private:
    struct Links {
        std::array<u32, 2> branches{};
        u32 previous = 0;
    };

    /// Each bit picks a branch. The first bucket has only one, and ids that follow a pattern take all the
    /// ways.
    static constexpr u32 way_of(Key key) {
        return static_cast<u32>(id_of(key) * u64{0x9E37'79B9'7F4A'7C15} >> 33) * 2;
    }
    [[nodiscard]] u32 holder(u32 first, Key key) const;

    static constexpr u32 page_size = 32;
    Paged<Bucket, page_size> buckets_;
    Paged<Links, page_size> links_;
    u32 free_ = 0;
};

}  // namespace abut::detail
