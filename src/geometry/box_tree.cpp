#include "geometry/box_tree.hpp"

#include <numeric>

namespace abut::detail {

BoxTree::BoxTree(std::span<const Box> boxes) {
    if (boxes.empty()) return;
    std::vector<u32> items(boxes.size());
    std::iota(items.begin(), items.end(), u32{0});
    nodes_.reserve(2 * boxes.size() - 1);
    build(boxes, items);
}

void BoxTree::build(std::span<const Box> boxes, std::span<u32> items) {
    Box all = boxes[items[0]];
    for (const u32 item : items) all = join(all, boxes[item]);
    nodes_.push_back({all, static_cast<u32>(2 * items.size() - 1), items[0]});
    if (items.size() == 1) return;

    const Point axis = all.hi.x - all.lo.x > all.hi.y - all.lo.y ? Point{1, 0} : Point{0, 1};
    const std::size_t half = items.size() / 2;
    // The index breaks ties, so that every standard library builds the same tree.
    std::nth_element(items.data(), items.data() + half, items.data() + items.size(), [&](u32 a, u32 b) {
        const i64 ahead = along(axis, centre(boxes[b]) - centre(boxes[a]));
        return ahead != 0 ? ahead > 0 : a < b;
    });
    build(boxes, items.first(half));
    build(boxes, items.subspan(half));
}

}  // namespace abut::detail
