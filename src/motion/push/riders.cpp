// A rider wishes to go as its floor does. Where that is pushed, it is solved afterwards with what has moved
// held still, so that it holds nothing back.
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

void Stride::find_riders(u32 carrier) {
    const WorldData& world = *cast_->world;
    const Slot slot = member(carrier).slot;
    if (slot == cast_->rules.mover && !cast_->rules.carries) return;
    const Box under = world.cores[slot].bounds;
    found_.clear();
    for_each_pair_of(carrier, [&](u32 /*pair*/, u32 other) {
        const Slot rider = member(other).slot;
        const Point up = up_of(world, rider);
        if (!is_zero(up) && overlaps(swept(world.cores[rider].bounds, up * -(touch_distance + 1)), under))
            found_.push_back(rider);
    });
    for (const Tether& tie : world.followers_of(slot)) {
        if (world.cores[tie.to].active && cast_->is_present(tie.to)) found_.push_back(tie.to);
    }
    if (found_.empty()) return;
    cast_->sort_by_place(found_);
    for (const Slot rider : found_) {
        const Record* record = cast_->records.find(rider);
        const bool has_move = is_lead(rider) || (record != nullptr && record->driver != none);
        if (has_move || !cast_->may_yield(rider)) continue;
        const u32 index = join(rider);
        if (member(index).first_support == none) add_rider(index);
        const Point wish = choose_carrier(index);
        if (member(index).carrier == none) continue;
        if (member(index).source == none) member(index).source = member(member(index).carrier).source;
        solver_.bodies[index].loose = !member(index).is_frozen;
        if (!member(index).is_queued) enqueue(index, wish);
    }
}

void Stride::add_rider(u32 rider) {
    const WorldData& world = *cast_->world;
    const Slot slot = member(rider).slot;
    const std::size_t first = supports_.size();
    for_each_floor(world, slot, [&](const Floor& floor) {
        if (cast_->is_present(floor.slot) && !cast_->ghosts.has(slot, floor.slot) &&
            !cast_->dropped.has(slot, floor.slot))
            supports_.push_back({none, floor});
    });
    const auto floors = std::span(supports_).subspan(first);
    std::ranges::sort(floors, [&](const Support& a, const Support& b) {
        return cast_->lies_before(a.floor.slot, b.floor.slot);
    });
    if (const Slot leader = world.leader_of(slot); leader != no_slot && world.cores[leader].active) {
        // It clings by the point of it that is nearest to the leader's middle.
        const Box& bounds = world.cores[slot].bounds;
        const Point middle = centre(world.cores[leader].bounds);
        const Point grip{std::clamp(middle.x, bounds.lo.x, bounds.hi.x),
                         std::clamp(middle.y, bounds.lo.y, bounds.hi.y)};
        supports_.push_back({none, {.slot = leader, .normal = {0, 0}, .where = {grip, grip}, .width = 0}});
    }
    for (Support& support : std::span(supports_).subspan(first)) support.member = join(support.floor.slot);
    member(rider).first_support = static_cast<u32>(first);
    member(rider).support_count = static_cast<u32>(supports_.size() - first);
    riders_.push_back(rider);
}

// How the point that a rider stands on moves.
Point Stride::carried_by(const Support& support) const {
    const Member& carrier = member(support.member);
    if (carrier.slot == cast_->rules.mover && !cast_->rules.carries) return {0, 0};
    return carrier.expected + (carrier.lead == none ? Point{0, 0} : leads_[carrier.lead].belt) +
           turning_at(support.member, centre(support.floor.where));
}

// Gives its wish. A tie comes first, then the floor that rises most, the one that it has been riding, and the
// widest.
Point Stride::choose_carrier(u32 index) {
    Member& rider = member(index);
    const Record* record = cast_->records.find(rider.slot);
    const Point up = up_of(*cast_->world, rider.slot);
    const Support* best = nullptr;
    std::array<i64, 5> best_rank{};
    Point wish{0, 0};
    for (const Support& support : std::span(supports_).subspan(rider.first_support, rider.support_count)) {
        Point way = carried_by(support);
        const bool is_tie = is_zero(support.floor.normal);
        const bool is_old = record != nullptr && record->carrier == support.floor.slot;
        // A face that has only slid in under it drags nothing.
        const Record* theirs = cast_->records.find(support.floor.slot);
        if (!is_tie && !is_old && theirs != nullptr && !is_zero(theirs->moved) &&
            (record == nullptr || is_zero(record->moved)) && dot(support.floor.normal, way) <= 0)
            continue;
        const bool goes = !is_zero(way) || member(support.member).turns;
        const i64 tie_rank = goes ? 1 : -1;
        // A stride's share of a rise may round to nothing.
        const u32 lead = member(support.member).lead;
        const i64 rise = lead == none || is_zero(way) ? 0 : along(up, leads_[lead].heading);
        const std::array<i64, 5> rank{is_tie ? tie_rank : 0, along(up, way), rise, is_old ? 1 : 0,
                                      support.floor.width};
        if (best != nullptr && rank <= best_rank) continue;
        best = &support;
        best_rank = rank;
        wish = way;
    }
    const bool turns = best != nullptr && member(best->member).turns;
    const bool is_moving = best != nullptr && (!is_zero(wish) || !is_zero(member(best->member).expected));
    rider.carrier = turns || is_moving ? best->member : none;
    // It leans on a floor that turns, so that rounding opens no gap.
    rider.lean = turns ? resized(best->floor.normal, -one_pixel / 64) : Point{0, 0};
    return wish;
}

// The wishes that are known before any solve: of the stacks on the leads.
void Stride::seed_riders() {
    if (riders_.empty()) return;
    for (u32 i = 0; i < members_.items.size(); ++i) {
        Member& one = member(i);
        Solver::Body& body = solver_.bodies[i];
        if (std::exchange(one.is_frozen, false)) body.loose = true;
        one.expected = body.wish = one.lead == none ? Point{0, 0} : leads_[one.lead].by;
    }
    // A rider is mostly listed after its carrier, but may have been found from another side.
    bool has_changed = true;
    for (std::size_t pass = 0; pass < riders_.size() && std::exchange(has_changed, false); ++pass) {
        for (const u32 index : riders_) {
            Member& rider = member(index);
            rider.wish = choose_carrier(index);
            has_changed = std::exchange(rider.expected, rider.wish) != rider.wish || has_changed;
            solver_.bodies[index].wish = rider.wish + rider.lean;
        }
    }
}

// Whether it is a rider that nothing loose has a say over.
bool Stride::goes_first(u32 index) const {
    const Member& one = member(index);
    if (!solver_.bodies[index].loose || one.carrier == none || one.is_held_back) return false;
    const bool is_only_lifted = one.driven_by == one.carrier && one.wish == solver_.bodies[one.carrier].wish;
    return one.driven_by == none || one.driven_by < leads_.size() || is_only_lifted;
}

// The least displacements would share a slanted push between a rider and what it meets. So the riders are
// solved among what is fixed, and the rest makes way for them. One that it cannot make way for is solved
// with the rest instead. False once no rider has anything to go before.
bool Stride::solve_riders_first() {
    const auto makes_way = [&](u32 index) { return solver_.bodies[index].loose && !goes_first(index); };
    const auto is_between = [&](const Solver::Plane& plane) {
        return (goes_first(plane.a) && makes_way(plane.b)) || (goes_first(plane.b) && makes_way(plane.a));
    };
    std::vector<Solver::Plane>& planes = solver_.planes;
    if (riders_.empty() || std::ranges::all_of(planes, on_axis, &Solver::Plane::normal)) return false;
    while (std::ranges::any_of(planes, is_between)) {
        riders_alone_ = solver_;
        riders_alone_.release([&](u32 i) { return makes_way(planes[i].a) || makes_way(planes[i].b); });
        const bool is_solved = riders_alone_.solve(pace_, pacing_.effort) == Solver::Answer::found;
        solver_.work = riders_alone_.work;
        if (!is_solved) return false;
        for (const u32 index : riders_) {
            if (!goes_first(index)) continue;
            solver_.bodies[index].wish = riders_alone_.bodies[index].moved;
            solver_.bodies[index].loose = false;
        }
        const Solver::Answer answer =
            solver_.solve(pace_, (std::max)(pacing_.effort, Solver::Effort::strict));
        for (const u32 index : riders_) {
            if (!solver_.bodies[index].loose) solver_.bodies[index] = riders_alone_.bodies[index];
        }
        if (answer == Solver::Answer::found) {
            for (std::size_t i = 0; i < planes.size(); ++i) planes[i].bears |= riders_alone_.planes[i].bears;
            return true;
        }
        solver_.forget();
        bool has_culprit = false;
        for (const Solver::Plane& plane : planes) {
            for (const u32 end : {plane.a, plane.b}) {
                if (plane.bears && goes_first(end)) has_culprit = member(end).is_held_back = true;
            }
        }
        if (!has_culprit) break;
    }
    return false;
}

// Whether a chain of pushes leads from a lead to it, through no body that is to be solved again.
bool Stride::is_driven(u32 index) const {
    for (std::size_t links = 0; index != none && links < members_.items.size(); ++links) {
        if (member(index).lead != none) return true;
        if (member(index).is_outdated) return false;
        index = member(index).pushed_by;
    }
    return false;
}

// What is held still may have moved only for bodies that have since stayed put, so that nothing joins it to a
// lead. It is to be solved again. True if there is any such.
bool Stride::outdate_strays() {
    if (std::ranges::none_of(members_.items, &Member::is_frozen)) return false;
    const auto link = [&](u32 a, u32 b) {
        const auto moves = [&](u32 index) { return index < leads_.size() || !is_zero(moved(index)); };
        if (b != none && moves(a) && moves(b)) movers_together_.join(a, b);
    };
    movers_together_.reset(members_.items.size());
    for (u32 i = 0; i < leads_.size(); ++i) link(i, 0);
    for (const Solver::Plane& plane : solver_.planes) link(plane.a, plane.b);
    for (const u32 index : riders_) link(index, member(index).carrier);
    bool has_any = false;
    for (u32 i = 0; i < members_.items.size(); ++i) {
        if (!member(i).is_frozen || movers_together_.of(i) == movers_together_.of(0)) continue;
        has_any = member(i).is_outdated = true;
        member(i).expected = {0, 0};
    }
    return has_any;
}

// Riders may chase each other round and round. But where each pushes the next one's carrier, every following
// sets more bodies moving.
bool Stride::may_follow() {
    constexpr int most_followings = 4;
    const auto moving =
        std::ranges::count_if(solver_.bodies, [](const Solver::Body& body) { return !is_zero(body.moved); });
    const bool has_spread = moving > most_moving_;
    most_moving_ = (std::max)(most_moving_, moving);
    return followings_++ < most_followings || has_spread;
}

// After a solve. True if it needs another.
bool Stride::follow_carriers() {
    bool has_changed = outdate_strays();
    for (const u32 index : riders_) {
        Member& rider = member(index);
        const Point wish = choose_carrier(index);
        if (wish == std::exchange(rider.wish, wish) || wish == moved(index)) continue;
        has_changed = rider.is_outdated = true;
        // Only what was loose in the last solve has a range.
        const Box& range = solver_.bodies[index].range;
        rider.expected = range.lo == range.hi
                             ? wish
                             : Point{std::clamp(wish.x, range.lo.x / fine_step, range.hi.x / fine_step),
                                     std::clamp(wish.y, range.lo.y / fine_step, range.hi.y / fine_step)};
    }
    if (!has_changed) return false;
    // What a rider has pushed or held back by an outdated wish is solved again, and what that has in turn.
    for (bool has_spread = true; std::exchange(has_spread, false);) {
        for (const Solver::Plane& plane : solver_.planes) {
            for (const auto& [from, to] : {std::pair(plane.a, plane.b), std::pair(plane.b, plane.a)}) {
                // One with no wish of its own may have been taken along further than its plane shows.
                if ((plane.bears || member(to).carrier == none) && member(from).is_outdated &&
                    !member(to).is_outdated && member(from).carrier != to && solver_.bodies[to].loose &&
                    !is_driven(to))
                    has_spread = member(to).is_outdated = true;
            }
        }
    }
    solver_.forget();
    for (u32 i = 0; i < members_.items.size(); ++i) {
        Member& one = member(i);
        Solver::Body& body = solver_.bodies[i];
        const bool is_outdated = std::exchange(one.is_outdated, false);
        one.is_held_back = false;
        body.last_answer = body.moved;
        if (!is_loose(i) && !is_outdated) continue;
        one.is_frozen = !is_outdated && !is_zero(body.moved);
        body.loose = !one.is_frozen;
        if (one.is_frozen) body.wish = body.moved;
        if (!one.is_frozen && one.lead == none) body.wish = one.wish + one.lean;
    }
    return true;
}

// A rider that slides on its carrier goes with it only as far as the face that it is on, or 2 px of a curve.
i64 Stride::riding_length() const {
    i64 limit = pacing_.length;
    for (const u32 index : riders_) {
        const Member& rider = member(index);
        if (rider.carrier == none || member(rider.carrier).turns) continue;
        const Member& carrier = member(rider.carrier);
        const Point up = up_of(*cast_->world, rider.slot);
        const Point by = moved(index) - moved(rider.carrier);
        if (cross(up, by) == 0 || cast_->world->leader_of(rider.slot) == carrier.slot) continue;
        i64 longest = 0;
        for_each_pair(
            rider.figure, carrier.figure, touch_distance, [&](const Piece& mine, const Piece& theirs) {
                const std::optional<Divide> face = widest_divide(mine, theirs);
                if (!face || face->room > touch_distance * fine_step || dot(face->normal, up) <= 0)
                    return true;
                const i64 slide = fine_along(perp(face->normal), by);
                const i64 rest =
                    (std::max)(slide > 0 ? face->high : -face->low, face->radius > 0 ? 2 * one_pixel : 0);
                longest = (std::max)(longest, share(rest, magnitude(slide)));
                return true;
            });
        limit = (std::min)(limit, longest > 0 ? longest : share(2 * one_pixel, longer_side(by)));
    }
    return limit;
}

}  // namespace abut::detail::pushing
