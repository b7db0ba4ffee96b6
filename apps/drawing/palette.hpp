// The colours of pictures and of the playground.
#pragma once

#include <cstdint>

namespace abut::drawing {

struct Colour {
    /// 0xRRGGBB.
    std::uint32_t rgb = 0;
    double alpha = 1;

    [[nodiscard]] constexpr Colour faded(double by) const { return {rgb, alpha * by}; }
};

/// How a body looks.
struct Style {
    Colour fill{};
    Colour edge{};
};

namespace palette {

inline constexpr Colour clear{0, 0};
inline constexpr Colour sky{0x0F1424};
inline constexpr Colour grid{0x171E33};
inline constexpr Colour bar{0x090C17};
inline constexpr Colour raised{0x222B45};
inline constexpr Colour text{0xE8ECF8};
inline constexpr Colour quiet{0x8E9BBF};

inline constexpr Colour red{0xFF4D6D};
inline constexpr Colour amber{0xFFC857};
inline constexpr Colour green{0x5BE7A9};
inline constexpr Colour cyan{0x56CFF5};
inline constexpr Colour violet{0xB197FC};

inline constexpr Style solid{{0x253052}, {0x6479B5}};
inline constexpr Style one_way{{0x1B4A55}, cyan};
inline constexpr Style mover{{0x40357A}, violet};
inline constexpr Style crate{{0x5E4826}, amber};
inline constexpr Style actor{{0x1F5F80}, cyan};
inline constexpr Style player{{0x2FB380}, {0xB5FFE0}};
inline constexpr Style sensor{{0xF78FD0, 0.08}, {0xF78FD0, 0.55}};
inline constexpr Style struck{{0x4A3560}, {0xFF9DB0}};
inline constexpr Style danger{{0x7A2440}, red};

}  // namespace palette
}  // namespace abut::drawing
