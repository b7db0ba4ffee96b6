// The oracle's own descriptions of shapes, from which come both the library's shape and the oracle's figure.
#pragma once

#include "figure.hpp"

#include <abut/abut.hpp>

#include <iosfwd>

namespace oracle {

inline abut::Fixed fixed(i64 steps) { return abut::Fixed::from_raw(steps); }
inline abut::Vec2 vec(Point p) { return {fixed(p.x), fixed(p.y)}; }
inline Point point(abut::Vec2 v) { return {v.x.raw(), v.y.raw()}; }
inline Bounds bounds(const abut::Rect& r) { return {point({r.x, r.y}), point({r.right(), r.bottom()})}; }

struct Form {
    enum class Type : std::uint8_t {
        empty,
        box,
        circle,
        capsule,
        ellipse,
        polygon,
        chain,
        mask,
        tiles,
        compound
    };

    Type type = Type::empty;
    /// A box's corner, a circle's or ellipse's centre, or a mask's origin.
    Point origin{};
    /// A box's or a cell's size, or the radii.
    Point size{};
    /// A polygon's or chain's, or the centres of a capsule's ends.
    std::vector<Point> points{};
    int columns = 0;
    int rows = 0;
    std::vector<std::uint8_t> pixels{};
    std::vector<abut::Tile> cells{};
    /// A compound's parts, or a map's palette.
    std::vector<Form> parts{};

    /// Whether it, or any form within it, is of this type.
    [[nodiscard]] bool has(Type wanted) const;
    [[nodiscard]] bool is_round() const {
        return has(Type::circle) || has(Type::capsule) || has(Type::ellipse);
    }
};

/// A form somewhere.
struct Posed {
    Form form{};
    Point at{};
    double scale_x = 1;
    double scale_y = 1;
    abut::Fixed angle{};
};

/// Whether the points make a polygon with area that neither crosses nor touches itself.
bool is_simple(const std::vector<Point>& points);

abut::Shape shape_of(const Form& form);
abut::Placed placed(const Posed& posed, Point shift = {});

/// Where a point of the form goes, to the nearest step.
Point place(const Posed& posed, Point local);

struct Ideal {
    /// To the nearest step; an ellipse is a fine polygon.
    Figure figure;
    /// Rule 6 leaves the library no choice: nothing was rounded.
    bool exact = true;
};
Ideal ideal(const Posed& posed);

/// What the library says that it collides with.
Figure drawn(const abut::Placed& placed);
/// The ideal if that is exact, and otherwise what is drawn.
Figure definite(const Posed& posed);

// These write C++, to paste into a test.
std::ostream& operator<<(std::ostream& out, Point p);
std::ostream& operator<<(std::ostream& out, const Form& form);
/// The fields of a `Placed` or a `BodyDef`.
std::ostream& operator<<(std::ostream& out, const Posed& posed);

}  // namespace oracle

namespace abut {

std::ostream& operator<<(std::ostream& out, Fixed value);
std::ostream& operator<<(std::ostream& out, Vec2 v);
std::ostream& operator<<(std::ostream& out, const Rect& rect);
std::ostream& operator<<(std::ostream& out, Body body);

}  // namespace abut
