// How each type of shape hands out its convex pieces.
#include "geometry/figure.hpp"

#include <bit>

#include "geometry/ellipse.hpp"
#include "geometry/grid_view.hpp"
#include "geometry/shape_data.hpp"
#include "geometry/transform.hpp"
#include "math/hints.hpp"

namespace abut::detail {

namespace {

// Where a shape within a tile map lies in the outermost shape, and the probe as it sees it.
struct Frame {
    Probe probe;
    Point origin{0, 0};
    Point x_axis{1, 0};
    Point y_axis{0, 1};
    Cell cell{-1, -1};
    bool one_way = false;

    [[nodiscard]] Point map(Point p) const { return origin + x_axis * p.x + y_axis * p.y; }

    [[nodiscard]] Frame of_tile(const Box& area, Tile tile) const {
        Frame inner = *this;
        const Point corner{tile.flip_x ? area.hi.x : area.lo.x, tile.flip_y ? area.hi.y : area.lo.y};
        inner.origin = map(corner);
        inner.one_way = one_way || tile.one_way;
        inner.measure_from(0, corner.x, tile.flip_x, inner.x_axis);
        inner.measure_from(1, corner.y, tile.flip_y, inner.y_axis);
        if (tile.transpose) {
            std::swap(inner.x_axis, inner.y_axis);
            for (Probe::Pair* pair : {&inner.probe.lo, &inner.probe.hi, &inner.probe.by, &inner.probe.pace}) {
                std::swap((*pair)[0], (*pair)[1]);
            }
        }
        return inner;
    }

    void measure_from(std::size_t axis, i64 start, bool backward, Point& direction) {
        const double lo = probe.lo[axis] - static_cast<double>(start);
        const double hi = probe.hi[axis] - static_cast<double>(start);
        probe.lo[axis] = backward ? -hi : lo;
        probe.hi[axis] = backward ? -lo : hi;
        if (!backward) return;
        probe.by[axis] = -probe.by[axis];
        probe.pace[axis] = -probe.pace[axis];
        direction = -direction;
    }
};

// Calls `visit(first cell, bits)` for the filled blocks of a grid that the probe passes over.
template <class Visit>
bool for_each_block(const ShapeData& grid, const Probe& probe, Visit&& visit) {
    const Box& used = grid.bits.used();
    if (!has_area(used)) return true;
    const Point first{used.lo.x >> 6, used.lo.y >> 6};
    return probe.march(grid.area({first * 64, used.hi}), grid.cell * 64, [&](int column, int row) {
        const Point at = first + Point{column, row};
        const Bitmap::Page* page = grid.bits.page(static_cast<int>(at.x), static_cast<int>(at.y));
        if (page == nullptr || page->filled == 0) return true;
        const Box cells = intersection({at * 64, at * 64 + Point{64, 64}}, {{0, 0}, used.hi});
        return probe.march(grid.area(cells), grid.cell * 8, [&](int x, int y) {
            const u64 bits = page->block(x, y);
            return bits == 0 || visit(at * 64 + Point{x, y} * 8, bits);
        });
    });
}

// Calls `visit(cell, box of that cell alone)` for the filled cells, one at a time.
template <class Visit>
bool for_each_cell(const ShapeData& grid, const Probe& probe, Visit&& visit) {
    return for_each_block(grid, probe, [&](Point corner, u64 bits) {
        const Box filled = Bitmap::extent(bits) + corner;
        return probe.march(grid.area(filled), grid.cell, [&](int x, int y) {
            const Point at = filled.lo + Point{x, y};
            const Cell cell{static_cast<int>(at.x), static_cast<int>(at.y)};
            return ((bits >> Bitmap::place(cell.x, cell.y)) & 1) == 0 ||
                   visit(cell, Box{at, at + Point{1, 1}});
        });
    });
}

// Whether a block and the four beside it are full.
bool is_buried(const Bitmap& bits, Point corner) {
    if (!encloses(bits.used(), grown({corner, corner + Point{8, 8}}, 8))) return false;
    const auto x = static_cast<int>(corner.x >> 3);
    const auto y = static_cast<int>(corner.y >> 3);
    return ~(bits.block(x, y) & bits.block(x - 1, y) & bits.block(x + 1, y) & bits.block(x, y - 1) &
             bits.block(x, y + 1)) == 0;
}

inline Box pixels_touching(const ShapeData& mask, const Box& region) {
    const auto pixel = [&](Point p) {
        return Point{(p.x - mask.corner.x) >> pixel_bits, (p.y - mask.corner.y) >> pixel_bits};
    };
    return intersection(mask.bits.used(), {pixel(region.lo - Point{1, 1}), pixel(region.hi) + Point{1, 1}});
}

// Calls `visit(pixels)` for the rectangles of a mask that the frame's probe may touch.
template <class Visit>
bool for_each_part(const ShapeData& mask, Frame& frame, bool outermost, Visit&& visit) {
    const Path& path = *frame.probe.path;
    if (outermost && path.single_pixels) {
        return for_each_cell(mask, frame.probe, [&](Cell cell, const Box& pixel) {
            frame.cell = cell;
            return visit(pixel);
        });
    }
    if (frame.probe.is_compact() && !path.surface_only)
        return mask.bits.for_each_rectangle(pixels_touching(mask, frame.probe.region()), visit);
    return for_each_block(mask, frame.probe, [&](Point corner, u64 bits) {
        if (path.surface_only && is_buried(mask.bits, corner)) return true;
        while (bits != 0) {
            const Box pixels = Bitmap::take_rectangle(bits) + corner;
            if (frame.probe.meets(mask.area(pixels)) && !visit(pixels)) return false;
        }
        return true;
    });
}

class PieceSource {
public:
    PieceSource(const Pose& pose, const Transform& transform, PieceVisitor visit)
        : pose_(pose), transform_(transform), visit_(visit) {}

    bool shape(const Shape& part, const Frame& frame) {
        const ShapeData* data = ShapeAccess::data(part);
        const auto parts = [&](auto&& visit) {
            return data->tree.search(
                frame.probe.region(), [&](const Box& box) { return frame.probe.meets(box); }, visit);
        };
        switch (part.type()) {
            case ShapeType::box: return box(ShapeAccess::bounds(part), frame, transform_.spreads());
            case ShapeType::circle: {
                const Box local = ShapeAccess::bounds(part);
                return round(centre(local), centre(local), part.radius(), frame);
            }
            case ShapeType::capsule: return round(data->points[0], data->points[1], part.radius(), frame);
            case ShapeType::polygon:
                return parts(
                    [&](u32 i) { return polygon(data->pieces[i].corners(), frame, transform_.spreads()); });
            case ShapeType::chain:
                return parts([&](u32 i) { return segment(data->points[i], data->points[i + 1], frame); });
            case ShapeType::compound: return parts([&](u32 i) { return shape((*data->parts)[i], frame); });
            case ShapeType::mask: return mask(*data, frame, &part == &pose_.shape);
            case ShapeType::tiles: return tiles(*data, frame, &part == &pose_.shape);
            default: return true;
        }
    }

private:
    bool hand_out(const Frame& frame) {
        piece_.cell = frame.cell;
        piece_.one_way = frame.one_way;
        return visit_(piece_);
    }

    [[nodiscard]] Point place(Point local, const Frame& frame) const {
        return transform_.map(frame.map(local));
    }

    bool box(const Box& local, const Frame& frame, bool spread) {
        if (!transform_.is_upright()) {
            const std::array<Point, 4> corners{
                local.lo, {local.hi.x, local.lo.y}, local.hi, {local.lo.x, local.hi.y}};
            return polygon(corners, frame, spread);
        }
        piece_.set_box(box_around(place(local.lo, frame), place(local.hi, frame)));
        return !has_area(piece_.bounds) || hand_out(frame);
    }

    bool polygon(std::span<const Point> corners, const Frame& frame, bool spread) {
        std::size_t used = 0;
        for (const Point corner : corners) {
            if (!spread) {
                piece_.points[used++] = place(corner, frame);
                continue;
            }
            const Box around = transform_.map_outward(frame.map(corner));
            for (i64 y = around.lo.y; y <= around.hi.y; ++y) {
                for (i64 x = around.lo.x; x <= around.hi.x; ++x) piece_.points[used++] = {x, y};
            }
        }
        return !piece_.set_hull(used) || hand_out(frame);
    }

    bool segment(Point a, Point b, const Frame& frame) {
        piece_.points[0] = place(a, frame);
        piece_.points[1] = place(b, frame);
        return !piece_.set_segment() || hand_out(frame);
    }

    bool round(Point first, Point last, Fixed radius, const Frame& frame) {
        first = place(first, frame);
        last = place(last, frame);
        if (magnitude(pose_.scale.x.raw()) == magnitude(pose_.scale.y.raw())) {
            piece_.set_round(first, last, magnitude((radius * pose_.scale.x).raw()));
            return piece_.radius == 0 || hand_out(frame);
        }
        Ellipse rim{
            {0, 0}, transform_.map_vector({radius.raw(), 0}), transform_.map_vector({0, radius.raw()})};
        // Every test makes these corners afresh. This many serve a radius of 1024 px; a larger one strays
        // further.
        rim.sides_per_quarter = (std::min)(rim.sides_per_quarter, i64{165});
        const i64 half = rim.sides() / 2;
        if (first == last) return half_ellipse(rim, 0, first, frame) && half_ellipse(rim, half, last, frame);

        // Half of the ellipse goes to each end, parted where it is widest across the line between them.
        i64 widest = 0;
        I128 most = -1;
        for (i64 i = 0; i < half; ++i) {
            const I128 width = absolute(cross(rim.corner(i), last - first));
            if (width > most) widest = i;
            most = (std::max)(most, width);
        }
        const Point side = rim.corner(widest);
        const Point other = rim.corner(widest + half);
        if (sign_of(cross(side, last - first)) == sign_of(cross(rim.u, rim.v))) std::swap(first, last);
        const std::array trunk{first + side, last + side, last + other, first + other};
        std::ranges::copy(trunk, piece_.points.begin());
        return (!piece_.set_hull(trunk.size()) || hand_out(frame)) &&
               half_ellipse(rim, widest, first, frame) && half_ellipse(rim, widest + half, last, frame);
    }

    bool half_ellipse(const Ellipse& rim, i64 start, Point middle, const Frame& frame) {
        constexpr i64 sides_per_slice = 5;
        Point corner = middle + rim.corner(start);
        for (i64 side = start; side < start + rim.sides() / 2;) {
            std::size_t used = 0;
            piece_.points[used++] = middle;
            piece_.points[used++] = corner;
            for (i64 i = 0; i < sides_per_slice; ++i)
                piece_.points[used++] = corner = middle + rim.corner(++side);
            if (piece_.set_hull(used) && !hand_out(frame)) return false;
        }
        return true;
    }

    // A mask's corners are all alike within a pixel, so they round alike and need no spreading among
    // themselves.
    bool mask(const ShapeData& grid, Frame frame, bool outermost) {
        if (!outermost || transform_.is_upright()) {
            const bool spread = transform_.spreads() && !outermost;
            return for_each_part(grid, frame, outermost,
                                 [&](const Box& pixels) { return box(grid.area(pixels), frame, spread); });
        }
        // It is turned by a matrix that takes whole pixels to whole steps, so all follows from one corner.
        const Point corner = transform_.map(grid.corner);
        const Point right = transform_.map_vector({one_pixel, 0});
        const Point down = transform_.map_vector({0, one_pixel});
        const bool is_mirrored = cross(right, down) < 0;
        return for_each_part(grid, frame, true, [&](const Box& pixels) {
            const Point across = right * (pixels.hi.x - pixels.lo.x);
            const Point along = down * (pixels.hi.y - pixels.lo.y);
            std::array outline{Point{0, 0}, across, across + along, along};
            if (is_mirrored) std::ranges::reverse(outline);
            piece_.set_polygon(outline, swept(box_around({0, 0}, across), along),
                               corner + right * pixels.lo.x + down * pixels.lo.y);
            return hand_out(frame);
        });
    }

    bool tiles(const ShapeData& grid, const Frame& frame, bool outermost) {
        Probe wider = frame.probe;
        const Probe::Pair overhang{static_cast<double>(grid.overhang().x),
                                   static_cast<double>(grid.overhang().y)};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            wider.lo[axis] -= overhang[axis];
            wider.hi[axis] += overhang[axis];
        }
        return for_each_cell(grid, wider, [&](Cell cell, const Box& cells) {
            const Tile tile = grid.tile(cell.x, cell.y);
            Frame inner = frame.of_tile(grid.area(cells), tile);
            if (outermost) inner.cell = cell;
            return shape((*grid.parts)[tile.id - 1U], inner);
        });
    }

    const Pose& pose_;
    const Transform& transform_;
    PieceVisitor visit_;
    Piece piece_;
};

ABUT_NOINLINE bool for_each_mapped_piece(const Figure& figure, const Path& path, PieceVisitor visit) {
    const Transform transform = figure.pose->transform.shifted(figure.at);
    if (transform.is_flat()) return true;
    Frame frame{transform.probe(path)};
    frame.one_way = figure.one_way;
    return PieceSource(*figure.pose, transform, visit).shape(figure.pose->shape, frame);
}

// Most terrain is neither scaled nor turned, and most paths are short. Those need no transform and no probe.

ABUT_FLATTEN ABUT_NOINLINE bool for_each_rectangle(const Figure& figure, const Box& region,
                                                   PieceVisitor visit) {
    const ShapeData& mask = *ShapeAccess::data(figure.pose->shape);
    const Point corner = figure.at + mask.corner;
    Piece piece;
    piece.one_way = figure.one_way;
    return mask.bits.for_each_rectangle(pixels_touching(mask, region - figure.at), [&](const Box& pixels) {
        piece.set_box(Box{pixels.lo * one_pixel, pixels.hi * one_pixel} + corner);
        return visit(piece);
    });
}

ABUT_FLATTEN ABUT_NOINLINE bool for_each_tile(const Figure& figure, const Box& region, PieceVisitor visit) {
    const GridView grid(figure);
    Piece piece;
    return grid.data->bits.for_each_cell(grid.cells_touching(region), [&](Cell cell) {
        const Tile tile = grid.data->tile(cell.x, cell.y);
        piece.cell = cell;
        piece.one_way = figure.one_way || tile.one_way;
        return !grid.make_tile_piece(tile, grid.area(cell), piece) || visit(piece);
    });
}

// Whether a box lies wholly in front of one of a piece's faces.
template <class Number>
bool is_clear_of(const Cutting& piece, const Box& box) {
    Point before = piece.corners().back();
    for (const Point corner : piece.corners()) {
        const Point n = perp(before - corner);
        const Point nearest{choose(n.x >> 63, box.hi.x, box.lo.x), choose(n.y >> 63, box.hi.y, box.lo.y)};
        if (dot<Number>(n, nearest - corner) > 0) return true;
        before = corner;
    }
    return false;
}

ABUT_FLATTEN ABUT_NOINLINE bool for_each_cutting(const Figure& figure, const Box& region,
                                                 PieceVisitor visit) {
    if (!touches(region, figure.bounds)) return true;
    const ShapeData& polygon = *ShapeAccess::data(figure.pose->shape);
    const Box local = intersection(region, figure.bounds) - figure.at;
    const bool is_small = longer_side(figure.bounds.hi - figure.bounds.lo) < i64{1} << 30;
    Piece piece;
    piece.one_way = figure.one_way;
    return polygon.tree.touching(local, [&](u32 i) {
        const Cutting& cutting = polygon.pieces[i];
        if (is_small ? is_clear_of<i64>(cutting, local) : is_clear_of<I128>(cutting, local)) return true;
        piece.set_polygon(cutting.corners(), cutting.bounds, figure.at);
        return visit(piece);
    });
}

}  // namespace

bool for_each_posed_piece(const Figure& figure, const Path& path, PieceVisitor visit) {
    const Pose& pose = *figure.pose;
    if (is_compact(path.by)) {
        const Box region = swept(path.start, path.by);
        if (pose.is_upright_grid() && ShapeAccess::data(pose.shape)->has_plain_palette)
            return for_each_tile(figure, region, visit);
        const ShapeType type = pose.transform.is_shift() ? pose.shape.type() : ShapeType::empty;
        if (type == ShapeType::polygon) return for_each_cutting(figure, region, visit);
        if (type == ShapeType::mask && !path.single_pixels && !path.surface_only)
            return for_each_rectangle(figure, region, visit);
    }
    return for_each_mapped_piece(figure, path, visit);
}

}  // namespace abut::detail
