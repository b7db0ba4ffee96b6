// The piece of a placed shape that has only one, worked out once and kept in a cache line.
#pragma once

#include <cstdint>

#include "geometry/piece.hpp"

namespace abut::detail {

/// What is known of a placed shape that is not just an upright box.
enum class Form : std::uint8_t {
    /// It has no `PackedPiece`. All the rest have one, and touch each side of their bounds.
    other,
    convex,
    // The bounds of these two tell all.
    circle,
    /// A level or upright capsule.
    pill,
};

/// It measures from the top left of its bounds.
class PackedPiece {
public:
    /// Pieces are narrower and lower than this, so that a ray's products with them fit a word.
    static constexpr i64 largest = i64{1} << 28;

    /// Leaves it as it was, and gives `Form::other`, if the piece is too large.
    Form pack(const Piece& piece) {
        if (piece.count > piece_corners || longer_side(piece.bounds.hi - piece.bounds.lo) >= largest)
            return Form::other;
        for (std::size_t i = 0; i < piece_corners; ++i) {
            const Point p = piece.points[i < piece.count ? i : 0] - piece.bounds.lo;
            corners_[i] = static_cast<u64>(p.x | p.y << 32);
        }
        if (piece.count == 1) return Form::circle;
        return piece.count == 2 && on_axis(piece.points[1] - piece.points[0]) ? Form::pill : Form::convex;
    }

    [[nodiscard]] Point corner(std::size_t i) const {
        const u64 both = corners_[i % piece_corners];
        return {static_cast<u32>(both), static_cast<u32>(both >> 32)};
    }
    [[nodiscard]] bool is_round() const { return corners_[2] == corners_[0]; }
    /// Of a circle or a capsule.
    [[nodiscard]] i64 radius() const { return (std::min)(corner(0).x, corner(1).x); }

    void unpack(const Box& bounds, Piece& piece) const {
        piece.bounds = bounds;
        piece.is_box = false;
        piece.points[0] = bounds.lo + corner(0);
        piece.points[1] = bounds.lo + corner(1);
        if (is_round()) {
            piece.count = corners_[1] == corners_[0] ? 1 : 2;
            piece.radius = radius();
            return;
        }
        piece.count = 2;
        piece.radius = 0;
        for (std::size_t i = 2; i < piece_corners; ++i) {
            piece.points[i] = bounds.lo + corner(i);
            piece.count += static_cast<std::size_t>(corners_[i] != corners_[0]);
        }
    }

private:
    /// Those to spare repeat the first.
    std::array<u64, piece_corners> corners_{};
};

}  // namespace abut::detail
