#include "geometry/profile.hpp"

#include "math/hints.hpp"

namespace abut::detail {

namespace {

using Ridge = std::array<Point, 4 * piece_corners>;

// The corners along the top of a piece's core, from left to right. Gives how many.
std::size_t ridge_of(const Piece& piece, const Axes& axes, Ridge& ridge) {
    if (piece.is_box) {
        const Box box = axes.local(piece.bounds);
        ridge[0] = {box.lo.x, box.hi.y};
        ridge[1] = box.hi;
        return 2;
    }
    std::size_t at = 0;
    ridge[0] = axes.local(piece.points[0]);
    for (std::size_t i = 1; i < piece.count; ++i) {
        const Point p = axes.local(piece.points[i]);
        if (p.x > ridge[0].x || (p.x == ridge[0].x && p.y < ridge[0].y)) continue;
        ridge[0] = p;
        at = i;
    }
    const std::size_t onward = perp(axes.up) == axes.ahead ? 1 : piece.count - 1;
    for (std::size_t count = 1;; ++count) {
        at += onward;
        if (at >= piece.count) at -= piece.count;
        const Point p = axes.local(piece.points[at]);
        if (p.x <= ridge[count - 1].x) return count;
        ridge[count] = p;
    }
}

// Whether its core is an upright box, perhaps with no width or height.
bool is_square(const Piece& piece) {
    return piece.is_box || piece.count == 1 ||
           (piece.count == 2 && on_axis(piece.points[0] - piece.points[1]));
}

ABUT_NOINLINE int order_to_slanted_offset(i64 x, Point edge, i64 radius) {
    return -order_to_root(product(-edge.y, radius), x, length_squared(edge));
}

// The order of `x` and how far sideways a radius moves a face.
int order_to_offset(i64 x, Point edge, i64 radius) {
    // It moves a rising face back, and a falling one ahead.
    if (radius == 0 || edge.y == 0 || magnitude(x) > radius) return sign(x);
    return sign(x) == -sign(edge.y) ? order_to_slanted_offset(x, edge, radius) : sign(edge.y);
}

}  // namespace

void Profile::trace(const Piece& mine, const Piece& theirs, const Axes& axes, const Slope& slope,
                    bool turned) {
    radius_ = mine.radius + theirs.radius;
    is_level_ = is_square(mine) && is_square(theirs);
    if (is_level_) {
        const Box core = grown(
            axes.local(Box{theirs.bounds.lo - mine.bounds.hi, theirs.bounds.hi - mine.bounds.lo}), -radius_);
        corners_[0] = {core.lo.x, core.hi.y};
        corners_[1] = core.hi;
        count_ = core.lo.x == core.hi.x ? 1 : 2;
        rise_end = apex = core.lo.x;
        fall_start = core.hi.x;
    } else {
        trace_any(mine, theirs, axes, slope, turned);
    }
    left = corners_[0].x - radius_;
    right = corners_[count_ - 1].x + radius_;
    if (radius_ == 0) return;
    i64 rim = slope.uphill(radius_).y;
    rim = (std::min)(rim + 1 + (turned ? rim >> 13 : 0), radius_);
    rise_end -= rim;
    fall_start += rim;
}

ABUT_FLATTEN ABUT_NOINLINE void Profile::trace_any(const Piece& mine, const Piece& theirs, const Axes& axes,
                                                   const Slope& slope, bool turned) {
    Ridge a;
    Ridge b;
    const std::size_t a_last = ridge_of(mine, {-axes.ahead, -axes.up}, a) - 1;
    const std::size_t b_last = ridge_of(theirs, axes, b) - 1;
    // The faces of both, the one that climbs more steeply first.
    count_ = 0;
    for (std::size_t i = 0, j = 0;;) {
        corners_[count_++] = a[i] + b[j];
        if (i == a_last && j == b_last) break;
        const int first = i == a_last   ? 1
                          : j == b_last ? -1
                                        : sign_of(cross(a[i + 1] - a[i], b[j + 1] - b[j]));
        i += static_cast<std::size_t>(first <= 0);
        j += static_cast<std::size_t>(first >= 0);
    }

    std::size_t shoulder = 0;
    std::size_t top = 0;
    std::size_t brink = 0;
    for (std::size_t i = 0; i + 1 < count_; ++i) {
        const Point face = edge(i);
        const bool is_gentle = face.y == 0 || slope.allows(magnitude(face.y), face.x, turned);
        if (face.y > 0) top = i + 1;
        if (face.y > 0 && !is_gentle) shoulder = i + 1;
        if (face.y > 0 || is_gentle) brink = i + 1;
    }
    rise_end = corners_[shoulder].x;
    apex = corners_[top].x;
    fall_start = corners_[brink].x;
}

Profile::Part Profile::part_at(i64 x) const {
    for (std::size_t i = 0; i + 1 < count_; ++i) {
        if (order_to_offset(x - corners_[i + 1].x, edge(i), radius_) <= 0)
            return {i, radius_ == 0 || order_to_offset(x - corners_[i].x, edge(i), radius_) >= 0};
    }
    return {count_ - 1, false};
}

ABUT_FLATTEN i64 Profile::height_of_any(i64 x) const {
    const auto [i, is_face] = part_at(x);
    const Point from = corners_[i];
    if (!is_face) return from.y + arc_height(x - from.x);
    const Point face = edge(i);
    if (face.y == 0) return from.y + radius_;
    return from.y + divide(rim_along(face, radius_) + product(face.y, x - from.x), face.x).up();
}

Point Profile::normal(i64 x, int side) const {
    const auto [i, is_face] = part_at(x);
    Point n = is_face ? perp(edge(i)) : Point{x - corners_[i].x, arc_height(x - corners_[i].x)};
    if (radius_ == 0 && i + 2 < count_ && x == corners_[i + 1].x) {
        const Point next = perp(edge(i + 1));
        if (side > 0 || (side == 0 && more_vertical(next, n, {0, 1}))) n = next;
    }
    return on_axis(n) ? signs(n) : n;
}

}  // namespace abut::detail
