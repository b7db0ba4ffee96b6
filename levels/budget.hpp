// The limits that hold for a whole load. A small file can ask for a great deal (compressed tiles, a template
// used many times), so each reader pays here before it builds.
#pragma once

#include "failure.hpp"
#include "limits.hpp"

#include <cstdint>
#include <string>

namespace abut::levels {

struct Allowance {
    const char* what;
    std::uint64_t limit;
    std::uint64_t spent = 0;

    /// `who` is the file that asks.
    void spend(std::uint64_t amount, const std::string& who) {
        if (amount > limit - spent) {
            throw Failure(who + ": past the limit of " + std::to_string(limit) + " " + what + " in a level");
        }
        spent += amount;
    }
};

struct Budget {
    Allowance items{"objects, layers and different tiles", 500'000};
    Allowance cells{"tile cells", 64 * limits::mebi};
    Allowance body_cells{"cells of the tile maps made", 64 * limits::mebi};
    Allowance pixels{"pixels of masks and pictures", 256 * limits::mebi};
    Allowance points{"vertices", 4 * limits::mebi};
    /// Cutting up a polygon can take time in proportion to the square of its vertices.
    Allowance polygons{"for the sum of the squares of the polygons' vertex counts", 512 * limits::mebi};
    Allowance markup{"XML tags and attributes", 8 * limits::mebi};
    Allowance text{"bytes of names, properties and frame lists", 384 * limits::mebi};
};

}  // namespace abut::levels
