// What a walker can stand on.
#pragma once

#include "motion/mover.hpp"

namespace abut::detail {

/// A floor is a face no steeper than `max_slope`, or the steep side of a ledge that is within `step_up`: a
/// round body on a pixel's corner, or a box on a low bevel.
class Footing {
public:
    Footing(Point up, const WalkOptions& options);

    [[nodiscard]] Point up() const { return up_; }
    [[nodiscard]] Point side() const { return perp(up_); }

    /// Whether a normal is within `max_slope` of an axis.
    [[nodiscard]] bool is_gentle(Point n, Point axis, bool leeway = true) const;

    /// Fills in what a walker needs to know of a touch.
    void annotate(const Mover& mover, Touch& touch, const Meeting& meeting) const;

    /// The way along a face that goes `run` sideways (signed), rounded so as not to go into it.
    [[nodiscard]] Point along_face(Point n, i64 run) const;

private:
    [[nodiscard]] bool is_low_corner(const Touch& touch, const Meeting& meeting) const;
    [[nodiscard]] bool is_low_bevel(const Mover& mover, const Touch& touch, const Meeting& meeting) const;

    Point up_;
    Turn limit_;
    i64 step_up_;
};

}  // namespace abut::detail
