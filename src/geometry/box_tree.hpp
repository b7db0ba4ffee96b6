// A fixed tree over the parts of one shape. A node tests its sixteen children all at once.
#pragma once

#include <span>
#include <vector>

#include "math/simd.hpp"

namespace abut::detail {

class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls `visit(index)` for each box that touches the region and is `wanted(box)`, and perhaps for wanted
    /// ones near it, until one returns false. If it wants a box it must want every larger one.
    template <class Wanted, class Visit>
    bool search(const Box& region, Wanted&& wanted, Visit&& visit) const {
        struct Siblings {
            u32 first;
            u32 lanes;
        };
        std::array<Siblings, deepest> waiting;
        std::size_t depth = 0;
        Siblings next{0, nodes_.empty() ? (1U << children_.size()) - 1 : nodes_[0].touching(region)};
        while (next.lanes != 0 || depth != 0) {
            if (next.lanes == 0) next = waiting[--depth];
            const Child& child = children_[next.first + static_cast<u32>(std::countr_zero(next.lanes))];
            next.lanes &= next.lanes - 1;
            if (!wanted(child.box)) continue;
            if (child.is_item) {
                if (!visit(child.index)) return false;
                continue;
            }
            waiting[depth] = next;
            depth += static_cast<std::size_t>(next.lanes != 0);
            next = {nodes_[child.index].first, nodes_[child.index].touching(region)};
        }
        return true;
    }

    template <class Visit>
    bool touching(const Box& region, Visit&& visit) const {
        return search(region, [&](const Box& box) { return touches(box, region); }, visit);
    }

private:
    /// Enough for 2^32 boxes.
    static constexpr std::size_t deepest = 8;

    struct Child {
        Box box;
        /// Of a box, or else of a node.
        u32 index;
        bool is_item;
    };

    struct alignas(16) Node {
        static constexpr i64 ticks = 1 << 14;

        /// The children's left, top, right and bottom, in ticks of 2^shift steps from the corner.
        std::array<simd::ShortArray, 4> sides;
        Point corner;
        int shift;
        u32 first;

        [[nodiscard]] std::array<i64, 4> in_ticks(const Box& box) const {
            const auto tick = [&](i64 v) { return std::clamp(v >> shift, i64{-1}, ticks); };
            const Box b = box - corner;
            return {tick(b.lo.x), tick(b.lo.y), tick(b.hi.x), tick(b.hi.y)};
        }
        [[nodiscard]] u32 touching(const Box& region) const {
            using simd::load;
            using simd::shorts;
            const auto [left, top, right, bottom] = in_ticks(region);
            return negatives((shorts(right) - load(sides[0])) | (shorts(bottom) - load(sides[1])) |
                             (load(sides[2]) - shorts(left)) | (load(sides[3]) - shorts(top))) ^
                   0xFFFF;
        }
    };

    Child build(std::span<const Box> boxes, std::span<u32> items);
    void share_out(std::span<const Box> boxes, std::span<u32> items, std::size_t first, std::size_t count);

    /// The first is the root. A few boxes have none, and are all children.
    std::vector<Node> nodes_;
    std::vector<Child> children_;
};

}  // namespace abut::detail
