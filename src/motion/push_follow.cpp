// A body's line: the velocity nearest its wish (its command, its carrier's, or none) that keeps it out of all
// that bears on it.
#include <tuple>

#include "motion/push_solver.hpp"

namespace abut::detail {

namespace {

// How far a tangent to a curved face goes, in the units of its stretch, while it is still flush.
I128 flush_tangent(const Face& face) {
    return face.radius == 0
               ? 0
               : product(root(product(face.radius, 20)) + 2 * rounding_slack, longer_side(face.normal));
}

// Rounding has a body touch both sides of such a slot while there is room, so only its end tells a jam.
bool is_slanted_slot(const Projection& conflict) {
    return conflict.first != nullptr && conflict.first->normal == -conflict.second->normal &&
           !on_axis(conflict.first->normal);
}

}  // namespace

void PushSolver::solve(u32 index) {
    Part& part = parts_[index];
    if (part.blocked || part.failed || !spend_work(index)) return;
    anchor(index);
    if (part.joined != none && part.joined_at != now_) disband(part.joined);
    drop_parted_links(index);

    // What cannot give way holds up the driver that runs into it.
    const bool is_fixed = !part.yields || part.stuck_in != no_slot;
    bool is_held_up = false;
    each_bearing_on(index, [&](u32 /*link*/, Link& one) {
        if ((!is_fixed && gives_way(index, one.leader.part, one.face.normal)) ||
            dot(one.face.normal, part.line.end()) >= level_of(one, true))
            return;
        one.jammed_at = now_;
        is_held_up = true;
    });
    if (is_held_up) jam(index);
    if (!is_held_up && is_fixed) schedule_release(index);
    if (is_held_up || is_fixed) return;

    std::optional<Carrier> carrier = part.commanded ? std::nullopt : find_carrier(index);
    Point wish = part.commanded ? state_.drivers[index].by : Point{0, 0};
    const Projection velocity = choose_velocity(index, carrier, wish);
    if (!velocity.point && !is_slanted_slot(velocity)) {
        resist(index, velocity, false);
        return;
    }
    const Point speed = velocity.point.value_or(Point{0, 0});
    const Point target = choose_end(index, carrier, wish, speed);
    list_bounds(index, true);
    const Projection end = project_position(target, state_.bounds);
    const std::optional<Line> line = end.point ? line_to(*end.point, target, speed) : std::nullopt;
    if (!line) {
        if (!round_together(index, target)) resist(index, end, true);
        return;
    }
    set_line(index, *line);
    explain(index, carrier, wish);
    schedule_release(index);
}

void PushSolver::drop_parted_links(u32 index) {
    each_bearing_on(index, [&](u32 /*link*/, Link& one) {
        if (one.made_at == now_) return;
        const Face& face = one.face;
        const Point fine = (parts_[index].line - parts_[one.leader.part].line).fine_at(now_);
        const i64 slack = on_axis(face.normal) ? fine_step - 1 : fine_slack;
        const I128 at = dot(perp(face.normal), fine);
        const I128 beyond = flush_tangent(face);
        const bool is_past =
            at < (face.stretch.low - beyond) << fine_bits || at > (face.stretch.high + beyond) << fine_bits;
        one.alive = !is_past && gap_within(fine_gap(face.gap, face.normal, fine), face.normal, slack);
    });
}

std::optional<Support> PushSolver::support_on(u32 index, Slot under) {
    const u32 other = part_for(under);
    const Point displaced = to_grid(anchor(index) - anchor(other));
    const Figure rider = world_.figure(parts_[index].slot);
    std::optional<Support> support = support_between(rider, displaced, world_.figure(under), world_.up);
    // Part of the way through, rounding may have sunk it in.
    const bool is_sunk = !support && now_ > 0 && overlaps(rider.shifted(displaced), world_.figure(under));
    if (is_sunk)
        support = support_between(rider, displaced + world_.up * (2 * rounding_slack), world_.figure(under),
                                  world_.up);
    if (!support) return std::nullopt;
    bool is_own_doing = false;
    bool is_on_top = false;
    bool is_at_side = false;
    each_between(index, other, [&](u32 /*link*/, const Link& one) {
        is_own_doing = is_own_doing || one.ghost || one.leader.part == index;
        const Point n = one.face.normal;
        (along(world_.up, n) >= magnitude(along(perp(world_.up), n)) ? is_on_top : is_at_side) = true;
    });
    // Or else it is a tip that a steep face has yet to push clear.
    return is_own_doing || (is_sunk && is_at_side && !is_on_top) ? std::nullopt : support;
}

// The body that it clings to; or else, of those that it rests on, the one that rises most, and then the
// widest.
std::optional<PushSolver::Carrier> PushSolver::find_carrier(u32 index) {
    if (is_joined(index)) return Carrier{parts_[index].joined, none};
    if (parts_[index].has_conceded) return std::nullopt;
    const Slot own = parts_[index].slot;
    if (const Slot tied = world_.leader_of(own); tied != no_slot && world_.cores[tied].active)
        return Carrier{part_for(tied), none};
    if (is_zero(world_.up)) return std::nullopt;

    const Box around = grown(world_.cores[own].bounds + to_grid(anchor(index)), 2 * touch_distance);
    std::optional<Support> best;
    u32 carrier = none;
    list_nearby(index, around, state_.beneath);
    for (const bool moving : {true, false}) {
        for (const Slot slot : state_.beneath) {
            if (moving != (state_.part_of[slot] != none && parts_[state_.part_of[slot]].tracked)) continue;
            const u32 other = part_for(slot);
            const std::optional<Support> support = support_on(index, slot);
            const auto rank = [&](u32 of, const Support& how) {
                return std::tuple(along(world_.up, parts_[of].line.velocity), how.width, ~parts_[of].slot);
            };
            if (!support || (best && rank(other, *support) < rank(carrier, *best))) continue;
            best = support;
            carrier = other;
        }
        if (!best || !parts_[carrier].tracked) return std::nullopt;
        // Nothing that stands still can outrank a rising carrier.
        if (along(world_.up, parts_[carrier].line.velocity) > 0) break;
    }
    return best ? std::optional(Carrier{carrier, link(carrier, index, best->face)}) : std::nullopt;
}

I128 PushSolver::level_of(const Link& one, bool of_position) const {
    const Line& line = parts_[one.leader.part].line;
    return of_position ? dot(one.face.normal, line.end()) - one.face.gap
                       : dot(one.face.normal, line.velocity);
}

// Only the strongest bound for each normal is kept.
void PushSolver::add_bound(const Link& one, bool of_position) {
    std::vector<Bound>& bounds = state_.bounds;
    const Bound fresh{one.face.normal, level_of(one, of_position), parts_[one.leader.part].line.velocity,
                      one.face.turned};
    const auto same = std::find_if(bounds.begin(), bounds.end(),
                                   [&](const Bound& bound) { return bound.normal == fresh.normal; });
    if (same == bounds.end()) {
        bounds.push_back(fresh);
    } else if (fresh.level > same->level) {
        *same = fresh;
    }
}

void PushSolver::list_bounds(u32 index, bool of_position) {
    state_.bounds.clear();
    each_bearing_on(index, [&](u32 /*link*/, const Link& one) { add_bound(one, of_position); });
}

// Being carried never lifts a rider off its carrier: it is held back instead, or else it is carried no more.
Projection PushSolver::choose_velocity(u32 index, std::optional<Carrier>& carrier, Point& wish) {
    list_bounds(index, false);
    if (!carrier) return project_velocity(wish, state_.bounds);
    const Point carried =
        is_joined(index) ? parts_[index].joint_velocity : parts_[carrier->part].line.velocity;
    Projection result = project_velocity(carried, state_.bounds);
    if (result.point && carrier->link != none) {
        const Point n = state_.links[carrier->link].face.normal;
        const I128 most = dot(n, carried) + (on_axis(n) ? 0 : product(rounding_slack, longer_side(n)));
        if (dot(n, *result.point) > most) {
            state_.bounds.push_back({-n, -most, carried, false});
            result = project_velocity(carried, state_.bounds);
            state_.bounds.pop_back();
        }
    }
    if (result.point) {
        wish = carried;
        return result;
    }
    carrier.reset();
    return project_velocity(wish, state_.bounds);
}

void PushSolver::explain(u32 index, const std::optional<Carrier>& carrier, Point wish) {
    Part& part = parts_[index];
    part.cause = {};
    u32 mover = none;
    if (carrier && !is_zero(wish) && !is_zero(part.line.velocity)) {
        // What a lift meets from below it pushes, and carries only if it also goes sideways.
        const bool struck =
            carrier->link != none && state_.links[carrier->link].struck && along(world_.up, wish) > 0;
        part.cause.pushed = struck || is_joined(index);
        part.cause.carried = !is_joined(index) && (!struck || along(perp(world_.up), wish) != 0);
        mover = carrier->part;
    }
    bool is_pushed = false;
    // What to name if only rounding moves it.
    u32 nudger = none;
    each_bearing_on(index, [&](u32 /*link*/, const Link& one) {
        if (parts_[one.leader.part].source != none) nudger = (std::min)(nudger, one.leader.part);
        const I128 level = level_of(one, false);
        if (level <= 0 || dot(one.face.normal, wish) >= level) return;
        if (!is_pushed || parts_[one.leader.part].slot < parts_[mover].slot) mover = one.leader.part;
        is_pushed = part.cause.pushed = true;
    });
    if (mover != none) {
        part.cause.by = parts_[mover].slot;
        part.forced = parts_[mover].forced && is_pushed;
    } else if (part.source != none || nudger == none || part.line == Line{}) {
        return;
    }
    const bool is_rider = mover != none && !is_pushed && part.joined != mover;
    const Part& behind = parts_[mover != none ? mover : nudger];
    part.source = behind.source;
    if (!part.commanded)
        part.culprit = is_rider || behind.culprit.part == none ? Culprit{index, !is_rider} : behind.culprit;
}

// When it first comes to the end of a face that it slides along, or of a tangent to a curve.
void PushSolver::schedule_release(u32 index) {
    Part& part = parts_[index];
    Event release{end_of_time, Event::Type::release, index, none, {++part.solution, 0}, {}};
    each_bearing_on(index, [&](u32 link, Link& one) {
        Face& face = one.face;
        const Line relative = part.line - parts_[one.leader.part].line;
        const I128 speed = dot(perp(face.normal), relative.velocity);
        if (speed == 0) return;
        const I128 sense = sign_of(speed);
        I128& end = speed > 0 ? face.stretch.high : face.stretch.low;
        if (one.made_at == now_ && face.radius == 0) {
            // A contact made at or past the end of a face holds for as far again, so that time moves on.
            const I128 at = dot(perp(face.normal), relative.fine_at(now_));
            const I128 little = product(rounding_slack, longer_side(face.normal));
            const I128 past = (at - (end << fine_bits)) * sense;
            if (past >= -(little << 2))
                end = (at >> fine_bits) + (std::max)(little, past >> fine_bits) * sense;
        }
        const I128 way = (end - dot(perp(face.normal), relative.start)) * sense + flush_tangent(face);
        if (way >= speed * sense) return;
        const Time time = way <= 0 ? now_ : (std::max)(scaled({way, speed * sense}, end_of_time).up(), now_);
        if (time < release.time) {
            release.time = time;
            release.b = link;
        }
    });
    if (release.b != none) schedule(release);
}

}  // namespace abut::detail
