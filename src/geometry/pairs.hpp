// The tests between two figures, each a search over the pairs of their pieces.
#pragma once

#include "geometry/contact.hpp"
#include "geometry/figure.hpp"

namespace abut::detail {

/// Calls `visit(piece)` with a stand-in for each seam of a figure that lies on a segment's line. A segment
/// along a seam is inside the figure, though it is inside neither of the pieces there.
bool for_each_seam_on(const Figure& figure, const Path& path, const Piece& segment, PieceVisitor visit);

/// Calls `visit(piece of a, piece of b)` for every pair that comes within `margin` as `a` moves by `by`, up
/// to the time `limit`, which the visitor may lower. Stops, and gives false, when the visitor does.
template <class Visit>
bool for_each_pair(const Figure& a, Point by, const Figure& b, i64 margin, const double& limit,
                   Visit&& visit) {
    Path forth{grown(a.bounds, margin), by, limit};
    const auto against = [&](const Piece& mine, const Piece& theirs) {
        const bool go_on = visit(mine, theirs);
        forth.limit = limit;
        return go_on;
    };
    if (!a.has_seams()) {
        return for_each_piece(a, {a.bounds}, [&](const Piece& mine) {
            return for_each_piece(b, forth, [&](const Piece& theirs) { return against(mine, theirs); });
        });
    }
    return for_each_piece(b, forth, [&](const Piece& theirs) {
        Path back{grown(theirs.bounds, margin), -by, limit};
        const auto with = [&](const Piece& mine) {
            const bool go_on = against(mine, theirs);
            back.limit = limit;
            return go_on;
        };
        if (!for_each_piece(a, back, with)) return false;
        const bool on_its_line = theirs.is_segment() && dot(theirs.normal(0), by) == 0;
        return !on_its_line || for_each_seam_on(a, back, theirs, with);
    });
}

/// The pairs that are within `margin` now.
template <class Visit>
bool for_each_pair(const Figure& a, const Figure& b, i64 margin, Visit&& visit) {
    const double whole = 1;
    return for_each_pair(a, {0, 0}, b, margin, whole, visit);
}

/// The pairs whose bounds touch when `a` has one of a box of shifts.
template <class Visit>
bool for_each_pair_within(const Figure& a, const Box& shifts, const Figure& b, Visit&& visit) {
    const Box region{a.bounds.lo + shifts.lo, a.bounds.hi + shifts.hi};
    const auto each_of_theirs = [&](const auto& with) {
        return for_each_piece(b, {region}, [&](const Piece& theirs) {
            return !touches(region, theirs.bounds) || with(theirs);
        });
    };
    if (!a.has_seams()) {
        return for_each_piece(a, {a.bounds}, [&](const Piece& mine) {
            return each_of_theirs([&](const Piece& theirs) { return visit(mine, theirs); });
        });
    }
    return each_of_theirs([&](const Piece& theirs) {
        const Box back{theirs.bounds.lo - shifts.hi, theirs.bounds.hi - shifts.lo};
        return for_each_piece(
            a, {back}, [&](const Piece& mine) { return !touches(back, mine.bounds) || visit(mine, theirs); });
    });
}

bool overlaps_posed(const Figure& a, const Figure& b);

inline bool overlaps(const Figure& a, const Figure& b) {
    if (!overlaps(a.bounds, b.bounds)) return false;
    if (a.pose == nullptr && b.pose == nullptr) return has_area(a.bounds) && has_area(b.bounds);
    return overlaps_posed(a, b);
}

/// When `a` first overlaps `b` on its way, by whatever face; nothing if it never does.
std::optional<Impact> first_impact(const Figure& a, Point by, const Figure& b);

/// A mover and an obstacle, and one piece of each.
struct Meeting {
    const Figure& a;
    const Figure& b;
    const Piece& mine;
    const Piece& theirs;

    [[nodiscard]] bool mine_is_one_way() const { return mine.one_way && (a.is_solid || !b.is_solid); }
    [[nodiscard]] bool theirs_is_one_way() const { return theirs.one_way && (b.is_solid || !a.is_solid); }
    [[nodiscard]] bool is_one_way() const { return mine_is_one_way() || theirs_is_one_way(); }
    [[nodiscard]] bool is_turned() const {
        return (a.pose != nullptr && a.pose->is_turned()) || (b.pose != nullptr && b.pose->is_turned());
    }

    /// Whether a contact with this normal is on the facing side of a one-way piece. For a mover that is
    /// within none, that is all that `lets_rest` asks.
    [[nodiscard]] bool faces(Point normal) const {
        return (theirs_is_one_way() && along(axis_of(b.facing), normal) > 0) ||
               (mine_is_one_way() && along(axis_of(a.facing), normal) < 0);
    }
    /// The one place that knows how one-way pieces block: whether, once the mover has gone on by `shift`, a
    /// contact with this normal is on the facing side of one, and from outside. A sunken mover may also catch
    /// on a seam between two bodies, which only a `Sweeper` can see.
    [[nodiscard]] bool lets_rest(Point shift, Point normal) const;
};

/// Whether a figure is on its way through one of the one-way pieces of `plank` that touch `where`: anywhere,
/// or only `at_surface`, on their facing side.
bool is_sunk_in(const Figure& figure, const Figure& plank, const Box& where, bool at_surface = false);

}  // namespace abut::detail
