// The bodies that take part in one call, and what it has learnt about them.
#pragma once

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "geometry/shape_data.hpp"
#include "motion/push/solver.hpp"
#include "world/selection.hpp"

namespace abut::detail::pushing {

/// A list of things with a `slot`, which also finds them by it. Clearing it costs nothing.
template <class T>
class BySlot {
public:
    std::vector<T> items;

    [[nodiscard]] u32 index_of(Slot slot) const {
        const u32 index = slot < indices_.size() ? indices_[slot] : none;
        return index < items.size() && items[index].slot == slot ? index : none;
    }
    [[nodiscard]] const T* find(Slot slot) const {
        const u32 index = index_of(slot);
        return index == none ? nullptr : &items[index];
    }
    /// Adds it if it is not there.
    T& operator[](Slot slot) {
        if (const u32 index = index_of(slot); index != none) return items[index];
        if (slot >= indices_.size()) indices_.resize(slot + slot / 2 + 64);
        indices_[slot] = static_cast<u32>(items.size());
        T& fresh = items.emplace_back();
        fresh.slot = slot;
        return fresh;
    }

private:
    std::vector<u32> indices_;
};

/// What has happened to a body in this call.
struct Record {
    Slot slot = no_slot;
    Point moved{0, 0};
    /// In how many legs. They may have brought it back to where it was.
    int legs = 0;
    /// What last pushed or carried it, and what it rides.
    Slot by = no_slot;
    Slot carrier = no_slot;
    /// Its own move, if it has one.
    u32 driver = none;
    bool pushed = false;
    bool carried = false;
    /// It has had its one try at getting out of overlap.
    bool freed = false;
    /// It is in overlap, and stays put.
    bool stuck = false;
    bool crushed = false;

    void add_leg(Point leg) {
        moved += leg;
        legs += static_cast<int>(!is_zero(leg));
    }
    [[nodiscard]] bool is_reported() const { return legs > 0 || driver != none; }
};

/// Pairs of bodies, either way round.
class PairSet {
public:
    void clear() { pairs_.clear(); }
    void reserve(std::size_t count) { pairs_.reserve(count); }
    [[nodiscard]] bool has(Slot a, Slot b) const {
        return !pairs_.empty() && std::ranges::binary_search(pairs_, key(a, b));
    }
    /// False if it was there.
    bool add(Slot a, Slot b) {
        if (has(a, b)) return false;
        pairs_.insert(std::ranges::lower_bound(pairs_, key(a, b)), key(a, b));
        return true;
    }

private:
    static u64 key(Slot a, Slot b) { return (u64{(std::min)(a, b)} << 32) | (std::max)(a, b); }

    std::vector<u64> pairs_;
};

/// What a call may push and carry.
struct Rules {
    const Selection* pushable = nullptr;
    i64 step_up = 0;
    /// The rest are for a leg of a `move` or `walk`, which passes over all that its filter leaves out.
    Slot mover = no_slot;
    bool pushes = true;
    bool carries = true;
    bool drops_through = false;
};

struct Cast {
    const WorldData* world = nullptr;
    Rules rules;
    BySlot<Record> records;
    /// They pass through each other; or only through each other's one-way pieces.
    PairSet ghosts;
    PairSet dropped;
    /// The one has failed to step onto the other's one-way ledge, and goes into it.
    PairSet entered;
    /// Faces that have jammed near their ends. The next face round the corner is tried in their place.
    struct Face {
        Slot a;
        Slot b;
        Point normal;
    };
    std::vector<Face> shunned;

    /// With no normal, whether any face between them is.
    [[nodiscard]] bool shuns(Slot a, Slot b, Point normal = {0, 0}) const {
        return std::ranges::any_of(shunned, [&](const Face& face) {
            return std::minmax(face.a, face.b) == std::minmax(a, b) && cross(face.normal, normal) == 0;
        });
    }

    [[nodiscard]] bool is_present(Slot slot) const {
        return rules.mover == no_slot || slot == rules.mover || rules.pushable->passes(slot);
    }
    [[nodiscard]] bool may_yield(Slot slot) const {
        if (!is_pushable(world->cores[slot].role) || slot == rules.mover) return false;
        const Record* record = records.find(slot);
        return (record == nullptr || !record->stuck) && rules.pushable->passes(slot);
    }
    /// The order in which bodies are taken, so that the order of adding them decides only exact ties.
    [[nodiscard]] bool lies_before(Slot a, Slot b) const {
        const Box& first = world->cores[a].bounds;
        const Box& second = world->cores[b].bounds;
        if (first.lo != second.lo) return precedes(first.lo, second.lo);
        if (first.hi != second.hi) return precedes(first.hi, second.hi);
        const Role role = world->cores[a].role;
        if (role != world->cores[b].role) return role < world->cores[b].role;
        // Actors pass through each other, so two may have come to one spot from different ones.
        const auto moved = [&](Slot slot) {
            const Record* record = records.find(slot);
            return record != nullptr ? record->moved : Point{0, 0};
        };
        if (moved(a) != moved(b)) return precedes(moved(b), moved(a));
        const auto form = [&](Slot slot) {
            const Placed placed = world->placed(slot);
            return std::tuple(hash_of(placed.shape), placed.scale.x.raw(), placed.scale.y.raw(), placed.angle,
                              world->leader_of(slot) == no_slot, slot);
        };
        return form(a) < form(b);
    }
    void sort_by_place(std::vector<Slot>& slots) const {
        std::ranges::sort(slots, [&](Slot a, Slot b) { return lies_before(a, b); });
    }
};

}  // namespace abut::detail::pushing
