// The one place that decides what is a floor and what is a step. Upside down, it does the same for ceilings.
#pragma once

#include "geometry/profile.hpp"
#include "motion/touch.hpp"
#include "world/obstacles.hpp"

namespace abut::detail {

/// A piece of a mover that is straight above a piece of an obstacle, once the mover has shifted to `at`.
struct Perch {
    /// On a steep face, this far above may still be touching.
    static constexpr i64 most_gap = 64 * touch_distance;

    Slot slot;
    Meeting meeting;
    const Profile& profile;
    Axes axes;
    Point at;
    /// For a floor, from 0 to `most_gap`.
    i64 gap;

    /// The pieces of a turned shape are rounded outward, so its seams stand a little proud.
    [[nodiscard]] i64 roughness() const { return meeting.is_turned() ? 2 * rounding_slack : 0; }
    [[nodiscard]] Figure mover() const { return meeting.a.shifted(axes.global(at)); }
    [[nodiscard]] Point normal(int side = 0) const { return axes.global(profile.normal(at.x, side)); }
    [[nodiscard]] Touch touch() const {
        const bool is_curved = profile.is_curved(at.x);
        const Piece& mine = meeting.mine;
        const Point n = normal();
        const Point shift = axes.global(at);
        // A circle on a face touches it straight along the normal.
        const Box where = mine.is_circle() && !is_curved
                              ? Box{} + (mine.points[0] + shift - resized(n, mine.radius))
                              : contact_box(mine, shift, meeting.theirs, n);
        Touch result = Touch::of(slot, n, where, meeting.theirs.bounds, meeting.theirs.cell);
        result.gap = gap;
        result.is_curved = is_curved;
        return result;
    }
};

/// Where a figure's outline turns back from a way, to one who follows it from a piece across the seams. Of a
/// whole face, it is the end toward `side`. It is followed no further once it has gained more than `most`.
Point turning_point(const Figure& figure, const Piece& piece, Point way, Point side, i64 most);
/// How far toward `up` the sole under a piece lies. A slice of an ellipse ends at a seam, which is none.
i64 sole_of(const Figure& figure, const Piece& piece, Point ahead, Point up);

class Footing {
public:
    Footing(const BodySweeper& sweeper, const Slope& slope) : sweeper_(sweeper), slope_(slope) {}

    [[nodiscard]] const BodySweeper& sweeper() const { return sweeper_; }
    [[nodiscard]] const Slope& slope() const { return slope_; }

    /// Calls `visit(perch)` for the floors among those that `each_perch(offer)` offers: the gentle ones or,
    /// if there are none, the steep ones that the mover would not slide off. False if there are none.
    template <class EachPerch, class Visit>
    bool each_floor(i64 step, EachPerch&& each_perch, Visit&& visit) const {
        bool found = false;
        bool any_steep = false;
        each_perch([&](const Perch& perch) {
            const bool gentle = is_gentle(perch);
            any_steep = any_steep || !gentle;
            if (!gentle || !is_touched(perch) || (perch.gap > 0 && is_buried(perch))) return;
            found = true;
            visit(perch);
        });
        if (found || !any_steep) return found;
        each_perch([&](const Perch& perch) {
            if (is_gentle(perch) || !is_touched(perch) || !stays_on(perch, step)) return;
            found = true;
            visit(perch);
        });
        return found;
    }

    /// Whether the steep side of a perch's piece is that of a ledge within `step`, to one who faces along
    /// `axes`.
    [[nodiscard]] bool is_step(const Perch& perch, const Axes& axes, i64 step) const;
    /// Whether it may climb that side: as a step, or from a sole that is within `step` of its crest.
    [[nodiscard]] bool may_climb(const Perch& perch, i64 step, bool is_sheer) const;
    /// Where an obstacle stops being steep, to one who comes from behind. It is looked for a `step` or so
    /// beyond the piece.
    [[nodiscard]] Point crest_of(const Meeting& meeting, const Axes& axes, i64 step) const;

private:
    static bool is_gentle(const Perch& perch) {
        return perch.profile.rise_end < perch.at.x && perch.at.x < perch.profile.fall_start;
    }
    [[nodiscard]] bool is_touched(const Perch& perch) const {
        return (perch.gap <= touch_distance || is_close(perch)) &&
               (!perch.meeting.is_one_way() || lets_rest(perch));
    }
    [[nodiscard]] static bool is_close(const Perch& perch);
    [[nodiscard]] bool lets_rest(const Perch& perch) const;
    [[nodiscard]] bool is_buried(const Perch& perch) const;
    [[nodiscard]] bool stays_on(const Perch& perch, i64 step) const;
    [[nodiscard]] bool is_low(const Perch& perch, Point crest, const Axes& axes, i64 step) const;
    [[nodiscard]] bool levels_off(const Piece& piece, Point crest, const Axes& axes) const;

    const BodySweeper& sweeper_;
    Slope slope_;
};

}  // namespace abut::detail
