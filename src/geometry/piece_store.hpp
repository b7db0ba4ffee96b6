// Pieces that are made once for the many tests that a move makes in one small region.
#pragma once

#include <vector>

#include "geometry/figure.hpp"

namespace abut::detail {

class PieceStore {
public:
    /// Ends the life of all that it has given.
    void clear() { figure_count_ = piece_count_ = 0; }
    /// For a figure with a pose. Null if there is no room for them, or they are as soon made afresh.
    const KeptPieces* keep(const Figure& figure, const Box& region);

private:
    std::array<KeptPieces, 16> figures_{};
    std::size_t figure_count_ = 0;
    /// Empty until it is first needed, and then never resized.
    std::vector<Piece> pieces_;
    std::size_t piece_count_ = 0;
};

}  // namespace abut::detail
