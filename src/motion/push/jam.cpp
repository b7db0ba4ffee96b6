// Ends a jam: the weakest in it gives way, halts or is crushed.
#include "motion/push/island.hpp"

namespace abut::detail::pushing {

Island::End Island::end_of(u32 index, std::size_t side) const {
    const Solver::Plane& plane = jam().solver().planes[index];
    const Stride::Parting& parting = jam().partings()[index];
    const u32 own = side == 0 ? plane.a : plane.b;
    const Stride::Member& member = jam().members()[own];
    const bool is_loose = jam().solver().bodies[own].loose;
    Driver* driver = member.lead != none && !is_loose ? driver_of(member.slot) : nullptr;
    return {member,
            jam().members()[side == 0 ? plane.b : plane.a],
            is_loose,
            side == 0 ? parting.divide.normal : -parting.divide.normal,
            parting.one_way[side],
            parting.is_step,
            driver != nullptr && driver->state == Driver::State::driving ? driver : nullptr};
}

void Island::list_knots() {
    const std::vector<Solver::Plane>& planes = jam().solver().planes;
    room_.knotted.clear();
    for (u32 i = 0; i < planes.size(); ++i) {
        if (planes[i].bears) room_.knotted.emplace_back(planes[i].knot, i);
    }
    std::ranges::sort(room_.knotted);
}

void Island::end_jam() {
    list_knots();
    room_.halting.clear();
    has_given_way_ = false;
    const std::size_t first_caught = room_.caught.size();
    for (auto first = room_.knotted.begin(); first != room_.knotted.end();) {
        const auto last = std::find_if(first, room_.knotted.end(),
                                       [&](const auto& one) { return one.first != first->first; });
        undo_knot({first, last});
        first = last;
    }
    if (!has_given_way_ && room_.halting.empty()) give_up();

    // Where several halt together, each takes what room is left. Along the axes that is one step: a tie.
    const bool is_tie = jam().is_jammed_along_axes();
    std::ranges::sort(room_.halting, {}, is_tie ? &Driver::slot : &Driver::rank);
    room_.halting.erase(std::unique(room_.halting.begin(), room_.halting.end()), room_.halting.end());
    const i64 barrier = is_tie ? 2 : probe_length;
    for (Driver* driver : room_.halting) {
        if (room_.leads.size() < 2) break;
        solo_ = driver;
        creep(barrier);
        solo_ = nullptr;
    }
    for (Caught& one : std::span(room_.caught).subspan(first_caught)) {
        const Driver& driver = *driver_of(one.pusher);
        const i64 radius = farthest_from(world_.rests[one.pusher].at, world_.cores[one.body].bounds);
        one.depth = (std::max)(fine_along(one.normal, driver.by - driver.gone), i64{0}) +
                    arc_length(radius, driver.turn - driver.turned);
    }
    for (Driver* driver : room_.halting) halt(*driver);
    // One that was ready to yield, but has not had to, keeps to its line.
    for (Driver& driver : drivers_) {
        if (!room_.halting.empty() && driver.state == Driver::State::yielding &&
            !cast_.records[driver.slot].pushed)
            driver.state = Driver::State::driving;
    }
}

// `room_.slots` lists the drivers that press on the knot.
Island::Strength Island::strength_of(const End& end) const {
    const Slot slot = end.member.slot;
    if (!end.closes()) {
        const bool may_yield = !std::ranges::binary_search(room_.slots, slot) && cast_.may_yield(slot);
        return may_yield ? Strength::bystander : Strength::unmoved;
    }
    if (end.is_one_way) return Strength::one_way;
    if (world_.cores[slot].role != Role::solid) return Strength::pushable;
    return end.driver->crushes ? Strength::crusher : Strength::stopper;
}

// The weakest gives way: a one-way piece, then an actor or crate with a move of its own, then a solid that
// may stop, and last what a crusher bears on.
void Island::undo_knot(Knot knot) {
    const auto for_each_driver = [&](const auto& visit) {
        for (const auto& [id, plane] : knot) {
            for (const std::size_t side : {0U, 1U}) {
                if (const End end = end_of(plane, side); end.driver != nullptr) visit(end);
            }
        }
    };
    const auto is_solid = [&](const End& end) { return world_.cores[end.member.slot].role == Role::solid; };
    room_.slots.clear();
    for_each_driver([&](const End& end) {
        if (end.closes()) room_.slots.push_back(end.member.slot);
    });
    std::ranges::sort(room_.slots);
    const auto rank = [&](const End& end) {
        const Strength strength = strength_of(end);
        return std::pair(strength, strength == Strength::crusher ? 0 : end.member.slot);
    };
    std::optional<End> weakest;
    bool has_solid = false;
    for_each_driver([&](const End& end) {
        has_solid = has_solid || (end.closes() && is_solid(end));
        if (!weakest || rank(end) < rank(*weakest)) weakest.emplace(end);
    });
    if (!weakest || room_.slots.empty()) return;
    const Strength least = strength_of(*weakest);
    if (least >= Strength::stopper || (least == Strength::pushable && !has_solid)) pin(knot, *weakest);
    if (least == Strength::crusher) return crush(knot, *weakest);
    for_each_driver([&](const End& end) {
        if (strength_of(end) != least) return;
        if (least == Strength::one_way) cast_.dropped.add(end.member.slot, end.other.slot);
        if (least == Strength::bystander) {
            end.driver->state = Driver::State::yielding;
            end.driver->yields_to = room_.slots.front();
        }
        if (least >= Strength::pushable) room_.halting.push_back(end.driver);
        has_given_way_ = true;
    });
}

// With nothing to blame, as when the work has run out, whatever bears on anything halts or crushes it.
void Island::give_up() {
    for (u32 i = 0; i < 2 * jam().partings().size(); ++i) {
        const End end = end_of(i / 2, i % 2);
        if (end.driver == nullptr) continue;
        if (is_pushable(world_.cores[end.other.slot].role))
            room_.caught.push_back({end.other.slot, end.member.slot, no_slot, -end.normal});
        if (end.driver->crushes) {
            has_given_way_ = cast_.ghosts.add(end.member.slot, end.other.slot) || has_given_way_;
            Record& record = cast_.records[end.other.slot];
            record.stuck = record.crushed = true;
        } else {
            room_.halting.push_back(end.driver);
        }
    }
    for (Driver& driver : drivers_) {
        if (!has_given_way_ && room_.halting.empty() && driver.state != Driver::State::ended) halt(driver);
    }
}

void Island::halt(Driver& driver) {
    driver.state = Driver::State::ended;
    driver.halted = driver.halted || driver.gone != driver.by || driver.turned != driver.turn;
}

// The first actor in the chain gives way, or else the crate next to the crusher. One that has given way
// before comes first.
void Island::crush(Knot knot, const End& press) {
    const Point onward = -press.normal;
    std::optional<std::pair<int, I128>> best;
    Slot victim = no_slot;
    for (const auto& [id, plane] : knot) {
        for (const std::size_t side : {0U, 1U}) {
            const End end = end_of(plane, side);
            const End rear = end_of(plane, 1 - side);
            const BodyCore& core = world_.cores[end.member.slot];
            const Record* record = cast_.records.find(end.member.slot);
            const bool is_next = rear.driver == press.driver && rear.closes();
            const bool is_crushed = record != nullptr && record->crushed;
            const bool is_actor = core.role == Role::actor && rear.is_loose && dot(end.normal, onward) > 0;
            if (!is_next && !(is_actor && (end.is_loose || is_crushed))) continue;
            const std::pair rank(is_crushed ? 0 : 1 + int{core.role != Role::actor},
                                 dot(onward, core.bounds.lo - world_.cores[press.member.slot].bounds.lo));
            if (best && *best <= rank) continue;
            best = rank;
            victim = end.member.slot;
        }
    }
    for (const auto& [id, plane] : knot) {
        for (const std::size_t side : {0U, 1U}) {
            const End end = end_of(plane, side);
            const End rear = end_of(plane, 1 - side);
            const bool is_next = rear.driver == press.driver && rear.closes();
            const bool is_behind = world_.cores[end.member.slot].role == Role::actor && rear.is_loose &&
                                   dot(end.normal, onward) > 0;
            if (end.member.slot == victim && (is_next || is_behind))
                has_given_way_ = cast_.ghosts.add(victim, rear.member.slot) || has_given_way_;
        }
    }
    Record& record = cast_.records[victim];
    record.stuck = record.crushed = true;
    if (Driver* driver = driver_of(victim); driver != nullptr && driver->state != Driver::State::ended)
        halt(*driver);
}

void Island::pin(Knot knot, const End& press) {
    // What the knot is pressed against is best a body that faces the pusher.
    std::optional<std::pair<bool, Slot>> obstacle;
    const std::size_t first = room_.caught.size();
    for (const auto& [id, plane] : knot) {
        for (const std::size_t side : {0U, 1U}) {
            const End end = end_of(plane, side);
            if (end.member.slot == press.member.slot) continue;
            const bool is_next = end.other.slot == press.member.slot;
            if (end.is_loose || (is_next && is_pushable(world_.cores[end.member.slot].role))) {
                room_.caught.push_back({end.member.slot, press.member.slot, no_slot, -press.normal});
            } else if (const std::pair rank(dot(end.normal, press.normal) <= 0, end.member.slot);
                       !obstacle || rank < *obstacle) {
                obstacle = rank;
            }
        }
    }
    for (Caught& one : std::span(room_.caught).subspan(first))
        one.obstacle = obstacle ? obstacle->second : no_slot;
}

}  // namespace abut::detail::pushing
