#include "geometry/box_tree.hpp"

#include <numeric>

namespace abut::detail {

namespace {

Box box_of(std::span<const Box> boxes, std::span<const u32> items) {
    Box all = boxes[items[0]];
    for (const u32 item : items) all = join(all, boxes[item]);
    return all;
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes) {
    if (boxes.size() <= 4) {
        children_.reserve(boxes.size());
        for (u32 i = 0; i < boxes.size(); ++i) children_.push_back({boxes[i], i, true});
        return;
    }
    std::vector<u32> items(boxes.size());
    std::iota(items.begin(), items.end(), u32{0});
    build(boxes, items);
}

BoxTree::Child BoxTree::build(std::span<const Box> boxes, std::span<u32> items) {
    const Box all = box_of(boxes, items);
    if (items.size() == 1) return {all, items[0], true};

    // As few children as leave the tree no deeper.
    std::size_t count = items.size();
    while (count > simd::lanes) count = (count + simd::lanes - 1) / simd::lanes;
    const auto index = static_cast<u32>(nodes_.size());
    const std::size_t first = children_.size();
    nodes_.emplace_back();
    children_.resize(first + count);
    share_out(boxes, items, first, count);

    Node& node = nodes_[index];
    node.first = static_cast<u32>(first);
    node.corner = all.lo;
    node.shift =
        static_cast<int>(std::bit_width(static_cast<u64>(longer_side(all.hi - all.lo) / Node::ticks)));
    for (std::size_t lane = 0; lane < simd::lanes; ++lane) {
        constexpr std::array<i64, 4> untouchable{Node::ticks + 1, 0, 0, 0};
        const std::array<i64, 4> sides =
            lane < count ? node.in_ticks(children_[first + lane].box) : untouchable;
        for (std::size_t i = 0; i < 4; ++i) node.sides[i][lane] = static_cast<std::int16_t>(sides[i]);
    }
    return {all, index, false};
}

// Among `count` children from `first` on, by halving them across their longer side.
void BoxTree::share_out(std::span<const Box> boxes, std::span<u32> items, std::size_t first,
                        std::size_t count) {
    if (count == 1) {
        const Child child = build(boxes, items);
        children_[first] = child;
        return;
    }
    const std::size_t half = items.size() * (count / 2) / count;
    if (count < items.size()) {
        const Box all = box_of(boxes, items);
        const Point axis = all.hi.x - all.lo.x > all.hi.y - all.lo.y ? Point{1, 0} : Point{0, 1};
        std::nth_element(items.data(), items.data() + half, items.data() + items.size(), [&](u32 a, u32 b) {
            const i64 ahead = along(axis, centre(boxes[b]) - centre(boxes[a]));
            return ahead != 0 ? ahead > 0 : a < b;
        });
    } else {
        // So that every standard library builds the same tree.
        std::ranges::sort(items);
    }
    share_out(boxes, items.first(half), first, count / 2);
    share_out(boxes, items.subspan(half), first + count / 2, count - count / 2);
}

}  // namespace abut::detail
