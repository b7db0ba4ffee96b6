#include "geometry/piece.hpp"

#include <algorithm>

namespace abut::detail {

Box bounds_of(std::span<const Point> points) {
    Box box{points[0], points[0]};
    for (const Point p : points) box = join(box, {p, p});
    return box;
}

// Graham's scan, which needs no second array.
std::size_t convex_hull(std::span<Point> points) {
    std::iter_swap(points.begin(), std::min_element(points.begin(), points.end(), precedes));
    const Point pivot = points[0];
    std::sort(points.begin() + 1, points.end(), [&](Point a, Point b) {
        const int turn = sign_of(cross(a - pivot, b - pivot));
        return turn != 0 ? turn > 0 : longer_side(a - pivot) < longer_side(b - pivot);
    });
    std::size_t size = 1;
    for (const Point p : points.subspan(1)) {
        while (size > 1 && cross(points[size - 1] - points[size - 2], p - points[size - 1]) <= 0) --size;
        points[size++] = p;
    }
    return size;
}

bool Piece::set_segment() {
    bounds = box_around(points[0], points[1]);
    count = 2;
    radius = 0;
    is_box = false;
    return points[0] != points[1];
}

bool Piece::set_hull(std::size_t used) {
    count = used;
    radius = 0;
    is_box = false;
    bounds = bounds_of(corners());
    if (used <= 4) {  // so few corners cannot wind twice, so like turns prove them convex
        int turns = 0;
        for (std::size_t i = 0, before = used - 1; i < used; before = i++) {
            turns += sign_of(cross(points[i] - points[before], after(i) - points[i]));
        }
        if (turns < 0) std::reverse(points.data(), points.data() + used);
        if (static_cast<std::size_t>(magnitude(turns)) == used) return true;
    }
    count = convex_hull({points.data(), used});
    return count >= 3;
}

}  // namespace abut::detail
