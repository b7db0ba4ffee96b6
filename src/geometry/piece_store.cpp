#include "geometry/piece_store.hpp"

namespace abut::detail {

const KeptPieces* PieceStore::keep(const Figure& figure, const Box& region) {
    constexpr std::size_t most_pieces = 64;
    const bool is_simple = !figure.has_seams() && figure.pose->transform.is_shift();
    if (is_simple || figure_count_ == figures_.size()) return nullptr;
    pieces_.resize(most_pieces);
    const std::size_t first = piece_count_;
    const bool fits = for_each_piece(figure, {region}, [&](const Piece& piece) {
        if (!touches(region, piece.bounds)) return true;
        if (piece_count_ == most_pieces) return false;
        pieces_[piece_count_++].assign(piece);
        return true;
    });
    if (!fits) return nullptr;
    return &(figures_[figure_count_++] = {region, std::span(pieces_).subspan(first, piece_count_ - first)});
}

}  // namespace abut::detail
