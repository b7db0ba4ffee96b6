#include "outcome.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace oracle {
namespace {

using abut::Body;

class PushJudge {
public:
    PushJudge(Stage& stage, const Call& call, const abut::Report& report)
        : stage_(stage), shoves_(call.shoves), report_(report), outcome_(stage, report) {}

    void judge(const abut::PushResult& result) {
        outcome_.require_sound([&](const Entry& pusher, const Entry& victim) {
            // A crate behind a crushed actor goes on with the crusher, which may bring it back to its start.
            const bool behind = pusher.role == abut::Role::crate && victim.role == abut::Role::actor &&
                                is_pinned(pusher.body);
            const auto crushes = [&](const Shove& shove) {
                const Entry& solid = stage_.entries[shove.who];
                return shove.jam == abut::Jam::crush && solid.role == abut::Role::solid &&
                       (&solid == &pusher || behind);
            };
            const bool crushed =
                is_pinned(victim.body) && std::any_of(shoves_.begin(), shoves_.end(), crushes);
            stage_.tally.crushed += i64{crushed};
            return crushed;
        });
        judge_report(result);
        for (const Entry& entry : stage_.entries) {
            if (entry.live() && entry.role != abut::Role::sensor) judge_displacement(entry);
        }
        for (const Shove& shove : shoves_) judge_pusher(shove, result);
        if (shoves_.size() == 1 && result.halted && !any_overlapped()) judge_halt(shoves_[0]);
    }

private:
    [[nodiscard]] const Shove* shove_of(const Entry& entry) const {
        const auto found = std::find_if(shoves_.begin(), shoves_.end(),
                                        [&](const Shove& s) { return &stage_.entries[s.who] == &entry; });
        return found == shoves_.end() ? nullptr : &*found;
    }

    [[nodiscard]] bool is_pinned(Body body) const {
        return std::any_of(report_.pinned.begin(), report_.pinned.end(),
                           [&](const abut::Pinned& p) { return p.body == body; });
    }

    [[nodiscard]] bool was_buried(const Entry& entry) const {
        return std::any_of(stage_.entries.begin(), stage_.entries.end(), [&](const Entry& other) {
            return collide(entry, other) && outcome_.overlapped_before(entry, other);
        });
    }

    [[nodiscard]] bool any_overlapped() const {
        return std::any_of(stage_.entries.begin(), stage_.entries.end(),
                           [&](const Entry& entry) { return entry.pushable() && was_buried(entry); });
    }

    [[nodiscard]] Bounds path_of(const Entry& entry) const {
        return swept(entry.figure.bounds, -outcome_.moved(entry));
    }

    // Rule 24.
    void judge_report(const abut::PushResult& result) const {
        int pushed = 0;
        int carried = 0;
        Body last;
        for (const abut::Displacement& d : report_.moved) {
            require(std::exchange(last, d.body) < d.body, "the bodies moved are out of order");
            pushed += int{d.pushed};
            carried += int{d.carried};
            const auto entry = std::find_if(stage_.entries.begin(), stage_.entries.end(),
                                            [&](const Entry& e) { return e.body == d.body; });
            require(entry != stage_.entries.end() && point(d.moved) == outcome_.moved(*entry),
                    "a push misreports a displacement", d.body);
            require(!(d.pushed || d.carried) || (entry->pushable() && d.by), "a push misreports a cause",
                    d.body);
        }
        last = {};
        for (const abut::Pinned& p : report_.pinned) {
            require(std::exchange(last, p.body) < p.body, "the bodies pinned are out of order");
            require(stage_.entry(p.body).pushable() && shove_of(stage_.entry(p.pusher)) != nullptr &&
                        p.depth >= 0,
                    "a push misreports a jam", p.body, p.pusher, p.depth);
        }
        require(result.pushed == pushed && result.carried == carried &&
                    result.pinned == std::ssize(report_.pinned),
                "a push's counts are not its report's");
    }

    void judge_displacement(const Entry& entry) const {
        const Point moved = outcome_.moved(entry);
        if (moved == Point{}) return;
        require(std::any_of(report_.moved.begin(), report_.moved.end(),
                            [&](const abut::Displacement& d) { return d.body == entry.body; }),
                "a push does not report a body that it moves", entry.body);
        require(entry.pushable() || shove_of(entry) != nullptr, "a solid is pushed", entry.body);
        // Each ramp in a chain can speed a body up by the square root of 2.
        Real allowed = 64 * flush;
        for (const Shove& shove : shoves_) allowed += 4 * length(shove.by);
        require(length(moved) <= allowed || (length(moved) <= allowed + 2 * pixel && any_overlapped()),
                "a pushed body jumps", entry.body, moved);
        if (shove_of(entry) != nullptr || entry.leader) return;
        const auto explains = [&](const Entry& other) {
            return &other != &entry &&
                   (outcome_.moved(other) != Point{} || shove_of(other) != nullptr ||
                    is_pinned(other.body)) &&
                   within(path_of(entry), path_of(other), static_cast<i64>(allowed));
        };
        require(std::any_of(stage_.entries.begin(), stage_.entries.end(), explains) ||
                    ((length(moved) < 2 || was_buried(entry)) && is_in_a_chain(entry)),
                "a far body is moved", entry.body);
    }

    // A chain that goes less than a step may round forward in one body and back in those between. And
    // one that is in overlap is freed, however little the chain then goes.
    [[nodiscard]] bool is_in_a_chain(const Entry& last) const {
        std::vector<const Entry*> chain{&last};
        for (std::size_t i = 0; i < chain.size(); ++i) {
            for (const Entry& other : stage_.entries) {
                if (!collide(*chain[i], other) || std::ranges::count(chain, &other) != 0 ||
                    gap(chain[i]->figure, other.figure, flush) > flush)
                    continue;
                if (shove_of(other) != nullptr ||
                    (other.leader && shove_of(stage_.entries[*other.leader]) != nullptr))
                    return true;
                if (other.pushable()) chain.push_back(&other);
            }
        }
        return false;
    }

    void judge_pusher(const Shove& shove, const abut::PushResult& result) const {
        const Entry& self = stage_.entries[shove.who];
        if (!self.active || self.role != abut::Role::solid) return;
        const Point moved = outcome_.moved(self);
        require(moved == shove.by || (result.halted && result.pinned > 0), "a solid halts with no jam",
                self.body, moved);
        require(moved == shove.by || shove.jam == abut::Jam::stop, "a crusher halts", self.body, moved);
        require(
            std::abs(real(cross(moved, shove.by))) <= (on_axis(shove.by) ? 0 : flush) * length(shove.by) &&
                length(moved) <= length(shove.by) + flush &&
                real(dot(moved, shove.by)) >= -flush * length(shove.by),
            "a pusher leaves its line", self.body, moved);
        if (moved != shove.by && !on_axis(shove.by)) return;

        const Figure start = self.figure.shifted(-moved);
        bool meets = false;
        for (const Entry& other : stage_.entries) {
            if (!collide(self, other)) continue;
            const Point shift = outcome_.moved(other);
            if (shift != Point{} && shoves_.size() > 1) continue;
            const Figure before = shift == Point{} ? Figure() : other.figure.shifted(-shift);
            const Figure& was = shift == Point{} ? other.figure : before;
            const std::vector<Impact> all = impacts(start, moved, was);
            meets = meets || !all.empty() || other.leader == shove.who ||
                    gap(start, was, 2 * flush) <= 2 * flush ||
                    gap(self.figure, was, 2 * flush) <= 2 * flush || gap(self.figure, other.figure, 0) == 0;
            // A push of less than a step may round to nothing.
            const auto is_missed = [&](Point step) {
                return impacts(start, moved, was.shifted(step)).empty();
            };
            require(shift != Point{} || is_pinned(other.body) || outcome_.overlapped_before(self, other) ||
                        shoves_.size() > 1 ||
                        std::all_of(all.begin(), all.end(), [](const Impact& i) { return i.one_way; }) ||
                        std::ranges::any_of(std::array<Point, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                                            is_missed) ||
                        gives_way_at_first(shove, other, all),
                    "a pusher passes through a body", other.body);
        }
        require(meets || shoves_.size() > 1 || result.pushed + result.carried == 0,
                "a push moves what it does not meet");
    }

    // A body may ride over a pusher and be set down just where it was. Then a shorter push displaces it.
    [[nodiscard]] bool gives_way_at_first(const Shove& shove, const Entry& body,
                                          const std::vector<Impact>& all) const {
        abut::World before = stage_.world;
        for (const Entry& entry : stage_.entries) {
            if (entry.present) before.place(entry.body, vec(entry.posed.at - outcome_.moved(entry)));
        }
        const auto is_displaced = [&](i64 beyond) {
            const Real time = std::ranges::min(all, {}, &Impact::time).time + real(beyond) / length(shove.by);
            abut::World trial = before;
            trial.push(stage_.entries[shove.who].body, vec(scaled(shove.by, time)));
            return time < 1 && point(trial.position(body.body)) != body.posed.at;
        };
        return is_displaced(leeway) || is_displaced(pixel);
    }

    // Rule 23: a pusher halts flush, and only when it and its chain cannot all go on.
    void judge_halt(const Shove& shove) const {
        const Entry& self = stage_.entries[shove.who];
        if (!self.active) return;
        const Point rest = shove.by - outcome_.moved(self);
        require(rest != Point{}, "a pusher that went its whole way is reported halted");
        const std::vector<Target> around = obstacles_of(stage_, self);
        require(
            std::any_of(around.begin(), around.end(),
                        [&](const Target& t) { return gap(self.figure, *t.figure, 2 * flush) <= 2 * flush; }),
            "a pusher halts with a gap", outcome_.moved(self));
        const Real distance = std::min<Real>(leeway, length(rest) + flush);
        // The same way, and no shorter than that.
        const Point onward = shove.by * static_cast<i64>(std::ceil(distance / length(shove.by)));
        const Real reach = distance / length(onward);
        const auto is_held = [&](const Entry& entry) {
            if (&entry != &self && !is_pinned(entry.body)) return false;
            std::vector<Target> others = obstacles_of(stage_, entry);
            std::erase_if(others, [&](const Target& t) { return t.body == self.body || is_pinned(t.body); });
            return std::any_of(others.begin(), others.end(), [&](const Target& t) {
                const Point back = -outcome_.moved(entry);
                const std::vector<Impact> all = impacts(entry.figure, onward, *t.figure);
                const bool was_met =
                    !all.empty() || !impacts(entry.figure.shifted(back), shove.by, *t.figure).empty();
                // Rounding may have left it just clear of a face that it runs into at a very shallow angle.
                return std::any_of(all.begin(), all.end(),
                                   [&](const Impact& i) { return i.time <= reach; }) ||
                       (was_met && gap(entry.figure, *t.figure, flush) <= flush) ||
                       // Or a step into the corner of a plank.
                       std::ranges::any_of(t.figure->parts, [&](const Part& part) {
                           const Figure plank({part});
                           return part.one_way && overlap(entry.figure, plank) &&
                                  !overlap(entry.figure.shifted(scaled(stage_.up, flush)), plank);
                       });
            });
        };
        require(std::any_of(stage_.entries.begin(), stage_.entries.end(), is_held),
                "a chain jams though it has a way to go", outcome_.moved(self));
    }

    Stage& stage_;
    const std::vector<Shove>& shoves_;
    const abut::Report& report_;
    Outcome outcome_;
};

}  // namespace

void judge_push(Stage& stage, const Call& call) {
    std::vector<abut::Push> moves;
    moves.reserve(call.shoves.size());
    for (const Shove& shove : call.shoves)
        moves.push_back({stage.entries[shove.who].body, vec(shove.by), shove.jam});
    abut::PushResult result;
    abut::Report report;
    const auto make = [&](bool trial, abut::Report& lists) {
        result = stage.world.push(moves, {.trial = trial}, &lists);
        stage.note(i64{result.halted});
    };
    try_then_make(stage, make, report);
    PushJudge judge(stage, call, report);
    if (stage.judging) judge.judge(result);
}

}  // namespace oracle
