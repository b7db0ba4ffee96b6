// The bodies of each kind, so that asking for a rare one need not search among all the rest.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "index/paged.hpp"

namespace abut::detail {

/// Kinds count from 1, and `parents` holds theirs by id less one. Kind 0 is none, and has no list.
class Roster {
public:
    void add(u32 slot, u32 kind, std::span<const u32> parents) {
        if (kind == 0) return;
        while (links_.size() <= slot) links_.grow();
        change_counts(kind, 1, parents);
        const u32 next = std::exchange(lists_[kind].first, slot);
        links_[slot] = {none, next};
        if (next != none) links_[next].before = slot;
    }

    void remove(u32 slot, u32 kind, std::span<const u32> parents) {
        if (kind == 0) return;
        const Links links = links_[slot];
        (links.before != none ? links_[links.before].after : lists_[kind].first) = links.after;
        if (links.after != none) links_[links.after].before = links.before;
        change_counts(kind, -1, parents);
    }

    /// Call this before the kind gets another parent.
    void adopt(u32 kind, u32 parent, std::span<const u32> parents) {
        change_counts(parents[kind - 1], -i64{count(kind)}, parents);
        change_counts(parent, count(kind), parents);
    }

    /// With those of its descendants.
    [[nodiscard]] u32 count(u32 kind) const { return kind < lists_.size() ? lists_[kind].count : 0; }

    /// Calls `visit(slot)` for the same bodies, in no order, until it returns false.
    template <class Visit>
    bool each(u32 kind, std::span<const u32> parents, Visit&& visit) const {
        for (u32 left = count(kind), other = kind; left != 0;
             other = (other + 1) % static_cast<u32>(lists_.size())) {
            u32 ancestor = lists_[other].first != none ? other : 0;
            while (ancestor != 0 && ancestor != kind) ancestor = parents[ancestor - 1];
            if (ancestor == 0) continue;
            for (u32 slot = lists_[other].first; slot != none; slot = links_[slot].after, --left) {
                if (!visit(slot)) return false;
            }
        }
        return true;
    }

private:
    static constexpr u32 none = ~u32{0};

    struct List {
        u32 first = none;
        u32 count = 0;
    };
    struct Links {
        u32 before = none;
        u32 after = none;
    };

    void change_counts(u32 kind, i64 by, std::span<const u32> parents) {
        if (by == 0) return;
        if (lists_.size() <= parents.size()) lists_.resize(parents.size() + 1);
        for (; kind != 0; kind = parents[kind - 1]) lists_[kind].count += static_cast<u32>(by);
    }

    std::vector<List> lists_;
    Paged<Links> links_;
};

}  // namespace abut::detail
