// World::push: checks the call, and reports what the solver has done.
#include "motion/push.hpp"

#include <tuple>

#include "motion/push/islands.hpp"
#include "motion/scratch.hpp"

namespace abut {

namespace detail {

namespace {

using pushing::Caught;
using pushing::Driver;
using pushing::Workspace;

Workspace& workspace_of(WorldData& world) {
    std::shared_ptr<Workspace>& room = scratch_of(world).push;
    if (!room) room = std::make_shared<Workspace>();
    return *room;
}

// What a body that was overlapped already is pressed against, and how far in the pusher now is.
void describe_again(const WorldData& world, const Workspace& room, Caught& one) {
    const Point axis = main_axis(room.drivers[room.cast.records.find(one.pusher)->driver].by);
    const Box& pusher = world.cores[one.pusher].bounds;
    const Figure body = world.figure(one.body);
    const Point inward = axis.x + axis.y > 0 ? pusher.hi - body.bounds.lo : pusher.lo - body.bounds.hi;
    one.depth = (std::max)(along(axis, inward), i64{0});
    const Point onward = axis * rounding_slack;
    Obstacles(world, one.body).each({body.bounds, onward}, [&](Slot other, const Figure& figure) {
        const std::optional<Impact> impact = first_impact(body, onward, figure);
        if (other != one.pusher && impact && !impact->inside())
            one.obstacle = (std::min)(one.obstacle, other);
        return true;
    });
}

// Adds to a list in handle order. `merge` is for a body that is in it already.
template <class Entry, class Merge>
void add_sorted(std::vector<Entry>& list, const Entry& entry, Merge&& merge) {
    if (list.empty() || list.back().body < entry.body) return list.push_back(entry);
    const auto place = std::ranges::lower_bound(list, entry.body, {}, &Entry::body);
    if (place->body == entry.body) return merge(*place);
    list.insert(place, entry);
}

void report_moved(const WorldData& world, Workspace& room, Report& report) {
    room.slots.clear();
    for (const pushing::Record& record : room.cast.records.items) {
        if (record.is_reported()) room.slots.push_back(record.slot);
    }
    std::ranges::sort(room.slots);
    for (const Slot slot : room.slots) {
        const pushing::Record& record = *room.cast.records.find(slot);
        const i64 turned = record.driver == pushing::none ? 0 : room.drivers[record.driver].turned;
        const Displacement one{world.handle(slot), world.handle(record.by), to_vec(record.moved),
                               record.pushed,      record.carried,          Fixed::from_raw(turned)};
        add_sorted(report.moved, one, [&](Displacement& whole) {
            whole = {one.body, one.by ? one.by : whole.by, whole.moved + one.moved,
                     whole.pushed || one.pushed, whole.carried || one.carried};
        });
    }
}

PushResult make_moves(WorldData& world, Journal& journal, const pushing::Rules& rules, Report* report) {
    Workspace& room = workspace_of(world);
    run_islands(world, journal, room, rules);

    const auto key = [](const Caught& c) {
        return std::tuple(c.body, c.again, c.depth == 0, c.pusher, c.obstacle, -c.depth);
    };
    std::ranges::sort(room.caught, {}, key);
    room.caught.erase(std::ranges::unique(room.caught, {}, &Caught::body).begin(), room.caught.end());
    PushResult result{.pinned = static_cast<int>(room.caught.size()),
                      .halted = std::ranges::any_of(room.drivers, &Driver::halted)};
    for (const pushing::Record& record : room.cast.records.items) {
        if (!record.is_reported()) continue;
        result.pushed += static_cast<int>(record.pushed);
        result.carried += static_cast<int>(record.carried);
        if (!world.cores[record.slot].carries) journal.note_carrier(record.slot);
    }
    if (report == nullptr) return result;
    report_moved(world, room, *report);
    for (Caught& one : room.caught) {
        if (one.again) describe_again(world, room, one);
        const Pinned pinned{world.handle(one.body), world.handle(one.pusher), world.handle(one.obstacle),
                            Fixed::from_raw(one.depth)};
        add_sorted(report->pinned, pinned, [](const Pinned& /*earlier*/) {});
    }
    return result;
}

bool check_turn(const Call& call, const WorldData& world, Slot slot, Fixed turn) {
    if (turn == 0) return true;
    Placed placed = world.placed(slot);
    placed.angle += turn;
    return call.accept("the turned body", Placement(placed).fault());
}

// Lists the moves of the active bodies as drivers.
bool check_push(const Call& call, WorldData& world, std::span<const Push> moves, const PushOptions& options) {
    if (!call.may_write() || !call.filter(options.filter) || !call.size("step_up", options.step_up))
        return false;
    Workspace& room = workspace_of(world);
    room.drivers.clear();
    room.reached.items.clear();
    for (const Push& move : moves) {
        const Slot slot = call.body(move.body);
        const Jam jam = move.jam.value_or(options.jam);
        if (slot == no_slot || !check_move(call, world, slot, move.by) ||
            !check_turn(call, world, slot, move.turn) || !call.position("belt", move.belt) ||
            !call.require(jam <= Jam::crush, "jam is {}, but must be stop or crush", static_cast<int>(jam)) ||
            !call.require(std::exchange(room.reached[slot].island, 0) != 0,
                          "body {} has two moves, but may have only one", move.body)) {
            return false;
        }
        const BodyCore& core = world.cores[slot];
        if (core.active) {
            room.drivers.push_back({slot, to_point(move.by), move.turn.raw(), to_point(move.belt),
                                    core.role == Role::solid && jam == Jam::crush});
        }
    }
    return true;
}

}  // namespace

Point run_leg(WorldData& world, Journal& journal, Slot mover, Point by, const Escort& escort,
              Report* report) {
    const Point start = world.rests[mover].at;
    workspace_of(world).drivers.assign(1, {mover, by});
    make_moves(world, journal,
               {&escort.among, escort.step_up, mover, escort.push_crates, escort.carry, escort.drop_through},
               report);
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
        detail::Journal journal(world, scratch_of(world).journal);
        const detail::Selection selection(world, options.filter, pushable);
        const PushResult result =
            detail::make_moves(world, journal, {&selection, options.step_up.raw()}, report);
        if (journal.in_range()) {
            if (!options.trial) journal.commit();
            return result;
        }
    }
    detail::clear(report);
    static_cast<void>(call.in_range(false));
    return {};
}

}  // namespace abut
