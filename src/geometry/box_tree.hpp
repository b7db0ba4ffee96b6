// A fixed tree over the parts of one shape.
#pragma once

#include <span>
#include <vector>

#include "math/grid.hpp"

namespace abut::detail {

class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls `visit(index)` for each box that `wanted(box)`, until one returns false. If it wants a box it
    /// must want every larger one.
    template <class Wanted, class Visit>
    bool search(Wanted&& wanted, Visit&& visit) const {
        for (std::size_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            if (!wanted(node.box)) {
                i += node.size;
                continue;
            }
            if (node.size == 1 && !visit(node.item)) return false;
            ++i;
        }
        return true;
    }

    template <class Visit>
    bool touching(const Box& region, Visit&& visit) const {
        return search([&](const Box& box) { return touches(box, region); }, visit);
    }

private:
    // In depth-first order, so that skipping `size` nodes skips a subtree.
    struct Node {
        Box box;
        u32 size;
        u32 item;
    };

    void build(std::span<const Box> boxes, std::span<u32> items);

    std::vector<Node> nodes_;
};

}  // namespace abut::detail
