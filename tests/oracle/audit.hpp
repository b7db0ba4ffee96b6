// Runs calls under every check at once, and boils a fault down to a few lines of C++.
#pragma once

#include "dice.hpp"
#include "fault.hpp"
#include "stage.hpp"

#include <functional>

namespace oracle {

/// How the second stage of an audit differs from the first. Its pushes also have their moves in reverse.
struct Twin {
    Point shift{};
    /// As for a `Stage`. Its handles then differ, so only where the bodies go is compared.
    std::uint64_t shuffle = 0;
};

/// Up to `far` away, and as often as not with its bodies in another order.
Twin any_twin(Dice& dice, i64 far);

/// Judges each call on one stage, and makes it again on a twin. Every so often it rolls the world back and
/// replays. A broken rule is thrown as a `Fault`.
class Audit {
public:
    Audit(Point up, const std::vector<Thing>& things, const Twin& twin);

    void run(const Call& call);
    [[nodiscard]] const Stage& stage() const { return stage_; }

private:
    void run_both(const Call& call);
    void roll_back_and_replay();
    [[nodiscard]] std::string reproduce(const Fault& fault) const;

    Twin difference_;
    Stage stage_;
    Stage twin_;
    Stage snapshot_;
    /// Since the snapshot.
    std::vector<Call> calls_;
    std::vector<std::vector<i64>> answers_;
    int periods_ = 0;
};

struct Survey {
    Tally tally;
    /// For each rule broken: how often, and the shortest case. Empty if there was none.
    std::string faults;
};

/// Plays `seeds` seeded runs. The environment variable ABUT_TEST_SCALE multiplies their number, and
/// ABUT_TEST_SEED names the first. ABUT_TEST_TRACE=1 prints each scene and call beforehand, to find a crash.
Survey survey(int seeds, const std::function<Tally(Dice&)>& play);

std::ostream& operator<<(std::ostream& out, const Tally& tally);

}  // namespace oracle
