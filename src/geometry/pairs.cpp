#include "geometry/pairs.hpp"

#include "geometry/ray.hpp"
#include "geometry/shape_data.hpp"

namespace abut::detail {

bool for_each_seam_on(const Figure& figure, const Path& path, const Piece& segment, PieceVisitor visit) {
    const Point n = reduced(segment.normal(0));
    const I128 level = dot(n, segment.points[0]);
    const auto ends_on_line = [&](const Piece& piece, int side) {
        return piece.count > 2 && reach(piece, n * side) == level * I128{side};
    };
    return for_each_piece(figure, path, [&](const Piece& below) {
        if (!ends_on_line(below, 1)) return true;
        return for_each_piece(figure, {below.bounds}, [&](const Piece& above) {
            if (!ends_on_line(above, -1)) return true;
            const auto ends = contact_ends(above, {0, 0}, below, n);
            if (dot(perp(n), ends[1] - ends[0]) <= 0) return true;
            // A needle, so that it bars only the way along the line, and the pieces beside it bury its faces.
            const Point middle = centre(box_around(ends[0], ends[1]));
            Piece seam;
            seam.one_way = below.one_way && above.one_way;
            seam.points[0] = ends[0];
            seam.points[1] = middle + n;
            seam.points[2] = ends[1];
            seam.points[3] = middle - n;
            return !seam.set_hull(4) || visit(seam);
        });
    });
}

ABUT_NOINLINE bool overlaps_posed(const Figure& a, const Figure& b) {
    // Seams are looked for in the first figure, and chains in the second.
    const bool swap = a.pose != nullptr && has_chain(a.pose->shape);
    return !for_each_pair(swap ? b : a, swap ? a : b, 0, [](const Piece& mine, const Piece& theirs) {
        return !overlaps(mine, {0, 0}, theirs);
    });
}

std::optional<Impact> first_impact(const Figure& a, Point by, const Figure& b) {
    std::optional<Impact> first;
    double limit = 1;
    for_each_pair(a, by, b, 0, limit, [&](const Piece& mine, const Piece& theirs) {
        const std::optional<Impact> impact = first_impact(mine, {0, 0}, by, theirs);
        if (!impact || (first && !impact->inside() && order(impact->time, first->time) >= 0)) return true;
        first = impact;
        limit = not_before(impact->time);
        return !impact->inside();
    });
    return first;
}

bool is_sunk_in(const Figure& figure, const Figure& plank, const Box& where, bool at_surface) {
    const Box around = grown(where, rounding_slack);
    // Deeper than rounding could have put it.
    const Point lift = axis_of(plank.facing) * touch_distance;
    return !for_each_piece(plank, {around}, [&](const Piece& cover) {
        if (!cover.one_way || !touches(around, cover.bounds)) return true;
        const auto is_clear = [&](const Piece& part) {
            return !overlaps(part, {0, 0}, cover) || !overlaps(part, lift, cover);
        };
        if (for_each_piece(figure, {cover.bounds}, is_clear)) return true;
        Piece spot;
        spot.set_box(around);
        return !overlaps(spot, {0, 0}, cover) || (at_surface && overlaps(spot, lift, cover));
    });
}

namespace {

// Whether the one-way piece `plank` of `lower` holds `upper`, with the normal `n`, once that has gone on by
// `shift`.
bool comes_down_onto(const Figure& upper, const Piece& foot, const Figure& lower, const Piece& plank,
                     Point shift, Point n) {
    if (along(axis_of(lower.facing), n) <= 0) return false;
    if (!upper.has_seams() && !lower.has_seams()) return true;
    const Box where = contact_box(foot, shift, plank, n);
    const Point apart = shift + resized(n, rounding_slack);
    const auto is_beyond = [&, level = reach(plank, n)](const Piece& part) {
        return dot(n, apart) - reach(part, -n) >= level;
    };
    // A corner, or a part of the mover other than its lowest, may be met on the way through.
    if (!has_face(plank, n) || (upper.has_seams() && !for_each_piece(upper, {upper.bounds}, is_beyond)))
        return !is_sunk_in(upper.shifted(apart), lower, where);
    if (!lower.has_seams()) return true;

    // A face that lies against another of the figure's own pieces is a seam. At its very end, that piece may
    // be too sharp to show.
    const std::array<Point, 2> ends = leading_part(plank, n, perp(n));
    const Point inward = centre(box_around(ends[0], ends[1])) + resized(n, plank.radius) - centre(where);
    const Point over = centre(where) + resized(n, 2 * rounding_slack) +
                       (longer_side(inward) > one_pixel / 64 ? resized(inward, one_pixel / 64) : inward);
    return for_each_piece(lower, {{over, over}}, [&](const Piece& cover) {
        return !holds(cover, over) || !overlaps(foot, apart, cover);
    });
}

}  // namespace

bool Meeting::lets_rest(Point shift, Point normal) const {
    return (theirs_is_one_way() && comes_down_onto(a, mine, b, theirs, shift, normal)) ||
           (mine_is_one_way() && comes_down_onto(b, theirs, a, mine, -shift, -normal));
}

}  // namespace abut::detail
