#include "motion/push/island.hpp"

#include "geometry/settle.hpp"
#include "motion/unstick.hpp"

namespace abut::detail::pushing {

namespace {

constexpr i64 full_turn = 360 * one_pixel;
// Work is budgeted for each stretch of this length. Past the limits, whatever blocks a stride is a jam.
constexpr i64 stretch = 2 * one_pixel;
constexpr i64 most_attempts = 2048;
constexpr i64 most_work = i64{1} << 24;

// Of a very long turn, only the last sixteen rounds or so push anything.
i64 felt_turn(i64 turn) {
    return magnitude(turn) < 17 * full_turn ? turn : turn % full_turn + 16 * full_turn * sign(turn);
}

}  // namespace

Workspace::Workspace() {
    const auto reserve = [](auto&... lists) { (lists.reserve(32), ...); };
    reserve(cast.records.items, cast.ghosts, cast.dropped, cast.entered, cast.shunned, caught, leads, legs,
            lifts, buried, islands, knotted, halting, slots, reached.items, moved);
}

Island::Island(WorldData& world, Journal& journal, Workspace& room, std::span<Driver> drivers)
    : world_(world), journal_(journal), room_(room), cast_(room.cast), drivers_(drivers) {
    i64 widest_turn = 0;
    for (const Driver& driver : drivers_) {
        duration_ = (std::max)({duration_, longer_side(driver.by), longer_side(driver.belt)});
        if (driver.turn == 0) continue;
        const i64 turn = magnitude(felt_turn(driver.turn));
        const i64 radius = farthest_from(world.rests[driver.slot].at, world.cores[driver.slot].bounds);
        duration_ = (std::max)({duration_, arc_length(radius, turn), turn / 64});
        widest_turn = (std::max)(widest_turn, turn);
    }
    horizon_ = longest_ = duration_;
    if (widest_turn > 4 * one_pixel) longest_ = scaled({4 * one_pixel, widest_turn}, duration_).up();
}

void Island::run() {
    for (i64 left = time_left(); left > 0 && journal_.in_range(); left = time_left()) {
        // An even share of what is left, so that a pile is not solved again for a sliver.
        const i64 most = (std::min)(horizon_, longest_);
        const i64 length = left <= most ? left : (std::min)((left + 1) / 2, most);
        const Outcome outcome = go(length);
        if (outcome.type == Outcome::Type::jammed) get_on(last_length_, outcome.length);
    }
    for (Driver& driver : drivers_) {
        if (driver.halted || driver.turned == driver.turn) continue;
        journal_.turn(driver.slot, Fixed::from_raw(driver.turn - std::exchange(driver.turned, driver.turn)));
    }
    for (Stride& one : room_.strides) one.release();
}

i64 Island::time_left() const {
    i64 left = 0;
    for (const Driver& driver : drivers_) {
        if (solo_ != nullptr ? &driver == solo_ : driver.state != Driver::State::ended)
            left = (std::max)(left, duration_ - driver.time);
    }
    return left;
}

bool Island::is_tired() const { return attempts_ > most_attempts || work_ > most_work; }

// A stride stops at each change of contact. Where contacts chatter or the work runs short, it stops ever
// less.
i64 Island::least_length() const {
    if (attempts_ > most_attempts / 2 || work_ > most_work / 2) return one_pixel;
    return (std::min)(i64{1} << std::clamp((stutters_ - 12) / 2, 0, 32), one_pixel);
}

Driver* Island::driver_of(Slot slot) const {
    const Record* record = cast_.records.find(slot);
    return record == nullptr || record->driver == none ? nullptr : &room_.drivers[record->driver];
}

// Where a driver is at some time. One that goes along a fixed slant must be rounded away from it.
Point Island::free_point(const Driver& driver, i64 time) const {
    if (time == duration_) return driver.by;
    const Ratio share{time, duration_};
    const BodyCore& core = world_.cores[driver.slot];
    if (on_axis(driver.by)) return rounded(share, driver.by);
    const auto is_free = [&](Point at, bool may_push) {
        const Figure figure = world_.figure(driver.slot).shifted(at - driver.gone);
        bool free = true;
        world_.index.overlap(figure.bounds, [&](Slot other) {
            const bool gives_way =
                (may_push || cast_.records.find(other) != nullptr) && cast_.may_yield(other);
            return free = other == driver.slot || gives_way || !cast_.is_present(other) ||
                          !collide(core, world_.cores[other]) || !overlaps(figure, world_.figure(other)) ||
                          overlaps(world_.figure(driver.slot), world_.figure(other));
        });
        return free;
    };
    // A mover may be walking on a crate, which rounding should not push.
    std::optional<Point> at;
    if (cast_.rules.mover != no_slot)
        at = round_where(share, driver.by, [&](Point p) { return is_free(p, false); });
    if (!at) at = round_where(share, driver.by, [&](Point p) { return is_free(p, true); });
    return at.value_or(rounded(share, driver.by));
}

Lead Island::lead_of(const Driver& driver, i64 length) const {
    const i64 time = (std::min)(driver.time + length, duration_);
    const Ratio before{driver.time, duration_};
    const Ratio after{time, duration_};
    const bool yields = driver.state == Driver::State::yielding;
    const auto lag = [&](auto k) {
        return narrow(product(driver.by.*k, driver.time) - product(driver.gone.*k, duration_));
    };
    return {driver.slot,
            length == 0 ? Point{0, 0} : free_point(driver, time) - driver.gone,
            yields || driver.turn == 0 ? 0 : scaled(after, felt_turn(driver.turn)).nearest() - driver.turned,
            is_zero(driver.belt) ? Point{0, 0} : rounded(after, driver.belt) - rounded(before, driver.belt),
            driver.turn == 0 ? driver.by : Point{0, 0},
            yields,
            {lag(&Point::x), lag(&Point::y)}};
}

// Tries the leads as they are. A stride that jams is kept, to say who is to blame.
Outcome Island::attempt(Pacing pacing) {
    const Outcome outcome = stride().attempt(cast_, room_.leads, pacing);
    ++attempts_;
    work_ += stride().solver().work;
    if (outcome.type == Outcome::Type::buried) free_buried();
    if (outcome.type == Outcome::Type::done) commit();
    if (outcome.type == Outcome::Type::jammed && pacing.effort == Solver::Effort::full)
        current_ = 1 - current_;
    return outcome;
}

// Makes a stride of this length, or as much of it as the contacts stay the same for.
Outcome Island::go(i64 length, Solver::Effort effort, i64 uncut) {
    const i64 trusted = (std::max)(4 * one_pixel, 16 * (std::min)(last_length_, horizon_));
    for (int cuts = 0;;) {
        room_.leads.clear();
        for (const Driver& driver : drivers_) {
            const bool waits = solo_ != nullptr && &driver != solo_;
            if (driver.state != Driver::State::ended || &driver == solo_)
                room_.leads.push_back(lead_of(driver, waits ? 0 : length));
        }
        const i64 least = (std::max)(least_length(), uncut);
        const Outcome outcome = attempt({length, trusted, least, effort});
        if (outcome.type == Outcome::Type::buried && journal_.in_range()) continue;
        if (outcome.type == Outcome::Type::cut) {
            stutters_ += static_cast<int>(outcome.length <= (std::max)(probe_length, 2 * least));
            length = ++cuts > 8 ? (std::min)(outcome.length, (std::max)(length / 2, least)) : outcome.length;
            continue;
        }
        last_length_ = length;
        if (outcome.type != Outcome::Type::done) return outcome;

        for (std::size_t i = 0; i < room_.leads.size(); ++i) {
            const Lead& lead = room_.leads[i];
            Driver& driver = *driver_of(lead.slot);
            if (solo_ != nullptr && &driver != solo_) continue;
            driver.time = (std::min)(driver.time + length, duration_);
            driver.gone += lead.by;
            driver.turned += lead.turn;
            const Point astray = stride().solver().bodies[i].moved - lead.by;
            driver.halted = driver.halted || dot(astray, lead.by) < 0;
            Record& record = cast_.records[lead.slot];
            if (!is_zero(astray) && !std::exchange(record.pushed, true)) record.by = driver.yields_to;
        }
        horizon_ = outcome.length;
        progress_ += length;
        if (progress_ >= stretch) progress_ = attempts_ = work_ = stutters_ = 0;
        return outcome;
    }
}

void Island::commit() {
    const auto members = stride().members();
    room_.legs.clear();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Stride::Member& member = members[i];
        const Point moved = stride().solver().bodies[i].moved;
        const i64 turn = member.turns ? room_.leads[i].turn : 0;
        if (!is_zero(moved) || turn != 0) room_.legs.push_back({member.slot, moved, turn});
        if (is_zero(moved) && member.carrier == none) continue;
        Record& record = cast_.records[member.slot];
        if (member.carrier != none) record.carrier = members[member.carrier].slot;
        if (is_zero(moved)) continue;
        record.add_leg(moved);
        const bool is_carried = member.carrier != none && dot(moved, member.wish) > 0;
        if (is_carried) {
            record.carried = true;
            record.by = record.carrier;
        }
        // What rounding or a speed limit has moved goes down to the lead that reached it.
        const u32 pusher = member.pushed_by != none || member.carrier != none || member.lead != none
                               ? member.pushed_by
                               : member.source;
        if (pusher != none && pusher != member.carrier) {
            record.pushed = true;
            record.by = members[pusher].slot;
        } else if (pusher != none || (record.by == no_slot && member.carrier != none)) {
            record.carried = true;
            record.by = record.carrier;
        }
    }
    journal_.travel(room_.legs);
}

// Rule 19, once for each. A solid goes on through what it overlaps and cannot free.
void Island::free_buried() {
    room_.buried.assign(stride().buried().begin(), stride().buried().end());
    std::ranges::sort(room_.buried, [&](const auto& a, const auto& b) {
        if (a.first != b.first) return cast_.lies_before(a.first, b.first);
        return a.second != b.second && a.second != no_slot &&
               (b.second == no_slot || cast_.lies_before(a.second, b.second));
    });
    bool has_freed = false;
    for (const auto& [slot, solid] : room_.buried) {
        Record& record = cast_.records[slot];
        const bool is_leg = solid != no_slot && solid == cast_.rules.mover;
        const bool may_move =
            !is_leg && !record.stuck && (driver_of(slot) != nullptr || cast_.may_yield(slot));
        if (!may_move || std::exchange(record.freed, true)) continue;
        const std::optional<Point> shift = freeing_shift(world_, slot, world_.unstick);
        if (!shift) continue;
        has_freed = true;
        journal_.shift(slot, *shift);
        record.add_leg(*shift);
        if (solid != no_slot && !is_zero(*shift)) {
            record.pushed = true;
            record.by = solid;
        }
    }
    // That may have freed the others too.
    if (has_freed) return;
    for (const auto& [slot, solid] : room_.buried) {
        cast_.records[slot].stuck = true;
        if (Driver* driver = driver_of(slot); driver != nullptr && driver->state != Driver::State::ended)
            halt(*driver);
        if (solid == no_slot) continue;
        cast_.ghosts.add(slot, solid);
        if (solid != cast_.rules.mover) room_.caught.push_back({slot, solid, no_slot, {0, 0}, 0, true});
    }
}

}  // namespace abut::detail::pushing
