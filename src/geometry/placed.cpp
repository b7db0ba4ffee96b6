#include "geometry/placed.hpp"

#include "geometry/shape_data.hpp"
#include "math/convert.hpp"
#include "math/hints.hpp"

namespace abut::detail {

namespace {

Fault not_a_number(Vec2 value) {
    return {ErrorCode::invalid_number, "{} is {}, from a NaN, an overflow or a division by zero", value};
}

}  // namespace

std::optional<Fault> position_fault(Vec2 at) {
    if (within(to_point(at), position_limit)) return std::nullopt;
    return at.valid()
               ? Fault{ErrorCode::out_of_range, "{} is {}, further than 4,000,000 px from the origin", at}
               : not_a_number(at);
}

Fault bad_move(Vec2 by) {
    if (!by.valid()) return not_a_number(by);
    return Fault{ErrorCode::out_of_range, "{} is {}, which leads further than 4,000,000 px from the origin",
                 by};
}

ABUT_NOINLINE void Placement::prepare(const Shape& shape, Vec2 at, Scale scale, Fixed angle) {
    fault_ = position_fault(at);
    if (fault_) {
        fault_->sentence = at.valid() ? "{} is at {}, further than 4,000,000 px from the origin"
                                      : "{} is at {}, from a NaN, an overflow or a division by zero";
    }
    if (!shape.valid()) fault_ = {ErrorCode::invalid_shape, "{} is invalid, because {}", shape.error()};
    if (!scale.x.valid() || !scale.y.valid())
        fault_ = {ErrorCode::invalid_number,
                  "{} has an invalid scale, from a NaN, an overflow or a division by zero"};
    if (!angle.valid())
        fault_ = {ErrorCode::invalid_number,
                  "{} has an invalid angle, from a NaN, an overflow or a division by zero"};
    if (fault_) return;

    std::optional<Box> local = ShapeAccess::bounds(shape);
    if (shape.type() != ShapeType::box || scale != Scale{} || angle != 0)
        local = pose_.emplace(shape, scale, angle).bounds();
    if (local) figure_.bounds = *local + figure_.at;
    if (pose_ && !pose_->is_box()) figure_.pose = &*pose_;
    if (!local || !within(figure_.bounds, geometry_limit)) {
        fault_ = {ErrorCode::out_of_range,
                  "{} would reach further than 4,194,304 px from the origin when placed at {}", at};
    }
}

}  // namespace abut::detail
