// Changes of position that can be taken back, and the sensors that they cross.
#pragma once

#include <span>
#include <vector>

#include "world/world_data.hpp"

namespace abut::detail {

/// One body's straight move.
struct Leg {
    Slot slot;
    Point by;
};

/// Unless it is committed, its end puts every body back: for a trial, or a call refused part of the way
/// through.
class Journal {
public:
    struct Entry {
        Slot slot;
        Point by;
        Fixed turn;
    };
    struct Lists {
        std::vector<Entry> entries;
        std::vector<BodyPair> crossed;
        std::vector<Leg> moving;
    };

    Journal(WorldData& world, Lists& lists) : world_(world), lists_(lists) {
        lists_.entries.clear();
        lists_.crossed.clear();
    }
    Journal(const Journal&) = delete;
    Journal(Journal&&) = delete;
    Journal& operator=(const Journal&) = delete;
    Journal& operator=(Journal&&) = delete;
    ~Journal() {
        if (!lists_.entries.empty()) undo();
    }

    /// Moves a body and what is attached to it, through nothing.
    void shift(Slot slot, Point by);
    /// Moves them in a straight line, through the sensors on the way.
    void travel(Slot slot, Point by) { travel(std::array{Leg{slot, by}}); }
    /// Several at the same time, each body once.
    void travel(std::span<const Leg> legs);
    /// Turns a body about its origin, and what is attached to it.
    void turn(Slot slot, Fixed degrees);

    /// False once a change has been left out for leading out of the world.
    [[nodiscard]] bool in_range() const { return in_range_; }
    void commit();

private:
    void note_crossings(std::span<const Leg> legs);
    void change(const Entry& entry);
    void undo();

    WorldData& world_;
    Lists& lists_;
    bool in_range_ = true;
};

}  // namespace abut::detail
