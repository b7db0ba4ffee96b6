// One body resting on another.
#pragma once

#include <optional>

#include "geometry/pairs.hpp"

namespace abut::detail {

/// A face along which two figures touch, in terms of how far the first is displaced relative to the second.
struct Face {
    /// In lowest terms, toward the first.
    Point normal;
    /// The gap along the normal, with no displacement.
    I128 gap;
    Stretch stretch;
    /// Set if the face is curved; then its stretch is the one point where it has this normal.
    i64 radius;
    bool one_way;
    /// It is of a turned shape, so its slope is a hair off.
    bool turned;
    /// At a slanted corner, the other face, which would keep them apart as well.
    Point other_normal{0, 0};
    I128 other_gap = 0;
    Stretch other_stretch{};

    /// As the second figure sees it.
    [[nodiscard]] Face reversed() const {
        return {-normal, gap, stretch, radius, one_way, turned, -other_normal, other_gap, other_stretch};
    }
};

/// The face of a meeting in which the first figure has been displaced by `displaced`.
Face face_of(const Meeting& meeting, Point displaced, Point normal);

struct Support {
    Face face;
    /// How wide the contact is, from side to side.
    i64 width;
    Box where;
};

/// How `rider`, displaced, rests on `carrier`: touching it from above, on a slope of up to 45 degrees.
std::optional<Support> support_between(const Figure& rider, Point displaced, const Figure& carrier, Point up);

}  // namespace abut::detail
