// The lie of pixel terrain: the surface that a staircase of pixels stands for.
#pragma once

#include "geometry/figure.hpp"

namespace abut::detail {

/// The size of a pixel, as placed, if what was met in this cell of the figure is made of pixels; otherwise 0.
i64 pixel_size_at(const Figure& figure, Cell cell);

/// Samples a pixel apart, about a point on the surface. A level or upright face gives its own normal exactly.
class Lie {
public:
    Lie(Point at, i64 pixel) : at_(at), pixel_(pixel) {}

    /// All that it looks at.
    [[nodiscard]] Box region() const { return grown({at_, at_}, pixel_ * side / 2); }
    /// Passes over a figure that has no pixels.
    void add(const Figure& figure);
    /// Away from the bulk of what was added; zero if no way is freer than another.
    [[nodiscard]] Point normal() const;

private:
    static constexpr i64 side = 12;

    Point at_;
    i64 pixel_;
    /// A bit for each sample that is covered.
    std::array<u32, side> rows_{};
};

/// `bodies.each(path, visit)` calls `visit(id, figure)` for those near a path.
template <class Bodies>
Point lie_among(const Bodies& bodies, Point at, i64 pixel) {
    Lie lie(at, pixel);
    bodies.each({lie.region()}, [&](u32 /*id*/, const Figure& figure) {
        lie.add(figure);
        return true;
    });
    return lie.normal();
}

}  // namespace abut::detail
