#include "geometry/barrier.hpp"

#include <algorithm>

#include "geometry/settle.hpp"

namespace abut::detail {

void Barrier::add(const Wedge& wedge) {
    const auto comes_first = [](const Wedge& a, const Wedge& b) {
        return a.first != b.first ? precedes(a.first, b.first) : precedes(a.second, b.second);
    };
    std::size_t place = 0;
    while (place < count_ && comes_first(wedges_[place], wedge)) ++place;
    if (place == wedges_.size() || (place < count_ && wedges_[place] == wedge)) return;
    count_ = (std::min)(count_ + 1, wedges_.size());
    for (std::size_t i = count_ - 1; i > place; --i) wedges_[i] = wedges_[i - 1];
    wedges_[place] = wedge;
}

bool Barrier::has_face(Point n) const {
    const auto all = wedges();
    return std::any_of(all.begin(), all.end(),
                       [&](const Wedge& wedge) { return wedge.first == n || wedge.second == n; });
}

std::optional<Point> Barrier::face_against(Point way, Point up) const {
    if (count_ == 1 && !wedges_[0].is_corner())
        return blocks(way) ? std::optional(wedges_[0].first) : std::nullopt;
    std::optional<Point> best;
    if (!blocks(way)) return best;
    int best_rank = 0;
    for (const Wedge& wedge : wedges()) {
        for (const Point n : {wedge.first, wedge.second}) {
            if (dot(n, way) >= 0 || !exposes(wedge, n)) continue;
            const Point tangent = perp(n) * sign_of(cross(n, way));
            const bool stays_on_face = !wedge.is_corner() || dot(tangent, wedge.along_face(n)) >= 0;
            // Straight along a seam, the face in the way is of a piece that is itself only brushed.
            const int rank =
                (wedge.blocks(way) ? 4 : 0) + (blocks(tangent) ? 0 : 2) + (stays_on_face ? 1 : 0);
            if (best && (rank != best_rank ? rank < best_rank : !more_vertical(n, *best, up))) continue;
            best = n;
            best_rank = rank;
        }
    }
    return best;
}

ABUT_FLATTEN Point Barrier::slide(Point way, Point n) const {
    const Point tangent = perp(n) * sign_of(cross(n, way));
    if (is_zero(tangent) || blocks(tangent)) return {0, 0};
    if (on_axis(n)) return n.x == 0 ? Point{way.x, 0} : Point{0, way.y};
    const Ratio share{dot(way, tangent), length_squared(tangent)};
    const auto is_clear = [&](Point slid) { return dot(n, slid) >= 0 && !blocks(slid); };
    // Between two slanted faces that it just fits, only whole multiples of the tangent are clear.
    return round_where(share, tangent, is_clear).value_or(tangent * scaled(share, 1).whole);
}

Point mirrored(Point way, Point n) {
    const Ratio share{-dot(way, n) << 1, length_squared(n)};
    const auto is_clear = [&](Point change) { return dot(n, way + change) >= 0; };
    return way + round_where(share, n, is_clear).value_or(-way);
}

}  // namespace abut::detail
