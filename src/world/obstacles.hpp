// The bodies that block one body.
#pragma once

#include <array>
#include <span>

#include "geometry/piece_store.hpp"
#include "geometry/sweeper.hpp"
#include "world/selection.hpp"

namespace abut::detail {

class Obstacles {
public:
    /// A selection narrows them further.
    Obstacles(const WorldData& world, Slot self, const Selection* selection = nullptr)
        : world_(world), self_(self), selection_(selection) {}

    /// Leaves these out too. They are sorted, and must outlive this.
    void pass_through(std::span<const Slot> slots) { passed_ = slots; }

    /// Looks up a small region once, for the many tests within it that a move makes.
    void gather(const Box& region) {
        count_ = 0;
        gathered_ = longer_side(region.hi - region.lo) <= 512 * one_pixel;
        region_ = region;
        if (!gathered_) return;
        world_.index.overlap(
            region,
            [&](Slot slot) {
                if (!touches(region, world_.cores[slot].bounds) || !blocks(slot)) return true;
                gathered_ = count_ < nearby_.size();
                if (gathered_) nearby_[count_++] = {slot, nullptr};
                return gathered_;
            },
            !in_crowd(world_.cores[self_]));
    }

    /// Makes the pieces of those gathered, within a part of that region. None of them may move until the next
    /// `gather`.
    void keep_pieces(PieceStore& store, const Box& region) {
        store.clear();
        for (Gathered& one : std::span(nearby_).first(count_)) {
            const BodyCore& core = world_.cores[one.slot];
            if (!core.is_box && touches(region, core.bounds))
                one.kept = store.keep(world_.figure(one.slot), region);
        }
    }

    template <class Visit>
    bool each(const Path& path, Visit&& visit) const {
        bool go_on = true;
        if (const Box region = swept(path.start, path.by); gathered_ && encloses(region_, region)) {
            for (const Gathered& one : std::span(nearby_).first(count_)) {
                if (!touches(region, world_.cores[one.slot].bounds)) continue;
                Figure figure = world_.figure(one.slot);
                figure.kept = one.kept;
                if (!visit(one.slot, figure)) return false;
            }
            return true;
        }
        if (is_zero(path.by)) {
            const auto offer = [&](Slot slot) {
                if (touches(path.start, world_.cores[slot].bounds) && blocks(slot))
                    go_on = visit(slot, world_.figure(slot));
                return go_on;
            };
            world_.index.overlap(path.start, offer, !in_crowd(world_.cores[self_]));
            return go_on;
        }
        world_.index.cast(path.start, path.by, [&](Slot slot) {
            if (blocks(slot)) go_on = visit(slot, world_.figure(slot));
            return go_on ? path.limit : -1.0;
        });
        return go_on;
    }

private:
    struct Gathered {
        Slot slot;
        const KeptPieces* kept;
    };

    [[nodiscard]] bool blocks(Slot slot) const {
        return slot != self_ && collide(world_.cores[self_], world_.cores[slot]) &&
               (selection_ == nullptr || selection_->passes(slot)) &&
               !std::binary_search(passed_.begin(), passed_.end(), slot);
    }

    const WorldData& world_;
    Slot self_;
    const Selection* selection_;
    std::span<const Slot> passed_;
    bool gathered_ = false;
    Box region_{};
    std::array<Gathered, 32> nearby_;
    std::size_t count_ = 0;
};

using BodySweeper = Sweeper<Obstacles>;

}  // namespace abut::detail
