// Runs calls under every check at once, and boils a fault down to a few lines of C++.
#pragma once

#include "dice.hpp"
#include "stage.hpp"

#include <functional>

namespace oracle {

/// Judges each call on one stage, and makes it again on a twin far away with a push's moves in another order.
/// Every so often it rolls the world back and replays. A broken rule is thrown as a `Fault`.
class Audit {
public:
    Audit(Point up, const std::vector<Thing>& things, Point twin_shift);

    void run(const Call& call);
    [[nodiscard]] const Stage& stage() const { return stage_; }

private:
    void run_both(const Call& call);
    void roll_back_and_replay();
    [[nodiscard]] std::string reproduce(const char* rule) const;

    Stage stage_;
    Stage twin_;
    Stage snapshot_;
    /// Since the snapshot.
    std::vector<Call> calls_;
    std::vector<std::vector<i64>> answers_;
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
