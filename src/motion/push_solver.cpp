#include "motion/push_solver.hpp"

#include <tuple>
#include <utility>

#include "world/obstacles.hpp"

namespace abut::detail {

namespace {

// Parts are numbered in an order that depends on slots alone, so this order does too.
bool is_later(const Event& a, const Event& b) {
    const auto key = [](const Event& e) {
        return std::tuple(e.time, e.type, e.a, e.b, e.versions[0], e.versions[1], e.face.normal.x,
                          e.face.normal.y, e.face.gap, e.face.stretch.low, e.face.stretch.high);
    };
    return a.time != b.time ? a.time > b.time : key(a) > key(b);
}

}  // namespace

PushSolver::PushSolver(const Selection& pushable, PushState& state)
    : world_(pushable.world()), pushable_(pushable), state_(state), parts_(state.parts) {
    for (u32 i = 0; i < parts_.size(); ++i) state.part_of[parts_[i].slot] = none;
    state.moving.clear();
    if (state.part_of.size() < world_.cores.size()) state.part_of.resize(world_.cores.size(), none);
    parts_.clear();
    state.links.clear();
    state.events.clear();
    state.to_solve.clear();
    state.to_predict.clear();
    state.blocked.clear();
    state.joined.clear();
    state.halts.clear();
    state.to_free.clear();
}

bool PushSolver::run() {
    const auto count = static_cast<u32>(state_.drivers.size());
    for (const Driver& driver : state_.drivers) {
        parts_[part_for(driver.slot)].commanded = true;
        moment_ = (std::min)(moment_, time_to_go(one_pixel / 16, driver.by));
    }
    for (u32 i = 0; i < state_.concessions.size(); ++i) {
        Concession& one = state_.concessions[i];
        const u32 index = part_for(one.body);
        one.blamed = false;
        parts_[index].concession = i;
        parts_[index].has_conceded = one.from == 0;
        if (one.from > 0) schedule({one.from, Event::Type::concession, index, none, {}, {}});
    }
    for (u32 i = 0; i < count; ++i) start(i);

    auto& events = state_.events;
    for (settle(); !events.empty() || !state_.halts.empty();) {
        if (!state_.halts.empty() && (events.empty() || events.front().time > now_)) {
            halt_drivers();
            continue;
        }
        std::pop_heap(events.begin(), events.end(), is_later);
        const Event event = events.back();
        events.pop_back();
        handle(event);
    }
    now_ = end_of_time;
    for (u32 i = 0; i < parts_.size(); ++i) anchor(i);
    return !failed_;
}

u32 PushSolver::part_for(Slot slot) {
    u32& index = state_.part_of[slot];
    if (index != none) return index;
    const bool can_yield = is_pushable(world_.cores[slot].role) && pushable_.passes(slot);
    index = parts_.grow();
    parts_[index] = {.slot = slot};
    parts_[index].yields = can_yield;
    return index;
}

void PushSolver::start(u32 driver) {
    Driver& own = state_.drivers[driver];
    Part& part = parts_[driver];
    own.halted_at = never;
    part.source = driver;
    if (!own.crushes) part.culprit = {driver};
    part.forced = world_.cores[part.slot].role == Role::solid;
    check_for_overlap(driver, part.slot);
    if (part.overlaps) ask_to_free(driver, no_slot);
    if (part.has_conceded || !part.commanded) {
        own.halted_at = 0;
        part.commanded = false;
        return;
    }
    set_line(driver, {{0, 0}, own.by});
}

bool PushSolver::yields(u32 index, u32 source, u32 carrier) {
    if (!parts_[index].yields) return false;
    const Slot pusher = source == none ? no_slot : parts_[source].slot;
    check_for_overlap(index, pusher);
    if (parts_[index].overlaps) ask_to_free(index, pusher, carrier);
    return true;
}

void PushSolver::ask_to_free(u32 index, Slot by, u32 carrier) {
    const bool is_driver = index < state_.drivers.size();
    const Slot slot = parts_[index].slot;
    const bool may_move = parts_[index].yields || (is_driver && is_pushable(world_.cores[slot].role));
    if (may_move && !std::binary_search(state_.tried.begin(), state_.tried.end(), slot))
        state_.to_free.push_back({slot, by, carrier, {0, 0}});
}

// Bodies that overlap from the start get one try at being freed. Those that still do pass through each other.
void PushSolver::check_for_overlap(u32 index, Slot pusher) {
    Part& part = parts_[index];
    if (part.checked_for_overlap) return;
    part.checked_for_overlap = true;
    std::vector<Slot>& others = state_.overlapped;
    others.clear();
    const Obstacles obstacles(world_, part.slot);
    BodySweeper(obstacles, world_.up, OneWay::never_blocks)
        .each_overlap(world_.figure(part.slot), [&](Slot other, const Meeting& /*meeting*/) {
            if (others.empty() || others.back() != other) others.push_back(other);
            return true;
        });
    if (others.empty()) return;
    part.overlaps = true;
    std::sort(others.begin(), others.end());

    const auto is_loose = [&](Slot slot) { return is_pushable(world_.cores[slot].role); };
    for (const Slot slot : others) {
        ghost(index, part_for(slot));
        if (is_loose(part.slot) && (!is_loose(slot) || part.commanded))
            part.stuck_in = (std::min)(part.stuck_in, slot);
    }
    // It stays put, so it presses on none of them.
    if (part.stuck_in != no_slot && !part.commanded) return;
    for (const Slot slot : others) {
        const u32 other = part_for(slot);
        ask_to_free(other, part.slot);
        if (!is_loose(slot) || parts_[other].tracked || parts_[other].commanded) continue;
        parts_[other].stuck_in = (std::min)(parts_[other].stuck_in, part.slot);
        if (pusher != no_slot) state_.caught.push_back({slot, pusher, no_slot, 0, true});
    }
    if (part.stuck_in != no_slot) part.commanded = false;
}

// Several changes at one instant all start from here, so that their rounding does not add up.
Point PushSolver::anchor(u32 index) {
    Part& part = parts_[index];
    if (part.anchored_at != now_) {
        part.anchored_at = now_;
        part.anchor = part.line.fine_at(now_);
        Cause& past = part.past_cause;
        if (part.cause.by != no_slot)
            past = {part.cause.by, past.pushed || part.cause.pushed, past.carried || part.cause.carried};
    }
    return part.anchor;
}

void PushSolver::set_line(u32 index, const Line& line) {
    Part& part = parts_[index];
    if (line == part.line) return;
    anchor(index);
    if (part.set_off_at == never) part.set_off_at = now_;
    part.line = line;
    repredict(index);
    if (part.commanded) disband(index);
    each_link(index, [&](u32 /*link*/, Link& one) {
        if (one.ghost || one.leader.part != index) return;
        wake(one.follower.part);
        // Nothing need slip round the corner of a body that has stopped after all.
        if (one.turned_at == now_ && is_zero(line.velocity)) one.alive = false;
    });
}

void PushSolver::wake(u32 index) {
    if (!std::exchange(parts_[index].to_solve, true)) state_.to_solve.push_back(index);
}

void PushSolver::repredict(u32 index) {
    ++parts_[index].version;
    if (!std::exchange(parts_[index].to_predict, true)) state_.to_predict.push_back(index);
}

void PushSolver::schedule(const Event& event) {
    state_.events.push_back(event);
    std::push_heap(state_.events.begin(), state_.events.end(), is_later);
}

// Passes every change on, and then looks ahead from each.
void PushSolver::settle() {
    std::size_t solved = 0;
    for (std::size_t predicted = 0;
         solved < state_.to_solve.size() || predicted < state_.to_predict.size();) {
        if (solved < state_.to_solve.size()) {
            const u32 index = state_.to_solve[solved++];
            parts_[index].to_solve = false;
            solve(index);
        } else {
            const u32 index = state_.to_predict[predicted++];
            parts_[index].to_predict = false;
            predict(index, true);
        }
    }
    state_.to_solve.clear();
    state_.to_predict.clear();
}

void PushSolver::handle(const Event& event) {
    const Part& part = parts_[event.a];
    const auto is_current = [&] {
        return part.version == event.versions[0] && parts_[event.b].version == event.versions[1];
    };
    now_ = event.time;
    switch (event.type) {
        case Event::Type::concession: concede(event.a); return;
        case Event::Type::release:
            if (part.solution != event.versions[0]) return;
            state_.links[event.b].alive = false;
            parts_[event.a].released_from = state_.links[event.b].face.normal;
            parts_[event.a].released_at = now_;
            wake(event.a);
            settle();
            return;
        case Event::Type::horizon:
            if (part.version == event.versions[0]) predict(event.a, false);
            return;
        default:
            if (!is_current() || is_ghosted(event.a, event.b)) return;
            handle_contact(event);
            settle();
            // With their lines unchanged, nothing else will find what these two meet next.
            if (is_current()) predict_pair(event.a, event.b);
    }
}

// A driver gives way only to what overtakes it, or to a solid; and never to its own doing.
bool PushSolver::gives_way(u32 index, u32 to, Point normal) const {
    const Part& part = parts_[index];
    if (!part.yields || !part.commanded) return part.yields;
    return parts_[to].source != index && dot(normal, parts_[to].line.velocity) > 0 &&
           (parts_[to].forced || dot(normal, state_.drivers[index].by) >= 0);
}

void PushSolver::handle_contact(const Event& event) {
    const u32 a = event.a;
    const u32 b = event.b;
    if (lets_through(a, b) || lets_through(b, a)) return;
    const Point n = event.face.normal;
    const bool a_can = yields(a, parts_[b].source) && gives_way(a, b, n);
    const bool b_can = yields(b, parts_[a].source) && gives_way(b, a, -n);
    // Of two that both can, the one that is coming on less gives way. Of two that cannot, a driver is held
    // up.
    const int a_lags = order(-dot(n, parts_[a].line.velocity), dot(n, parts_[b].line.velocity));
    bool a_follows = a_can;
    if (a_can == b_can) a_follows = a_lags == 0 ? parts_[a].slot > parts_[b].slot : (a_lags < 0) == a_can;

    // One that the other moves, or that has just been made to give way, goes on giving way.
    each_between(a, b, [&](u32 /*link*/, const Link& one) {
        const bool stands =
            one.flipped_at == now_ || parts_[one.follower.part].cause.by == parts_[one.leader.part].slot;
        if (stands && is_passive(a) && is_passive(b)) a_follows = one.follower.part == a;
    });

    Link& made = state_.links[a_follows ? link(b, a, event.face) : link(a, b, event.face.reversed())];
    made.struck = true;
    wake(made.follower.part);
    align_with(made);
}

u32 PushSolver::link(u32 leader, u32 follower, const Face& face) {
    u32 index = none;
    each_between(leader, follower, [&](u32 other, const Link& one) {
        const Point normal = one.follower.part == follower ? one.face.normal : -one.face.normal;
        if (!one.ghost && normal == face.normal && one.face.gap == face.gap) index = other;
    });
    if (index == none) {
        index = state_.links.grow();
        state_.links[index] = {{leader, std::exchange(parts_[leader].first_link, index)},
                               {follower, std::exchange(parts_[follower].first_link, index)},
                               face};
        ++parts_[leader].link_count;
        ++parts_[follower].link_count;
    }
    Link& made = state_.links[index];
    made.made_at = now_;
    made.face.radius = (std::min)(made.face.radius, face.radius);
    made.face.stretch = made.face.radius > 0 ? face.stretch : join(made.face.stretch, face.stretch);
    return index;
}

void PushSolver::ghost(u32 a, u32 b) {
    each_between(a, b, [](u32 /*index*/, Link& one) { one.alive = false; });
    state_.links[link(a, b, {})].ghost = true;
    for (const u32 one : {a, b}) {
        if (parts_[one].joined != none) disband(parts_[one].joined);
    }
}

bool PushSolver::is_ghosted(u32 a, u32 b) {
    bool found = false;
    each_between(a, b, [&](u32 /*index*/, const Link& one) { found = found || one.ghost; });
    return found;
}

void PushSolver::flip(Link& link) {
    link.reverse();
    link.flipped_at = now_;
    wake(link.leader.part);
    wake(link.follower.part);
    align_with(link);
}

// Two bodies that each gave way to the other, on different faces, might never agree.
void PushSolver::align_with(const Link& link) {
    const u32 leader = link.leader.part;
    if (!is_passive(leader) || !is_passive(link.follower.part)) return;
    each_between(leader, link.follower.part, [&](u32 /*index*/, Link& one) {
        if (one.leader.part == leader) return;
        one.reverse();
        one.flipped_at = link.flipped_at;
        wake(leader);
    });
}

}  // namespace abut::detail
