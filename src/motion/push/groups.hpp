// Sorts numbered things into groups, by union-find.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "math/wide.hpp"

namespace abut::detail::pushing {

class Groups {
public:
    void reserve(std::size_t count) { parents_.reserve(count); }
    /// Each in a group of its own.
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), u32{0});
    }
    /// A group's number is the least in it.
    u32 of(u32 one) {
        while (parents_[one] != one) one = parents_[one] = parents_[parents_[one]];
        return one;
    }
    void join(u32 a, u32 b) {
        const auto [first, last] = std::minmax({of(a), of(b)});
        parents_[last] = first;
    }

private:
    std::vector<u32> parents_;
};

}  // namespace abut::detail::pushing
