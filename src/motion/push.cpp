// World::push: runs the solver until a run holds, and then moves the bodies and reports.
#include "motion/push.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "motion/push_solver.hpp"
#include "motion/scratch.hpp"
#include "motion/unstick.hpp"

namespace abut {

namespace detail {

namespace {

// Whether any body was moved.
bool free_overlapped(WorldData& world, Journal& journal, PushState& state) {
    const std::size_t before = state.freed.size();
    for (const PushState::Overlapped& body : state.to_free) {
        if (body.carrier != none && is_zero(state.parts[body.carrier].line.end())) continue;
        const Point shift = freeing_shift(world, body.slot, world.unstick).value_or(Point{0, 0});
        state.tried.push_back(body.slot);
        if (is_zero(shift)) continue;
        journal.shift(body.slot, shift);
        state.freed.push_back({body.slot, body.by, body.carrier, shift});
    }
    std::sort(state.tried.begin(), state.tried.end());
    return state.freed.size() > before;
}

// A driver that now stops just short of a jam will not come to it again, so only those jams are kept.
void forget_jams_still_to_come(PushState& state) {
    std::erase_if(state.caught, [&](const Caught& one) {
        return one.again || state.parts[state.part_of[one.pusher]].concession == none;
    });
}

// Going back twice as far after each failure may go too far, so a wide gap between a time that holds and one
// that fails is halved until it is shut. It ends with a run that holds.
void shut_gaps(const Selection& pushable, PushState& state) {
    const auto is_wide = [](const Concession& one) {
        return one.failed_at - one.from > touch_distance * one.grid_step;
    };
    if (std::none_of(state.concessions.begin(), state.concessions.end(), is_wide)) return;
    forget_jams_still_to_come(state);
    state.held_concessions = state.concessions;
    state.held_caught = state.caught;
    const auto holds = [&] {
        state.concessions = state.held_concessions;
        state.caught = state.held_caught;
        return PushSolver(pushable, state).run();
    };
    int runs_left = 64;
    for (Concession& one : state.held_concessions) {
        if (!is_wide(one)) continue;
        for (; runs_left > 0 && one.failed_at - one.from > one.grid_step; --runs_left) {
            const Time held_at = std::exchange(one.from, std::midpoint(one.from, one.failed_at));
            if (!holds()) one.failed_at = std::exchange(one.from, held_at);
        }
    }
    holds();
}

void solve_push(WorldData& world, Journal& journal, const Selection& pushable, PushState& state) {
    constexpr int most_freeings = 8;
    constexpr int most_runs = 96;
    state.caught.clear();
    state.freed.clear();
    state.tried.clear();
    state.concessions.clear();
    for (int runs = 1, freeings = 0;; ++runs) {
        const bool holds = PushSolver(pushable, state).run();
        if (freeings < most_freeings && free_overlapped(world, journal, state)) {
            ++freeings;
            state.concessions.clear();
            state.caught.clear();
            continue;
        }
        if (holds) {
            shut_gaps(pushable, state);
            return;
        }
        if (runs >= most_runs) {
            // With nothing moving, nothing can fail.
            state.concessions.clear();
            for (const Driver& driver : state.drivers) state.concessions.push_back({driver.slot, 0});
        }
        forget_jams_still_to_come(state);
    }
}

// What a body that was overlapped already is pressed against, and how far in the pusher now is.
void describe_again(const WorldData& world, const PushState& state, Caught& one) {
    const Point axis = main_axis(state.drivers[state.part_of[one.pusher]].by);
    const Box& pusher = world.cores[one.pusher].bounds;
    const Box& body = world.cores[one.body].bounds;
    one.depth =
        (std::max)(along(axis, axis.x + axis.y > 0 ? pusher.hi - body.lo : pusher.lo - body.hi), i64{0});
    const Obstacles obstacles(world, one.body);
    BodySweeper(obstacles, world.up, OneWay::from_above)
        .each_touch(world.figure(one.body), 0,
                    [&](Slot other, const Meeting& /*meeting*/, const Wedge& wedge) {
                        if (other != one.pusher && wedge.blocks(axis))
                            one.obstacle = (std::min)(one.obstacle, other);
                    });
}

// Sorts by body, and adds up what is said of one body twice.
void merge_displacements(std::vector<Displacement>& list) {
    const auto key = [](const Displacement& d) { return std::tuple(d.body, d.by); };
    std::sort(list.begin(), list.end(),
              [&](const Displacement& a, const Displacement& b) { return key(a) < key(b); });
    std::size_t kept = 0;
    for (const Displacement& one : list) {
        if (kept == 0 || list[kept - 1].body != one.body) {
            list[kept++] = one;
            continue;
        }
        Displacement& whole = list[kept - 1];
        whole = {one.body, one.by, whole.moved + one.moved, whole.pushed || one.pushed,
                 whole.carried || one.carried};
    }
    list.resize(kept);
}

void apply(WorldData& world, Journal& journal, PushState& state) {
    state.moved.clear();
    for (const PushState::Overlapped& body : state.freed) {
        state.moved.push_back(
            {world.handle(body.slot), world.handle(body.by), to_vec(body.shift), body.by != no_slot});
    }
    for (u32 i = 0; i < state.parts.size(); ++i) {
        const Part& part = state.parts[i];
        const Point moved = part.line.end();
        const bool is_driver = i < state.drivers.size();
        if (is_zero(moved) && !is_driver) continue;
        journal.travel(part.slot, moved);
        Cause cause = part.past_cause;
        if (cause.by == no_slot && !is_driver)
            cause = {part.source == none ? no_slot : state.parts[part.source].slot, part.source != none};
        state.moved.push_back(
            {world.handle(part.slot), world.handle(cause.by), to_vec(moved), cause.pushed, cause.carried});
    }
    merge_displacements(state.moved);
}

void list_pinned(const WorldData& world, PushState& state, std::vector<Pinned>* out) {
    auto& caught = state.caught;
    const auto key = [](const Caught& c) {
        return std::tuple(c.body, c.again, c.depth == 0, c.pusher, c.obstacle, -c.depth);
    };
    std::sort(caught.begin(), caught.end(),
              [&](const Caught& a, const Caught& b) { return key(a) < key(b); });
    caught.erase(std::unique(caught.begin(), caught.end(),
                             [](const Caught& a, const Caught& b) { return a.body == b.body; }),
                 caught.end());
    if (out == nullptr) return;
    for (Caught& one : caught) {
        if (one.again) describe_again(world, state, one);
        const Pinned pinned{world.handle(one.body), world.handle(one.pusher), world.handle(one.obstacle),
                            Fixed::from_raw(one.depth)};
        const auto place = std::partition_point(out->begin(), out->end(),
                                                [&](const Pinned& p) { return p.body < pinned.body; });
        if (place == out->end() || place->body != pinned.body) out->insert(place, pinned);
    }
}

bool check_push(const Call& call, WorldData& world, std::span<const Push> moves, const PushOptions& options) {
    if (!call.may_write() || !call.filter(options.filter)) return false;
    std::vector<Slot>& slots = scratch_of(world).push.nearby;
    slots.clear();
    for (const Push& move : moves) {
        const Slot slot = call.body(move.body);
        if (slot == no_slot || !check_move(call, world, slot, move.by) ||
            !call.require(move.jam.value_or(options.jam) <= Jam::crush, "the jam policy",
                          "neither stop nor crush")) {
            return false;
        }
        slots.push_back(slot);
    }
    std::sort(slots.begin(), slots.end());
    return call.require(std::adjacent_find(slots.begin(), slots.end()) == slots.end(), "the moves",
                        "one body has two of them");
}

}  // namespace

PushResult run_push(WorldData& world, Journal& journal, std::span<const Push> moves, Jam jam,
                    const Selection& pushable, Report* report) {
    PushState& state = scratch_of(world).push;
    state.drivers.clear();
    for (const Push& move : moves) {
        const Slot slot = world.slot_of(move.body);
        const bool crushes = world.cores[slot].role == Role::solid && move.jam.value_or(jam) == Jam::crush;
        if (world.cores[slot].active) state.drivers.push_back({slot, to_point(move.by), crushes});
    }
    std::sort(state.drivers.begin(), state.drivers.end(),
              [](const Driver& a, const Driver& b) { return a.slot < b.slot; });

    solve_push(world, journal, pushable, state);
    apply(world, journal, state);
    list_pinned(world, state, report != nullptr ? &report->pinned : nullptr);

    PushResult result{.pinned = static_cast<int>(state.caught.size())};
    for (const Displacement& one : state.moved) {
        result.pushed += static_cast<int>(one.pushed);
        result.carried += static_cast<int>(one.carried);
    }
    result.halted = std::any_of(state.drivers.begin(), state.drivers.end(),
                                [](const Driver& d) { return d.halted_at != never; });
    if (report != nullptr) {
        report->moved.insert(report->moved.end(), state.moved.begin(), state.moved.end());
        if (report->moved.size() > state.moved.size()) merge_displacements(report->moved);
    }
    return result;
}

Point run_leg(WorldData& world, Journal& journal, Slot mover, Point by, const Escort& escort,
              Report* report) {
    const Point start = world.rests[mover].at;
    const Push move{world.handle(mover), to_vec(by)};
    run_push(world, journal, {&move, 1}, Jam::stop, escort.among, report);
    return world.rests[mover].at - start;
}

}  // namespace detail

PushResult World::push(Body body, Vec2 by, const PushOptions& options, Report* report, Predicate pushable) {
    return push({Push{body, by}}, options, report, pushable);
}

PushResult World::push(std::span<const Push> moves, const PushOptions& options, Report* report,
                       Predicate pushable) {
    detail::WorldData& world = *data_;
    const detail::Call call(world, "push");
    detail::clear(report);
    if (!detail::check_push(call, world, moves, options)) return {};
    {
        detail::MotionScratch& scratch = scratch_of(world);
        detail::Journal journal(world, scratch.journal);
        const PushResult result =
            run_push(world, journal, moves, options.jam, {world, options.filter, pushable}, report);
        if (journal.in_range() && options.trial) return result;
        if (journal.in_range()) {
            journal.commit();
            for (const Displacement& one : scratch.push.moved)
                world.cores[world.slot_of(one.body)].carries = true;
            return result;
        }
    }
    detail::clear(report);
    static_cast<void>(call.in_range(false));
    return {};
}

}  // namespace abut
