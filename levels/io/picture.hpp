// PNG files, as far as collision needs them.
#pragma once

#include "io/budget.hpp"
#include "io/files.hpp"

#include <cstdint>
#include <vector>

namespace abut::levels {

struct Picture {
    int width = 0;
    int height = 0;
    /// The file has an alpha channel or a transparent colour.
    bool has_alpha = false;
    /// Row by row.
    std::vector<std::uint8_t> alpha{};
    /// Row by row, 1 where the colour is darker than mid grey. Empty unless asked for.
    std::vector<std::uint8_t> dark{};

    /// 0 outside the picture.
    [[nodiscard]] int alpha_at(std::int64_t x, std::int64_t y) const {
        return x >= 0 && y >= 0 && x < width && y < height ? alpha[static_cast<std::size_t>(y * width + x)]
                                                           : 0;
    }
};

bool is_png(std::string_view bytes);
Picture decode_png(const Source& source, Budget& budget, bool with_dark = false);

}  // namespace abut::levels
