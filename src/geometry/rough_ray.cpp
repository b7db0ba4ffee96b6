// Cross and dot products of a ray and a piece are exact in one word. Only what follows from them is rounded.
#include "geometry/rough_ray.hpp"

#include <bit>

#include "math/convert.hpp"
#include "math/hints.hpp"
#include "math/simd.hpp"

namespace abut::detail {

namespace {

constexpr i64 clearance_along(Point n) { return rough_clearance * (magnitude(n.x) + magnitude(n.y)); }

RoughHit on_face(Point n, double time, RoughHit::Verdict otherwise, i64 height) {
    const RoughHit::Verdict straight = n.y == 0 ? RoughHit::upright : RoughHit::level;
    return {on_axis(n) ? straight : otherwise, time, {-1, -1}, {to_real(n.x), to_real(n.y)}, height};
}

// The ray's line goes in by the face whose corners lie on its two sides one way round, and out by the other.
template <class Polygon>
RoughHit rough_polygon_hit(const Polygon& piece, Point from, Point by) {
    const Point side = perp(by);
    const i64 clearance = clearance_along(by);
    const i64 line = along(side, from) - clearance;
    unsigned beyond = 0;
    bool is_close = false;
    for (std::size_t i = 0; i < piece_corners; ++i) {
        const i64 aside = along(side, piece.corner(i)) - line;
        beyond |= static_cast<unsigned>(aside < 0) << i;
        is_close |= static_cast<u64>(aside) <= static_cast<u64>(2 * clearance);
    }
    if (is_close) return {RoughHit::unsure};
    const unsigned next_beyond = std::rotr(static_cast<std::uint8_t>(beyond), 1);
    if (beyond == next_beyond) return {RoughHit::miss};

    const auto face = [&](unsigned first_corner) {
        const auto i = static_cast<std::size_t>(std::countr_zero(first_corner));
        const Point n = perp(piece.corner(i) - piece.corner(i + 1));
        return std::pair(n, along(n, from - piece.corner(i)));
    };
    if (const auto [n, height] = face(next_beyond & ~beyond); height > 0)
        return on_face(n, to_real(height) / to_real(-along(n, by)), RoughHit::slanted, height);
    const auto [n, height] = face(beyond & ~next_beyond);
    return {height > clearance_along(n) ? RoughHit::miss : RoughHit::unsure};
}

RoughHit rough_capsule_hit(const PackedPiece& piece, Point from, Point by) {
    const std::size_t front = along(perp(by), piece.corner(0) - piece.corner(1)) < 0 ? 1 : 0;
    const Point first = piece.corner(front);
    const Point last = piece.corner(1 - front);
    const Point n = perp(first - last);
    const double size = norm(simd::doubles(n));
    const double radius = to_real(piece.radius());

    // On which side of the line the ends of the face lie, once it is moved out by the radius.
    const double shift = radius * to_real(along(perp(by), n)) / size;
    const double first_aside = to_real(along(perp(by), first - from)) + shift;
    const double last_aside = to_real(along(perp(by), last - from)) + shift;
    const double clearance = to_real(clearance_along(by));
    if (first_aside < -clearance || last_aside > clearance)
        return rough_circle_hit(first_aside < 0 ? first : last, piece.radius(), {from, by});

    const double closing = to_real(-along(n, by));
    const double gap = to_real(along(n, from - first)) - radius * size;
    const bool grazes = closing < size * clearance * 0x1p-10;
    if (grazes || first_aside < clearance || last_aside > -clearance || gap < size) return {RoughHit::unsure};
    return on_face(n, gap / closing, RoughHit::curved, 0);
}

// A pair of numbers to the nearest, and what that leaves over in 65536ths.
struct Rounding {
    Point nearest;
    Point rest;

    explicit Rounding(simd::Doubles value) {
        const Point fine = in_65536ths(value);
        nearest = {(fine.x + 32768) >> 16, (fine.y + 32768) >> 16};
        rest = fine - nearest * 65536;
    }
};

}  // namespace

RoughHit rough_hit(const PackedPiece& piece, const Box& bounds, const Ray& ray) {
    const Point from = ray.from - bounds.lo;
    return piece.is_round() ? rough_capsule_hit(piece, from, ray.by) : rough_polygon_hit(piece, from, ray.by);
}

RoughHit rough_hit(const Cutting& piece, const Ray& ray) {
    // It has no radius, so it may be larger than a packed piece.
    if (longer_side(piece.bounds.hi - piece.bounds.lo) >= i64{1} << 29) return {RoughHit::unsure};
    struct Corners {
        const Cutting& of;
        [[nodiscard]] Point corner(std::size_t i) const {
            return of.points[i < of.count ? i : 0] - of.bounds.lo;
        }
    };
    return rough_polygon_hit(Corners{piece}, ray.from - piece.bounds.lo, ray.by);
}

bool describe_roughly(const RoughHit& rough, const Ray& ray, RayHit& hit) {
    // In 65536ths: more than the errors of the time and of the normal, and that of the exact test's normal.
    constexpr i64 doubt = 16;
    const auto [nx, ny] = rough.normal;
    const double size = norm(simd::doubles(nx, ny));
    const Rounding unit(simd::doubles(nx, ny) * simd::doubles(to_real(one_pixel) / size));
    const Rounding way(simd::doubles(ray.by) * simd::doubles(rough.time));
    const auto may_be_whole = [](i64 rest, i64 by) { return magnitude(rest) < doubt && by != 0; };
    if ((std::max)(longer_side(unit.rest), longer_side(way.rest)) > 32768 - doubt ||
        may_be_whole(way.rest.x, ray.by.x) || may_be_whole(way.rest.y, ray.by.y))
        return false;

    // As `settle` does: the first of the four grid points around the hit that is not behind the surface.
    const Point other = signs(way.rest);
    const bool is_exact = rough.verdict == RoughHit::slanted;
    const double nearest =
        is_exact
            ? to_real(rough.height + along({static_cast<i64>(nx), static_cast<i64>(ny)}, way.nearest)) + 0.5
            : (nx * to_real(way.rest.x) + ny * to_real(way.rest.y)) * -0x1p-16;
    const double across = nx * to_real(other.x);
    const double down = ny * to_real(other.y);
    const double least =
        (std::min)({std::fabs(nearest), std::fabs(nearest + across), std::fabs(nearest + down)});
    if (!is_exact && least < size * (to_real(doubt) * 0x1p-16)) return false;
    const bool moves = nearest < 0;
    const bool moves_down = moves & (nearest + across < 0);
    const bool moves_across = moves & !(moves_down & (nearest + down >= 0));
    const Point moved = way.nearest + Point{other.x * i64{moves_across}, other.y * i64{moves_down}};

    hit.point = as_vec(ray.from + moved);
    hit.normal = as_vec(unit.nearest);
    hit.distance = std::bit_cast<Fixed>(length(moved));
    return true;
}

}  // namespace abut::detail
