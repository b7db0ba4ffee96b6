// The shifts at which two pieces overlap make a convex region with rounded corners: their Minkowski
// difference. The answer is the point nearest to zero that is in no pair's region, so it lies on the outline
// of one. Each side and arc of those outlines is halved until a part is free, too far away, or wholly within
// one region. That needs no list of pieces, and so no memory.
#include "geometry/penetration.hpp"

#include <tuple>

#include "geometry/outline.hpp"
#include "geometry/pairs.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

namespace {

bool is_lesser_shift(Point a, Point b) {
    return std::tuple(length_squared(a), a.y, a.x) < std::tuple(length_squared(b), b.y, b.x);
}

// From a point that rounding may have left just within the pair's region.
Point stepped_out(const Piece& a, Point shift, const Piece& b, Point n) {
    while (overlaps(a, shift, b)) shift += signs(n);
    return shift;
}

// For pieces that overlap.
Point convex_penetration(const Piece& a, const Piece& b) {
    std::optional<Point> least;
    const auto offer = [&](Point n, I128 gap) {
        const Point shift = stepped_out(a, rounded({-gap, length_squared(n)}, n), b, n);
        if (!least || is_lesser_shift(shift, *least)) least = shift;
        return true;
    };
    for_each_gap(a, {0, 0}, b, offer);
    // Circles with one centre have no direction of their own.
    return least.value_or(Point{0, -a.radius - b.radius});
}

class OutlineSearch {
public:
    /// With `swapped`, it is `b` that the caller shifts, the other way.
    OutlineSearch(const Figure& a, const Figure& b, bool swapped) : a_(a), b_(b), sense_(swapped ? -1 : 1) {}

    Point run() {
        for (limit_ = one_pixel; !least_; limit_ *= 2) {
            for_each_piece(b_, around(a_.bounds), [&](const Piece& theirs) {
                return for_each_piece(a_, around(theirs.bounds), [&](const Piece& mine) {
                    const bool has_region = !mine.is_segment() || !theirs.is_segment();
                    if (has_region && touches(grown(mine.bounds, limit_ + slack), theirs.bounds))
                        trace({mine, theirs});
                    return true;
                });
            });
        }
        return *least_;
    }

private:
    static constexpr int fine_bits = 8;
    static constexpr i64 fine = i64{1} << fine_bits;
    static constexpr i64 unit = i64{1} << 48;
    /// More than rounding moves a point, so that what is passed over as too far could never have won.
    static constexpr i64 slack = 8;

    struct Pair {
        const Piece& mine;
        const Piece& theirs;

        [[nodiscard]] i64 radius() const { return mine.radius + theirs.radius; }
    };

    /// A place on an outline: in 256ths of a step before the radius is added and after, and on the grid.
    struct Spot {
        Point core;
        Point normal;
        Point ideal;
        Point shift;
    };

    [[nodiscard]] Path around(const Box& box) const {
        return {.start = grown(box, limit_ + slack), .surface_only = true};
    }

    static Spot spot(const Pair& pair, Point core, Point normal) {
        const Point ideal = pair.radius() == 0 ? core : core + resized(normal, pair.radius() * fine);
        const Point nearest{(ideal.x + fine / 2) >> fine_bits, (ideal.y + fine / 2) >> fine_bits};
        return {core, normal, ideal, stepped_out(pair.mine, nearest, pair.theirs, normal)};
    }

    void trace(const Pair& pair) {
        std::array<Point, 2 * std::tuple_size_v<decltype(Piece::points)> + 4> normals;
        std::size_t count = 0;
        for (std::size_t i = 0; i < pair.theirs.faces(); ++i) normals[count++] = pair.theirs.normal(i);
        for (std::size_t i = 0; i < pair.mine.faces(); ++i) normals[count++] = -pair.mine.normal(i);
        // These keep each arc within a quarter turn.
        for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}})
            normals[count++] = axis;
        const auto is_before = [](Point m, Point n) {
            const bool first_half = precedes(m, {0, 0});
            return first_half != precedes(n, {0, 0}) ? first_half : cross(m, n) > 0;
        };
        const std::span all = std::span(normals).first(count);
        std::ranges::sort(all, is_before);

        for (std::size_t i = 0; i < count; ++i) {
            const Point n = all[i];
            const Point next = all[(i + 1) % count];
            if (cross(n, next) == 0) continue;
            const auto mine = leading_part(pair.mine, -n, perp(n));
            const auto theirs = leading_part(pair.theirs, n, perp(n));
            const Point first = theirs[0] - mine[1];
            const Point last = theirs[1] - mine[0];
            if (!touches(grown(box_around(first, last), pair.radius()), grown({}, limit_ + slack))) continue;
            // No shift that parts the figures leaves one touching a seam of the other, but at its ends.
            const auto is_buried = [](const Figure& figure, const Piece& piece, std::array<Point, 2> ends,
                                      Point outward) {
                return figure.has_seams() && piece.count > 2 && ends[0] != ends[1] &&
                       is_seam(figure, ends[0], ends[1], outward);
            };
            if (first != last && !is_buried(a_, pair.mine, mine, -n) &&
                !is_buried(b_, pair.theirs, theirs, n))
                trace_side(pair, first, last, reduced(n));
            if (pair.radius() != 0) trace_arc(pair, last, reduced(n), reduced(next));
        }
    }

    // Each of these two starts from its point nearest to zero, so that `search` need only look at ends.

    void trace_side(const Pair& pair, Point first, Point last, Point n) {
        const Point by = last - first;
        const I128 whole = length_squared(by);
        const Ratio share{std::clamp(-dot(first, by), I128{0}, whole), whole};
        const Spot nearest = spot(pair, first * fine + rounded(share, by * fine), n);
        if (is_too_far(nearest.shift)) return;
        search(pair, nearest, spot(pair, first * fine, n));
        search(pair, nearest, spot(pair, last * fine, n));
    }

    void trace_arc(const Pair& pair, Point corner, Point first, Point last) {
        const auto at = [&](Point n) { return spot(pair, corner * fine, resized(n, unit)); };
        if (cross(corner, first) > 0 && cross(last, corner) > 0) {
            search(pair, at(-corner), at(first));
            search(pair, at(-corner), at(last));
        } else {
            search(pair, at(first), at(last));
        }
    }

    void search(const Pair& pair, const Spot& p, const Spot& q) {
        if (is_lesser_shift(q.shift, p.shift)) return search(pair, q, p);
        if (is_too_far(p.shift)) return;
        const bool is_arc = p.normal != q.normal;
        const bool is_last = longer_side(q.ideal - p.ideal) <= fine;
        const Spot middle = spot(pair, centre(box_around(p.core, q.core)),
                                 is_arc ? resized(p.normal + q.normal, unit) : p.normal);
        // The arc lies within the triangle of its ends and this.
        const Point apex = middle.shift * 3 - p.shift - q.shift;

        bool is_free = true;
        const auto covers = [&](const Piece& mine, const Piece& theirs) {
            if (!overlaps(mine, p.shift, theirs)) return false;
            is_free = false;
            return overlaps(mine, q.shift, theirs) && (!is_arc || overlaps(mine, apex, theirs));
        };
        const auto leaves_bare = [&](const Piece& shifted, const Piece& theirs) {
            Piece mine;
            mine.assign(shifted);
            mine.translate(-p.shift);
            if (!covers(mine, theirs)) return true;
            cover_[0].assign(mine);
            cover_[1].assign(theirs);
            has_cover_ = true;
            return false;
        };
        // A search of both figures is dear. What covered the last part mostly covers this one, or lies near
        // what does.
        const Figure moved = a_.shifted(p.shift);
        if (has_cover_) {
            if (covers(cover_[0], cover_[1])) return;
            const bool is_bare =
                for_each_piece(b_, {grown(cover_[1].bounds, limit_)}, [&](const Piece& theirs) {
                    return for_each_piece(moved, {theirs.bounds},
                                          [&](const Piece& mine) { return leaves_bare(mine, theirs); });
                });
            if (!is_bare) return;
        }
        const bool is_covered = !for_each_pair(moved, b_, 0, leaves_bare);
        if (is_free) return offer(p.shift);
        if (is_covered) return;
        if (is_last) {
            if (!overlaps(a_.shifted(q.shift), b_)) offer(q.shift);
            return;
        }
        search(pair, p, middle);
        search(pair, middle, q);
    }

    [[nodiscard]] bool is_too_far(Point shift) const {
        return length_squared(shift) > product(limit_ + slack, limit_ + slack);
    }

    void offer(Point shift) {
        shift = shift * sense_;
        if (least_ ? !is_lesser_shift(shift, *least_) : length(shift) > limit_) return;
        least_ = shift;
        limit_ = length(shift);
    }

    const Figure& a_;
    const Figure& b_;
    i64 sense_;
    i64 limit_ = 0;
    std::optional<Point> least_;
    /// The last pair whose region covered a part.
    std::array<Piece, 2> cover_;
    bool has_cover_ = false;
};

}  // namespace

Point penetration(const Figure& a, const Figure& b) {
    if (!overlaps(a, b)) return {0, 0};
    if (a.has_seams() || b.has_seams()) {
        // A chain can only be the second of a pair.
        const bool swap = a.pose != nullptr && has_chain(a.pose->shape);
        return OutlineSearch(swap ? b : a, swap ? a : b, swap).run();
    }
    Point shift{0, 0};
    for_each_pair(a, b, 0, [&](const Piece& mine, const Piece& theirs) {
        shift = convex_penetration(mine, theirs);
        return false;
    });
    return shift;
}

}  // namespace abut::detail
