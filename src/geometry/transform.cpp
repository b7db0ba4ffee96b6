#include "geometry/transform.hpp"

#include "geometry/figure.hpp"
#include "geometry/shape_data.hpp"
#include "math/convert.hpp"
#include "math/hints.hpp"

namespace abut::detail {

namespace {

Probe::Pair real(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }

i64 turned_scale(Factor scale, i64 by) {
    if (by == 0 || by == Turn{}.cos) return by == 0 ? 0 : scale.raw();
    return narrow(shift_rounded(product(scale.raw(), by), turn_bits));
}

}  // namespace

ABUT_NOINLINE Transform::Transform(const Pose& pose)
    : row_x_{turned_scale(pose.scale.x, pose.turn.cos), turned_scale(pose.scale.y, -pose.turn.sin)},
      row_y_{turned_scale(pose.scale.x, pose.turn.sin), turned_scale(pose.scale.y, pose.turn.cos)},
      is_shift_(row_x_ == Point{matrix_one, 0} && row_y_ == Point{0, matrix_one}),
      is_upright_(!pose.is_turned()) {
    if (is_shift_) return;
    if (const ShapeData* data = ShapeAccess::data(pose.shape)) {
        spreads_ = data->fragile;
        if (!is_upright_ && (data->has_grid || data->parts)) coarsen(pose.shape);
    }
    if (is_flat()) return;
    const double scale = static_cast<double>(matrix_one) / estimate(cross(row_x_, row_y_));
    const Probe::Pair x = real(row_x_);
    const Probe::Pair y = real(row_y_);
    inverse_ = {{{y[1] * scale, -x[1] * scale}, {-y[0] * scale, x[0] * scale}}};
}

void Transform::coarsen(const Shape& shape) {
    // Measuring from the middle halves the error that the coarser matrix makes. A grid's middle is that of
    // all its cells, so that an edit moves no other cell.
    const Point middle = centre(shape.type() == ShapeType::compound ? ShapeAccess::bounds(shape)
                                                                    : ShapeAccess::data(shape)->full_area());
    anchor_ = Point{middle.x >> pixel_bits, middle.y >> pixel_bits} * one_pixel;
    offset_ = map_vector(anchor_);
    for (i64* entry : {&row_x_.x, &row_x_.y, &row_y_.x, &row_y_.y}) {
        *entry = narrow(shift_rounded(*entry, matrix_bits - pixel_bits) << (matrix_bits - pixel_bits));
    }
    spreads_ = true;
}

Point Transform::map_vector(Point local) const {
    const auto coordinate = [&](Point row) {
        const I128 exact = dot(row, local);
        // Mirroring wants halves to round away from zero; a turned lattice wants them all to round alike.
        return narrow(is_upright_ ? shift_rounded(exact, matrix_bits)
                                  : (exact + matrix_one / 2) >> matrix_bits);
    };
    return {coordinate(row_x_), coordinate(row_y_)};
}

Box Transform::map_outward(Point local) const {
    // A scale such as 4/3 is a hair off, which is not to count as missing the grid.
    const I128 hair = is_upright_ ? matrix_one >> 10 : 0;
    const I128 x = dot(row_x_, local - anchor_);
    const I128 y = dot(row_y_, local - anchor_);
    const auto down = [&](I128 value) { return narrow((value + hair) >> matrix_bits); };
    return Box{{down(x), down(y)}, {-down(-x), -down(-y)}} + offset_;
}

Box Transform::map_bounds(const Box& local) const {
    return join(box_around(map(local.lo), map(local.hi)),
                box_around(map({local.lo.x, local.hi.y}), map({local.hi.x, local.lo.y})));
}

Probe Transform::probe(const Path& path) const {
    const Box box = grown(path.start - offset_, 4);
    Probe result{real(box.lo), real(box.hi), real(path.by), &path};
    if (is_shift_) return result.paced();

    const Probe outer = result;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        result.lo[axis] = real(anchor_)[axis] - 1;
        result.hi[axis] = real(anchor_)[axis] + 1;
        result.by[axis] = 0;
        for (std::size_t k = 0; k < 2; ++k) {
            const double weight = inverse_[axis][k];
            result.lo[axis] += weight * (weight > 0 ? outer.lo[k] : outer.hi[k]);
            result.hi[axis] += weight * (weight > 0 ? outer.hi[k] : outer.lo[k]);
            result.by[axis] += weight * outer.by[k];
        }
    }
    return result.paced();
}

bool Transform::is_tame(const Pose& pose) {
    Box box = ShapeAccess::bounds(pose.shape);
    if (const ShapeData* data = ShapeAccess::data(pose.shape)) {
        box = join(box, data->full_area());
    }
    const auto stays_small = [](i64 low, i64 high, Factor scale) {
        return product((std::max)(-low, high), magnitude(scale.raw())) <=
               product(2 * local_limit, matrix_one);
    };
    return stays_small(box.lo.x, box.hi.x, pose.scale.x) && stays_small(box.lo.y, box.hi.y, pose.scale.y);
}

static_assert(Shape::max_side <= GridAxis::last_number + 1);

namespace {

bool may_have_seams(const Pose& pose) {
    switch (pose.shape.type()) {
        case ShapeType::box: return false;
        case ShapeType::circle:
        case ShapeType::capsule: return magnitude(pose.scale.x.raw()) != magnitude(pose.scale.y.raw());
        case ShapeType::polygon: return ShapeAccess::data(pose.shape)->pieces.size() > 1;
        default: return true;
    }
}

void pack_sole_piece(Pose& pose) {
    const auto pack = [&](const Piece& piece) {
        pose.form = pose.sole.pack(piece);
        pose.sole_corner = piece.bounds.lo;
        pose.sole_size = piece.bounds.hi - piece.bounds.lo;
        return true;
    };
    if (pose.transform.is_shift()) {
        if (Piece piece; make_own_piece(pose.shape, piece)) pack(piece);
    } else if (Transform::is_tame(pose)) {
        const Box rough = pose.transform.map_bounds(ShapeAccess::bounds(pose.shape));
        for_each_posed_piece({rough, {0, 0}, &pose}, {rough}, pack);
    }
}

}  // namespace

ABUT_NOINLINE const Pose& Pose::any_circle() {
    static const Pose pose = [] {
        Pose circle(Shape::circle(0, 0, 1), {}, 0);
        circle.is_shared = true;
        return circle;
    }();
    return pose;
}

ABUT_FLATTEN void Pose::refit() {
    if (scale != Scale{} || angle != 0) transform = Transform(*this);
    has_seams = may_have_seams(*this);
    if (!has_seams && !is_box()) pack_sole_piece(*this);
    const ShapeData* grid = has_seams ? ShapeAccess::data(shape) : nullptr;
    if (grid == nullptr || grid->cell.x == 0) return;
    columns = rows = {};
    if (angle != 0 || !is_zero(grid->overhang())) return;
    if (scale != Scale{} && (grid->fragile || grid->has_circle)) return;
    const auto axis = [](i64 cell, Factor by, i64 first, i64 end) -> GridAxis {
        const I128 size = product(cell, magnitude(by.raw() >> matrix_bits));
        if (by.raw() % matrix_one != 0 || size < GridAxis::smallest || size > GridAxis::largest) return {};
        return {narrow(size), by.raw() < 0, first, end};
    };
    const Box& used = grid->bits.used();
    rows = axis(grid->cell.y, scale.y, used.lo.y, used.hi.y);
    if (rows.size != 0) columns = axis(grid->cell.x, scale.x, used.lo.x, used.hi.x);
}

std::optional<Box> Pose::bounds() const {
    const Box local = ShapeAccess::bounds(shape);
    if (scale == Scale{} && angle == 0) return local;
    if (form != Form::other) return Box{sole_corner, sole_corner + sole_size};
    if (!Transform::is_tame(*this)) return std::nullopt;
    if (local.lo == local.hi || transform.is_flat()) return Box{};
    const Box rough = transform.map_bounds(local);
    if (is_box() || transform.is_shift()) return rough;

    const ShapeData* data = ShapeAccess::data(shape);
    if (data != nullptr && data->has_grid) {
        return grown(rough, transform.spreads() || data->has_circle ? 2 : 0);
    }
    std::optional<Box> tight;
    for_each_posed_piece({rough, {0, 0}, this}, {rough}, [&](const Piece& piece) {
        tight = tight ? join(*tight, piece.bounds) : piece.bounds;
        return true;
    });
    return tight.value_or(Box{});
}

}  // namespace abut::detail
