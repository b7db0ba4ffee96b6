// The bodies that block one body.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/sweeper.hpp"
#include "world/selection.hpp"

namespace abut::detail {

class Obstacles {
public:
    struct OwnedPiece {
        Slot slot;
        Figure figure;
        Piece piece;
    };

    /// A selection narrows them further.
    Obstacles(const WorldData& world, Slot self, const Selection* selection = nullptr)
        : world_(world), self_(self), selection_(selection) {}

    /// Leaves these out too. They are sorted, and must outlive this.
    void pass_through(std::span<const Slot> slots) { passed_ = slots; }

    /// Looks up a small region once, for the many tests within it that a move makes. A company that
    /// covers it saves the search.
    void gather(const Box& region, const Company* company = nullptr) {
        gathered_ = company != nullptr;
        has_pieces_ = false;
        count_ = 0;
        region_ = region;
        if (company != nullptr) {
            for (const Slot slot : company->ids) {
                if (slot == self_) break;
                const BodyCore& core = world_.cores[slot];
                if (touches(region, core.bounds) && core.active && blocks(slot)) nearby_[count_++] = slot;
            }
            return;
        }
        const auto keep = [&](Slot slot) {
            nearby_[count_++] = slot;
            return count_ < nearby_.size();
        };
        gathered_ = longer_side(region.hi - region.lo) <= 512 * one_pixel && search(region, keep);
    }

    /// Takes what it has gathered apart, once, unless that makes many pieces. They last until the next
    /// `gather`.
    ABUT_FLATTEN ABUT_NOINLINE void gather_pieces(std::vector<OwnedPiece>& room) {
        constexpr std::size_t most = 24;
        if (room.empty()) room.resize(most);
        std::size_t used = 0;
        const auto take_apart = [&](Slot slot) {
            const Figure figure = world_.figure(slot);
            return for_each_piece(figure, {region_}, [&](const Piece& piece) {
                if (!touches(region_, piece.bounds)) return true;
                if (used == most) return false;
                OwnedPiece& one = room[used++];
                one.slot = slot;
                one.figure = figure;
                one.piece.assign(piece);
                return true;
            });
        };
        has_pieces_ = gathered_ && std::ranges::all_of(std::span(nearby_).first(count_), take_apart);
        pieces_ = std::span(room).first(used);
    }
    [[nodiscard]] bool has_pieces_in(const Box& region) const {
        return has_pieces_ && encloses(region_, region);
    }
    [[nodiscard]] std::span<const OwnedPiece> pieces() const { return pieces_; }

    /// False if it has gathered nothing but solids.
    [[nodiscard]] bool may_be_loose() const {
        for (const Slot slot : std::span(nearby_).first(count_)) {
            if (world_.cores[slot].role != Role::solid) return true;
        }
        return !gathered_;
    }

    /// Calls `visit(slot)` for those whose bounds touch a region, until it returns false.
    template <class Visit>
    bool each_slot(const Box& region, Visit&& visit) const {
        if (!gathered_ || !encloses(region_, region)) return search(region, visit);
        for (const Slot slot : std::span(nearby_).first(count_)) {
            if (touches(region, world_.cores[slot].bounds) && !visit(slot)) return false;
        }
        return true;
    }

    template <class Visit>
    bool each(const Path& path, Visit&& visit) const {
        const Box region = swept(path.start, path.by);
        if (is_zero(path.by) || (gathered_ && encloses(region_, region)))
            return each_slot(region, [&](Slot slot) { return visit(slot, world_.figure(slot)); });
        bool go_on = true;
        world_.index.cast(path.start, path.by, [&](Slot slot) {
            if (blocks(slot)) go_on = visit(slot, world_.figure(slot));
            return go_on ? path.limit : -1.0;
        });
        return go_on;
    }

private:
    [[nodiscard]] ABUT_NOINLINE bool search(const Box& region, Callback<bool(Slot)> visit) const {
        bool go_on = true;
        world_.index.overlap(
            region,
            [&](Slot slot) {
                return go_on = !touches(region, world_.cores[slot].bounds) || !blocks(slot) || visit(slot);
            },
            !in_crowd(world_.cores[self_]));
        return go_on;
    }
    [[nodiscard]] bool blocks(Slot slot) const {
        return slot != self_ && collide(world_.cores[self_], world_.cores[slot]) &&
               (selection_ == nullptr || selection_->passes(slot)) &&
               (passed_.empty() || !std::binary_search(passed_.begin(), passed_.end(), slot));
    }

    const WorldData& world_;
    Slot self_;
    const Selection* selection_;
    std::span<const Slot> passed_;
    bool gathered_ = false;
    bool has_pieces_ = false;
    Box region_{};
    std::span<const OwnedPiece> pieces_;
    std::array<Slot, 32> nearby_;
    std::size_t count_ = 0;
};

using BodySweeper = Sweeper<Obstacles>;

}  // namespace abut::detail
