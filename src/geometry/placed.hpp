// A caller's placed shape, checked and ready to compute with.
#pragma once

#include <abut/error.hpp>

#include <optional>
#include <variant>

#include "geometry/figure.hpp"
#include "geometry/shape_data.hpp"
#include "math/convert.hpp"

namespace abut::detail {

/// Why some input is refused.
struct Fault {
    ErrorCode code;
    /// Its first "{}" stands for the input's name, and a second for `value`.
    const char* sentence;
    std::variant<const char*, Vec2> value{""};
};

inline constexpr Fault chain_as_mover{ErrorCode::invalid_shape,
                                      "{} has a chain, which can only be an obstacle"};

std::optional<Fault> position_fault(Vec2 at);
Fault bad_move(Vec2 by);
/// Whether the position and the bounds are within the world.
inline bool in_range(const Figure& figure) {
    return within(figure.at, position_limit) && within(figure.bounds, geometry_limit);
}

/// Of a move from a good position.
inline std::optional<Fault> move_fault(const Figure& figure, Vec2 by) {
    if (within(to_point(by), 2 * position_limit) && in_range(figure.shifted(to_point(by))))
        return std::nullopt;
    return bad_move(by);
}

/// Whether it is neither scaled nor turned, at a good position.
inline bool is_plain(Vec2 at, Scale scale, Fixed angle) {
    return scale == Scale{} && angle == 0 && within(to_point(at), position_limit);
}

class Placement {
public:
    Placement(const Shape& shape, Vec2 at, Scale scale, Fixed angle)
        : figure_{{}, to_point(at), nullptr}, is_sprite_(shape.is_sprite()) {
        if (const Box own = ShapeAccess::bounds(shape); is_plain(at, scale, angle)) {
            figure_.bounds = own + figure_.at;
            const bool is_circle =
                shape.type() == ShapeType::circle && own.hi.x - own.lo.x < PackedPiece::largest;
            if (is_circle) figure_.pose = &Pose::any_circle();
            if ((is_circle || shape.type() == ShapeType::box) && within(figure_.bounds, geometry_limit))
                return;
        }
        prepare(shape, at, scale, angle);
    }
    explicit Placement(const Placed& placed)
        : Placement(placed.shape, placed.at, placed.scale, placed.angle) {}
    // Its figure points at its pose.
    Placement(const Placement&) = delete;
    Placement& operator=(const Placement&) = delete;

    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    /// Also if it has a chain, which is only ever an obstacle.
    [[nodiscard]] const std::optional<Fault>& fault_as_mover() const {
        static constexpr std::optional<Fault> chain = chain_as_mover;
        return !fault_ && pose_ && has_chain(pose_->shape) ? chain : fault_;
    }

    // Only without a fault.
    [[nodiscard]] const Figure& figure() const { return figure_; }
    /// Null for a box that is neither scaled nor turned.
    [[nodiscard]] const Pose* pose() const { return pose_ ? &*pose_ : figure_.pose; }
    [[nodiscard]] bool is_sprite() const { return is_sprite_; }

private:
    void prepare(const Shape& shape, Vec2 at, Scale scale, Fixed angle);

    Figure figure_;
    std::optional<Pose> pose_;
    std::optional<Fault> fault_;
    bool is_sprite_;
};

}  // namespace abut::detail
