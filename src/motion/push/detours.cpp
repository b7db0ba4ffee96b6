// What is tried when a stride has no answer, before that is taken for a jam: a shorter one, the next face
// round a corner, and a step onto a ledge.
#include "motion/push/island.hpp"
#include "motion/unstick.hpp"

namespace abut::detail::pushing {

// Goes as far as it can toward a stride that is known to jam, by halves. False if the finest stride jams from
// where it has got to, or if it has got nowhere.
bool Island::approach(i64 barrier, i64 finest, i64 guess, Solver::Effort effort) {
    i64 gone = 0;
    bool is_open = false;
    // A guess that is right is followed by a jam at once.
    for (int tries = 0; barrier > finest && time_left() > 0 && !is_tired() && journal_.in_range(); ++tries) {
        const bool has_guess = guess > 0 && guess < barrier;
        i64 length = gone == guess || tries == 0 || barrier <= 4 * finest ? finest : barrier / 2;
        if (tries == 0 && has_guess) length = guess;
        is_open = go((std::min)((std::max)(length, finest), time_left()), effort).type == Outcome::Type::done;
        if (is_open) {
            gone += last_length_;
            barrier -= last_length_;
        } else {
            barrier = last_length_;
        }
    }
    return gone > 0 && (is_open || barrier > finest);
}

// The same for a pile. That is slow to show that it cannot go, and may then go after all, so halving would
// waste much. Each stride that jams is followed by ones a quarter as long, until they are past it.
bool Island::approach_with_pile(i64 barrier) {
    constexpr i64 finest = 2 * probe_length;
    const i64 end = (std::max)(time_left() - barrier, i64{0});
    if (is_tired() || go((std::min)(finest, time_left())).type != Outcome::Type::done) return false;
    for (int open = 0; time_left() > end && !is_tired() && journal_.in_range();) {
        const i64 length = (std::min)((std::max)(barrier / 4, finest), time_left());
        if (go(length).type == Outcome::Type::done) {
            if (++open >= 4) barrier = 8 * length;
        } else if (last_length_ > finest) {
            barrier = last_length_;
            open = 0;
        } else {
            return false;
        }
    }
    return true;
}

// The last of the way, to the step. What is to blame stays as it was.
void Island::creep(i64 barrier) {
    approach(barrier, 1, 0, jam().is_pile() ? Solver::Effort::plain : Solver::Effort::strict);
}

// A body that was stuck in overlap can give way again once that has gone. True if one in the jam can.
bool Island::loosen_freed() {
    bool has_loosened = false;
    for (u32 i = 0; i < 2 * jam().partings().size(); ++i) {
        const Slot slot = end_of(i / 2, i % 2).member.slot;
        const Record* record = cast_.records.find(slot);
        if (!jam().solver().planes[i / 2].bears || record == nullptr || !record->stuck || record->crushed ||
            record->driver != none || !freeing_shift(world_, slot, 0))
            continue;
        cast_.records[slot].stuck = false;
        has_loosened = true;
    }
    return has_loosened;
}

// At the end of a face, the next one would part the two as well. Each knot tries one at a time.
bool Island::shun_faces() {
    list_knots();
    u32 served = none;
    for (const auto& [knot, plane] : room_.knotted) {
        const Divide& divide = jam().partings()[plane].divide;
        const End end = end_of(plane, 0);
        const bool is_exact = jam().is_jammed_along_axes() && on_axis(divide.normal);
        const bool is_at_end = (std::min)(divide.high, -divide.low) <= (is_exact ? 0 : probe_length);
        if (knot == served || divide.radius > 0 || !is_at_end ||
            cast_.shuns(end.member.slot, end.other.slot, divide.normal))
            continue;
        cast_.shunned.push_back({end.member.slot, end.other.slot, divide.normal});
        served = knot;
    }
    return served != none;
}

// After a stride that has jammed. The planes may be too strict, so a short share is no jam yet.
void Island::get_on(i64 blocked, i64 guess) {
    const i64 finest = jam().is_jammed_along_axes() ? 1 : probe_length;
    const bool is_pile = finest > 1 && jam().is_pile();
    if (is_pile ? approach_with_pile(blocked) : approach(blocked, finest, guess, Solver::Effort::full)) {
        if (finest > 1) horizon_ = probe_length;
        return;
    }
    const i64 probe = last_length_;
    if (!is_tired() && loosen_freed()) return;
    const i64 before = time_left();
    // A pile need not end flush.
    if (probe > 1 && !is_tired() && !jam().blames_a_pile()) creep(probe);
    const i64 crept = jam().is_pile() ? 0 : before - time_left();
    if (time_left() == 0 || crept > touch_distance) return;
    // Among slants, a stride that has been cut to a few steps may fail for rounding alone. These are not cut.
    const i64 uncut = jam().is_jammed_along_axes() ? 1 : probe_length;
    const i64 trial = (std::min)((std::max)(probe, uncut), time_left());
    const auto is_cleared = [&] {
        Outcome outcome = go(trial, Solver::Effort::full, uncut);
        // It may be past this jam, and only meet the next.
        if (outcome.type == Outcome::Type::jammed && outcome.length > touch_distance &&
            outcome.length < trial)
            outcome = go(outcome.length, Solver::Effort::full, outcome.length);
        const bool is_done = outcome.type == Outcome::Type::done;
        // A jam along the axes is exact, so this one is further on. What is to blame stays as it was.
        if (!is_done && trial > probe && jam().is_jammed_along_axes()) current_ = 1 - current_;
        return is_done;
    };
    const auto is_cleared_round_corners = [&] {
        bool is_clear = false;
        for (int i = 0; i < 8 && !is_clear && !is_tired() && shun_faces(); ++i) is_clear = is_cleared();
        cast_.shunned.clear();
        return is_clear;
    };
    if (((trial > probe || crept > 0) && !is_tired() && is_cleared()) || is_cleared_round_corners()) return;

    const Journal::Mark mark = journal_.mark();
    room_.lifts.clear();
    for (int i = 0; i < 32 && !is_tired() && take_ledges(); ++i) {
        if (is_cleared() || is_cleared_round_corners()) return;
    }
    journal_.undo_to(mark, [&](Slot slot, Point by) {
        Record& record = cast_.records[slot];
        record.moved -= by;
        --record.legs;
    });
    if (!enter_one_way_steps()) end_jam();
}

}  // namespace abut::detail::pushing
