// One figure moving among others: how far it gets, what it touches, and how it gets out of overlap.
#pragma once

#include <abut/query.hpp>

#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "geometry/barrier.hpp"
#include "geometry/pairs.hpp"
#include "geometry/settle.hpp"
#include "math/convert.hpp"

namespace abut::detail {

enum class OneWay : std::uint8_t { from_above, never_blocks, always_blocks };

/// Where a straight move ends.
struct Stop {
    Point moved{0, 0};
    bool found = false;
    /// What stopped it: of those met first, the lowest.
    u32 id = 0;
    /// Its normal is in lowest terms, and at a corner is that of the more vertical face.
    Impact impact{{1, 1}, {0, 0}, {0, 0}};
    /// Around where they touch.
    Box where{};
    /// The bounds and the tile of one of the pieces there.
    Box piece{};
    Cell cell{-1, -1};
    bool one_way = false;
};

/// `Others::each(path, visit)` calls `visit(id, figure)` for the obstacles near a path until it returns
/// false, and heeds the path's limit as that falls. It may also have some region's `pieces` at hand.
template <class Others>
class Sweeper {
public:
    Sweeper(const Others& others, Point up, OneWay one_way) : others_(others), up_(up), one_way_(one_way) {}

    /// Calls `visit(id, meeting)` for the pairs of pieces within `margin`, until it returns false.
    template <class Visit>
    bool each_meeting(const Figure& figure, i64 margin, Visit&& visit) const {
        const Path path{grown(figure.bounds, margin)};
        return each_pair(figure, path, margin, visit);
    }

    /// Calls `visit(id, meeting)` for the overlaps that the rules of movement forbid, until it returns false.
    template <class Visit>
    bool each_overlap(const Figure& figure, Visit&& visit) const {
        return each_meeting(figure, 0, [&](u32 id, const Meeting& meeting) {
            return is_one_way(meeting) || !overlaps(meeting.mine, {0, 0}, meeting.theirs) ||
                   visit(id, meeting);
        });
    }

    [[nodiscard]] bool is_free(const Figure& figure) const {
        return each_overlap(figure, [](u32 /*id*/, const Meeting& /*meeting*/) { return false; });
    }

    /// Calls `visit(id, meeting, wedge)` for each pair of pieces that touch.
    template <class Visit>
    void each_touch(const Figure& figure, i64 slack, Visit&& visit) const {
        each_meeting(figure, (std::max)(slack, rounding_slack), [&](u32 id, const Meeting& meeting) {
            const std::optional<Wedge> wedge = touch_between(meeting.mine, {0, 0}, meeting.theirs, slack);
            if (wedge && blocking_normal(meeting, {0, 0}, wedge->first, wedge->second))
                visit(id, meeting, *wedge);
            return true;
        });
    }

    [[nodiscard]] Stop cast(const Figure& figure, Point by) const {
        Stop stop;
        Path path{figure.bounds, by};
        each_pair(figure, path, 0, [&](u32 id, const Meeting& meeting) {
            if (const std::optional<Impact> impact = first_impact(meeting.mine, {0, 0}, by, meeting.theirs)) {
                consider(meeting, by, id, *impact, stop);
                path.limit = (std::min)(path.limit, not_before(stop.impact.time));
            }
            return true;
        });
        if (!stop.found) {
            stop.moved = by;
        } else if (stop.impact.time.num != 0) {
            // Head on into a level or upright face, it stops on its path and so needs no check.
            const bool on_path =
                on_axis(by) && signs(by) == -stop.impact.normal && stop.impact.time.den == longer_side(by);
            stop.moved = settle(stop.impact.time, by, stop.impact.normal,
                                [&](Point moved) { return on_path || may_end_at(figure, moved); });
        }
        return stop;
    }

    /// A cast in its public form, and the obstacle for that to name.
    [[nodiscard]] std::pair<SweepHit, u32> sweep(const Figure& figure, Point by) const {
        const Stop stop = cast(figure, by);
        SweepHit hit{.at = to_vec(figure.at + stop.moved), .distance = Fixed::from_raw(length(stop.moved))};
        hit.found = stop.found;
        // A chain along one of the figure's seams overlaps it, though a move across the chain meets a face
        // first.
        const auto is_another = [&](u32 id, const Meeting& /*meeting*/) { return id != stop.id; };
        hit.inside = stop.found &&
                     (stop.impact.inside() ||
                      (stop.impact.time.num == 0 && figure.has_seams() && !each_overlap(figure, is_another)));
        hit.point = stop.found && !hit.inside ? to_vec(centre(stop.where)) : hit.at;
        if (hit.inside) return {hit, stop.id};
        const Stop met = face_met(figure.shifted(stop.moved), by, stop);
        hit.normal = to_unit(met.impact.normal);
        return {hit, met.id};
    }

    /// Gives the stop the face that the figure, which is now there, has met. Of a corner's two, what touches
    /// at that same place may bury one, and then it may be another body's. What touches elsewhere only gets
    /// in the way of sliding along it.
    [[nodiscard]] Stop face_met(const Figure& figure, Point by, Stop stop) const {
        if (is_zero(stop.impact.second) || stop.one_way) return stop;
        const auto is_here = [&](const Meeting& meeting, const Wedge& wedge) {
            return touches(contact_box(meeting.mine, {0, 0}, meeting.theirs, wedge.first),
                           grown(stop.where, touch_distance));
        };
        Barrier all;
        Barrier here;
        each_touch(figure, 0, [&](u32 /*id*/, const Meeting& meeting, const Wedge& wedge) {
            all.add(wedge);
            if (is_here(meeting, wedge)) here.add(wedge);
        });
        std::optional<Point> face = all.face_against(by, up_);
        if (!face || !here.has_face(*face)) face = here.face_against(by, up_);
        if (!face || *face == stop.impact.normal) return stop;
        std::optional<u32> owner;
        each_touch(figure, 0, [&](u32 id, const Meeting& meeting, const Wedge& wedge) {
            const bool has_face = wedge.first == *face || wedge.second == *face;
            if (has_face && (id == stop.id || wedge.blocks(by)) && is_here(meeting, wedge) &&
                owner != stop.id)
                owner = id == stop.id ? id : (std::min)(id, owner.value_or(id));
        });
        // A body that it starts in would come before that one.
        if (owner > stop.id && !is_free(figure)) return stop;
        stop.id = owner.value_or(stop.id);
        stop.impact.normal = *face;
        return stop;
    }

    /// Whether the way leads into an obstacle that the figure does not start in.
    [[nodiscard]] bool enters_another(const Figure& figure, Point by) const {
        const Path path{figure.bounds, by};
        return !others_.each(path, [&](u32 /*id*/, const Figure& other) {
            return overlaps(figure, other) ||
                   for_each_pair(figure, by, other, 0, path.limit,
                                 [&](const Piece& mine, const Piece& theirs) {
                                     return is_one_way({figure, other, mine, theirs}) ||
                                            !first_impact(mine, {0, 0}, by, theirs);
                                 });
        });
    }

    /// The shortest shift along a unit axis, up to `limit`, that leaves the figure free.
    [[nodiscard]] std::optional<i64> clearance(const Figure& figure, Point axis, i64 limit) const {
        for (i64 shift = 0;;) {
            const Point rest = axis * (limit - shift);
            i64 needed = shift;
            const bool possible =
                each_overlap(figure.shifted(axis * shift), [&](u32 /*id*/, const Meeting& meeting) {
                    // Where it leaves a piece is where it would meet it coming back.
                    const std::optional<Impact> back =
                        first_impact(meeting.mine, rest, -rest, meeting.theirs);
                    if (!back || back->inside()) return false;
                    needed = (std::max)({needed, shift + 1, limit - scaled(back->time, limit - shift).whole});
                    return true;
                });
            if (!possible) return std::nullopt;
            if (needed == shift) return shift;
            shift = needed;
        }
    }

    /// `Meeting::lets_rest` for one-way pieces, and with no seam between two bodies to catch on.
    [[nodiscard]] bool lets_rest(const Meeting& meeting, Point shift, Point normal,
                                 bool may_be_sunk = true) const {
        if (one_way_ == OneWay::never_blocks) return false;
        if (!may_be_sunk) return meeting.faces(normal);
        if (!meeting.lets_rest(shift, normal)) return false;
        const bool is_on_face = has_face(meeting.theirs, normal) && !meeting.a.has_seams();
        return is_on_face || !meeting.theirs_is_one_way() ||
               !is_sunk(meeting.a.shifted(shift + resized(normal, rounding_slack)), meeting.b,
                        contact_box(meeting.mine, shift, meeting.theirs, normal));
    }

    /// Whether the figure is on its way through a one-way piece that touches `where` on `ground`. So that a
    /// plank which runs into a hill makes no hole in it, another body counts only where its surface joins
    /// that one's, and a lone piece not against terrain.
    [[nodiscard]] bool is_sunk(const Figure& figure, const Figure& ground, const Box& where) const {
        return !others_.each({grown(where, rounding_slack)}, [&](u32 /*id*/, const Figure& other) {
            return (ground.has_seams() && !other.has_seams()) ||
                   !is_sunk_in(figure, other, where,
                               other.pose != ground.pose || other.bounds != ground.bounds);
        });
    }

private:
    // Calls `visit(id, meeting)` for the pairs of pieces near a path, which starts `margin` around the
    // figure.
    template <class Visit>
    bool each_pair(const Figure& figure, const Path& path, i64 margin, Visit&& visit) const {
        const Box region = swept(path.start, path.by);
        if constexpr (requires { others_.pieces(); }) {
            if (Piece mine; others_.has_pieces_in(region) && figure.make_sole_piece(mine)) {
                for (const auto& one : others_.pieces()) {
                    if (touches(region, one.piece.bounds) &&
                        !visit(one.slot, Meeting{figure, one.figure, mine, one.piece}))
                        return false;
                }
                return true;
            }
        }
        return search_pairs(figure, path, margin, visit);
    }

    template <class Visit>
    ABUT_NOINLINE bool search_pairs(const Figure& figure, const Path& path, i64 margin, Visit&& visit) const {
        const Box region = swept(path.start, path.by);
        return others_.each(path, [&](u32 id, const Figure& other) {
            const bool is_near =
                is_zero(path.by) ? touches(region, other.bounds) : overlaps(region, other.bounds);
            return !is_near || for_each_pair(figure, path.by, other, margin, path.limit,
                                             [&](const Piece& mine, const Piece& theirs) {
                                                 return visit(id, Meeting{figure, other, mine, theirs});
                                             });
        });
    }

    [[nodiscard]] bool is_one_way(const Meeting& meeting) const {
        return meeting.is_one_way() && one_way_ != OneWay::always_blocks;
    }

    // The more vertical of two normals, unless the pieces pass through each other. Of a one-way piece's, the
    // one nearer to its facing.
    [[nodiscard]] std::optional<Point> blocking_normal(const Meeting& meeting, Point shift, Point normal,
                                                       Point second) const {
        if (is_zero(second)) second = normal;
        const bool is_solid = !is_one_way(meeting);
        const bool is_theirs = meeting.theirs_is_one_way();
        const Point up = is_solid ? up_ : axis_of(is_theirs ? meeting.b.facing : meeting.a.facing);
        if (second != normal && more_vertical(second, normal, up)) std::swap(normal, second);
        if (is_solid) return normal;
        // The upper end of one of the mover's own faces may be a seam's, and only brushes past.
        const bool brushes =
            is_theirs && second != normal && along(up, second) <= 0 && !has_face(meeting.theirs, normal);
        if (brushes || !lets_rest(meeting, shift, normal)) return std::nullopt;
        return normal;
    }

    // Keeps the earlier contact; then that with the lower body, an overlap before a face and a face before a
    // corner.
    void consider(const Meeting& meeting, Point by, u32 id, const Impact& impact, Stop& stop) const {
        int later = stop.found ? order(impact.time, stop.impact.time) : -1;
        if (later == 0) later = order(id, stop.id);
        if (later > 0) return;
        const Point shift = rounded(impact.time, by);
        const std::optional<Point> normal = blocking_normal(meeting, shift, impact.normal, impact.second);
        if (!normal) return;

        const Impact fresh{impact.time, reduced(*normal),
                           *normal == impact.normal ? impact.second : impact.normal};
        const auto rank = [](const Impact& of) {
            return static_cast<int>(!of.inside()) + static_cast<int>(!is_zero(of.second));
        };
        if (later == 0) later = order(rank(fresh), rank(stop.impact));
        if (later == 0 && fresh.normal != stop.impact.normal)
            later = more_vertical(fresh.normal, stop.impact.normal, up_) ? -1 : 1;
        if (later > 0) return;

        const Box where =
            fresh.inside() ? Box{} : contact_box(meeting.mine, shift, meeting.theirs, fresh.normal);
        const Box all = later == 0 ? join(stop.where, where) : where;
        const auto key = [](const Box& box, Cell cell) {
            return std::tuple(cell.x, cell.y, box.lo.x, box.lo.y, box.hi.x, box.hi.y);
        };
        if (later < 0 || key(meeting.theirs.bounds, meeting.theirs.cell) < key(stop.piece, stop.cell))
            stop = {{0, 0},
                    true,
                    id,
                    fresh,
                    all,
                    meeting.theirs.bounds,
                    meeting.theirs.cell,
                    is_one_way(meeting)};
        stop.where = all;
    }

    // Whether rounding may put the figure there: not into anything, nor down into a one-way piece.
    [[nodiscard]] bool may_end_at(const Figure& figure, Point moved) const {
        return each_meeting(figure.shifted(moved), 0, [&](u32 /*id*/, const Meeting& there) {
            if (!overlaps(there.mine, {0, 0}, there.theirs)) return true;
            if (!is_one_way(there)) return false;
            Piece before = there.mine;
            before.translate(-moved);
            const std::optional<Impact> impact = first_impact(before, {0, 0}, moved, there.theirs);
            return !impact || !blocking_normal({figure, there.b, before, there.theirs},
                                               rounded(impact->time, moved), impact->normal, impact->second);
        });
    }

    const Others& others_;
    Point up_;
    OneWay one_way_;
};

}  // namespace abut::detail
