#include "audit.hpp"

#include "outcome.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string_view>
#include <utility>

namespace oracle {
namespace {

constexpr std::size_t calls_between_rollbacks = 50;
constexpr int periods_between_replays = 8;
constexpr int faults_shrunk = 4;
constexpr int seeds_named = 12;

double from_environment(const char* name, double otherwise) {
    const char* text = std::getenv(name);
    return text == nullptr ? otherwise : std::strtod(text, nullptr);
}

const bool tracing = from_environment("ABUT_TEST_TRACE", 0) != 0;

// How often each rule has been broken in this survey.
std::map<std::string, int> faults_seen;

bool names(const Call& call, std::size_t index) {
    const bool has_subject =
        call.op >= Op::bodies && call.op != Op::events && call.op != Op::push && call.op != Op::add;
    return (has_subject && call.who == index) || call.selection.only == index ||
           std::any_of(call.shoves.begin(), call.shoves.end(),
                       [&](const Shove& s) { return s.who == index; });
}

// Tries each smaller form in place, and keeps those that still fail.
void shrink(Form& form, const std::function<bool()>& fails) {
    const auto attempt = [&](auto& slot, auto simpler) {
        if (slot == simpler) return;
        std::swap(slot, simpler);
        if (!fails()) slot = simpler;
    };
    for (abut::Tile& tile : form.cells) attempt(tile, abut::Tile{});
    for (std::size_t i = 0; form.pixels.size() <= 200 && i < form.pixels.size(); ++i) {
        attempt(form.pixels[i], std::uint8_t{0});
    }
    for (Form& part : form.parts) {
        Form was = std::exchange(part, {});
        if (fails()) continue;
        part = std::move(was);
        shrink(part, fails);
    }
}

// Drops each item in turn that the fault does not need.
template <class T>
void thin_out(std::vector<T>& items, std::size_t keep, const std::function<bool()>& fails) {
    for (std::size_t i = items.size() - keep; i-- > 0;) {
        const std::vector<T> all = items;
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(i));
        if (!fails()) items = all;
    }
}

void shrink(Call& call, const std::function<bool()>& fails) {
    const auto attempt = [&](auto& slot, auto simpler) {
        std::swap(slot, simpler);
        if (!fails()) slot = simpler;
    };
    thin_out(call.shoves, 0, fails);
    for (Shove& shove : call.shoves) {
        if (shove.turn != 0) attempt(shove.turn, abut::Fixed());
        if (shove.belt != Point{}) attempt(shove.belt, Point{});
        if (shove.jam != abut::Jam::stop) attempt(shove.jam, abut::Jam::stop);
    }
    attempt(call.selection, Selection{});
    attempt(call.walk, abut::WalkOptions{});
    shrink(call.thing.posed.form, fails);
}

}  // namespace

Twin any_twin(Dice& dice, i64 far) {
    return {dice.between(Point{-far, -far}, {far, far}),
            static_cast<std::uint64_t>(dice.pick<i64>({0, 0, 1, dice.between(2, 1000)}))};
}

Audit::Audit(Point up, const std::vector<Thing>& things, const Twin& twin)
    : difference_(twin), stage_(up, things), twin_(up, things, twin.shift, twin.shuffle), snapshot_(stage_) {
    twin_.judging = false;
}

void Audit::run(const Call& call) {
    if (tracing) std::cerr << describe(stage_.up, stage_.things(), {call}) << "\n\n";
    calls_.push_back(call);
    try {
        run_both(call);
    } catch (const Fault& fault) {
        // The few seeds that are shown are enough to shrink.
        if (++faults_seen[fault.rule] > faults_shrunk) throw Fault(fault.rule, "");
        throw Fault(fault.rule, reproduce(fault));
    }
    answers_.push_back(stage_.answers);
    if (calls_.size() == calls_between_rollbacks) roll_back_and_replay();
}

void Audit::run_both(const Call& call) {
    const bool shuffled = difference_.shuffle != 0;
    std::vector<Start> starts;
    for (std::size_t i = 0; shuffled && i < stage_.entries.size(); ++i)
        starts.push_back({stage_.entries[i].posed.at, stage_.entries[i].posed.angle});
    stage_.run(call);
    if (shuffled && call.op <= Op::events) return;
    Call reordered = call;
    std::reverse(reordered.shoves.begin(), reordered.shoves.end());
    twin_.run(reordered);
    if (!shuffled) {
        return require(twin_.answers == stage_.answers,
                       "shifting the scene or reordering the moves changes an answer");
    }
    if (judge_order(stage_, twin_, call, starts)) return;
    // After a tie, they go on from the same places again.
    twin_ = Stage(stage_.up, stage_.things(), difference_.shift, difference_.shuffle);
    twin_.judging = false;
}

void Audit::roll_back_and_replay() {
    if (periods_++ % periods_between_replays == 0) {
        const Stage judged = stage_;
        stage_ = snapshot_;
        stage_.judging = false;
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            stage_.run(calls_[i]);
            require(stage_.answers == answers_[i], "a replay answers otherwise");
        }
        require(stage_.world.hash() == judged.world.hash(), "a replay ends with another hash");
        stage_ = judged;
    }
    snapshot_ = stage_;
    calls_.clear();
    answers_.clear();
}

std::string Audit::reproduce(const Fault& fault) const {
    const std::string_view rule = fault.rule;
    std::vector<std::vector<Thing>> history;
    Stage before = snapshot_;
    before.judging = false;
    for (const Call& call : calls_) {
        history.push_back(before.things());
        if (&call != &calls_.back()) before.run(call);
    }
    std::vector<Thing> things;
    std::vector<Call> calls;
    std::string details = fault.what() + rule.size();
    const std::function<bool()> fails = [&] {
        try {
            Audit audit(stage_.up, things, difference_);
            for (const Call& call : calls) audit.run_both(call);
        } catch (const Fault& again) {
            if (again.rule != rule) return false;
            details = again.what() + rule.size();
            return true;
        }
        return false;
    };
    // Most faults need the last call alone. Sensor events need those before it.
    for (const std::size_t first : {calls_.size() - 1, std::size_t{0}}) {
        things = history[first];
        calls.assign(calls_.begin() + static_cast<std::ptrdiff_t>(first), calls_.end());
        if (fails()) break;
        if (first == 0)
            return details + " (only after the calls that led here)\n" +
                   describe(stage_.up, history.back(), {calls_.back()});
    }
    if (std::ranges::none_of(calls, [](const Call& call) { return call.op >= Op::add; }))
        thin_out(calls, 1, fails);
    for (Call& call : calls) shrink(call, fails);
    // The walls are needed to show that a body left its room.
    const bool keep_walls = rule.ends_with("room");
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t i = things.size(); i-- > 0;) {
            if (!things[i].present || (keep_walls && !things[i].room) ||
                std::ranges::any_of(calls, [&](const Call& call) { return names(call, i); }))
                continue;
            things[i].present = false;
            things[i].present = !fails();
        }
    }
    for (Thing& thing : things) {
        if (!thing.present || keep_walls) continue;
        shrink(thing.posed.form, fails);
        const abut::WalkOptions gait = std::exchange(thing.gait, {});
        if (!fails()) thing.gait = gait;
    }
    fails();
    return details + "\n" + describe(stage_.up, things, calls) + "\n" +
           describe_as_scene(stage_.up, things, calls);
}

Survey survey(int seeds, const std::function<Tally(Dice&)>& play) {
    const auto first = static_cast<std::uint64_t>(from_environment("ABUT_TEST_SEED", 1));
    const auto count =
        static_cast<std::uint64_t>(std::max(1.0, seeds * from_environment("ABUT_TEST_SCALE", 1)));
    std::map<std::string, std::pair<std::string, std::string>> found;
    Survey result;
    faults_seen.clear();
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        try {
            if (tracing) std::cerr << "seed " << seed << '\n';
            Dice dice(seed);
            const Tally tally = play(dice);
            for (const auto field :
                 {&Tally::calls, &Tally::hits, &Tally::floors, &Tally::pushed, &Tally::carried,
                  &Tally::turned, &Tally::pinned, &Tally::crushed, &Tally::stuck, &Tally::fallbacks}) {
                result.tally.*field += tally.*field;
            }
        } catch (const Fault& fault) {
            auto& [failed, shortest] = found[fault.rule];
            if (faults_seen[fault.rule] <= seeds_named) failed += " " + std::to_string(seed);
            const std::string text = "seed " + std::to_string(seed) + ": " + fault.what();
            if (faults_seen[fault.rule] > faults_shrunk) continue;
            if (shortest.empty() || text.size() < shortest.size()) shortest = text;
        }
    }
    for (const auto& [rule, cases] : found) {
        result.faults += "Of " + std::to_string(count) + " seeds, " +
                         std::to_string(std::max(1, faults_seen[rule])) + " fail (" + cases.first.substr(1) +
                         "), as with " + cases.second + "\n";
    }
    return result;
}

std::ostream& operator<<(std::ostream& out, const Tally& t) {
    return out << t.calls << " calls: " << t.hits << " hits, " << t.floors << " floors, " << t.pushed
               << " pushed, " << t.carried << " carried, " << t.turned << " turned, " << t.pinned
               << " pinned, " << t.crushed << " crushed, " << t.stuck << " stuck, " << t.fallbacks
               << " fell back in wedges";
}

}  // namespace oracle
