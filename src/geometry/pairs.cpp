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

bool overlaps_posed(const Figure& a, const Figure& b) {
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

namespace {

// Whether `upper` rests on the one-way piece `plank` of `lower`, with the normal `n`, once it has gone on by
// `shift`.
bool comes_down_onto(const Figure& upper, const Piece& foot, const Figure& lower, const Piece& plank,
                     Point shift, Point n, Point up) {
    if (along(up, n) <= 0) return false;
    const auto is_wholly_beyond = [&](Point axis) {
        const I128 level = reach(plank, axis);
        return for_each_piece(upper, {upper.bounds},
                              [&](const Piece& part) { return -reach(part, -axis) >= level; });
    };
    // Beside a slope there is no being wholly above, so there its own face decides.
    const bool on_slope = !on_axis(n) && has_face(plank, n) &&
                          for_each_piece(upper, {plank.bounds},
                                         [&](const Piece& part) { return !overlaps(part, {0, 0}, plank); });
    if (!on_slope && !is_wholly_beyond(up)) return false;
    if (!upper.has_seams() && !lower.has_seams()) return true;

    // A face of either that lies against another of its own pieces is a seam.
    const Point middle = centre(contact_box(foot, shift, plank, n));
    const Point apart = shift + resized(n, rounding_slack);
    const Point over = middle + resized(n, 2 * rounding_slack);
    const Point under = middle - shift - resized(n, 2 * rounding_slack);
    const auto leaves_plank_bare = [&](const Piece& cover) {
        return !holds(cover, over) || !overlaps(foot, apart, cover);
    };
    const auto leaves_foot_bare = [&](const Piece& cover) {
        return !holds(cover, under) || !overlaps(cover, apart, plank);
    };
    return for_each_piece(lower, {{over, over}}, leaves_plank_bare) &&
           for_each_piece(upper, {{under, under}}, leaves_foot_bare);
}

}  // namespace

bool Meeting::lets_rest(Point shift, Point normal, Point up) const {
    return (!theirs.one_way || comes_down_onto(a, mine, b, theirs, shift, normal, up)) &&
           (!mine.one_way || comes_down_onto(b, theirs, a, mine, -shift, -normal, up));
}

}  // namespace abut::detail
