// What a box in the index's crowd remembers of its surroundings, so that most of its moves need no search.
#pragma once

#include <array>

#include "math/grid.hpp"

namespace abut::detail {

/// The boxes outside the crowd whose listings touch this one's. Some may since have gone away or been
/// removed. Places to spare hold the box's own id.
struct Company {
    static constexpr u32 unknown = ~u32{0};
    static constexpr u32 too_many = unknown - 1;

    std::array<u32, 3> ids{unknown};

    [[nodiscard]] bool is_known() const { return ids[0] != unknown; }
    [[nodiscard]] bool is_complete() const { return ids[0] < too_many; }
};

}  // namespace abut::detail
