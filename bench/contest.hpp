// Timing contestants side by side, and checking that they agree.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// Does a workload's operations once, and writes down a number for each answer.
using Run = std::function<void(std::span<double> answers)>;

struct Contestant {
    std::string name;
    /// Each builds the contestant afresh with one of its settings. The fastest takes part.
    std::vector<std::function<Run()>> settings;
    /// Shown, but not a 2D peer or the stated baseline.
    bool aside = false;
    /// How far an answer may be from abut's. Negative if it answers another question.
    double tolerance = 0.05;
    /// The share of answers that may be further.
    double allowed_share = 0.002;
};

struct Timing {
    std::string name;
    double ns = 0;
    bool aside = false;
    std::size_t differences = 0;
};

/// Something measured that is not a race.
struct Figure {
    std::string name;
    double value = 0;
    std::string unit;
};

struct Result {
    /// abut's comes first.
    std::vector<Timing> timings{};
    std::size_t answers = 0;
    bool agreed = true;
    std::vector<Figure> figures{};
    /// Why it was not run, or "".
    std::string skipped{};

    /// The fastest timing that counts, other than abut's; null if there is none.
    [[nodiscard]] const Timing* peer() const;
};

struct Workload {
    std::string name;
    std::function<Result()> measure;
};

/// This thread's CPU time.
double cpu_ns();
double wall_ns();

/// Gives each contestant's best time for an operation over interleaved rounds. abut comes first.
Result race(const std::vector<Contestant>& contestants, std::size_t operations, std::size_t answers,
            double (*clock)() = cpu_ns);

std::vector<Workload> peer_workloads();
std::vector<Workload> game_workloads();
std::vector<Workload> pile_workloads();
std::vector<Workload> shape_workloads();
std::vector<Workload> room_workloads(const std::string& levels_folder);
std::vector<Workload> scaling_workloads();
std::vector<Workload> state_workloads();
std::vector<Workload> bytes_workloads();
std::vector<Workload> chase_workloads();

}  // namespace bench
