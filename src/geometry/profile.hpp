// How high one piece must be to clear another, as it goes sideways. A walk follows these curves.
#pragma once

#include <array>
#include <limits>

#include "geometry/contact.hpp"
#include "math/trig.hpp"

namespace abut::detail {

/// Two unit axes at right angles. In their terms x is ahead and y is up.
struct Axes {
    Point ahead;
    Point up;

    [[nodiscard]] Point local(Point p) const {
        return ahead.x != 0 ? Point{p.x * ahead.x, p.y * up.y} : Point{p.y * ahead.y, p.x * up.x};
    }
    [[nodiscard]] Box local(const Box& box) const { return box_around(local(box.lo), local(box.hi)); }
    [[nodiscard]] Point global(Point p) const {
        return ahead.x != 0 ? Point{p.x * ahead.x, p.y * up.y} : Point{p.y * up.x, p.x * ahead.y};
    }
    [[nodiscard]] Box global(const Box& box) const { return box_around(global(box.lo), global(box.hi)); }
    [[nodiscard]] Axes backward() const { return {-ahead, up}; }
    [[nodiscard]] Axes upside_down() const { return {ahead, -up}; }
};

/// The steepest slope that is gentle.
class Slope {
public:
    explicit Slope(i64 degrees)
        : limit_(degrees == 45 * one_pixel ? Turn{diagonal, diagonal} : turn_of(degrees)) {}

    /// For a face of a `turned` shape there is a hair's leeway.
    [[nodiscard]] bool allows(i64 rise, i64 run, bool turned) const {
        if (limit_.cos == limit_.sin && !turned) return rise <= run;
        return is_within(product(rise, limit_.cos), product(run, limit_.sin), turned);
    }
    /// The way up it, rounded down.
    [[nodiscard]] Point uphill(i64 length) const {
        return {narrow(product(length, limit_.cos) >> turn_bits),
                narrow(product(length, limit_.sin) >> turn_bits)};
    }

private:
    static constexpr i64 diagonal = 3'260'954'456'333'195'553;

    Turn limit_;
};

/// Around the shifts that would make a mover's piece overlap an obstacle's.
inline Box shifts_between(const Piece& mine, const Piece& theirs) {
    return {theirs.bounds.lo - mine.bounds.hi, theirs.bounds.hi - mine.bounds.lo};
}

/// Whether its core is an upright box, perhaps with no width or height.
inline bool is_square(const Piece& piece) {
    return piece.is_box || piece.count == 1 ||
           (piece.count == 2 && on_axis(piece.points[0] - piece.points[1]));
}

/// From one x to another.
struct Stretch {
    i64 first;
    i64 last;
};

/// The top of the convex set of shifts that would make a mover's piece overlap an obstacle's: their Minkowski
/// difference, which is a line of corners and a radius. It climbs steeply as far as `rise_end`, is gentle
/// past its `apex` to `fall_start`, and then drops steeply. Any of those parts may be empty.
class Profile {
public:
    i64 rise_end;
    i64 apex;
    i64 fall_start;

    /// `shifts` is `shifts_between` the two, along the axes. It is true only within the stretch: of a place
    /// outside, just the side is right.
    void trace(const Piece& mine, const Piece& theirs, const Axes& axes, const Box& shifts, Stretch stretch,
               const Slope& slope, bool turned) {
        radius_ = mine.radius + theirs.radius;
        x_ = nowhere;
        is_level_ = is_square(mine) && is_square(theirs);
        if (is_level_) {
            corners_[0].at = {shifts.lo.x + radius_, shifts.hi.y - radius_};
            corners_[1].at = {shifts.hi.x - radius_, shifts.hi.y - radius_};
            rise_end = apex = corners_[0].at.x;
            fall_start = corners_[1].at.x;
            last_ = rise_end == fall_start ? 0 : 1;
        } else {
            trace_any(mine, theirs, axes, stretch, slope, turned);
        }
        if (radius_ == 0) return;
        i64 rim = slope.uphill(radius_).y;
        rim = (std::min)(rim + 1 + (turned ? rim >> 13 : 0), radius_);
        rise_end -= rim;
        fall_start += rim;
    }

    // These take an `x` within the set's width. They are quick for the same one again.

    /// The lowest grid point that is not within the set. It agrees with `overlaps` to the bit.
    [[nodiscard]] i64 height(i64 x) const {
        if (x != x_) {
            x_ = x;
            is_level_ ? locate_level(x) : locate(x);
        }
        return height_;
    }
    /// At a corner it is that of the face ahead if `side` is 1, of the face behind if it is -1, and of the
    /// flatter one if it is 0.
    [[nodiscard]] Point normal(i64 x, int side) const;
    [[nodiscard]] bool is_curved(i64 x) const {
        static_cast<void>(height(x));
        return radius_ != 0 && !is_face_;
    }

private:
    static constexpr i64 nowhere = std::numeric_limits<i64>::min();

    struct Corner {
        Point at;
        /// How far ahead the radius moves the face that starts here, once that is measured: in half steps,
        /// and odd unless it is whole.
        mutable i64 offset;
    };

    /// The height of an arc above its centre, rounded up.
    [[nodiscard]] i64 arc_height(i64 x) const {
        if (magnitude(x) >= radius_) return 0;
        if (radius_ >= i64{1} << 26) return root(product(radius_ - x, radius_ + x) - 1) + 1;
        // Below 2^52, a double's root has the right whole part.
        return static_cast<i64>(std::sqrt(static_cast<double>((radius_ - x) * (radius_ + x) - 1))) + 1;
    }
    void trace_any(const Piece& mine, const Piece& theirs, const Axes& axes, Stretch stretch,
                   const Slope& slope, bool turned);
    void measure(std::size_t i) const;
    void locate(i64 x) const;
    void locate_level(i64 x) const {
        corner_ = x > corners_[1].at.x ? last_ : 0;
        const i64 past = (std::max)(corners_[0].at.x - x, x - corners_[1].at.x);
        is_face_ = past <= 0 && last_ != 0;
        height_ = corners_[0].at.y + (past <= 0 ? radius_ : arc_height(past));
    }
    [[nodiscard]] Point edge(std::size_t i) const { return corners_[i + 1].at - corners_[i].at; }

    i64 radius_;
    /// Its corners are one point, or the ends of a level face.
    bool is_level_;
    // The last place asked about: on the face that starts at a corner, or on the arc around it.
    mutable bool is_face_;
    mutable std::size_t corner_;
    mutable i64 x_;
    mutable i64 height_;
    /// The last face asked about, and how far out the radius moves it, times its length.
    mutable std::size_t rimmed_;
    mutable I128 rim_;
    std::size_t last_;
    std::array<Corner, 8 * piece_corners> corners_;
};

}  // namespace abut::detail
