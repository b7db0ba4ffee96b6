#include "geometry/distance.hpp"

#include "geometry/convex.hpp"
#include "geometry/round.hpp"

namespace abut::detail {

namespace {

constexpr int square_bits = 2 * Separation::fine_bits;

i64 fine_length(Point p) { return is_zero(p) ? 0 : root((length_squared(p) << square_bits) - 1) + 1; }

Separation from_edge(Point first, Point last, Point p) {
    const Point edge = last - first;
    const Ratio share{dot(p - first, edge), length_squared(edge)};
    if (share.num <= 0) return {fine_length(p - first), first};
    if (share.num >= share.den) return {fine_length(p - last), last};

    // The least `fine` whose square times the edge's is not below the cross product's.
    const I128 height = cross(edge, p - first);
    const I256 target = wide_product(height, height) << square_bits;
    const auto is_enough = [&](i64 fine) { return wide_product(product(fine, fine), share.den) >= target; };
    auto fine = static_cast<i64>(std::sqrt(estimate(target) / estimate(share.den)));
    while (fine > 0 && is_enough(fine - 1)) --fine;
    while (!is_enough(fine)) ++fine;
    return {fine, first + rounded(share, edge)};
}

void keep_nearer(std::optional<Separation>& best, const Separation& other) {
    if (!best || other.fine < best->fine || (other.fine == best->fine && precedes(other.point, best->point)))
        best = other;
}

Separation from_piece(const Piece& piece, Point p) {
    if (piece.is_box) {
        const Box& box = piece.bounds;
        const Point nearest{std::clamp(p.x, box.lo.x, box.hi.x), std::clamp(p.y, box.lo.y, box.hi.y)};
        return {fine_length(p - nearest), nearest};
    }
    if (piece.is_round()) {
        Point outward = from_nearest_corner(piece, p);
        Separation core{fine_length(outward), p - outward};
        if (is_zero(outward) && piece.faces() != 0) {
            core = from_edge(piece.points[0], piece.points[1], p);
            outward = piece.normal(dot(piece.normal(0), p - piece.points[0]) > 0 ? 0 : 1);
        }
        const i64 fine = core.fine - (piece.radius << Separation::fine_bits);
        return fine <= 0 ? Separation{0, p} : Separation{fine, core.point + resized(outward, piece.radius)};
    }
    std::optional<Separation> best;
    for (std::size_t i = 0; i < piece.count; ++i) {
        if (piece.is_segment() || dot(piece.normal(i), p - piece.points[i]) > 0) {
            keep_nearer(best, from_edge(piece.points[i], piece.after(i), p));
        }
    }
    return best.value_or(Separation{0, p});
}

i64 fine_between(const Piece& a, const Piece& b) {
    const bool crossing_segments = a.is_segment() && b.is_segment() &&
                                   for_each_gap(a, {0, 0}, b, [](Point /*n*/, I128 gap) { return gap < 0; });
    if (crossing_segments || overlaps(a, {0, 0}, b)) return 0;
    i64 least = INT64_MAX;
    const auto corners_to = [&](const Piece& from, const Piece& to) {
        for (const Point p : from.corners()) {
            least = (std::min)(least, from_piece(to, p).fine - (from.radius << Separation::fine_bits));
        }
    };
    corners_to(a, b);
    corners_to(b, a);
    return (std::max)(least, i64{0});
}

Point box_gap(const Box& a, const Box& b) {
    const Box shared = intersection(a, b);
    return {(std::max)(shared.lo.x - shared.hi.x, i64{0}), (std::max)(shared.lo.y - shared.hi.y, i64{0})};
}

bool may_beat(const std::optional<Separation>& best, const Box& a, const Box& b) {
    return !best || length_squared(box_gap(a, b)) <= product(best->steps(), best->steps());
}

// Calls `search(radius)` for ever wider radii, until the best that it has found is within one.
template <class Search>
void search_outward(const std::optional<Separation>& best, const Box& a, const Box& b, i64 limit,
                    Search&& search) {
    const i64 least = longer_side(box_gap(a, b));
    for (i64 extra = 4 * one_pixel;; extra *= 2) {
        const i64 radius = (std::min)(best ? best->steps() : least + extra, limit);
        search(radius);
        if (radius == limit || (best && best->steps() <= radius)) return;
    }
}

}  // namespace

std::optional<Separation> separation(const Figure& figure, Point p, i64 limit) {
    std::optional<Separation> best;
    const Box spot{p, p};
    search_outward(best, figure.bounds, spot, limit, [&](i64 radius) {
        for_each_piece(figure, {grown(spot, radius)}, [&](const Piece& piece) {
            if (may_beat(best, piece.bounds, spot)) keep_nearer(best, from_piece(piece, p));
            return true;
        });
    });
    return best;
}

std::optional<Separation> separation(const Figure& a, const Figure& b) {
    std::optional<Separation> best;
    search_outward(best, a.bounds, b.bounds, beyond_everything, [&](i64 radius) {
        for_each_piece(b, {grown(a.bounds, radius)}, [&](const Piece& theirs) {
            if (!may_beat(best, a.bounds, theirs.bounds)) return true;
            const i64 around = best ? (std::min)(radius, best->steps()) : radius;
            return for_each_piece(a, {grown(theirs.bounds, around)}, [&](const Piece& mine) {
                if (may_beat(best, mine.bounds, theirs.bounds))
                    keep_nearer(best, {fine_between(mine, theirs), {0, 0}});
                return !best || best->fine > 0;
            });
        });
    });
    return best;
}

}  // namespace abut::detail
