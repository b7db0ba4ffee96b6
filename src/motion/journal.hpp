// Changes of position that can be taken back.
#pragma once

#include <vector>

#include "world/world_data.hpp"

namespace abut::detail {

/// Unless it is committed, its end puts every body back: for a trial, or a call refused part of the way
/// through.
class Journal {
public:
    struct Entry {
        Slot slot;
        Point by;
    };

    Journal(WorldData& world, std::vector<Entry>& entries) : world_(world), entries_(entries) {
        entries_.clear();
    }
    Journal(const Journal&) = delete;
    Journal(Journal&&) = delete;
    Journal& operator=(const Journal&) = delete;
    Journal& operator=(Journal&&) = delete;
    ~Journal() {
        for (; !entries_.empty(); entries_.pop_back())
            world_.shift(entries_.back().slot, -entries_.back().by);
    }

    void shift(Slot slot, Point by) {
        if (is_zero(by)) return;
        in_range_ = in_range_ && world_.can_shift(slot, by);
        if (!in_range_) return;
        entries_.push_back({slot, by});
        world_.shift(slot, by);
    }

    /// False once a shift has been left out for leading out of the world.
    [[nodiscard]] bool in_range() const { return in_range_; }
    void commit() { entries_.clear(); }

private:
    WorldData& world_;
    std::vector<Entry>& entries_;
    bool in_range_ = true;
};

}  // namespace abut::detail
