// The selected bodies along a moving box, looked up once for all the questions that a sweep asks.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

class Swath {
public:
    Swath(const Selection& selection, const Box& start, Point by) : selection_(selection) {
        // A long way is better searched bit by bit, as most sweeps end early.
        if (longer_side(by) > 512 * one_pixel) return;
        const WorldData& world = selection.world();
        const Box mover = grown(start, touch_distance);
        is_complete_ = selection.each_listed(swept(mover, by), [&](Slot slot) {
            if (count_ == near_.size()) return false;
            prefetch(&world.cores[slot]);
            near_[count_++].slot = slot;
            return true;
        });
        if (!is_complete_) return;

        // The margin is far more than these times' error.
        const simd::Doubles pace = simd::doubles(1) / (simd::doubles(by) + simd::doubles(0x1p-60));
        for (const Candidate candidate : std::span(near_).first(std::exchange(count_, 0))) {
            const BodyCore& core = world.cores[candidate.slot];
            const simd::Doubles low = (simd::raised(core.bounds.lo) - simd::raised(mover.hi)) * pace;
            const simd::Doubles high = (simd::raised(core.bounds.hi) - simd::raised(mover.lo)) * pace;
            const double enter = (std::max)({x_of(lesser(low, high)), y_of(lesser(low, high)), 0.0});
            const double exit = (std::min)({x_of(greater(low, high)), y_of(greater(low, high)), 1.0});
            if (enter > exit || !selection.passes(candidate.slot)) continue;
            if (!core.is_box) prefetch(&world.poses[core.pose]);
            std::size_t place = count_++;
            for (; place > 0 && near_[place - 1].enter > enter; --place) near_[place] = near_[place - 1];
            near_[place] = {enter, candidate.slot};
        }
    }

    /// As `Selection::each`, for the whole way or for a place along it.
    template <class Visit>
    bool each(const Path& path, Visit&& visit) const {
        if (!is_complete_) return selection_.each(path, visit);
        const Box region = swept(path.start, path.by);
        for (const Candidate& candidate : std::span(near_).first(count_)) {
            if (candidate.enter > path.limit) break;
            if (touches(region, selection_.world().cores[candidate.slot].bounds) &&
                !visit(candidate.slot, selection_.figure(candidate.slot)))
                return false;
        }
        return true;
    }

private:
    struct Candidate {
        /// No later than the mover comes to its bounds.
        double enter;
        Slot slot;
    };

    const Selection& selection_;
    bool is_complete_ = false;
    std::size_t count_ = 0;
    std::array<Candidate, 32> near_;
};

}  // namespace abut::detail
