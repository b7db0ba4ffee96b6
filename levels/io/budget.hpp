// The limits that hold for a whole load. A small file can ask for a great deal (compressed tiles, a template
// used many times), so each reader pays here before it builds.
#pragma once

#include "io/failure.hpp"
#include "io/limits.hpp"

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
    /// A shape is shared cheaply, but a union that holds it, or a body that turns or scales it, goes over all
    /// of it again.
    Allowance reused_points{"vertices of unions and of turned or scaled bodies", 32 * limits::mebi};
    /// Cutting up a polygon, or fitting several together, can take time in proportion to the square of the
    /// vertices.
    Allowance polygons{"for the sum of the squares of the polygons' vertex counts", 512 * limits::mebi};
    Allowance markup{"XML tags and attributes", 8 * limits::mebi};
    Allowance text{"bytes of names, properties and frame lists", 384 * limits::mebi};

    // Grids are stored in square pages, so a thin one takes more than its area.
    void spend_on_mask(int columns, int rows, const std::string& who) {
        pixels.spend(paged_area(columns, rows, 32), who);
    }
    void spend_on_tile_map(int columns, int rows, const std::string& who) {
        body_cells.spend(paged_area(columns, rows, 16), who);
    }

    /// For a name that is kept in a container.
    void spend_on_entry(std::size_t bytes, const std::string& who) { text.spend(bytes + 128, who); }

private:
    static std::uint64_t paged_area(int columns, int rows, std::uint64_t side) {
        const auto padded = [side](int count) {
            return (static_cast<std::uint64_t>(count) + side - 1) / side * side;
        };
        return padded(columns) * padded(rows);
    }
};

}  // namespace abut::levels
