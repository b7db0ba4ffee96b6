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
    if (used <= piece_corners) {
        // Like turns prove them convex if they wind once, and then just one precedes both its neighbours.
        int turns = 0;
        int leading = 0;
        Point side = points[0] - points[used - 1];
        for (std::size_t i = 0; i < used; ++i) {
            const Point next = after(i) - points[i];
            turns += sign_of(cross(side, next));
            if (used > 4) leading += static_cast<int>(precedes(side, {0, 0}) && precedes({0, 0}, next));
            side = next;
        }
        Point* const end = points.data() + used;
        if (turns < 0) std::reverse(points.data(), end);
        if (static_cast<std::size_t>(magnitude(turns)) == used && leading <= 1) {
            if (used > 4) std::rotate(points.data(), std::min_element(points.data(), end, precedes), end);
            return true;
        }
    }
    count = convex_hull({points.data(), used});
    return count >= 3;
}

}  // namespace abut::detail
