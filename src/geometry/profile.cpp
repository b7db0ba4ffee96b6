#include "geometry/profile.hpp"

#include <utility>

#include "math/hints.hpp"

namespace abut::detail {

namespace {

using Ridge = std::array<Point, 4 * piece_corners>;

// The corners along the top of a piece's core, from left to right, as far as they bear on a stretch. Gives
// the place of the last.
std::size_t ridge_of(const Piece& piece, const Box& core, const Axes& axes, Stretch stretch, Ridge& ridge) {
    if (is_square(piece)) {
        ridge[0] = {core.lo.x, core.hi.y};
        ridge[1] = core.hi;
        return core.lo.x == core.hi.x ? 0 : 1;
    }
    const std::size_t onward = perp(axes.up) == axes.ahead ? 1 : piece.count - 1;
    std::size_t at = 0;
    const auto next = [&] {
        at += onward;
        if (at >= piece.count) at -= piece.count;
        return piece.points[at];
    };
    // Just one face goes rightward over any place, and it is on top.
    const i64 first = (std::max)((std::min)(stretch.first, core.hi.x) - 1, core.lo.x);
    Point from = piece.points[0];
    while (along(axes.ahead, from) > first) from = next();
    Point to = next();
    while (along(axes.ahead, to) <= first) from = std::exchange(to, next());
    ridge[0] = axes.local(from);
    ridge[1] = axes.local(to);
    std::size_t last = 1;
    while (ridge[last].x <= stretch.last && ridge[last].x != core.hi.x) ridge[++last] = axes.local(next());
    return last;
}

}  // namespace

ABUT_FLATTEN ABUT_NOINLINE void Profile::trace_any(const Piece& mine, const Piece& theirs, const Axes& axes,
                                                   Stretch stretch, const Slope& slope, bool turned) {
    const Axes opposite{-axes.ahead, -axes.up};
    const Box own = opposite.local(mine.bounds);
    Ridge a;
    Ridge b;
    const std::size_t a_last = ridge_of(mine, grown(own, -mine.radius), opposite, {own.lo.x, own.hi.x}, a);
    const std::size_t b_last = ridge_of(theirs, grown(axes.local(theirs.bounds), -theirs.radius), axes,
                                        {stretch.first - own.hi.x, stretch.last - own.lo.x}, b);
    // The faces of both, the one that climbs more steeply first.
    Point at = a[0] + b[0];
    rise_end = apex = fall_start = at.x;
    std::size_t count = 0;
    for (std::size_t i = 0, j = 0; i != a_last || j != b_last;) {
        corners_[count].at = at;
        corners_[count++].offset = nowhere;
        const int ended = int{i == a_last} - int{j == b_last};
        const int first = ended != 0 ? ended : sign_of(cross(a[i + 1] - a[i], b[j + 1] - b[j]));
        i += static_cast<std::size_t>(first <= 0);
        j += static_cast<std::size_t>(first >= 0);
        const Point face = a[i] + b[j] - at;
        at += face;
        const bool is_gentle = slope.allows(magnitude(face.y), face.x, turned);
        if (face.y > 0) apex = at.x;
        if (face.y > 0 && !is_gentle) rise_end = at.x;
        if (face.y > 0 || is_gentle) fall_start = at.x;
    }
    corners_[last_ = rimmed_ = count].at = at;
}

void Profile::measure(std::size_t i) const {
    const Point face = edge(i);
    const auto x = static_cast<double>(face.x);
    const auto y = static_cast<double>(face.y);
    // It is off by far less than the margin.
    const double guess = -y * static_cast<double>(radius_) / std::sqrt(x * x + y * y);
    const auto nearest = static_cast<i64>(guess + (guess < 0 ? -0.5 : 0.5));
    const double rest = guess - static_cast<double>(nearest);
    corners_[i].offset =
        2 * nearest + (face.y == 0 || std::fabs(rest) > 0x1p-8
                           ? order(rest, 0.0)
                           : order_to_root(product(-face.y, radius_), nearest, length_squared(face)));
}

ABUT_FLATTEN ABUT_NOINLINE void Profile::locate(i64 x) const {
    corner_ = 0;
    is_face_ = false;
    for (; corner_ != last_; ++corner_) {
        const Corner& from = corners_[corner_];
        const i64 past = x - corners_[corner_ + 1].at.x;
        if (past > radius_) continue;
        is_face_ = radius_ == 0 || (past <= -radius_ && x - from.at.x >= radius_);
        if (is_face_) break;
        if (from.offset == nowhere) measure(corner_);
        if (2 * past > from.offset) continue;
        is_face_ = 2 * (x - from.at.x) >= from.offset;
        break;
    }
    const Corner& from = corners_[corner_];
    if (!is_face_) {
        height_ = from.at.y + arc_height(x - from.at.x);
        return;
    }
    const Point face = edge(corner_);
    if (std::exchange(rimmed_, corner_) != corner_) rim_ = rim_along(face, radius_);
    const I128 rise = rim_ + product(face.y, x - from.at.x);
    height_ =
        from.at.y + (fits_word(rise) ? narrow(rise) / face.x + static_cast<i64>(narrow(rise) % face.x > 0)
                                     : divide(rise, face.x).up());
}

ABUT_NOINLINE Point Profile::normal(i64 x, int side) const {
    const i64 y = height(x);
    Point n = is_face_ ? perp(edge(corner_)) : Point{x, y} - corners_[corner_].at;
    if (radius_ == 0 && corner_ + 1 < last_ && x == corners_[corner_ + 1].at.x) {
        const Point next = perp(edge(corner_ + 1));
        if (side > 0 || (side == 0 && more_vertical(next, n, {0, 1}))) n = next;
    }
    return on_axis(n) ? signs(n) : n;
}

}  // namespace abut::detail
