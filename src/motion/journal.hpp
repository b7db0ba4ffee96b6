// Changes of position that can be taken back, and the sensors that they cross.
#pragma once

#include <span>
#include <vector>

#include "world/world_data.hpp"

namespace abut::detail {

/// One body's straight move, in which it may turn by a few degrees about its origin.
struct Leg {
    Slot slot;
    Point by;
    i64 turn = 0;
};

/// Unless it is committed, its end puts every body back: for a trial, or a call refused part of the way
/// through.
class Journal {
public:
    struct Entry {
        Slot slot;
        Point by;
        /// A turn changes one body alone, and a shift what is attached to it too.
        Fixed turn;
    };
    struct Mark {
        std::size_t entries;
        std::size_t crossed;
    };
    /// What is attached turns about its parent.
    struct Course : Leg {
        Point pivot;
    };
    struct Lists {
        std::vector<Entry> entries;
        std::vector<BodyPair> crossed;
        std::vector<Course> moving;
        std::vector<Slot> carriers;
    };

    Journal(WorldData& world, Lists& lists) : world_(world), lists_(lists) {
        lists_.entries.clear();
        lists_.crossed.clear();
        lists_.carriers.clear();
    }
    Journal(const Journal&) = delete;
    Journal(Journal&&) = delete;
    Journal& operator=(const Journal&) = delete;
    Journal& operator=(Journal&&) = delete;
    ~Journal() {
        if (!lists_.entries.empty()) undo_to({0, 0});
    }

    /// Moves a body and what is attached to it, through nothing.
    void shift(Slot slot, Point by);
    /// Moves them in a straight line, through the sensors on the way.
    void travel(Slot slot, Point by) { travel(std::array{Leg{slot, by}}); }
    /// Several at the same time, each body once.
    void travel(std::span<const Leg> legs);
    /// Turns a body about its origin, and what is attached to it, through nothing.
    void turn(Slot slot, Fixed degrees);

    /// False once a change has been left out for leading out of the world.
    [[nodiscard]] bool in_range() const { return in_range_; }
    void commit();
    /// Notes that what rests on a body is its rider from now on, for `pixel_position`.
    void note_carrier(Slot slot) { lists_.carriers.push_back(slot); }

    [[nodiscard]] Mark mark() const { return {lists_.entries.size(), lists_.crossed.size()}; }
    /// Takes back all that has been done since, and tells of each shift.
    void undo_to(Mark mark, Callback<void(Slot, Point)> undone = {});

private:
    void note_crossings(std::span<const Leg> legs);
    void note_crossing(const Course& own, const Course& other);
    void swing(Slot slot, Point pivot, Fixed degrees);

    WorldData& world_;
    Lists& lists_;
    bool in_range_ = true;
};

}  // namespace abut::detail
