// A caller's placed shape, checked and ready to compute with.
#pragma once

#include <abut/error.hpp>

#include <optional>

#include "geometry/figure.hpp"

namespace abut::detail {

/// Why some input is refused.
struct Fault {
    ErrorCode code;
    const char* cause;
};

std::optional<Fault> position_fault(Vec2 at);
/// Of a move from a good position.
std::optional<Fault> move_fault(const Figure& figure, Vec2 by);
/// Whether the position and the bounds are within the world.
bool in_range(const Figure& figure);

class Placement {
public:
    Placement(const Shape& shape, Vec2 at, Scale scale, Fixed angle);
    explicit Placement(const Placed& placed)
        : Placement(placed.shape, placed.at, placed.scale, placed.angle) {}

    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    /// Also if it has a chain, which is only ever an obstacle.
    [[nodiscard]] std::optional<Fault> fault_as_mover() const;

    // Only without a fault.
    [[nodiscard]] Figure figure() const {
        return {bounds_, at_, pose_ && !pose_->is_box() ? &*pose_ : nullptr};
    }
    /// Nothing for a box that is neither scaled nor turned.
    [[nodiscard]] const std::optional<Pose>& pose() const { return pose_; }

private:
    Box bounds_{};
    Point at_{};
    std::optional<Pose> pose_;
    std::optional<Fault> fault_;
};

inline constexpr Fault chain_as_mover{ErrorCode::invalid_shape, "a chain is only ever an obstacle"};

}  // namespace abut::detail
