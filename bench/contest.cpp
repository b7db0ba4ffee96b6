#include "contest.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>

namespace bench {
namespace {

constexpr int rounds = 25;
/// After three rounds, a contestant that has had this long sits out the rest.
constexpr double patience_ns = 4e8;

double read_clock(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

double time_of(const Run& run, std::span<double> answers, double (*clock)()) {
    const double start = clock();
    run(answers);
    return clock() - start;
}

Run at_best_setting(const Contestant& contestant, std::span<double> answers) {
    const auto* best = &contestant.settings.front();
    double least = std::numeric_limits<double>::max();
    for (const auto& setting : contestant.settings) {
        if (contestant.settings.size() == 1) break;
        const Run run = setting();
        double ns = time_of(run, answers, cpu_ns);
        for (int again = 0; again < 2 && ns / 2 < least; ++again)
            ns = std::min(ns, time_of(run, answers, cpu_ns));
        if (ns < least) best = &setting;
        least = std::min(least, ns);
    }
    return (*best)();
}

}  // namespace

double cpu_ns() { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double wall_ns() { return read_clock(CLOCK_MONOTONIC); }

const Timing* Result::peer() const {
    if (timings.size() < 2) return nullptr;
    return &*std::ranges::min_element(timings.begin() + 1, timings.end(), {},
                                      [](const Timing& t) { return std::pair(t.aside, t.ns); });
}

Result race(const std::vector<Contestant>& contestants, std::size_t operations, std::size_t answers,
            double (*clock)()) {
    Result result{.answers = answers};
    std::vector<Run> runs;
    std::vector<double> expected;
    std::vector<double> given(answers);
    for (const Contestant& contestant : contestants) {
        runs.push_back(at_best_setting(contestant, given));
        // The first run starts from the same state for all, so it is the one to compare. It is not timed.
        runs.back()(given);
        if (expected.empty()) expected = given;
        std::size_t differences = 0;
        for (std::size_t i = 0; i < answers && contestant.tolerance >= 0; ++i) {
            if (std::abs(given[i] - expected[i]) > contestant.tolerance) ++differences;
        }
        result.agreed &=
            static_cast<double>(differences) <= contestant.allowed_share * static_cast<double>(answers);
        result.timings.push_back(
            {contestant.name, std::numeric_limits<double>::max(), contestant.aside, differences});
    }
    std::vector<double> spent(runs.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            if (spent[i] > patience_ns && round >= 3) continue;
            const double ns = time_of(runs[i], given, clock);
            spent[i] += ns;
            result.timings[i].ns = std::min(result.timings[i].ns, ns / static_cast<double>(operations));
        }
    }
    return result;
}

}  // namespace bench
