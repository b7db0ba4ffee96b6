// What the push solver works on.
//
// Time runs from 0 to 1 over the call. Each body follows a line between grid points, which it leaves for
// another at an event: a new contact, or the end of a face that it was sliding along. Contacts are found
// exactly on those lines. Changing lines rounds a position by a step or so, and such a slight overlap is
// tolerated on the way; the ends of the lines, which are all that is kept, are never let overlap.
#pragma once

#include <abut/motion.hpp>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "index/index.hpp"
#include "motion/project.hpp"
#include "motion/support.hpp"
#include "world/world_data.hpp"

namespace abut::detail {

using Time = i64;
inline constexpr int time_bits = 60;
inline constexpr Time end_of_time = Time{1} << time_bits;
inline constexpr Time never = -1;

/// Places part of the way along a line are kept to this many more bits.
inline constexpr int fine_bits = 16;
inline constexpr i64 fine_step = i64{1} << fine_bits;
/// The most that changing lines can put one body into another.
inline constexpr i64 fine_slack = (rounding_slack + 1) * fine_step;
inline Point to_grid(Point fine) {
    return {(fine.x + fine_step / 2) >> fine_bits, (fine.y + fine_step / 2) >> fine_bits};
}
inline Point fine_travel(Point velocity, Time time) {
    const auto part = [&](i64 v) { return narrow(shift_rounded(product(v, time), time_bits - fine_bits)); };
    return {part(velocity.x), part(velocity.y)};
}

/// A displacement from where the body was, as a function of time.
struct Line {
    Point start{0, 0};
    Point velocity{0, 0};

    friend bool operator==(const Line&, const Line&) = default;
    friend Line operator-(const Line& a, const Line& b) {
        return {a.start - b.start, a.velocity - b.velocity};
    }
    [[nodiscard]] Point end() const { return start + velocity; }
    [[nodiscard]] Point fine_at(Time time) const { return start * fine_step + fine_travel(velocity, time); }
};

inline constexpr u32 none = ~u32{0};

/// One of the call's moves.
struct Driver {
    Slot slot;
    Point by;
    /// It is a solid that no jam halts.
    bool crushes;
    Time halted_at = never;
};

/// What a body gives up, from some time on, so that the rest fit on the grid: a driver halts, a rider is
/// carried no further, and one that a crusher bears on lets it through.
struct Concession {
    Slot body;
    Time from = end_of_time;
    bool to_crushers = false;
    Slot obstacle = no_slot;
    int failures = 0;
    /// In this run.
    bool blamed = false;
    /// When it was last too late, and the time that a grid step takes.
    Time failed_at = 0;
    Time grid_step = 0;
};

/// The part whose concession would end another's motion.
struct Culprit {
    u32 part = none;
    bool to_crushers = false;
};

/// Why a body is moving.
struct Cause {
    Slot by = no_slot;
    bool pushed = false;
    bool carried = false;
};

/// A body that takes part. The drivers are the first of them, in their order.
struct Part {
    Slot slot = no_slot;
    Line line{};
    /// Counts changes of line, to tell stale events; and solutions, to tell stale releases.
    u32 version = 0;
    u32 solution = 0;
    /// Where it was, finely, when the present instant began.
    Point anchor{0, 0};
    Time anchored_at = never;
    Time set_off_at = never;

    /// It may be pushed and carried.
    bool yields = false;
    /// What it overlaps and could not be freed from. It stays put, and jams what would push it.
    Slot stuck_in = no_slot;
    /// It is a driver that has not halted.
    bool commanded = false;
    /// The driver that its motion comes from, and whether that is a solid.
    u32 source = none;
    bool forced = false;
    Culprit culprit{};
    u32 concession = none;
    bool has_conceded = false;
    Cause cause{};
    Cause past_cause{};
    /// The driver that it goes along with, as one body, having had no other way out of a jam.
    u32 joined = none;
    Time joined_at = never;
    Point joint_velocity{0, 0};

    /// Once it has moved, it is found by the region that it covers until `horizon`.
    bool tracked = false;
    bool gone_far = false;
    Box region{};
    Time horizon = end_of_time;
    i64 look_ahead = 64 * one_pixel;

    /// The normal of the face that it last came to the end of.
    Point released_from{0, 0};
    Time released_at = never;

    u32 first_link = none;
    u32 link_count = 0;

    bool checked_for_overlap = false;
    bool overlaps = false;
    bool to_solve = false;
    bool to_predict = false;
    /// It is in a jam, or is a driver of one, and waits for the end of the instant.
    bool blocked = false;
    bool halting = false;
    bool failed = false;
    /// Its share of work since it last got anywhere.
    u32 work = 0;
    Time working_since = 0;

    // For searches over the links.
    u32 visit = 0;
    u32 reached_by = none;
};

/// A contact, in which the follower gives way to the leader.
struct Link {
    struct End {
        u32 part;
        u32 next;
    };

    End leader{};
    End follower{};
    /// Of the follower against the leader.
    Face face{};
    bool alive = true;
    /// No contact at all: the two pass through each other.
    bool ghost = false;
    /// They ran into each other, rather than one resting on the other.
    bool struck = false;
    Time made_at = never;
    Time flipped_at = never;
    /// It has been flipped back, so the follower must give way.
    Time firm_at = never;
    /// It has taken its corner's other face.
    Time turned_at = never;
    Time jammed_at = never;

    void reverse() {
        std::swap(leader, follower);
        face = face.reversed();
    }
};

struct Event {
    /// At one instant, in this order.
    enum class Type : std::uint8_t { concession, release, face, corner, horizon };

    Time time;
    Type type;
    /// Two parts, or a part and a link.
    u32 a;
    u32 b;
    std::array<u32, 2> versions;
    Face face;
};

/// A link's gap at the end of the call, between two of a few bodies, which are given their places in turn.
struct Spacing {
    std::size_t leader;
    std::size_t follower;
    /// The one whose turn settles it.
    std::size_t last;
    Point normal;
    I128 gap;
};

struct Caught {
    Slot body;
    Slot pusher;
    Slot obstacle;
    i64 depth;
    /// It was overlapped from the start.
    bool again;
};

struct PushState {
    std::vector<Driver> drivers;
    Paged<Part> parts;
    Paged<Link> links;
    /// By slot.
    std::vector<u32> part_of;
    /// The parts that have gone far.
    Index moving;
    /// A heap.
    std::vector<Event> events;

    std::vector<u32> to_solve;
    std::vector<u32> to_predict;
    std::vector<u32> blocked;
    std::vector<u32> joined;
    struct Halt {
        u32 driver;
        /// Which way to round each coordinate.
        Point lean;
    };
    std::vector<Halt> halts;
    std::vector<Caught> caught;
    /// These last from run to run.
    std::vector<Concession> concessions;
    /// The last that held, and what was caught before that run.
    std::vector<Concession> held_concessions;
    std::vector<Caught> held_caught;

    /// Bodies found in overlap: those to free before the next run, and all that have had their try (sorted).
    struct Overlapped {
        Slot slot;
        Slot by;
        /// A mere rider is freed only if this part moves.
        u32 carrier;
        Point shift;
    };
    std::vector<Overlapped> to_free;
    std::vector<Overlapped> freed;
    std::vector<Slot> tried;

    // Lists that last for one step.
    std::vector<Slot> nearby;
    std::vector<Slot> overlapped;
    std::vector<Slot> beneath;
    std::vector<Bound> bounds;
    std::vector<Spacing> spacings;
    std::vector<u32> members;
    std::vector<u32> pushers;
    std::vector<u32> frontier;
    std::vector<Displacement> moved;
};

}  // namespace abut::detail
