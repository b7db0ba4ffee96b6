// The fast paths for a box that moves among boxes: box bodies, full tiles and pixels. Each takes the plain
// cases, and gives the bits that the general mover would.
#pragma once

#include "world/selection.hpp"

namespace abut::detail {

/// Longer moves gather too much, and their products need more than 64 bits.
inline constexpr i64 longest_box_move = 256 * one_pixel;

/// Whether the body is a box that these paths take, and the move is short. These moves end between their
/// start and their goal, so what would be in range there stays so.
inline bool is_plain_mover(const BodyCore& core, Point by) {
    return core.is_box && !core.one_way && !core.tethered && core.up == Way::none && core.active &&
           has_area(core.bounds) && within(by, longest_box_move);
}

/// The bodies that a mover collides with and whose bounds touch a region.
class Neighbours {
public:
    /// The region holds all that the mover covers as it goes by `by`.
    Neighbours(WorldData& world, Slot slot, const Box& region, Point by)
        : world_(world),
          mover_(world.cores[slot]),
          region_(region),
          company_(in_crowd(mover_) ? world.index.company(slot, region, by) : nullptr) {}

    /// False if there are too many, or there is a sensor.
    bool find() {
        bool plain = true;
        const auto offer = [&](Slot slot) {
            const BodyCore& core = world_.cores[slot];
            if (!touches(region_, core.bounds) || &core == &mover_ || !core.active) return true;
            if (!collide(mover_, core)) return plain = core.role != Role::sensor;
            slots_[count_++] = slot;
            return plain = count_ < slots_.size();
        };
        if (company_ != nullptr) return std::ranges::all_of(company_->ids, offer);
        world_.index.overlap(region_, offer, !in_crowd(mover_));
        return plain;
    }

    [[nodiscard]] const BodyCore& mover() const { return mover_; }
    [[nodiscard]] const Box& region() const { return region_; }
    [[nodiscard]] std::span<const Slot> slots() const { return {slots_.data(), count_}; }

private:
    const WorldData& world_;
    const BodyCore& mover_;
    Box region_;
    const Company* company_;
    std::size_t count_ = 0;
    std::array<Slot, 48> slots_;
};

// The arguments have been checked.

/// For a plain mover in a world whose up is the screen's. Where there is more to decide, it hands over to the
/// general walk.
WalkResult walk_among_boxes(WorldData& world, Slot slot, Point by, const WalkOptions& options, Report* report,
                            const Neighbours& neighbours);
/// Where there is more to decide, it changes nothing and gives false.
bool move_among_boxes(WorldData& world, Slot slot, Point by, const MoveOptions& options, bool has_responder,
                      Report* report, MoveResult& result);

}  // namespace abut::detail
