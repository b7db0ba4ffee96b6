// What a box remembers of its surroundings, so that most moves and overlap tests need no search.
#pragma once

#include <array>

#include "math/grid.hpp"

namespace abut::detail {

/// The boxes outside the crowd whose listings touch this one's. Some may since have gone away or been
/// removed. Places to spare come last, and hold the box's own id.
struct Company {
    static constexpr u32 unknown = ~u32{0};
    static constexpr u32 too_many = unknown - 1;
    /// So many that it is missing from their companies too.
    static constexpr u32 stranger = too_many - 1;

    std::array<u32, 3> ids{unknown};

    [[nodiscard]] static Company none(u32 own_id) { return {{own_id, own_id, own_id}}; }

    [[nodiscard]] bool is_known() const { return ids[0] != unknown; }
    [[nodiscard]] bool is_complete() const { return ids[0] < stranger; }

    void admit(u32 own_id, u32 other) {
        if (!is_complete()) return;
        for (u32& id : ids) {
            if (id != other && id != own_id) continue;
            id = other;
            return;
        }
        ids = {too_many};
    }
};

}  // namespace abut::detail
