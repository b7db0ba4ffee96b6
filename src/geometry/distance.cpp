#include "geometry/distance.hpp"

#include "geometry/convex.hpp"
#include "geometry/round.hpp"
#include "geometry/shape_data.hpp"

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

// From a point to the outline of a piece's core, to well within a step.
double rough_distance(const Piece& piece, Point p) {
    const auto real = [](Point q) { return std::pair(static_cast<double>(q.x), static_cast<double>(q.y)); };
    double least = 0x1p100;
    for (std::size_t i = 0; i < piece.count; ++i) {
        const auto [x, y] = real(p - piece.points[i]);
        const auto [dx, dy] = real(piece.after(i) - piece.points[i]);
        const double share = std::clamp((x * dx + y * dy) / (std::max)(dx * dx + dy * dy, 1.0), 0.0, 1.0);
        least = (std::min)(least, (x - share * dx) * (x - share * dx) + (y - share * dy) * (y - share * dy));
    }
    return std::sqrt(least);
}

// Lowers `best` to the gap between two pieces, if that is less.
void measure(const Piece& a, const Piece& b, std::optional<Separation>& best) {
    const bool crossing_segments = a.is_segment() && b.is_segment() &&
                                   for_each_gap(a, {0, 0}, b, [](Point /*n*/, I128 gap) { return gap < 0; });
    if (crossing_segments || overlaps(a, {0, 0}, b)) return keep_nearer(best, {0, {0, 0}});
    const auto corners_to = [&](const Piece& from, const Piece& to) {
        for (const Point p : from.corners()) {
            if (best && rough_distance(to, p) > static_cast<double>(best->steps() + a.radius + b.radius + 1))
                continue;
            const i64 fine = from_piece(to, p).fine - (from.radius << Separation::fine_bits);
            keep_nearer(best, {(std::max)(fine, i64{0}), {0, 0}});
        }
    };
    corners_to(a, b);
    corners_to(b, a);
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

// A direction from the second figure to the first, and how far the two come toward each other along it.
// Boxes fit a slanted outline so loosely that they leave many pairs of pieces in doubt, and this leaves few.
class Divide {
public:
    /// It rules nothing out.
    Divide() = default;
    /// Turns toward the widest gap between two polygons' hulls (Gilbert, Johnson and Keerthi, 1988), and
    /// measures the pieces that lead. It need not get there: any direction gives true bounds.
    Divide(const Figure& a, const Figure& b, std::optional<Separation>& best) {
        std::array<Piece, 2> leaders;
        Point way = centre(a.bounds) - centre(b.bounds);
        std::array<Point, 2> side{};
        for (int turns = 0; turns < 32 && !is_zero(way); ++turns) {
            way_ = way;
            const Point mine = leading_corner(a, -way, leaders[0]);
            const Point theirs = leading_corner(b, way, leaders[1]);
            fronts_ = {dot(way, mine), dot(way, theirs)};
            measure(leaders[0], leaders[1], best);

            const Point fresh = mine - theirs;
            if (turns == 0) side = {fresh, fresh};
            if (turns > 0 && dot(way, fresh - side[0]) >= 0 && dot(way, fresh - side[1]) >= 0) break;
            const auto gap_with = [&](Point end) { return from_edge(end, fresh, {0, 0}).fine; };
            side[gap_with(side[0]) < gap_with(side[1]) ? 1 : 0] = fresh;
            way = from_edge(side[0], side[1], {0, 0}).point;
            // That is rounded, and a side's normal is not.
            const Point n = perp(side[1] - side[0]);
            if (way != side[0] && way != side[1]) way = n * sign_of(dot(n, side[0]));
        }
    }

    /// Whether a piece of one figure is more than `steps` from all of the other.
    [[nodiscard]] bool rules_out(std::size_t which, const Piece& piece, i64 steps) const {
        if (is_zero(way_)) return false;
        const I128 gap =
            which == 0 ? -core_reach(piece, -way_) - fronts_[1] : fronts_[0] - core_reach(piece, way_);
        return order_to_root(gap, steps, length_squared(way_)) > 0;
    }

    static bool suits(const Figure& figure) {
        return figure.has_seams() && figure.pose->shape.type() == ShapeType::polygon &&
               has_area(figure.bounds);
    }

private:
    static Point leading_corner(const Figure& figure, Point way, Piece& leader) {
        std::optional<I128> most;
        leader.set_box(figure.bounds);
        for_each_piece(figure, {figure.bounds}, [&](const Piece& piece) {
            if (const I128 reached = core_reach(piece, way); !most || reached > *most) {
                most = reached;
                leader.assign(piece);
            }
            return true;
        });
        return leading_part(leader, way, perp(way))[0];
    }

    Point way_{0, 0};
    std::array<I128, 2> fronts_{};
};

// Closes in on the nearest parts of two figures by halving regions of both, the nearer half first.
class GapSearch {
public:
    GapSearch(const Figure& a, const Figure& b, const Divide& divide, std::optional<Separation>& best)
        : figures_{&a, &b}, divide_(divide), best_(best) {}

    void search(const Box& first, const Box& second) { search({region(0, first), region(1, second)}); }

private:
    static constexpr int few = 8;

    struct Region {
        Box box;
        /// How many pieces it has, up to just more than `few`.
        int pieces;

        /// Zero if it is not worth halving.
        [[nodiscard]] i64 size() const {
            const i64 side = longer_side(box.hi - box.lo);
            return pieces > few && side > 4 * one_pixel ? side : 0;
        }
    };

    // A long slanted piece's bounds take in many regions that it is far from.
    template <class Visit>
    bool each_piece(std::size_t which, const Box& box, Visit&& visit) const {
        Piece around;
        around.set_box(grown(box, 1));
        return for_each_piece(*figures_[which], {box}, [&](const Piece& piece) {
            return (best_ && divide_.rules_out(which, piece, best_->steps())) ||
                   !overlaps(around, {0, 0}, piece) || visit(piece);
        });
    }

    [[nodiscard]] Region region(std::size_t which, const Box& box) const {
        int pieces = 0;
        if (box.lo.x <= box.hi.x && box.lo.y <= box.hi.y)
            each_piece(which, box, [&](const Piece& /*piece*/) { return ++pieces <= few; });
        return {box, pieces};
    }

    [[nodiscard]] bool is_worthwhile(const Box& a, const Box& b) const {
        return !best_ || (best_->fine > 0 && may_beat(best_, a, b));
    }

    void search(std::array<Region, 2> regions) {
        if (regions[0].pieces == 0 || regions[1].pieces == 0) return;
        const std::size_t larger = regions[0].size() < regions[1].size() ? 1 : 0;
        if (regions[larger].size() == 0) {
            each_piece(0, regions[0].box, [&](const Piece& mine) {
                return each_piece(1, regions[1].box, [&](const Piece& theirs) {
                    if (may_be_nearer(mine, theirs)) measure(mine, theirs, best_);
                    return true;
                });
            });
            return;
        }
        const Box whole = regions[larger].box;
        const Box& other = regions[1 - larger].box;
        const auto cut = whole.hi.x - whole.lo.x > whole.hi.y - whole.lo.y ? &Point::x : &Point::y;
        std::array halves{whole, whole};
        halves[0].hi.*cut = halves[1].lo.*cut = centre(whole).*cut;
        if (centre(other).*cut > centre(whole).*cut) std::swap(halves[0], halves[1]);
        for (const Box& half : halves) {
            if (!is_worthwhile(half, other)) continue;
            regions[larger] = region(larger, half);
            search(regions);
        }
    }

    [[nodiscard]] bool may_be_nearer(const Piece& mine, const Piece& theirs) const {
        if (!is_worthwhile(mine.bounds, theirs.bounds)) return false;
        const Point across = centre(mine.bounds) - centre(theirs.bounds);
        return !best_ || order_to_root(gap_along(mine, {0, 0}, theirs, across), best_->steps(),
                                       length_squared(across)) <= 0;
    }

    std::array<const Figure*, 2> figures_;
    const Divide& divide_;
    std::optional<Separation>& best_;
};

}  // namespace

std::optional<Separation> separation(const Figure& figure, Point p, i64 limit) {
    std::optional<Separation> best;
    const Box spot{p, p};
    if (length_squared(box_gap(figure.bounds, spot)) > product(limit, limit)) return best;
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
    const Divide divide = Divide::suits(a) && Divide::suits(b) ? Divide(a, b, best) : Divide();
    search_outward(best, a.bounds, b.bounds, beyond_everything, [&](i64 radius) {
        GapSearch(a, b, divide, best)
            .search(intersection(a.bounds, grown(b.bounds, radius)),
                    intersection(b.bounds, grown(a.bounds, radius)));
    });
    return best;
}

}  // namespace abut::detail
