#include "audit.hpp"

#include "fault.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string_view>
#include <utility>

namespace oracle {
namespace {

constexpr std::size_t calls_between_rollbacks = 50;

double from_environment(const char* name, double otherwise) {
    const char* text = std::getenv(name);
    return text == nullptr ? otherwise : std::strtod(text, nullptr);
}

const bool tracing = from_environment("ABUT_TEST_TRACE", 0) != 0;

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

}  // namespace

Audit::Audit(Point up, const std::vector<Thing>& things, Point twin_shift)
    : stage_(up, things), twin_(up, things, twin_shift), snapshot_(stage_) {
    twin_.judging = false;
}

void Audit::run(const Call& call) {
    if (tracing) std::cerr << describe(stage_.up, stage_.things(), call) << "\n\n";
    calls_.push_back(call);
    try {
        run_both(call);
    } catch (const Fault& fault) {
        throw Fault(fault.rule, reproduce(fault.rule));
    }
    answers_.push_back(stage_.answers);
    if (calls_.size() == calls_between_rollbacks) roll_back_and_replay();
}

void Audit::run_both(const Call& call) {
    stage_.run(call);
    Call reordered = call;
    std::reverse(reordered.shoves.begin(), reordered.shoves.end());
    twin_.run(reordered);
    require(twin_.answers == stage_.answers, "shifting the scene or reordering the moves changes an answer");
}

void Audit::roll_back_and_replay() {
    const std::uint64_t hash = stage_.world.hash();
    const Tally tally = stage_.tally;
    stage_ = snapshot_;
    stage_.judging = false;
    for (std::size_t i = 0; i < calls_.size(); ++i) {
        stage_.run(calls_[i]);
        require(stage_.answers == answers_[i], "a replay answers otherwise");
    }
    require(stage_.world.hash() == hash, "a replay ends with another hash");
    stage_.judging = true;
    stage_.tally = tally;
    snapshot_ = stage_;
    calls_.clear();
    answers_.clear();
}

std::string Audit::reproduce(const char* rule) const {
    Stage before = snapshot_;
    before.judging = false;
    for (std::size_t i = 0; i + 1 < calls_.size(); ++i) before.run(calls_[i]);
    std::vector<Thing> things = before.things();
    Call call = calls_.back();
    std::string details = " (only after the calls that led here)";
    const auto fails = [&] {
        try {
            Audit(stage_.up, things, twin_.shift).run_both(call);
        } catch (const Fault& fault) {
            if (std::string_view(fault.rule) != rule) return false;
            details = fault.what() + std::string_view(rule).size();
            return true;
        }
        return false;
    };
    if (fails()) {
        for (std::size_t i = call.shoves.size(); i-- > 0;) {
            const std::vector<Shove> all = call.shoves;
            call.shoves.erase(call.shoves.begin() + static_cast<std::ptrdiff_t>(i));
            if (!fails()) call.shoves = all;
        }
        for (std::size_t i = things.size(); i-- > 0;) {
            // The walls are needed to show that a body left its room.
            const bool is_wall = !things[i].room && std::string_view(rule).ends_with("room");
            if (!things[i].present || names(call, i) || is_wall) continue;
            things[i].present = false;
            things[i].present = !fails();
        }
        const Selection selection = std::exchange(call.selection, {});
        if (!fails()) call.selection = selection;
        for (Thing& thing : things) {
            if (thing.present && !std::string_view(rule).ends_with("room")) shrink(thing.posed.form, fails);
        }
        shrink(call.thing.posed.form, fails);
    }
    return details + "\n" + describe(stage_.up, things, call);
}

Survey survey(int seeds, const std::function<Tally(Dice&)>& play) {
    const auto first = static_cast<std::uint64_t>(from_environment("ABUT_TEST_SEED", 1));
    const auto count =
        static_cast<std::uint64_t>(std::max(1.0, seeds * from_environment("ABUT_TEST_SCALE", 1)));
    std::map<std::string, std::pair<std::string, std::string>> found;
    Survey result;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        try {
            if (tracing) std::cerr << "seed " << seed << '\n';
            Dice dice(seed);
            const Tally tally = play(dice);
            for (const auto field :
                 {&Tally::calls, &Tally::hits, &Tally::floors, &Tally::pushed, &Tally::carried,
                  &Tally::pinned, &Tally::crushed, &Tally::stuck, &Tally::fallbacks}) {
                result.tally.*field += tally.*field;
            }
        } catch (const Fault& fault) {
            auto& [failed, shortest] = found[fault.rule];
            failed += " " + std::to_string(seed);
            const std::string text = "seed " + std::to_string(seed) + ": " + fault.what();
            if (shortest.empty() || text.size() < shortest.size()) shortest = text;
        }
    }
    for (const auto& [rule, cases] : found) {
        result.faults += "Seeds" + cases.first + " fail, as with " + cases.second + "\n";
    }
    return result;
}

std::ostream& operator<<(std::ostream& out, const Tally& t) {
    return out << t.calls << " calls: " << t.hits << " hits, " << t.floors << " floors, " << t.pushed
               << " pushed, " << t.carried << " carried, " << t.pinned << " pinned, " << t.crushed
               << " crushed, " << t.stuck << " stuck, " << t.fallbacks << " fell back in wedges";
}

}  // namespace oracle
