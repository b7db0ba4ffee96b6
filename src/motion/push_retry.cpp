// Now and then the grid has no place for a body, as in a thin wedge. The run fails, and in the next one the
// drivers to blame stop short of that time. One that crushes goes on instead, through what it bore on.
#include <utility>

#include "motion/push_solver.hpp"

namespace abut::detail {

namespace {

// So many failures take a driver back by no more than a flush gap.
constexpr int gentle_failures = 4;

}  // namespace

// A body that goes round in circles without getting anywhere is given up on.
bool PushSolver::spend_work(u32 index) {
    Part& part = parts_[index];
    if (now_ - part.working_since >= moment_) {
        part.working_since = now_;
        part.work = 0;
    }
    if (++part.work % 32 == 0) untangle(index);
    if (part.work <= 256 + 8 * part.link_count) return true;
    fail(index);
    return false;
}

// Bodies that give way to one another in a ring may never agree. Flipping the newest contact opens the ring.
void PushSolver::untangle(u32 index) {
    auto& frontier = state_.frontier;
    frontier.assign(1, index);
    ++visit_;
    for (std::size_t i = 0; i < frontier.size() && parts_[index].visit != visit_; ++i) {
        each_bearing_on(frontier[i], [&](u32 link, const Link& one) {
            Part& leader = parts_[one.leader.part];
            if (!leader.yields || leader.commanded || std::exchange(leader.visit, visit_) == visit_) return;
            leader.reached_by = link;
            frontier.push_back(one.leader.part);
        });
    }
    if (parts_[index].visit != visit_) return;
    u32 newest = parts_[index].reached_by;
    for (u32 at = state_.links[newest].follower.part; at != index;
         at = state_.links[parts_[at].reached_by].follower.part) {
        newest = (std::max)(newest, parts_[at].reached_by);
    }
    flip(state_.links[newest]);
}

void PushSolver::fail(u32 index) {
    Part& part = parts_[index];
    // What stands still goes on stopping others, and the failure is that of what runs into it.
    if (!part.tracked && !part.yields) {
        each_bearing_on(index, [&](u32 /*link*/, const Link& one) {
            if (parts_[one.leader.part].tracked) fail(one.leader.part);
        });
        return;
    }
    failed_ = part.failed = true;

    Slot obstacle = no_slot;
    std::vector<u32>& sources = state_.pushers;
    sources.assign(1, part.source);
    each_link(index, [&](u32 /*link*/, const Link& one) {
        const Part& other = parts_[one.leader.part == index ? one.follower.part : one.leader.part];
        if (one.ghost) return;
        sources.push_back(other.source);
        if (other.source == none) obstacle = (std::min)(obstacle, other.slot);
    });
    std::erase(sources, none);
    if (sources.empty()) return;

    // Going back a few steps is better than a crush.
    const bool can_spare = std::any_of(sources.begin(), sources.end(), [&](u32 driver) {
        return !state_.drivers[driver].crushes && state_.drivers[driver].failures < gentle_failures;
    });
    for (const u32 driver : sources) {
        if (!can_spare || !state_.drivers[driver].crushes) blame(driver, obstacle);
    }
    const u32 source = *std::min_element(sources.begin(), sources.end());
    if (part.yields && source != index)
        state_.caught.push_back({part.slot, parts_[source].slot, obstacle, 0, false});
}

// Each failure takes the driver back further: a grid step at first.
void PushSolver::blame(u32 driver, Slot obstacle) {
    Driver& own = state_.drivers[driver];
    if (std::exchange(own.blamed, true)) return;
    const Time stopped = own.halted_at == never ? now_ : own.halted_at;
    const int doublings = (std::min)(own.failures + (std::max)(own.failures - gentle_failures, 0), 42);
    own.limit = (std::max)((std::min)(own.limit, stopped) - time_to_go(i64{1} << doublings, own.by), Time{0});
    ++own.failures;
    if (!own.crushes) return;
    each_link(driver, [&](u32 /*link*/, const Link& one) {
        const Part& other = parts_[one.follower.part];
        if (other.yields) state_.victims.push_back({driver, other.slot, obstacle});
    });
}

void PushSolver::reach_limit(u32 driver) {
    if (!state_.drivers[driver].crushes) {
        parts_[driver].halting = true;
        state_.halts.push_back({driver, -signs(state_.drivers[driver].by)});
        return;
    }
    for (const PushState::Victim& victim : state_.victims) {
        if (victim.driver != driver) continue;
        const u32 index = part_for(victim.slot);
        ghost(driver, index);
        wake(index);
        state_.caught.push_back({victim.slot, parts_[driver].slot, victim.obstacle, 0, false});
    }
    settle();
}

}  // namespace abut::detail
