// A stride goes in rounds: solve for the planes so far, then add one for each pair that would still collide.
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

// These lists grow with what happens rather than with the call, so they start with room for all but a rare
// tangle. Otherwise a game's first jam, minutes in, would allocate.
Stride::Stride() {
    const auto reserve = [](auto&... lists) { (lists.reserve(32), ...); };
    reserve(solver_, riders_alone_, members_.items, partings_, pairs_, supports_, riders_, buried_, queue_,
            tailback_, movers_, movers_together_, found_, hits_, foreseen_);
}

Outcome Stride::attempt(const Cast& cast, std::span<const Lead> leads, const Pacing& pacing) {
    cast_ = &cast;
    leads_ = leads;
    pacing_ = pacing;
    for (bool with_lane = true;; with_lane = false) {
        begin(with_lane);
        if (const std::optional<Outcome> outcome = run()) return *outcome;
    }
}

void Stride::begin(bool with_lane) {
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(solver_, members_.items, partings_, pairs_, poses_, supports_, riders_, buried_, queue_);
    poses_.reserve(static_cast<std::size_t>(std::ranges::count_if(leads_, &Lead::turn)));
    cut_ = pacing_.length;
    relies_on_lane_ = false;
    followings_ = 0;
    most_moving_ = 0;
    loose_slants_ = 0;
    pace_ = 0;
    lane_ = {0, 0};
    for (const Lead& lead : leads_) {
        const u32 index = join(lead.slot);
        member(index).lead = member(index).source = index;
        solver_.bodies[index] = {.wish = lead.by, .moved = lead.by, .loose = lead.yields};
        if (lead.turn != 0) turn_member(member(index), lead.turn);
        const i64 turning = turning_within(index, member(index).figure.bounds);
        pace_ = (std::max)(
            pace_, magnitude(lead.by.x) + magnitude(lead.by.y) + 2 * turning + longer_side(lead.belt));
        if (is_zero(lane_)) lane_ = signs(lead.by);
        with_lane = with_lane && lead.turn == 0 && is_zero(lead.belt) && on_axis(lead.by) &&
                    (is_zero(lead.by) || signs(lead.by) == lane_);
        enqueue(index, lead.by);
    }
    if (!with_lane) lane_ = {0, 0};
}

// A chain whose contacts cannot be foreseen takes a round for each link.
bool Stride::has_rounds_left() const {
    return round_ < 64 || (round_ < 2 * members_.items.size() && solver_.work < i64{1} << 18);
}

// Nothing if it has relied on a lane that does not hold.
std::optional<Outcome> Stride::run() {
    bool is_following = false;
    for (round_ = 0; has_rounds_left(); ++round_) {
        spread();
        if (relies_on_lane_ && is_zero(lane_)) return std::nullopt;
        if (is_pile() && pacing_.length > pacing_.trusted)
            return Outcome{Outcome::Type::cut, pacing_.trusted};
        if (!buried_.empty()) return Outcome{Outcome::Type::buried};
        if (!is_following) seed_riders();
        if (!solve()) break;
        const bool has_hit = find_hits();
        if (relies_on_lane_ && is_zero(lane_)) return std::nullopt;
        if (!buried_.empty()) return Outcome{Outcome::Type::buried};
        if (cut_ < pacing_.length) return Outcome{Outcome::Type::cut, cut_};
        if (has_hit) continue;
        note_bearing();
        if (!may_follow() || !follow_carriers()) return check_length();
        is_following = true;
    }
    // Riders that cannot follow stay behind, and jam nothing.
    if (is_following) {
        for (Solver::Body& body : solver_.bodies) body.moved = body.last_answer;
        return check_length();
    }
    // Along a lane, it would just fit if it were shorter by the worst shortfall.
    i64 shortfall = 0;
    for (const Solver::Body& body : solver_.bodies) {
        const Point excess = body.range.lo - body.range.hi;
        shortfall = (std::max)({shortfall, excess.x, excess.y});
    }
    return Outcome{Outcome::Type::jammed, shortfall > 0 ? pacing_.length - shortfall / fine_step : 0};
}

bool Stride::solve() {
    if (pacing_.bars_steep_faces) bar_steep_faces();
    answer_ = solve_riders_first() ? Solver::Answer::found : solver_.solve(pace_, pacing_.effort);
    return answer_ == Solver::Answer::found;
}

// Riders are solved after what pushes, so a plane may bear in one solve and not in the next.
void Stride::note_bearing() {
    for (std::size_t i = 0; i < partings_.size(); ++i) {
        const Solver::Plane& plane = solver_.planes[i];
        if (!plane.bears) continue;
        partings_[i].bears = true;
        const auto note = [&](u32 pushed, u32 pusher, Point normal) {
            Member& body = member(pushed);
            const bool closes = member(pusher).turns || dot(normal, moved(pusher)) > 0;
            if (solver_.bodies[pushed].loose && body.pushed_by == none && closes &&
                dot(normal, moved(pushed) - solver_.bodies[pushed].wish) > 0)
                body.pushed_by = pusher;
        };
        note(plane.a, plane.b, plane.normal);
        note(plane.b, plane.a, -plane.normal);
    }
}

// That share of the stride, rounded up.
i64 Stride::share(i64 part, i64 whole) const {
    if (part / 16 >= whole) return 16 * pacing_.length;
    return (std::max)(divide(product(pacing_.length, part), whole).up(), i64{1});
}

// How far two bodies may slide past the end of their plane's face, of which `rest` is left.
i64 Stride::overrun(std::size_t index, i64 rest) const {
    const Solver::Plane& plane = solver_.planes[index];
    const i64 radius = partings_[index].divide.radius;
    const bool turns = member(plane.a).turns || member(plane.b).turns;
    const bool is_loose_pair = is_loose(plane.a) && is_loose(plane.b);
    const bool is_rough = is_pile() && (!on_axis(plane.normal) || radius > 0) &&
                          (is_loose_pair || member(is_loose(plane.a) ? plane.a : plane.b).is_crowded);
    i64 widest_gap = is_loose_pair || turns ? one_pixel / 128 : 10;
    if (is_rough) widest_gap = one_pixel / 5;
    if (radius > 0) return root(product(2 * radius, widest_gap));
    return is_rough || turns || rest == 0 ? widest_gap : 0;
}

// A plane stands for a face only as far as that goes, and for a curve only until it is too far off it.
Outcome Stride::check_length() const {
    i64 limit = riding_length();
    i64 next = (std::max)(16 * pacing_.length, 64 * one_pixel);
    for (std::size_t i = 0; i < partings_.size(); ++i) {
        const Solver::Plane& plane = solver_.planes[i];
        const Divide& divide = partings_[i].divide;
        if (!partings_[i].bears || partings_[i].is_bar) continue;
        const bool turns = member(plane.a).turns || member(plane.b).turns;
        if (turns) next = (std::min)(next, pacing_.length + pacing_.length / 2 + 1);
        const i64 slide = fine_along(perp(plane.normal), moved(plane.a) - moved(plane.b));
        // A turn may take the face's other end past it as well.
        const bool is_forward = turns ? slide - divide.high > divide.low - slide : slide > 0;
        const i64 past_end = is_forward ? slide - divide.high : divide.low - slide;
        if (past_end <= (on_axis(plane.normal) ? 0 : 2) && divide.radius == 0) continue;

        const i64 rest = (std::max)(magnitude(slide) - past_end, i64{0});
        const i64 beyond = overrun(i, rest);
        if (divide.radius > 0 && slide != 0)
            next = (std::min)(next, share(rest + beyond - beyond / 8, magnitude(slide)));
        if (past_end <= beyond) continue;
        limit = (std::min)(limit, turns || slide == 0 ? pacing_.length / 2
                                                      : share(rest + beyond - beyond / 8, magnitude(slide)));
    }
    limit = (std::max)(limit, pacing_.least);
    if (limit < pacing_.length) return {Outcome::Type::cut, limit};
    return {Outcome::Type::done, (std::max)(next, pacing_.least)};
}

}  // namespace abut::detail::pushing
