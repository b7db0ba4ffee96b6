#include "outcome.hpp"

#include <algorithm>

namespace oracle {
namespace {

void note_report(Stage& stage, const abut::Report& report) {
    for (const abut::Contact& contact : report.contacts) {
        stage.note(contact.body);
        stage.note(contact.normal);
        stage.note_position(contact.point);
    }
    for (const abut::Body sensor : report.sensors) stage.note(sensor);
    for (const abut::Displacement& d : report.moved) {
        stage.note(d.body);
        stage.note(d.by);
        stage.note(d.moved);
        stage.note(i64{d.pushed} * 2 + i64{d.carried});
    }
    for (const abut::Pinned& p : report.pinned) {
        for (const abut::Body body : {p.body, p.pusher, p.obstacle}) stage.note(body);
        stage.note(p.depth.raw());
    }
}

}  // namespace

Outcome::Outcome(Stage& stage, const abut::Report& report) : stage_(stage) {
    for (Entry& entry : stage.entries) {
        const Point moved =
            entry.present ? point(stage.world.position(entry.body)) - entry.posed.at : Point{};
        moved_.push_back(moved);
        stage.note(vec(moved));
        if (moved == Point{}) continue;
        entry.posed.at = entry.posed.at + moved;
        entry.figure.shift(moved);
    }
    stage.tally.pinned += std::ssize(report.pinned);
    for (const abut::Displacement& d : report.moved) {
        stage.tally.pushed += i64{d.pushed};
        stage.tally.carried += i64{d.carried};
    }
}

bool Outcome::overlapped_before(const Entry& a, const Entry& b) const {
    const Point back = moved(b) - moved(a);
    return within({a.figure.bounds.lo + back, a.figure.bounds.hi + back}, b.figure.bounds) &&
           overlap(a.figure.shifted(back), b.figure, OneWay::ignored);
}

void Outcome::require_sound(const std::function<bool(const Entry&, const Entry&)>& excused) const {
    for (const Entry& entry : stage_.entries) {
        if (entry.live() && entry.role == abut::Role::sensor && entry.leader) {
            const Entry& parent = stage_.entries[*entry.leader];
            require(moved(entry) == moved(parent), "an attached sensor is left behind");
        }
        if (moved(entry) == Point{}) continue;
        require(entry.active || entry.leader, "an inactive body moves");
        require(!entry.room || encloses(*entry.room, entry.figure.bounds), "a body leaves its room",
                entry.body, entry.posed.at);
        for (const Entry& other : stage_.entries) {
            if (!collide(entry, other) || !overlap(entry.figure, other.figure, OneWay::ignored)) continue;
            require(overlapped_before(entry, other) ||
                        (excused && (excused(entry, other) || excused(other, entry))),
                    "a move makes an overlap", entry.body, "at", entry.posed.at, other.body, "at",
                    other.posed.at);
        }
    }
}

std::vector<Target> obstacles_of(const Stage& stage, const Entry& entry, const Selection& selection) {
    std::vector<Target> out;
    for (const Entry* other : stage.selected(selection)) {
        if (collide(entry, *other)) out.push_back({other->body, &other->figure});
    }
    return out;
}

bool is_buried(const Figure& figure, const std::vector<Target>& obstacles) {
    return std::any_of(obstacles.begin(), obstacles.end(),
                       [&](const Target& t) { return overlap(figure, *t.figure, OneWay::ignored); });
}

bool is_clear(const Figure& figure, Point by, const std::vector<Target>& obstacles) {
    return std::all_of(obstacles.begin(), obstacles.end(),
                       [&](const Target& t) { return impacts(figure, by, *t.figure).empty(); });
}

void try_then_make(Stage& stage, const std::function<void(bool, abut::Report&)>& make, abut::Report& report) {
    const auto answers_of = [&](bool trial) {
        stage.answers.clear();
        make(trial, report);
        note_report(stage, report);
        return stage.answers;
    };
    // The first call on a stage is always tried, so that a fault found here can be reproduced.
    if (!stage.judging || stage.tally.calls % 8 != 1) {
        answers_of(false);
        return;
    }
    const std::uint64_t hash = stage.world.hash();
    const std::vector<i64> tried = answers_of(true);
    require(stage.world.hash() == hash, "a trial changes the world");
    require(answers_of(false) == tried, "a trial answers otherwise than the move");
}

}  // namespace oracle
