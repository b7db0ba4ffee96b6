#include "outcome.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oracle {
namespace {

bool is_crusher(const Track& track) {
    return track.own != nullptr && track.own->jam == abut::Jam::crush &&
           track.entry->role == abut::Role::solid;
}

bool has_halted(const Track& pusher) {
    return pusher.moved != pusher.own->by || pusher.turned != pusher.own->turn;
}

// Rule 23: a crusher overlaps its victim, and so does a crate that it drives into an actor.
bool may_crush(const Outcome& outcome, const Track& pusher, const Track& victim) {
    const bool driven = pusher.entry->role == abut::Role::crate && victim.entry->role == abut::Role::actor &&
                        std::ranges::any_of(outcome.tracks, is_crusher);
    return victim.pinned && (is_crusher(pusher) || driven);
}

// Rule 24.
void judge_report(const Outcome& outcome, const abut::Report& report, const abut::PushResult& result) {
    const Stage& stage = outcome.stage;
    int pushed = 0;
    int carried = 0;
    abut::Body last;
    for (const abut::Displacement& d : report.moved) {
        require(std::exchange(last, d.body) < d.body, "the bodies moved are out of order");
        pushed += int{d.pushed};
        carried += int{d.carried};
        const Track& track = *std::ranges::find_if(
            outcome.tracks, [&](const Track& t) { return t.entry->present && t.entry->body == d.body; });
        require(point(d.moved) == track.moved, "a push misreports a displacement", d.body);
        require(!(d.pushed || d.carried) || (track.entry->pushable() && d.by), "a push misreports a cause",
                d.body);
    }
    last = {};
    for (const abut::Pinned& p : report.pinned) {
        require(std::exchange(last, p.body) < p.body, "the bodies pinned are out of order");
        require(stage.entry(p.body).pushable() && outcome.of(stage.entry(p.pusher)).own != nullptr &&
                    p.depth >= 0,
                "a push misreports a jam", p.body, p.pusher, p.depth);
    }
    require(
        result.pushed == pushed && result.carried == carried && result.pinned == std::ssize(report.pinned),
        "a push's counts are not its report's");

    bool halted = false;
    bool may_halt = false;
    for (const Track& track : outcome.tracks) {
        require(!track.changed() || track.listed || track.entry->role == abut::Role::sensor,
                "a push does not report a body that it moves", track.entry->body);
        if (track.own == nullptr) continue;
        halted = halted || (track.known && track.entry->active && has_halted(track));
        may_halt = may_halt || !track.known || has_halted(track);
    }
    require(result.halted ? may_halt : !halted, "a push misreports whether it halted");
}

// Rule 21: it keeps to its line, and turns in step with it.
void judge_line(const Track& pusher) {
    const Shove& own = *pusher.own;
    const Point moved = pusher.moved;
    require(std::abs(real(cross(moved, own.by))) <= (on_axis(own.by) ? 0 : flush) * length(own.by) &&
                length(moved) <= length(own.by) + flush &&
                real(dot(moved, own.by)) >= -flush * length(own.by),
            "a pusher leaves its line", pusher.entry->body, moved);
    require(abs(pusher.turned) <= abs(own.turn) && sign(pusher.turned.raw()) * sign(own.turn.raw()) >= 0,
            "a pusher turns too far", pusher.entry->body, pusher.turned);
}

// Rule 16 for the bodies that end where they began.
void judge_wake(const Outcome& outcome, const Track& pusher) {
    for (const Track& other : outcome.tracks) {
        if (other.changed() || !within(pusher.path, other.path) || !outcome.meet(pusher, other)) continue;
        // It may have been lifted and set down again, or pushed there and back, if something else had a part.
        const auto has_a_part = [&](const Track& third) {
            return &third != &pusher && outcome.meet(other, third) && may_meet(other, third, touching);
        };
        if ((other.pushed || other.carried) && std::ranges::any_of(outcome.tracks, has_a_part)) continue;
        require(may_crush(outcome, pusher, other) || !pusher.runs_into(other.after()) ||
                    overlapped_before(pusher, other),
                "a pusher passes through a body", pusher.entry->body, other.entry->body);
    }
}

// Rule 23.
void judge_halt(const Outcome& outcome, const Track& pusher) {
    const bool halted = has_halted(pusher);
    if (!halted && !(is_crusher(pusher) && std::ranges::any_of(outcome.tracks, &Track::pinned))) return;
    const Vicinity around(outcome, pusher);
    const bool pins = std::ranges::any_of(around.loose, &Track::pinned);
    if (!halted && !pins) return;
    // What is pushed cannot turn, so it may be wedged between two parts of the pusher, or the pusher between
    // two of its.
    const auto has_parts = [](const Track* t) { return t->after().parts.size() > 1; };
    const bool may_wedge =
        pusher.own->turn != 0 && (has_parts(&pusher) || std::ranges::any_of(around.loose, has_parts));
    require(!around.fixed.empty() || around.buried || may_wedge, "a jam has nothing to press against",
            pusher.entry->body, pusher.moved);
    if (!halted) return;

    if (pusher.entry->role == abut::Role::solid) {
        const auto any = [&](const auto& test) { return std::ranges::any_of(around.fixed, test); };
        // What the filter leaves out blocks without being pinned.
        const bool blocked = any([](const Track* t) { return t->entry->pushable() && !t->chosen; });
        require(blocked || !is_crusher(pusher), "a crusher halts", pusher.entry->body, pusher.moved);
        require(blocked || pins || any([](const Track* t) { return t->pinned; }), "a solid halts with no jam",
                pusher.entry->body, pusher.moved);
    }
    const auto is_at_hand = [&](const Track& other) {
        return outcome.clings(other, pusher) ||
               (outcome.meet(pusher, other) &&
                (other.stirred() ? other.may_reach(pusher.after(), pile_gap)
                                 : comes_within(other.after(), {}, pusher.after(), pile_gap)));
    };
    require(std::ranges::any_of(outcome.tracks, is_at_hand), "a pusher halts far from any jam",
            pusher.entry->body, pusher.moved);
    if (around.alone) judge_jam(outcome, pusher);
}

}  // namespace

void judge_push(Stage& stage, const Call& call) {
    std::vector<abut::Push> moves;
    moves.reserve(call.shoves.size());
    for (const Shove& shove : call.shoves)
        moves.push_back(
            {stage.entries[shove.who].body, vec(shove.by), shove.jam, shove.turn, vec(shove.belt)});
    abut::PushResult result;
    abut::Report report;
    const auto make = [&](bool trial, abut::Predicate pushable, abut::Report& lists) {
        const abut::PushOptions options{
            .filter = stage.filter(call.selection), .trial = trial, .step_up = call.walk.step_up};
        result = stage.world.push(moves, options, &lists, pushable);
        stage.note(i64{result.halted});
    };
    try_then_make(stage, call.selection, make, report);
    const Outcome outcome(stage, call, report);
    if (!stage.judging) return;

    outcome.require_sound([&](const Track& pusher, const Track& victim) {
        const bool crushed = may_crush(outcome, pusher, victim);
        stage.tally.crushed += i64{crushed};
        return crushed;
    });
    judge_report(outcome, report, result);
    for (const Track& track : outcome.tracks) {
        if (track.own == nullptr || !track.known || !track.entry->active) continue;
        judge_line(track);
        judge_wake(outcome, track);
        judge_halt(outcome, track);
    }
    judge_displacements(outcome);
    judge_riders(outcome);
}

}  // namespace oracle
