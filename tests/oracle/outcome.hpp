// What every kind of move must leave behind.
#pragma once

#include "judge.hpp"

namespace oracle {

/// The shortest free way that counts as "a way to go": 1/256 px, well clear of a flush gap.
inline constexpr i64 leeway = 16 * flush;

/// Reads where the world's bodies are after a move, and brings the stage's record up to date.
class Outcome {
public:
    Outcome(Stage& stage, const abut::Report& report);

    [[nodiscard]] Point moved(const Entry& entry) const {
        return moved_[static_cast<std::size_t>(&entry - stage_.entries.data())];
    }
    [[nodiscard]] bool overlapped_before(const Entry& a, const Entry& b) const;

    /// Rule 16, but for the pairs that are `excused`; and that nothing left its room or its parent.
    void require_sound(const std::function<bool(const Entry&, const Entry&)>& excused = {}) const;

private:
    Stage& stage_;
    std::vector<Point> moved_;
};

/// The bodies that an entry collides with and the selection passes, in handle order.
std::vector<Target> obstacles_of(const Stage& stage, const Entry& entry, const Selection& selection = {});
/// Whether the figure overlaps any of them, by the rules of movement.
bool is_buried(const Figure& figure, const std::vector<Target>& obstacles);
/// Whether it can go the whole way in a straight line, and meet not even a one-way part.
bool is_clear(const Figure& figure, Point by, const std::vector<Target>& obstacles);

/// Makes a move as a trial and then in earnest, and requires the same answers of both.
void try_then_make(Stage& stage, const std::function<void(bool trial, abut::Report& report)>& make,
                   abut::Report& report);

}  // namespace oracle
