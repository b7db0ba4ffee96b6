#include "geometry/paint.hpp"

#include <bit>

#include "geometry/convex.hpp"
#include "geometry/pixels.hpp"
#include "geometry/ray.hpp"
#include "geometry/shape_data.hpp"
#include "geometry/transform.hpp"

namespace abut::detail {

namespace {

// Which of the `wanted` pixels of a block have their centres in a piece.
u64 centres_held(const Piece& piece, const Transform& transform, Point first_centre, u64 wanted) {
    const Box centres = transform.map_bounds({first_centre, first_centre + Point{7, 7} * one_pixel});
    const Box around = grown(centres, transform.is_upright() ? 0 : 1);
    if (!touches(around, piece.bounds)) return 0;
    if (holds(piece, around.lo) && holds(piece, around.hi) && holds(piece, {around.lo.x, around.hi.y}) &&
        holds(piece, {around.hi.x, around.lo.y})) {
        return wanted;
    }
    Piece block;
    block.set_box(grown(around, 1));
    if (!overlaps(block, {0, 0}, piece)) return 0;
    u64 held = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const int bit = std::countr_zero(wanted);
        if (holds(piece, transform.map(first_centre + Point{bit % 8, bit / 8} * one_pixel)))
            held |= u64{1} << bit;
    }
    return held;
}

}  // namespace

CellRect paint(Pose& mask, Point at, const Figure& brush, bool set) {
    const Transform transform = mask.transform.shifted(at);
    if (transform.is_flat()) return {};
    const Box cells{{0, 0}, {mask.shape.columns(), mask.shape.rows()}};
    const Box area = ShapeAccess::data(mask.shape)->area(cells);

    Box changed{};
    // `held(first centre, wanted)` gives which of a block's wanted pixels the brush holds.
    const auto paint_near = [&](const Box& region, const auto& held) {
        const Path path{region};
        return transform.probe(path).march(area, Point{8, 8} * one_pixel, [&](int x, int y) {
            const Point corner = Point{x, y} * 8;
            const u64 old = ShapeAccess::data(mask.shape)->bits.block(x, y);
            const u64 wanted = (set ? ~old : old) & Bitmap::bits_within(cells - corner);
            const Point first_centre = area.lo + corner * one_pixel + Point{one_pixel / 2, one_pixel / 2};
            const u64 flipped = wanted == 0 ? 0 : held(first_centre, wanted);
            if (flipped == 0) return true;
            ShapeAccess::edit(mask.shape).bits.set_block(x, y, old ^ flipped);
            const Box extent = Bitmap::extent(flipped) + corner;
            changed = has_area(changed) ? join(changed, extent) : extent;
            return true;
        });
    };
    if (const Pose* stamp = brush.pose; stamp != nullptr && stamp->shape.type() == ShapeType::mask &&
                                        stamp->transform.is_shift() && transform.is_shift()) {
        // Pixel for pixel, so a block at a time.
        const ShapeData& picture = *ShapeAccess::data(stamp->shape);
        paint_near(brush.bounds, [&](Point first_centre, u64 wanted) {
            const Point place = first_centre + at - brush.at - picture.corner;
            return wanted & picture.bits.block_at({place.x >> pixel_bits, place.y >> pixel_bits});
        });
    } else {
        for_each_piece(brush, {grown(transform.map_bounds(area), 1)}, [&](const Piece& piece) {
            return paint_near(piece.bounds, [&](Point first_centre, u64 wanted) {
                return centres_held(piece, transform, first_centre, wanted);
            });
        });
    }
    if (has_area(changed)) ShapeAccess::refit(mask.shape);
    return to_cells(changed);
}

}  // namespace abut::detail
