#include "outcome.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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
        stage.note(d.turned.raw());
        stage.note(i64{d.pushed} * 2 + i64{d.carried});
    }
    for (const abut::Pinned& p : report.pinned) {
        for (const abut::Body body : {p.body, p.pusher, p.obstacle}) stage.note(body);
        stage.note(p.depth.raw());
    }
}

// The furthest that a point of the figure is from the origin.
Real arm(const Figure& figure, Point origin) {
    const Point lo = figure.bounds.lo - origin;
    const Point hi = figure.bounds.hi - origin;
    return length({std::max(-lo.x, hi.x), std::max(-lo.y, hi.y)});
}

// A generous bound on how far from its straight line the call can take a body: up a slope or a flight of
// ledges, and down again.
i64 furthest_stray(const Call& call, Real longest) {
    const abut::WalkOptions& options = call.walk;
    const Real ledge = real(std::max(options.step_up, options.step_down).raw());
    const Real slope = call.op == Op::walk ? std::tan(radians(options.max_slope.raw())) : 0;
    return static_cast<i64>(longest * (2 + slope + ledge / pixel) + 2 * ledge) + 2 * options.corner.raw() +
           pile_gap;
}

}  // namespace

Figure Track::at(Real share) const {
    return before()
        .turned(entry->posed.at - moved, radians(turned.raw()) * share)
        .shifted(scaled(moved, share));
}

Real Track::travel() const {
    return length(moved) + std::abs(radians(turned.raw())) * arm(after(), entry->posed.at);
}

bool Track::may_reach(const Figure& figure, i64 reach) const {
    if (!within(path, figure.bounds, reach + stray)) return false;
    if (turned == 0) return comes_within(before(), moved, figure, reach + stray);
    // No point of it closes a gap faster than it travels. Rule 6 allows each pose its own error.
    const Real enough = real(reach + stray + turn_gap);
    Real share = 0;
    for (int i = 0; i < 100; ++i) {
        const Real apart = gap(at(std::min<Real>(share, 1)), figure);
        if (apart <= enough) return true;
        if (share >= 1) return false;
        share += (apart - real(reach + stray)) / travel();
    }
    return true;
}

bool Track::runs_into(const Figure& figure) const {
    if (!known || !within(path, figure.bounds)) return false;
    // A pusher that halts is rounded off its line, and a push of less than a step may round to nothing.
    i64 error = own == nullptr || moved == own->by || on_axis(own->by) ? 1 : flush;
    if (turned != 0) error = 2 * turn_gap;
    const std::array<Point, 4> errors{{{error, error}, {error, -error}, {-error, error}, {-error, -error}}};
    const auto is_deep = [&](const Figure& mover, Point by) {
        return any_pair(mover, by, figure, 0, [&](const Part& p, const Part& q) {
            const Part way = swept(p, by);
            return !may_pass(p, q) &&
                   std::ranges::all_of(errors, [&](Point e) { return overlap(way, q.shifted(e)); });
        });
    };
    if (turned == 0) return is_deep(before(), moved);
    const int samples = static_cast<int>(std::min<Real>(24, travel() / pixel + 1));
    for (int i = 1; i <= samples; ++i) {
        if (is_deep(at(Real(i) / (samples + 1)), {})) return true;
    }
    return false;
}

Outcome::Outcome(Stage& on, const Call& made, const abut::Report& report)
    : stage(on), call(made), single_{made.who, made.by} {
    tracks.reserve(stage.entries.size());
    for (Entry& entry : stage.entries) {
        Track& track = tracks.emplace_back(Track{&entry});
        if (!entry.present) continue;
        track.moved = point(stage.world.position(entry.body)) - entry.posed.at;
        track.turned = stage.world.angle(entry.body) - entry.posed.angle;
        if (!track.changed()) continue;
        stage.note(&entry - stage.entries.data());
        stage.note(vec(track.moved));
        stage.note(track.turned.raw());
        if (stage.judging) track.start = entry.figure;
        entry.posed.at = entry.posed.at + track.moved;
        entry.posed.angle += track.turned;
        if (track.turned == 0) {
            entry.figure.shift(track.moved);
        } else {
            stage.locate(entry);
        }
    }
    if (!stage.judging) return;
    stage.tally.pinned += std::ssize(report.pinned);
    trace_ways(report);
    note_crossings(*this);
}

void Outcome::trace_ways(const abut::Report& report) {
    const auto track_of = [&](abut::Body body) -> Track& {
        const auto found = std::ranges::find_if(
            tracks, [&](const Track& t) { return t.entry->present && t.entry->body == body; });
        require(found != tracks.end(), "a report names no body", body);
        return *found;
    };
    for (const abut::Displacement& d : report.moved) {
        Track& track = track_of(d.body);
        track.listed = true;
        track.pushed = d.pushed;
        track.carried = d.carried;
        stage.tally.pushed += i64{d.pushed};
        stage.tally.carried += i64{d.carried};
        stage.tally.turned += i64{d.turned != 0};
    }
    for (const abut::Pinned& p : report.pinned) track_of(p.body).pinned = true;

    Real longest = 0;
    for (const Shove& shove :
         call.op == Op::push ? std::span(call.shoves) : std::span<const Shove>(&single_, 1)) {
        Track& track = tracks[shove.who];
        track.own = &shove;
        // An angle may have been wrapped on the way.
        for (const abut::Displacement& d : report.moved) {
            if (d.body != track.entry->body) continue;
            require((track.turned - d.turned).raw() % (360 * pixel) == 0, "a push misreports a turn", d.body);
            track.turned = d.turned;
        }
        const Real arc = std::abs(radians(shove.turn.raw())) * arm(track.after(), track.entry->posed.at);
        longest = std::max(longest, length(shove.by) + arc + length(shove.belt));
    }
    for (Track& track : tracks) {
        track.chosen = track.own != nullptr || stage.passes(*track.entry, call.selection);
        track.path = join(track.before().bounds, track.after().bounds);
    }
    for (Track& track : tracks) {
        if (!track.stirred()) continue;
        const bool freed = was_buried(track) && (track.entry->pushable() || call.op != Op::push);
        if (call.op == Op::push) {
            track.known = track.own != nullptr && !freed && !track.pushed && !track.carried;
        } else {
            track.known = track.own != nullptr && !freed && call.op == Op::move && track.moved == call.by &&
                          report.contacts.empty();
        }
        if (!track.known) {
            track.stray = std::max(furthest_stray(call, longest), static_cast<i64>(length(track.moved))) +
                          (freed ? 2 * pixel : 0);
        }
        if (track.turned == 0) continue;
        const Point origin = track.entry->posed.at;
        const auto reach = static_cast<i64>(arm(track.after(), origin)) + turn_gap;
        track.path = swept(Bounds{origin - Point{reach, reach}, origin + Point{reach, reach}}, -track.moved);
    }
    // An attached sensor goes wherever its parent does.
    for (Track& track : tracks) {
        if (track.entry->role != abut::Role::sensor || !track.entry->leader) continue;
        const Track& parent = tracks[*track.entry->leader];
        track.known = parent.known && parent.turned == 0;
        track.stray = parent.stray;
        if (parent.turned != 0)
            track.stray +=
                static_cast<i64>(2 * arm(track.after(), parent.entry->posed.at) + length(parent.moved));
    }
}

bool Outcome::meet(const Track& a, const Track& b) const {
    return collide(*a.entry, *b.entry) && (call.op == Op::push || (a.chosen && b.chosen));
}

bool Outcome::clings(const Track& rider, const Track& carrier) const {
    return rider.entry->leader && &tracks[*rider.entry->leader] == &carrier && rider.entry->pushable() &&
           rider.entry->live() && carrier.entry->present;
}

bool overlapped_before(const Track& a, const Track& b) {
    return overlap(a.before(), b.before(), OneWay::ignored);
}

bool Outcome::was_buried(const Track& track) const {
    return std::ranges::any_of(tracks, [&](const Track& other) {
        return within(track.path, other.path) && meet(track, other) && overlapped_before(track, other);
    });
}

void Outcome::require_attached(const Track& sensor) const {
    const Track& parent = tracks[*sensor.entry->leader];
    if (parent.turned == 0)
        return require(sensor.moved == parent.moved && sensor.turned == 0,
                       "an attached sensor is left behind");
    const Point offset = sensor.entry->posed.at - parent.entry->posed.at;
    const Point ideal = turned(offset - sensor.moved + parent.moved, radians(parent.turned.raw()));
    require((sensor.turned - parent.turned).raw() % (360 * pixel) == 0 && length(offset - ideal) <= turn_gap,
            "an attached sensor does not turn with its parent", offset, "for", ideal);
}

// A part that is in the way however far to either side they stray cannot have been gone round.
void Outcome::require_no_tunnel(const Track& track, const Track& other) const {
    const Point by = track.moved - other.moved;
    if (by == Point{} || track.turned != 0 || other.turned != 0) return;
    const bool timed = other.changed() && other.own != nullptr && other.moved != other.own->by;
    const Real stray = real(track.stray + other.stray + flush) + (timed ? length(other.moved) : 0);
    const Point aside = scaled({-by.y, by.x}, stray / length(by));
    const auto blocks = [&](const Part& p, const Part& q) {
        if (may_pass(p, q) || !within(swept(p.bounds, by), q.shifted(aside).bounds)) return false;
        const Part way = swept(p, by);
        return overlap(way, q.shifted(aside)) && overlap(way, q.shifted(-aside));
    };
    require(!any_pair(track.before(), by, other.before(), 0, blocks) || overlapped_before(track, other),
            "a body passes through another", track.entry->body, other.entry->body);
}

void Outcome::require_sound(const std::function<bool(const Track&, const Track&)>& excused) const {
    for (const Track& track : tracks) {
        const Entry& entry = *track.entry;
        if (entry.live() && entry.role == abut::Role::sensor && entry.leader) require_attached(track);
        if (!track.changed()) continue;
        require(entry.active || entry.leader, "an inactive body moves");
        require(track.turned == 0 || track.own != nullptr || entry.role == abut::Role::sensor,
                "a pushed or carried body turns", entry.body);
        require(!entry.room || encloses(*entry.room, entry.figure.bounds), "a body leaves its room",
                entry.body, entry.posed.at);
        for (const Track& other : tracks) {
            if (!within(track.path, other.path) || !meet(track, other)) continue;
            const auto is_excused = [&] {
                return excused && (excused(track, other) || excused(other, track));
            };
            if (overlap(track.after(), other.after(), OneWay::ignored)) {
                require(overlapped_before(track, other) || is_excused(), "a move makes an overlap",
                        entry.body, "at", entry.posed.at, other.entry->body, "at", other.entry->posed.at);
            } else if (!track.known && call.op != Op::separate && !is_excused()) {
                require_no_tunnel(track, other);
            }
        }
    }
}

Vicinity::Vicinity(const Outcome& outcome, const Track& mover) {
    std::vector<bool> seen(outcome.tracks.size());
    for (std::size_t next = 0; next <= loose.size(); ++next) {
        const Track& member = next == 0 ? mover : *loose[next - 1];
        buried = buried || outcome.was_buried(member);
        for (std::size_t i = 0; i < seen.size(); ++i) {
            const Track& other = outcome.tracks[i];
            if (seen[i] || &other == &mover) continue;
            const bool tied = outcome.clings(other, member) || outcome.clings(member, other);
            if (!tied && !(may_meet(member, other, pile_gap) && outcome.meet(member, other))) continue;
            const auto is_near = [&](const Part& part) {
                return within(part.bounds, member.path, member.stray + pile_gap);
            };
            if (!tied && !other.stirred() && std::ranges::none_of(other.after().parts, is_near)) continue;
            seen[i] = true;
            alone = alone && other.own == nullptr;
            (other.loose() ? loose : fixed).push_back(&other);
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

void try_then_make(Stage& stage, const Selection& selection,
                   const std::function<void(bool, abut::Predicate, abut::Report&)>& make,
                   abut::Report& report) {
    const auto allows = [&](abut::Body body) { return body != stage.entries[*selection.vetoed].body; };
    const auto answers_of = [&](bool trial) {
        stage.answers.clear();
        make(trial, selection.vetoed ? abut::Predicate(allows) : abut::Predicate(), report);
        note_report(stage, report);
        stage.contacts = report.contacts;
        return stage.answers;
    };
    // The first call on a stage is always tried, so that a fault found here can be reproduced.
    if (!stage.judging || stage.tally.calls % 32 != 1) {
        answers_of(false);
        return;
    }
    const std::uint64_t hash = stage.world.hash();
    const std::vector<i64> tried = answers_of(true);
    require(stage.world.hash() == hash, "a trial changes the world");
    require(answers_of(false) == tried, "a trial answers otherwise than the move");
}

}  // namespace oracle
