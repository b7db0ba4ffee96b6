// Whether a figure overlaps a body, told from the body's core alone wherever that will do.
#pragma once

#include "geometry/pairs.hpp"
#include "math/hints.hpp"
#include "world/world_data.hpp"

namespace abut::detail {

class Overlapper {
public:
    Overlapper(const WorldData& world, const Figure& figure)
        : world_(world),
          figure_(figure),
          is_rounded_box_(figure.pose == nullptr || figure.pose->form >= Form::circle) {
        const i64 radius = figure.pose == nullptr ? 0 : thickness(figure.bounds) / 2;
        const Box core = grown(figure.bounds, -radius);
        lo_ = simd::raised(core.lo);
        hi_ = simd::raised(core.hi);
        radius_ = static_cast<double>(radius);
    }

    /// For a body whose bounds overlap the figure's.
    [[nodiscard]] bool meets(Slot slot, const BodyCore& core) const {
        if (figure_.pose == nullptr && core.is_box) return has_area(core.bounds);
        if (!is_rounded_box_) return meets_exactly(slot);

        // The types of the bodies nearby are a toss-up, so this branches on none of them.
        const i64 thick = thickness(core.bounds);
        const int is_round = static_cast<int>(core.form >= Form::circle);
        const int is_plain = is_round | (static_cast<int>(core.is_box) & static_cast<int>(thick > 0));
        const auto rim = static_cast<double>((thick >> 1) * is_round);
        const simd::Doubles lo = simd::raised(core.bounds.lo);
        const simd::Doubles hi = simd::raised(core.bounds.hi);
        const simd::Doubles gap = squared(greater(lo_ - hi, lo - hi_) + simd::doubles(rim));
        const double to_core = x_of(gap) + y_of(gap);

        // A convex body touches each side of its bounds, so it is enough that one is wholly inside.
        const simd::Doubles low = squared(greater(lo_ - lo, lo - hi_) + simd::doubles(1));
        const simd::Doubles high = squared(greater(lo_ - hi, hi - hi_) + simd::doubles(1));
        const double to_side = (std::min)(x_of(lesser(low, high)) + y_of(greater(low, high)),
                                          y_of(lesser(low, high)) + x_of(greater(low, high)));

        // The gaps are exact, and the sums of their squares are off by less than 2^-51 of themselves.
        const double reach = (radius_ + rim) * (radius_ + rim);
        const double inside = reach * (1 - 0x1p-48);
        const int is_near =
            (is_plain & static_cast<int>(to_core <= inside)) |
            (static_cast<int>(core.form == Form::convex) & static_cast<int>(to_side <= inside));
        const int is_far = static_cast<int>(to_core > reach * (1 + 0x1p-48));
        return (is_near | is_far) != 0 ? is_near != 0 : meets_exactly(slot);
    }

private:
    static i64 thickness(const Box& box) { return (std::min)(box.hi.x - box.lo.x, box.hi.y - box.lo.y); }
    /// Zero for what is negative.
    static simd::Doubles squared(simd::Doubles gap) { return greater(gap, simd::doubles(0)) * gap; }

    [[nodiscard]] ABUT_NOINLINE bool meets_exactly(Slot slot) const {
        Piece mine;
        Piece theirs;
        if (!world_.make_sole_piece(slot, theirs) || !figure_.make_sole_piece(mine))
            return overlaps(figure_, world_.figure(slot));
        return overlaps(mine, {0, 0}, theirs);
    }

    const WorldData& world_;
    const Figure& figure_;
    /// It is all that is within `radius_` of the box from `lo_` to `hi_`.
    bool is_rounded_box_;
    simd::Doubles lo_{};
    simd::Doubles hi_{};
    double radius_ = 0;
};

}  // namespace abut::detail
