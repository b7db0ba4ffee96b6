// Now and then the grid has no place for a body, as in a thin wedge. The run fails, and in the next one
// whatever drove the body there makes its concession short of that time.
#include <utility>

#include "motion/push_solver.hpp"

namespace abut::detail {

namespace {

// So many failures take a body back by no more than a flush gap.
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
            if (!is_passive(one.leader.part) || std::exchange(leader.visit, visit_) == visit_) return;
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
    std::vector<u32>& suspects = state_.pushers;
    suspects.assign(1, index);
    each_link(index, [&](u32 /*link*/, const Link& one) {
        const u32 other = one.leader.part == index ? one.follower.part : one.leader.part;
        if (one.ghost) return;
        suspects.push_back(other);
        if (parts_[other].source == none) obstacle = (std::min)(obstacle, parts_[other].slot);
    });
    std::erase_if(suspects, [&](u32 one) {
        return parts_[one].source == none || (one == index && parts_[one].culprit.part == none);
    });
    if (suspects.empty()) {
        // Its contacts come and go, and just now it has none with anything that moves.
        const Box around = grown(world_.cores[part.slot].bounds + to_grid(anchor(index)), 2 * touch_distance);
        list_nearby(index, around, state_.beneath);
        for (const Slot slot : state_.beneath) {
            const u32 other = state_.part_of[slot];
            if (other != none && parts_[other].culprit.part != none) suspects.push_back(other);
        }
    }
    if (suspects.empty()) return;

    // A rider that is stuck holds nothing else back, and going back a few steps is better than a crush.
    const auto culprit_of = [&](u32 one) {
        return parts_[one].culprit.part == none ? Culprit{index, true} : parts_[one].culprit;
    };
    const auto cost = [&](u32 one) {
        const auto [culprit, to_crushers] = culprit_of(one);
        const u32 made = parts_[culprit].concession;
        if (to_crushers) return 2;
        if (culprit >= state_.drivers.size()) return one == suspects[0] ? 0 : 3;
        return made == none || state_.concessions[made].failures < gentle_failures ? 1 : 2;
    };
    int least = 3;
    for (const u32 one : suspects) least = (std::min)(least, cost(one));
    u32 source = none;
    for (const u32 one : suspects) {
        if (cost(one) != least) continue;
        blame(culprit_of(one), parts_[one].source, obstacle, part.set_off_at);
        source = (std::min)(source, parts_[one].source);
    }
    if (part.yields && source != index)
        state_.caught.push_back({part.slot, parts_[source].slot, obstacle, 0, false});
}

// Each failure takes the concession back further: a grid step at first. It does not skip the time at which
// the body that failed set off, since that had a place then, and before then there is a gap.
void PushSolver::blame(Culprit culprit, u32 source, Slot obstacle, Time set_off_at) {
    Part& part = parts_[culprit.part];
    if (part.concession == none) {
        part.concession = static_cast<u32>(state_.concessions.size());
        state_.concessions.push_back({part.slot});
    }
    Concession& own = state_.concessions[part.concession];
    own.to_crushers = own.to_crushers || culprit.to_crushers;
    own.obstacle = obstacle;
    if (std::exchange(own.blamed, true)) return;
    const Driver& driver = state_.drivers[source];
    const Time stopped = driver.halted_at == never ? now_ : driver.halted_at;
    const int doublings = (std::min)(own.failures + (std::max)(own.failures - gentle_failures, 0), 42);
    const Time failed_at = (std::min)(own.from, stopped);
    const Time earliest = set_off_at != never && set_off_at < failed_at ? set_off_at : 0;
    own.from = (std::max)(failed_at - time_to_go(i64{1} << doublings, driver.by), earliest);
    own.failed_at = failed_at;
    own.grid_step = time_to_go(1, driver.by);
    ++own.failures;
}

void PushSolver::concede(u32 index) {
    Part& part = parts_[index];
    part.has_conceded = true;
    if (part.commanded) {
        part.halting = true;
        state_.halts.push_back({index, -signs(state_.drivers[index].by)});
        return;
    }
    each_bearing_on(index, [](u32 /*link*/, Link& one) { one.alive = false; });
    wake(index);
    repredict(index);
    settle();
}

bool PushSolver::lets_through(u32 index, u32 other) {
    const Part& part = parts_[index];
    if (!part.has_conceded || !parts_[other].commanded || !state_.drivers[other].crushes) return false;
    const Concession& own = state_.concessions[part.concession];
    if (!own.to_crushers) return false;
    ghost(other, index);
    state_.caught.push_back({part.slot, parts_[other].slot, own.obstacle, 0, false});
    return true;
}

}  // namespace abut::detail
