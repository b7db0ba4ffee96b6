// Makes the moves that can reach the same bodies, stride by stride. Every state that it commits is on the
// grid and free of overlap, so it is always safe to stop.
#pragma once

#include <array>
#include <span>

#include "motion/journal.hpp"
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

/// One of the call's moves.
struct Driver {
    enum class State : std::uint8_t { driving, yielding, ended };

    Slot slot = no_slot;
    Point by{0, 0};
    i64 turn = 0;
    Point belt{0, 0};
    /// It is a solid that no jam halts.
    bool crushes = false;

    u32 island = none;
    /// Its turn in the order of place.
    u32 rank = 0;
    State state = State::driving;
    Slot yields_to = no_slot;
    bool halted = false;
    /// How far it has got, of its island's duration.
    i64 time = 0;
    Point gone{0, 0};
    i64 turned = 0;
};

/// A body in a jam.
struct Caught {
    Slot body;
    Slot pusher;
    Slot obstacle;
    /// Of the face that pushed it.
    Point normal;
    i64 depth = 0;
    /// It was overlapped from the start.
    bool again = false;
};

/// The room that a push works in. It holds nothing between calls.
struct Workspace {
    Workspace();

    Cast cast;
    std::vector<Driver> drivers;
    std::vector<Caught> caught;

    /// The one being tried, and the last that jammed.
    std::array<Stride, 2> strides;
    std::vector<Lead> leads;
    std::vector<Leg> legs;
    std::vector<Leg> lifts;
    std::vector<std::pair<Slot, Slot>> buried;
    Groups islands;
    std::vector<std::pair<u32, u32>> knotted;
    std::vector<Driver*> halting;
    std::vector<Slot> slots;

    struct Reached {
        Slot slot = no_slot;
        u32 island = none;
    };
    BySlot<Reached> reached;
    std::vector<Displacement> moved;
};

class Island {
public:
    /// The drivers are in order of place.
    Island(WorldData& world, Journal& journal, Workspace& room, std::span<Driver> drivers);
    void run();

private:
    /// A stride that only a true jam stops.
    static constexpr i64 probe_length = one_pixel / 64;

    /// One end of a plane that is to blame for a jam.
    struct End {
        const Stride::Member& member;
        const Stride::Member& other;
        bool is_loose;
        /// Toward this member.
        Point normal;
        bool is_one_way;
        bool is_step;
        /// Its move, if it is driving.
        Driver* driver;

        [[nodiscard]] bool closes() const {
            return driver != nullptr &&
                   (driver->turn != 0 || (dot(normal, driver->by) < 0 && driver->gone != driver->by));
        }
    };
    using Knot = std::span<const std::pair<u32, u32>>;

    // island.cpp
    [[nodiscard]] i64 time_left() const;
    [[nodiscard]] Lead lead_of(const Driver& driver, i64 length) const;
    [[nodiscard]] Point free_point(const Driver& driver, i64 time) const;
    Outcome attempt(Pacing pacing);
    Outcome go(i64 length, Solver::Effort effort = Solver::Effort::full, i64 uncut = 1);
    void commit();
    void free_buried();
    [[nodiscard]] bool is_tired() const;
    [[nodiscard]] i64 least_length() const;
    [[nodiscard]] Stride& stride() const { return room_.strides[current_]; }
    [[nodiscard]] const Stride& jam() const { return room_.strides[1 - current_]; }
    [[nodiscard]] Driver* driver_of(Slot slot) const;

    // detours.cpp
    bool approach(i64 barrier, i64 finest, i64 guess, Solver::Effort effort);
    bool approach_with_pile(i64 barrier);
    void creep(i64 barrier);
    void get_on(i64 blocked, i64 guess);
    bool loosen_freed();
    bool shun_faces();

    // ledges.cpp
    [[nodiscard]] i64 lift_onto(const End& end, Point ahead, Point up) const;
    bool take_ledges();
    bool enter_one_way_steps();
    bool lift(const Stride::Member& body, Point way);

    // jam.cpp
    [[nodiscard]] End end_of(u32 index, std::size_t side) const;
    void end_jam();
    void list_knots();
    /// In a knot, the weakest gives way.
    enum class Strength : std::uint8_t { one_way, bystander, pushable, stopper, crusher, unmoved };
    [[nodiscard]] Strength strength_of(const End& end) const;
    void undo_knot(Knot knot);
    void give_up();
    void halt(Driver& driver);
    void crush(Knot knot, const End& press);
    void pin(Knot knot, const End& press);

    WorldData& world_;
    Journal& journal_;
    Workspace& room_;
    Cast& cast_;
    std::span<Driver> drivers_;
    /// The time in which every move is made: about the longest, in grid steps.
    i64 duration_ = 1;
    /// The longest stride that is worth trying next, and the longest that a turn allows.
    i64 horizon_ = 0;
    i64 longest_ = 0;
    i64 last_length_ = 0;
    /// If set, the others wait.
    Driver* solo_ = nullptr;
    std::size_t current_ = 0;
    /// Something has been done about the present jam.
    bool has_given_way_ = false;
    /// What has been spent on the latest 2 px.
    i64 progress_ = 0;
    i64 attempts_ = 0;
    i64 work_ = 0;
    /// How many strides have been cut very short.
    int stutters_ = 0;
};

}  // namespace abut::detail::pushing
