// A shape placed in the world, and the convex pieces that it hands out.
#pragma once

#include <abut/callback.hpp>
#include <abut/shape.hpp>

#include <optional>

#include "geometry/grid_axis.hpp"
#include "geometry/packed_piece.hpp"
#include "geometry/transform.hpp"
#include "math/trig.hpp"

namespace abut::detail {

/// A shape with its scale and angle.
struct Pose {
    /// A circle, a capsule, a turned box or a small convex polygon has a `sole` piece, unless it is huge or
    /// stretched into an ellipse.
    Form form = Form::other;
    /// Whether it may have more than one piece.
    bool has_seams = false;
    /// It is `any_circle`.
    bool is_shared = false;
    PackedPiece sole;
    /// Of `sole`, at position zero.
    Point sole_corner{0, 0};
    Point sole_size{0, 0};

    Shape shape;
    Scale scale;
    Fixed angle;
    Turn turn;
    /// Set for a mask or tile map that is not turned, is scaled by whole numbers, and has nothing that sticks
    /// out of a cell. Then its bounds are exactly those of its used cells.
    GridAxis columns;
    GridAxis rows;
    Transform transform;

    Pose() = default;
    Pose(const Shape& of, Scale by, Fixed degrees)
        : shape(of), scale(by), angle(degrees), turn(degrees == 0 ? Turn{} : turn_of(degrees.raw())) {
        refit();
    }

    /// The one pose of all circles that are neither scaled, turned nor huge. Only a figure's bounds tell its
    /// size.
    static const Pose& any_circle();

    /// Call this after editing the shape.
    void refit();

    [[nodiscard]] bool is_turned() const { return turn.cos != 0 && turn.sin != 0; }
    [[nodiscard]] bool is_upright_grid() const { return columns.size != 0; }
    /// Whether the placed shape is just an upright box.
    [[nodiscard]] bool is_box() const {
        return shape.type() == ShapeType::box && (!is_turned() || shape.is_sprite());
    }
    /// The bounds at position zero; nothing if they are far out of range. They are tight, but around a turned
    /// mask and around a tile map.
    [[nodiscard]] std::optional<Box> bounds() const;
};

/// A unit axis direction, or none, in three bits.
enum class Way : std::uint8_t { up, left, none, right, down };

constexpr Way way_of(Point axis) { return static_cast<Way>(2 + axis.x + 2 * axis.y); }
constexpr Point axis_of(Way way) {
    const i64 code = static_cast<i64>(way) - 2;
    return {code % 2, code / 2};
}

/// A pose at a position.
struct Figure {
    /// Those of its pose, moved to `at`.
    Box bounds;
    Point at;
    /// Null if the figure is just its bounds.
    const Pose* pose;
    bool one_way = false;
    /// The side on which its one-way pieces block.
    Way facing = Way::none;
    /// Against a solid, only another solid is one-way.
    bool is_solid = false;

    [[nodiscard]] Figure shifted(Point by) const {
        return {bounds + by, at + by, pose, one_way, facing, is_solid};
    }
    [[nodiscard]] Figure moved_to(Point to) const { return shifted(to - at); }
    [[nodiscard]] bool has_seams() const { return pose != nullptr && pose->has_seams; }
    /// Makes its piece, if that is the only one and needs no search.
    bool make_sole_piece(Piece& piece) const {
        piece.one_way = one_way;
        if (pose == nullptr) {
            piece.set_box(bounds);
            return has_area(bounds);
        }
        if (pose->form == Form::circle) {
            piece.set_circle_within(bounds);
            return true;
        }
        if (pose->form == Form::other) return false;
        pose->sole.unpack(bounds, piece);
        return true;
    }
};

inline Figure box_figure(const Box& box) { return {box, box.lo, nullptr}; }

using PieceVisitor = Callback<bool(const Piece&)>;

bool for_each_posed_piece(const Figure& figure, const Path& path, PieceVisitor visit);

/// Calls `visit(piece)` for every piece that the path touches, and perhaps others near it, until one returns
/// false; then so does this. The pieces are the same whatever the path, but their order is not, so no answer
/// may depend on it.
template <class Visit>
bool for_each_piece(const Figure& figure, const Path& path, Visit&& visit) {
    Piece piece;
    if (figure.make_sole_piece(piece)) return visit(piece);
    return figure.pose == nullptr || for_each_posed_piece(figure, path, visit);
}

}  // namespace abut::detail
