// Pixel hills in a closed room, as an artillery game has.
#pragma once

#include <abut/abut.hpp>

namespace abut::support {

inline Fixed skyline(Fixed x) {
    return 150 + 34 * sin(x * 0.9 + 20) + 14 * sin(x * 2.3 + 200) + 3 * sin(x * 7);
}

/// 640 by 256, with walls at the sides and no roof.
inline Shape pixel_hills() {
    std::vector<int> tops(640);
    for (int x = 8; x < 632; ++x) tops[static_cast<std::size_t>(x)] = skyline(x).to_int();
    return Shape::mask(640, 256, [&](int x, int y) { return y >= tops[static_cast<std::size_t>(x)]; });
}

}  // namespace abut::support
