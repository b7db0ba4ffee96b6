// The piece of a placed shape that has only one, worked out once and kept small.
#pragma once

#include <cstdint>

#include "geometry/piece.hpp"

namespace abut::detail {

/// It measures from the top left of its bounds.
struct PackedPiece {
    /// Pieces are narrower and lower than this, so that a ray's products with them fit a word.
    static constexpr i64 largest = i64{1} << 28;

    /// Zero if there is no such piece.
    u32 count = 0;
    u32 radius = 0;
    /// Those to spare repeat the first.
    std::array<std::array<std::int32_t, 2>, piece_corners> corners{};

    PackedPiece() = default;
    explicit PackedPiece(const Piece& piece) {
        if (piece.count > piece_corners || longer_side(piece.bounds.hi - piece.bounds.lo) >= largest) return;
        count = static_cast<u32>(piece.count);
        radius = static_cast<u32>(piece.radius);
        for (std::size_t i = 0; i < piece_corners; ++i) {
            const Point p = piece.points[i < count ? i : 0] - piece.bounds.lo;
            corners[i] = {static_cast<std::int32_t>(p.x), static_cast<std::int32_t>(p.y)};
        }
    }

    [[nodiscard]] Point corner(std::size_t i) const {
        return {corners[i % piece_corners][0], corners[i % piece_corners][1]};
    }

    void unpack(const Box& bounds, Piece& piece) const {
        piece.bounds = bounds;
        piece.count = count;
        piece.radius = radius;
        piece.is_box = false;
        for (std::size_t i = 0; i < 4; ++i) piece.points[i] = bounds.lo + corner(i);
        if (count <= 4) return;
        for (std::size_t i = 4; i < piece_corners; ++i) piece.points[i] = bounds.lo + corner(i);
    }
};

}  // namespace abut::detail
