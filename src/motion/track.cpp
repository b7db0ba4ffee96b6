#include "motion/track.hpp"

#include "math/hints.hpp"

namespace abut::detail {

namespace {

// Whether a box with round corners is clear of another.
bool misses(const Box& rounded, i64 radius, const Box& other) {
    if (radius == 0) return false;
    const Box between = intersection(grown(rounded, -radius), other);
    const Point gap = between.lo - between.hi;
    return gap.x > 0 && gap.y > 0 && length_squared(gap) > product(radius, radius);
}

bool is_in_line(const Hurdle& h, Point at) { return h.bounds.lo.x < at.x && at.x < h.bounds.hi.x; }

}  // namespace

ABUT_FLATTEN bool Track::look(const Figure& walker, const Axes& axes, const Box& window, std::size_t most) {
    walker_ = walker;
    axes_ = axes;
    window_ = window;
    count_ = 0;
    has_leaks_ = false;
    const Box shifts = axes.global(grown(window, Perch::most_gap));
    const Box region{walker.bounds.lo + shifts.lo, walker.bounds.hi + shifts.hi};
    return obstacles_.each_slot(region, [&](Slot slot) {
        const Figure other = world_.figure(slot);
        return for_each_pair_within(walker, shifts, other, [&](const Piece& mine, const Piece& theirs) {
            const Box bounds = shifts_between(mine, theirs);
            if (misses(bounds, mine.radius + theirs.radius, shifts)) return true;
            if (count_ == most) return false;
            if (count_ == room_.size()) room_.resize((std::max)(2 * count_, std::size_t{32}));
            Hurdle& h = room_[count_++];
            h.bounds = axes.local(bounds);
            h.slot = slot;
            h.figure = other;
            h.mine.assign(mine);
            h.theirs.assign(theirs);
            h.is_one_way = Meeting{walker, other, mine, theirs}.is_one_way();
            h.is_traced = {false, false};
            has_leaks_ = has_leaks_ || (theirs.is_segment() && walker.has_seams());
            return true;
        });
    });
}

ABUT_FLATTEN ABUT_NOINLINE void Track::trace(Hurdle& h, Side side) {
    const Stretch seen{window_.lo.x - Perch::most_gap, window_.hi.x + Perch::most_gap};
    h.profiles[side].trace(h.mine, h.theirs, axes_of(side),
                           side == top_side ? h.bounds : Axes{{1, 0}, {0, -1}}.local(h.bounds), seen,
                           footing_.slope(), meeting_of(h).is_turned());
    h.is_traced[side] = true;
}

// For a point within the hurdle's width. None if it is inside.
inline Side Track::side_of(Hurdle& h, Point at) {
    if (at.y >= h.bounds.hi.y) return top_side;
    if (at.y <= h.bounds.lo.y) return bottom_side;
    if (at.y >= height(h, top_side, at.x)) return top_side;
    return -at.y >= height(h, bottom_side, at.x) ? bottom_side : no_side;
}

ABUT_NOINLINE bool Track::lets_rest(Hurdle& h, Side side, i64 x, int face, bool may_be_sunk) {
    const Axes axes = axes_of(side);
    return footing_.sweeper().lets_rest(meeting_of(h), axes.global(Point{x, height(h, side, x)}),
                                        axes.global(profile(h, side).normal(x, face)), may_be_sunk);
}

void Track::add(const Touch& touch, std::vector<Touch>& list) const {
    // A body's hurdles come one after another.
    if (!list.empty() && list.back().slot == touch.slot) return list.back().merge(touch, axes_.up);
    list.push_back(touch);
}

// ---- Standing still, rising and falling ----

ABUT_FLATTEN ABUT_NOINLINE bool Track::is_in_overlap(Point at) {
    for (Hurdle& h : hurdles()) {
        if (!h.is_one_way && is_in_line(h, at) && side_of(h, at) == no_side) return true;
    }
    return false;
}

ABUT_FLATTEN ABUT_NOINLINE i64 Track::room(Point at, Side side, i64 most) {
    for (Hurdle& h : hurdles()) {
        if (!is_in_line(h, at) || side_of(h, at) != side) continue;
        const i64 gap = signed_by(side, at.y) - height(h, side, at.x);
        if (gap < most && bars(h, side, at.x, 0)) most = gap;
    }
    return most;
}

template <class Visit>
bool Track::each_hold(Point at, Side side, i64 step, Visit&& visit) {
    const i64 y = signed_by(side, at.y);
    const auto each_perch = [&](const auto& offer) {
        for (Hurdle& h : hurdles()) {
            if (!is_in_line(h, at) || side_of(h, at) != side) continue;
            if (y - height(h, side, at.x) <= Perch::most_gap) offer(perch_of(h, side, at));
        }
    };
    return footing_.each_floor(step, each_perch, visit);
}

ABUT_FLATTEN ABUT_NOINLINE bool Track::is_held(Point at, Side side, i64 step) {
    return each_hold(at, side, step, [](const Perch& /*perch*/) {});
}

ABUT_FLATTEN void Track::list_holds(Point at, Side side, i64 step, std::vector<Touch>& out) {
    out.clear();
    each_hold(at, side, step, [&](const Perch& perch) { add(perch.touch(), out); });
}

ABUT_FLATTEN ABUT_NOINLINE Track::Beside Track::beside(Point at) {
    constexpr i64 reach = touch_distance + 1;
    Beside found;
    for (Hurdle& h : hurdles()) {
        if (at.x + reach <= h.bounds.lo.x || at.x - reach >= h.bounds.hi.x || at.y >= h.bounds.hi.y) continue;
        const Side side = is_in_line(h, at) ? side_of(h, at) : no_side;
        found.ceiling |= side == bottom_side;
        if (at.y <= h.bounds.lo.y) continue;
        found.wall_ahead |= at.x <= h.bounds.lo.x;
        found.wall_behind |= at.x >= h.bounds.hi.x;
        if (side == no_side) continue;
        const Profile& outline = profile(h, side);
        const auto stops = [&](i64 x) {
            return is_in_line(h, {x, 0}) && outline.height(x) > signed_by(side, at.y);
        };
        found.wall_ahead |= at.x < outline.rise_end && stops(at.x + reach);
        found.wall_behind |= at.x > outline.fall_start && stops(at.x - reach);
    }
    return found;
}

// ---- Ledges ----

// Whether a pointed corner of the walker just touches the foot of the hurdle's end, which may be a point too.
bool Track::is_grazed(Hurdle& h, Point at) {
    return h.bounds.lo.x == at.x && !h.mine.is_box && !h.mine.is_round() && side_of(h, at) == bottom_side &&
           -at.y == height(h, bottom_side, at.x);
}

// A one-way hurdle is no roof, so nothing would stop a walker that tried to go under it.
inline bool Track::goes_over(Hurdle& h, Point at) { return (goes_over_ || h.is_one_way) && is_grazed(h, at); }

// Whether the walker is up against the hurdle's upright end.
inline bool Track::is_ledge(Hurdle& h, Point at) {
    if (h.bounds.lo.x != at.x || h.is_open) return false;
    return side_of(h, at) == no_side || (goes_over(h, at) && at.y < height(h, top_side, at.x));
}

bool Track::may_climb(Hurdle& h, Side side, Point at, i64 step, bool is_sheer) {
    return !is_pushed(h) && footing_.may_climb(perch_of(h, side, at), step, is_sheer);
}

// The height at which the walker is past the ledges that it is up against, if it can get there.
ABUT_NOINLINE std::optional<i64> Track::over_ledges(Point at, Side side, i64 step) {
    const i64 from = signed_by(side, at.y);
    i64 to = from;
    for (i64 tried = lowest; std::exchange(tried, to) != to;) {
        highest_tried_ = (std::max)(highest_tried_, signed_by(side, tried));
        for (Hurdle& h : hurdles()) {
            if (!is_ledge(h, {at.x, signed_by(side, tried)})) continue;
            const i64 top = height(h, side, at.x);
            const bool is_solid =
                !h.is_one_way ||
                footing_.sweeper().lets_rest(meeting_of(h), axes_.global(Point{at.x, signed_by(side, tried)}),
                                             -axes_.ahead);
            const bool is_low = top - from <= step + perch_of(h, side, at).roughness() &&
                                may_climb(h, side, at, step, profile(h, side).rise_end == at.x);
            if (is_solid && !is_low) return std::nullopt;
            const auto is_outside = [&] {
                const Point crest = footing_.crest_of(meeting_of(h), axes_of(side), 0);
                return bars(h, side, at.x + 1, -1) &&
                       !footing_.sweeper().is_sunk(walker_at(at), h.figure, {crest, crest});
            };
            if (is_solid || (is_low && is_outside())) to = (std::max)(to, top);
        }
    }
    if (room(at, side == top_side ? bottom_side : top_side, to - from) < to - from) return std::nullopt;
    return signed_by(side, to);
}

// ---- Strides ----

// Puts the walker on one side of each hurdle, and gives the first place where any of them changes.
i64 Track::sort_hurdles(i64 goal) {
    const i64 x = start_.x;
    // One that begins just here holds up only a walker that goes on.
    const i64 last_begun = goal == x ? x - 1 : x;
    has_roof_ = has_doubts_ = is_sunk_ = false;
    for (Hurdle& h : hurdles()) {
        h.side = no_side;
        if (h.bounds.lo.x > x) goal = (std::min)(goal, h.bounds.lo.x);
        if (h.bounds.lo.x > last_begun || h.bounds.hi.x <= x) continue;
        if (!h.is_open) h.side = side_of(h, start_);
        if (h.side == bottom_side && goes_over(h, start_) && start_.y == height(h, top_side, x))
            h.side = top_side;
        if (h.side == no_side) {
            is_sunk_ = is_sunk_ || h.is_one_way;
            continue;
        }
        const Profile& outline = profile(h, h.side);
        h.is_wall = x < outline.rise_end;
        h.start_height = height(h, h.side, x);
        has_roof_ = has_roof_ || h.side == bottom_side;
        has_doubts_ = has_doubts_ || h.is_wall || h.is_one_way;
        for (const i64 change : {outline.rise_end, outline.apex, outline.fall_start, h.bounds.hi.x})
            goal = change > x ? (std::min)(goal, change) : goal;
    }
    return goal;
}

// Whether there is ground to go on along, no further than `depth` below. It lowers the start onto that.
bool Track::find_support(i64 depth) {
    i64 highest = lowest;
    for (Hurdle& h : hurdles()) {
        if (h.side == top_side && h.start_height > highest && h.start_height >= start_.y - depth &&
            bars(h, top_side, start_.x + 1, -1, is_sunk_))
            highest = h.start_height;
    }
    const bool is_on_it = start_.y - highest <= touch_distance;
    for (Hurdle& h : hurdles()) {
        if (h.side != top_side || h.start_height < highest - touch_distance || h.start_height > highest)
            continue;
        const bool goes_on = start_.x < profile(h, top_side).fall_start && (is_on_it || !h.is_wall);
        if (!goes_on && !footing_.is_step(perch_of(h, top_side, start_), h.is_wall ? axes_ : axes_.backward(),
                                          pace_.step_down))
            continue;
        if (!is_on_it) start_.y = highest;
        return true;
    }
    return false;
}

std::optional<i64> Track::height_on_stride(i64 x) {
    std::array<i64, 2> surfaces{lowest, lowest};
    std::array<i64, 2> walls{lowest, lowest};
    // What supports it may be a wall, far above the ground.
    bool is_on_ground = false;
    for (Hurdle& h : hurdles()) {
        if (h.side == no_side) continue;
        i64& most = (h.is_wall ? walls : surfaces)[h.side];
        most = (std::max)(most, height(h, h.side, x));
        is_on_ground |= h.side == top_side && !h.is_wall && h.start_height >= start_.y - Perch::most_gap;
    }
    const i64 ground = surfaces[top_side];
    const i64 roof = -surfaces[bottom_side];
    level_ = is_supported_ && is_on_ground ? ground : (std::max)((std::min)(start_.y, roof), ground);
    const bool is_free = walls[top_side] <= level_ && level_ <= (std::min)(roof, -walls[bottom_side]);
    if (!is_free || level_ < window_.lo.y || level_ > window_.hi.y) return std::nullopt;
    return level_;
}

// The gap between a top and a bottom is convex, so it may be shut part of the way along and open at both
// ends.
ABUT_NOINLINE i64 Track::before_pinch(i64 end) {
    i64 first = end;
    for (Hurdle& over : hurdles()) {
        if (over.side != bottom_side) continue;
        const i64 reach = (std::max)(over.start_height, height(over, bottom_side, end));
        for (Hurdle& under : hurdles()) {
            if (under.side != top_side ||
                (std::max)(under.start_height, height(under, top_side, end)) + reach <= 0)
                continue;
            const Profile& a = profile(under, top_side);
            const Profile& b = profile(over, bottom_side);
            const auto narrows = [&](i64 x, int face) {
                const Point n = a.normal(x, face);
                const Point m = b.normal(x, face);
                return n.y == 0 || m.y == 0 ? (n.y == 0 ? n.x : m.x) < 0
                                            : product(n.x, m.y) + product(m.x, n.y) < 0;
            };
            if (!narrows(start_.x, 1) || narrows(end, -1)) continue;
            i64 low = start_.x;
            i64 high = end;
            while (high - low > 1) {
                const i64 middle = low + (high - low) / 2;
                (narrows(middle, 1) ? low : high) = middle;
            }
            if (a.height(high) + b.height(high) > 0) first = (std::min)(first, high);
        }
    }
    return first;
}

// Asks about the hurdles that bear on the stride at its end: whether a one-way one lets the walker in, and
// whether a steep one is a step. True if one lets it in.
ABUT_NOINLINE bool Track::reconsider(i64 end, i64 step) {
    const i64 level = level_;
    bool any_opened = false;
    for (Hurdle& h : hurdles()) {
        if (h.side == no_side || !(h.is_wall || h.is_one_way)) continue;
        const i64 depth = height(h, h.side, end) - signed_by(h.side, level);
        if (h.is_one_way && depth >= 0) {
            const Axes axes = axes_of(h.side);
            const Point n = axes.global(profile(h, h.side).normal(end, -1));
            const auto is_sunk = [&] {
                const Point shift = axes.global(Point{end, height(h, h.side, end)});
                return footing_.sweeper().is_sunk(walker_at(start_), h.figure,
                                                  contact_box(h.mine, shift, h.theirs, n));
            };
            const bool is_on_it = h.start_height >= signed_by(h.side, start_.y) - touch_distance;
            h.is_open = !(is_on_it && bars(h, h.side, start_.x + 1, -1, is_sunk_)) &&
                        (!bars(h, h.side, end, -1, is_sunk_) || (!has_face(h.theirs, n) && is_sunk()));
            any_opened = any_opened || h.is_open;
        }
        if (!h.is_wall || h.is_open || depth <= 0 || (h.side == bottom_side && is_supported_)) continue;
        const i64 y = h.side == top_side ? (std::min)(start_.y, level) : (std::max)(start_.y, level);
        h.is_wall =
            !may_climb(h, h.side, {start_.x, y}, h.side == top_side ? step : pace_.step_in_air(), false);
    }
    return any_opened;
}

// How far the stride gets toward an end where it is blocked.
ABUT_NOINLINE i64 Track::furthest(i64 end) {
    i64 low = start_.x;
    for (i64 next = low + 1; next < end; next = low + (end - low + 1) / 2)
        (height_on_stride(next) ? low : end) = next;
    return low;
}

// Leaves `level_` where the walker would have gone, for `each_obstacle`.
ABUT_NOINLINE Stride Track::blocked_at_start(Point from) {
    static_cast<void>(height_on_stride(start_.x + 1));
    return {start_.y - from.y, start_, pace_.is_grounded, false};
}

ABUT_NOINLINE Stride Track::blocked_by_ledge(Point from, i64 goal) {
    start_ = from;
    is_supported_ = false;
    sort_hurdles(goal);
    return blocked_at_start(from);
}

// What it grazes it passes under if it can, and else over.
Stride Track::stride(Point from, i64 goal, const Pace& pace) {
    pace_ = pace;
    const Stride under = try_stride(from, goal, false);
    if (under.to.x != from.x || goal == from.x || std::ranges::none_of(hurdles(), [&](Hurdle& h) {
            return is_grazed(h, from) || is_grazed(h, {from.x, highest_tried_});
        }))
        return under;
    const Stride over = try_stride(from, goal, true);
    return over.to.x != from.x ? over : try_stride(from, goal, false);
}

ABUT_FLATTEN ABUT_NOINLINE Stride Track::try_stride(Point from, i64 goal, bool is_second_try) {
    const Pace& pace = pace_;
    goes_over_ = is_second_try;
    bool has_ledge = false;
    for (Hurdle& h : hurdles()) {
        h.is_open = false;
        has_ledge = has_ledge || (goal != from.x && is_ledge(h, from));
    }
    start_ = from;
    highest_tried_ = from.y;
    if (has_ledge) {
        const i64 step = pace.is_grounded ? pace.step_up : pace.step_in_air();
        std::optional<i64> past = over_ledges(from, top_side, step);
        if (!past && !pace.is_grounded) past = over_ledges(from, bottom_side, step);
        // What it cannot step onto, it goes through if that is one-way.
        if (!past) past = over_ledges(from, top_side, 0);
        if (!past) return blocked_by_ledge(from, goal);
        start_.y = *past;
    }

    const i64 stepped = start_.y;
    i64 end = 0;
    std::optional<i64> y;
    for (bool again = true; again;) {
        start_.y = stepped;
        end = sort_hurdles(goal);
        is_supported_ =
            pace.follows && (find_support(touch_distance) ||
                             (pace.is_grounded && stepped == from.y && find_support(pace.step_down)));
        if (end == from.x) return {start_.y - from.y, start_, is_supported_, false};
        y = height_on_stride(end);
        again = has_doubts_ && reconsider(end, is_supported_ ? pace.step_up : pace.step_in_air());
    }
    const i64 clear = has_roof_ ? before_pinch(end) : end;
    if (!y || clear != end) {
        end = clear;
        y = height_on_stride(end);
    }
    if (!y) {
        end = furthest(end);
        // A step up that leads nowhere is not taken.
        if (end == from.x) return stepped == from.y ? blocked_at_start(from) : blocked_by_ledge(from, goal);
        y = height_on_stride(end);
    }

    bool is_on = false;
    bool goes_on = false;
    for (Hurdle& h : hurdles()) {
        if (h.side != top_side || height(h, top_side, end) != *y) continue;
        is_on = true;
        goes_on = goes_on || end < profile(h, top_side).fall_start;
    }
    return {start_.y - from.y, {end, *y}, pace.follows && is_on, !goes_on};
}

// Whether the hurdle is what kept the walker off a ledge.
bool Track::bars_step(Hurdle& h, i64 x) {
    const auto holds = [&](Point p) { return is_in_line(h, p) && side_of(h, p) == no_side; };
    return !h.is_one_way && (holds({x, highest_tried_}) || holds({x + 1, highest_tried_}));
}

template <class Visit>
void Track::each_obstacle(Point at, Visit&& visit) {
    for (Hurdle& h : hurdles()) {
        if (is_ledge(h, at)) {
            if (!h.is_one_way || footing_.sweeper().lets_rest(meeting_of(h), axes_.global(at), -axes_.ahead))
                visit(h, -axes_.ahead, true);
        } else if (is_pushed(h) && highest_tried_ > at.y && bars_step(h, at.x)) {
            visit(h, -axes_.ahead, true);
        } else if (h.side != no_side) {
            const bool is_steep = at.x < profile(h, h.side).rise_end;
            // The floor or the roof may be what leads the walker into it.
            const i64 y = (std::min)(signed_by(h.side, at.y), signed_by(h.side, level_));
            const auto is_touched = [&] {
                const i64 x = (std::min)(at.x + touch_distance, profile(h, h.side).rise_end);
                return height(h, h.side, x) + touch_distance >= signed_by(h.side, at.y);
            };
            if ((is_steep || h.side == bottom_side) && height(h, h.side, at.x + 1) > y &&
                bars(h, h.side, at.x + 1, -1, is_sunk_))
                visit(h, axes_of(h.side).global(profile(h, h.side).normal(at.x, 1)),
                      is_steep && is_touched());
        }
    }
}

ABUT_NOINLINE void Track::list_obstacles(Point at, bool walls_only, std::vector<Touch>& out) {
    out.clear();
    each_obstacle(at, [&](const Hurdle& h, Point normal, bool is_wall) {
        if (is_wall || !walls_only) add(Touch::of(h.slot, meeting_of(h), axes_.global(at), normal), out);
    });
}

ABUT_NOINLINE bool Track::meets_slant(Point at) {
    bool found = false;
    each_obstacle(at, [&](const Hurdle& h, Point normal, bool /*is_wall*/) {
        found = found || (!on_axis(normal) && has_face(h.theirs, normal));
    });
    return found;
}

}  // namespace abut::detail
