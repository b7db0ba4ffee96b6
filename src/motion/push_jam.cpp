// When a body has no way to go. The contacts to blame are flipped one by one, so that what pushed it must
// give way in turn. When that comes back to the drivers, it is a jam.
#include <utility>

#include "motion/push_solver.hpp"

namespace abut::detail {

void PushSolver::resist(u32 index, const Projection& conflict, bool of_position) {
    // An old tangent has left its curve by a little, which may be just the room that it takes. And an old
    // contact that has all but slid off its face does not know of the corner there.
    bool has_stale_link = false;
    each_bearing_on(index, [&](u32 /*link*/, Link& one) {
        const bool is_exact =
            one.face.radius == 0 && (on_axis(one.face.normal) || !is_zero(one.face.other_normal));
        one.alive = one.made_at == now_ || is_exact || !may_be_missed(one);
        has_stale_link = has_stale_link || !one.alive;
    });
    if (has_stale_link) {
        wake(index);
        repredict(index);
        return;
    }

    Link* weakest = nullptr;
    Link* corner = nullptr;
    each_bearing_on(index, [&](u32 /*link*/, Link& one) {
        const auto is = [&](const Bound* bound) {
            return bound->normal == one.face.normal && bound->level == level_of(one, of_position);
        };
        if (conflict.first != nullptr && !is(conflict.first) && !is(conflict.second)) return;
        one.jammed_at = now_;
        if (one.turned_at != now_ && is_at_corner(one)) corner = &one;
        if (!is_passive(one.leader.part) || one.flipped_at == now_) return;
        if (weakest == nullptr || parts_[one.leader.part].slot < parts_[weakest->leader.part].slot)
            weakest = &one;
    });
    if (corner != nullptr) {
        take_other_face(*corner);
    } else if (weakest != nullptr) {
        flip(*weakest);
    } else {
        jam(index);
    }
}

// A body that turns another way may miss a curve, or the very end of a face.
bool PushSolver::may_be_missed(const Link& link) {
    const Face& face = link.face;
    if (face.radius > 0) return true;
    const I128 at = dot(perp(face.normal), to_grid(anchor(link.follower.part) - anchor(link.leader.part)));
    const I128 little = product(touch_distance, longer_side(face.normal));
    return at < face.stretch.low + little || at > face.stretch.high - little;
}

bool PushSolver::is_at_corner(const Link& link) {
    const Point n = link.face.other_normal;
    const Point fine = anchor(link.follower.part) - anchor(link.leader.part);
    return !is_zero(n) && gap_within(-fine_gap(link.face.other_gap, n, fine), n, fine_slack);
}

void PushSolver::take_other_face(Link& link) {
    Face& face = link.face;
    std::swap(face.normal, face.other_normal);
    std::swap(face.gap, face.other_gap);
    std::swap(face.stretch, face.other_stretch);
    link.turned_at = now_;
    each_bearing_on(link.follower.part, [](u32 /*link*/, Link& one) { one.jammed_at = never; });
    wake(link.follower.part);
    repredict(link.follower.part);
}

bool PushSolver::reaches_in(const Part& pusher) const {
    return pusher.reached_by != none &&
           dot(state_.links[pusher.reached_by].face.normal, pusher.line.velocity) > 0;
}

// Lists the jam's members and pushers, and finds its obstacle. False if a contact in it has yet to be
// flipped: then the flips that led here were the wrong ones to try, and are taken back.
bool PushSolver::trace_jam(u32 root, Slot& obstacle) {
    auto& members = state_.members;
    members.assign(1, root);
    state_.pushers.clear();
    parts_[root].visit = ++visit_;
    parts_[root].reached_by = none;
    if (parts_[root].commanded) state_.pushers.push_back(root);

    Link* untried = nullptr;
    for (std::size_t i = 0; i < members.size() && untried == nullptr; ++i) {
        obstacle = (std::min)(obstacle, parts_[members[i]].stuck_in);
        each_bearing_on(members[i], [&](u32 link, Link& one) {
            Part& leader = parts_[one.leader.part];
            if (one.jammed_at != now_ || untried != nullptr) return;
            const bool is_member = is_passive(one.leader.part);
            if (is_member && one.flipped_at != now_ && parts_[members[i]].yields && !parts_[root].commanded)
                untried = &one;
            const bool comes_on = dot(one.face.normal, leader.line.velocity) > 0;
            if (!is_member && !(leader.commanded && (leader.yields || comes_on))) {
                obstacle = (std::min)(obstacle, leader.slot);
                return;
            }
            const bool is_new = std::exchange(leader.visit, visit_) != visit_;
            if (is_new) (is_member ? members : state_.pushers).push_back(one.leader.part);
            // A hollow pusher may also hold the chain back, with another face.
            if (is_new || (!is_member && one.leader.part != root && comes_on && !reaches_in(leader)))
                leader.reached_by = link;
        });
    }
    if (untried == nullptr) return true;
    for (u32 at = untried->follower.part; parts_[at].reached_by != none;) {
        Link& back = state_.links[parts_[at].reached_by];
        at = back.follower.part;
        if (std::exchange(back.firm_at, now_) != now_) flip(back);
    }
    flip(*untried);
    wake(root);
    return false;
}

void PushSolver::jam(u32 root) {
    Slot obstacle = no_slot;
    if (!trace_jam(root, obstacle) || drop_through_plank()) return;
    auto& pushers = state_.pushers;
    if (pushers.empty()) {
        // What drives it may have stopped already, and the news be on its way.
        const auto is_waiting = [&](u32 member) { return parts_[member].to_solve; };
        if (std::any_of(state_.members.begin(), state_.members.end(), is_waiting)) {
            restart_members();
        } else {
            fail(root);
        }
        return;
    }
    std::sort(pushers.begin(), pushers.end());
    if (go_as_one(pushers[0], obstacle == no_slot)) return;

    // Actors and crates give up first, then the solids that stop; if only crushers are left, they go on.
    const auto resolve = [&](u32 driver) {
        if (world_.cores[parts_[driver].slot].role != Role::solid) return 0;
        return !state_.drivers[driver].crushes || parts_[root].commanded ? 1 : 2;
    };
    int least = 2;
    for (const u32 driver : pushers) least = (std::min)(least, resolve(driver));
    if (obstacle == no_slot && pushers.size() > 1) obstacle = parts_[pushers[1]].slot;

    const Part& lead = parts_[pushers[0]];
    i64 depth = 0;
    if (reaches_in(lead)) {
        const Point n = resized(state_.links[lead.reached_by].face.normal, fine_step * fine_step);
        depth =
            narrow(shift_rounded(dot(n, fine_travel(lead.line.velocity, end_of_time - now_)), 3 * fine_bits));
    }
    for (const u32 member : state_.members) {
        if (!parts_[member].commanded)
            state_.caught.push_back({parts_[member].slot, lead.slot, obstacle, depth, false});
    }

    std::erase_if(pushers, [&](u32 driver) { return resolve(driver) != least; });
    if (least == 2) {
        const u32 traced = visit_;
        for (const u32 driver : pushers) crush(driver, traced);
        restart_members();
        return;
    }
    // A lone pusher rounds back from the contact. Of several, the first takes the leftover step.
    const Point lean = signs(state_.drivers[pushers[0]].by) * (pushers.size() > 1 ? 1 : -1);
    for (const u32 driver : pushers) {
        parts_[driver].halting = true;
        state_.halts.push_back({driver, lean});
    }
    parts_[root].blocked = true;
    state_.blocked.push_back(root);
}

// The velocity nearest their driver's that the jam's members may all take. It adds to them any that are in
// their way and can go along.
std::optional<Point> PushSolver::joint_velocity(u32 driver) {
    const Point wish = parts_[driver].line.velocity;
    auto& members = state_.members;
    state_.bounds.clear();
    for (std::size_t done = 0; done < members.size();) {
        const u32 member = members[done++];
        if (!is_passive(member) || parts_[member].stuck_in != no_slot) return std::nullopt;
        each_bearing_on(member, [&](u32 /*link*/, const Link& one) {
            Part& leader = parts_[one.leader.part];
            if (leader.visit == visit_ && !leader.commanded) return;
            const auto allows = [&](Point n) { return dot(n, wish - leader.line.velocity) >= 0; };
            if (!allows(one.face.normal) && may_be_missed(one)) return;
            if (allows(one.face.normal) || !is_passive(one.leader.part)) {
                add_bound(one, false);
            } else {
                leader.visit = visit_;
                members.push_back(one.leader.part);
            }
        });
    }
    return project_velocity(wish, state_.bounds).point;
}

// Bodies that wedge one another may still have a way to go, all together with their driver. Only a ring
// that nothing else holds may also turn aside, since a face drags nothing.
bool PushSolver::go_as_one(u32 driver, bool may_turn) {
    auto& members = state_.members;
    if (std::all_of(members.begin(), members.end(), [&](u32 one) { return parts_[one].joined_at == now_; }))
        return false;
    const std::size_t jammed = members.size();
    const std::optional<Point> velocity = joint_velocity(driver);
    const Line lead = parts_[driver].line;
    if (!velocity || (!may_turn && *velocity != lead.velocity)) {
        for (; members.size() > jammed; members.pop_back()) parts_[members.back()].visit = 0;
        return false;
    }
    for (const u32 member : members) {
        Part& part = parts_[member];
        // Rounding may call for flips of its own, so those made are taken back.
        each_link(member, [&](u32 /*link*/, Link& one) {
            // A body beside the jam may be losing what drives it.
            wake(one.follower.part);
            if (one.flipped_at == now_ && one.firm_at != now_) one.reverse();
            one.jammed_at = one.flipped_at = one.firm_at = one.turned_at = never;
            one.alive = !may_be_missed(one);
        });
        if (std::exchange(part.joined, driver) == none) state_.joined.push_back(member);
        part.joined_at = now_;
        part.joint_velocity = *velocity;
        const Point offset = anchor(member) - anchor(driver) - fine_travel(*velocity - lead.velocity, now_);
        set_line(member, {lead.start + to_grid(offset), *velocity});
        wake(member);
        repredict(member);
    }
    return true;
}

// They stay as one only until something changes for the pusher or for one of them.
void PushSolver::disband(u32 driver) {
    std::erase_if(state_.joined, [&](u32 member) {
        if (parts_[member].joined != driver) return false;
        parts_[member].joined = none;
        wake(member);
        return true;
    });
}

// A rising one-way platform lets a body fall through rather than pin it.
bool PushSolver::drop_through_plank() {
    for (const u32 member : state_.members) {
        u32 plank = none;
        each_bearing_on(member, [&](u32 /*link*/, const Link& one) {
            const bool lifts = along(world_.up, one.face.normal) > 0 &&
                               along(world_.up, parts_[one.leader.part].line.velocity) > 0;
            if (one.jammed_at == now_ && one.face.one_way && lifts) plank = one.leader.part;
        });
        if (plank == none) continue;
        ghost(member, plank);
        restart_members();
        return true;
    }
    return false;
}

// The nearest actor along the chain, or else the crate next to the pusher, is overlapped from behind. The
// chain's members were last visited no sooner than `traced`.
void PushSolver::crush(u32 driver, u32 traced) {
    auto& frontier = state_.frontier;
    frontier.assign(1, driver);
    parts_[driver].visit = ++visit_;
    std::optional<std::pair<u32, u32>> victim;
    bool is_actor = false;
    for (std::size_t i = 0; i < frontier.size() && !is_actor; ++i) {
        const u32 behind = frontier[i];
        each_link(behind, [&](u32 link, const Link& one) {
            const u32 ahead = one.leader.part == behind ? one.follower.part : one.leader.part;
            const bool is_in_jam =
                behind == driver ? link == parts_[driver].reached_by : one.jammed_at == now_ && !one.ghost;
            if (!is_in_jam || is_actor || !parts_[ahead].yields || parts_[ahead].visit < traced ||
                std::exchange(parts_[ahead].visit, visit_) == visit_)
                return;
            is_actor = world_.cores[parts_[ahead].slot].role == Role::actor;
            if (is_actor || !victim) victim = {behind, ahead};
            frontier.push_back(ahead);
        });
    }
    if (victim) ghost(victim->first, victim->second);
}

// Forgets who gave way to whom, now that the reason is gone.
void PushSolver::restart_members() {
    for (const u32 member : state_.members) {
        each_bearing_on(member, [&](u32 /*link*/, Link& one) {
            one.jammed_at = never;
            if (one.flipped_at == now_) one.alive = false;
        });
        wake(member);
        repredict(member);
    }
}

// Drivers halt only when an instant's events are over, so that every chain that jams at once is seen.
void PushSolver::halt_drivers() {
    for (const PushState::Halt& halt : state_.halts) {
        if (parts_[halt.driver].commanded) freeze(halt.driver, halt.lean);
    }
    state_.halts.clear();
    for (const u32 index : state_.blocked) {
        parts_[index].blocked = false;
        wake(index);
        repredict(index);
    }
    state_.blocked.clear();
    settle();
}

// Stops a driver and all that is linked to it together, rounding them alike so that they stay flush.
void PushSolver::freeze(u32 driver, Point lean) {
    auto& group = state_.frontier;
    group.assign(1, driver);
    parts_[driver].visit = ++visit_;
    const auto enlist = [&](u32 index) {
        Part& part = parts_[index];
        const bool stops = part.commanded ? part.halting : part.yields;
        if (stops && std::exchange(part.visit, visit_) != visit_) group.push_back(index);
    };
    const auto leaned = [](i64 fine, i64 way) {
        // A place on the grid is known only to within a few fine units.
        constexpr i64 doubt = 4;
        return (fine + fine_step / 2 + way * (fine_step / 2 - doubt)) >> fine_bits;
    };
    for (std::size_t done = 0; done < group.size();) {
        const u32 index = group[done++];
        Part& part = parts_[index];
        each_link(index, [&](u32 /*link*/, Link& one) {
            if (one.ghost) return;
            const u32 other = one.leader.part == index ? one.follower.part : one.leader.part;
            enlist(other);
            wake(other);
            one.alive = false;
        });
        for (const Tether& tie : world_.followers_of(part.slot)) {
            if (state_.part_of[tie.to] != none) enlist(state_.part_of[tie.to]);
        }
        const Point fine = anchor(index);
        const bool has_left_home = part.commanded || !is_zero(to_grid(fine));
        const Point place =
            has_left_home ? Point{leaned(fine.x, lean.x), leaned(fine.y, lean.y)} : Point{0, 0};
        if (std::exchange(part.commanded, false)) {
            state_.drivers[index].halted_at = now_;
            disband(index);
        }
        part.anchor = place * fine_step;
        part.line = {place, {0, 0}};
        part.cause = {};
        wake(index);
        repredict(index);
    }
}

}  // namespace abut::detail
