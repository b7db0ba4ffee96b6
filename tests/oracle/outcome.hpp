// What a move did to each body, and what every kind of move must leave behind.
#pragma once

#include "judge.hpp"

namespace oracle {

/// The shortest free way that counts as "a way to go": 1/256 px, well clear of a flush gap.
inline constexpr i64 leeway = 16 * flush;
/// Rule 17's gap, on both axes at once.
inline constexpr i64 touching = 2 * flush;
/// Rule 21: how far open a slanted contact may be within a pile, and one with a turning pusher.
inline constexpr i64 pile_gap = pixel / 4;
inline constexpr i64 turn_gap = pixel / 64;

/// One body's part in a call. Only its two ends are seen: the way between is known for few.
struct Track {
    const Entry* entry = nullptr;
    Point moved{};
    abut::Fixed turned{};
    /// Its own move, if it has one.
    const Shove* own = nullptr;
    /// It passes the call's filter, or has a move.
    bool chosen = false;
    // What the report says of it.
    bool listed = false;
    bool pushed = false;
    bool carried = false;
    bool pinned = false;
    /// It went in a straight line or not at all, turning evenly on the way.
    bool known = true;
    /// Holds both ends, and the whole of a known way.
    Bounds path{};
    /// How far from the straight line it may have been.
    i64 stray = 0;
    /// Where it started, if that is elsewhere.
    std::optional<Figure> start{};

    [[nodiscard]] const Figure& before() const { return start ? *start : entry->figure; }
    [[nodiscard]] const Figure& after() const { return entry->figure; }
    [[nodiscard]] bool changed() const { return moved != Point{} || turned != 0; }
    [[nodiscard]] bool stirred() const { return changed() || own != nullptr || pushed || carried || pinned; }
    /// The call may push and carry it.
    [[nodiscard]] bool loose() const { return entry->pushable() && chosen && own == nullptr; }
    /// Where a share of a known way has brought it.
    [[nodiscard]] Figure at(Real share) const;
    /// The furthest that any point of it went, on a known way.
    [[nodiscard]] Real travel() const;
    /// False only if it surely stayed further than `reach` from the figure.
    [[nodiscard]] bool may_reach(const Figure& figure, i64 reach) const;
    /// True only if it surely went into the figure, by more than rounding explains.
    [[nodiscard]] bool runs_into(const Figure& figure) const;
};

/// Reads where the world's bodies are after a move, and brings the stage's record up to date.
class Outcome {
public:
    Outcome(Stage& on, const Call& made, const abut::Report& report);
    Outcome(const Outcome&) = delete;
    Outcome& operator=(const Outcome&) = delete;

    [[nodiscard]] const Track& of(const Entry& entry) const {
        return tracks[static_cast<std::size_t>(&entry - stage.entries.data())];
    }
    [[nodiscard]] Point moved(const Entry& entry) const { return of(entry).moved; }
    /// Whether they collide in this call: a move or walk passes through what its filter leaves out.
    [[nodiscard]] bool meet(const Track& a, const Track& b) const;
    /// Whether `rider` was told to ride `carrier`.
    [[nodiscard]] bool clings(const Track& rider, const Track& carrier) const;
    [[nodiscard]] bool was_buried(const Track& track) const;

    /// Rule 16, but for the pairs that are `excused`; and that nothing left its room or its parent.
    void require_sound(const std::function<bool(const Track&, const Track&)>& excused = {}) const;

    Stage& stage;
    const Call& call;
    /// One for each of the stage's entries.
    std::vector<Track> tracks;

private:
    void trace_ways(const abut::Report& report);
    void require_attached(const Track& sensor) const;
    void require_no_tunnel(const Track& track, const Track& other) const;

    /// The move of a call that is no push.
    Shove single_;
};

inline bool is_convex(const Figure& figure) { return figure.parts.size() == 1 && !figure.has_one_way(); }
bool overlapped_before(const Track& a, const Track& b);
/// Whether their ways may have come within `reach`, by their bounds.
inline bool may_meet(const Track& a, const Track& b, i64 reach) {
    return within(a.path, b.path, a.stray + b.stray + reach);
}

/// All that one move may have had to do with.
struct Vicinity {
    Vicinity(const Outcome& outcome, const Track& mover);

    std::vector<const Track*> loose;
    std::vector<const Track*> fixed;
    /// No other move came near.
    bool alone = true;
    /// One of them started in overlap.
    bool buried = false;
};

/// Rules 21 and 22: what was displaced had to be, and went no further than it had to.
void judge_displacements(const Outcome& outcome);
/// Rule 22.
void judge_riders(const Outcome& outcome);
/// Rule 23, for a pusher that halted with no other move near.
void judge_jam(const Outcome& outcome, const Track& pusher);
struct Start {
    Point at;
    abut::Fixed angle;
};
/// Rules 4 and 24, after a call on two stages whose bodies were added in different orders. False if a tie has
/// left them in different places.
bool judge_order(const Stage& stage, const Stage& twin, const Call& call, const std::vector<Start>& starts);
/// Rule 30: notes what may have been in a sensor on the way, and what must have.
void note_crossings(const Outcome& outcome);

/// The bodies that an entry collides with and the selection passes, in handle order.
std::vector<Target> obstacles_of(const Stage& stage, const Entry& entry, const Selection& selection = {});
/// Whether the figure overlaps any of them, by the rules of movement.
bool is_buried(const Figure& figure, const std::vector<Target>& obstacles);
/// Whether it can go the whole way in a straight line, and meet not even a one-way part.
bool is_clear(const Figure& figure, Point by, const std::vector<Target>& obstacles);

/// Makes a move as a trial and then in earnest, and requires the same answers of both.
void try_then_make(Stage& stage, const Selection& selection,
                   const std::function<void(bool trial, abut::Predicate, abut::Report&)>& make,
                   abut::Report& report);

}  // namespace oracle
