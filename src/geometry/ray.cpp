#include "geometry/ray.hpp"

#include <tuple>

#include "geometry/outline.hpp"
#include "geometry/round.hpp"
#include "geometry/settle.hpp"
#include "math/convert.hpp"

namespace abut::detail {

namespace {

// Whether a nudged point is behind a face whose normal is `n`, when the point itself is `height` in front of
// it.
bool is_behind(I128 height, Point n) { return height != 0 ? height < 0 : precedes(n, {0, 0}); }

bool cell_precedes(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

bool is_earlier(const Crossing& a, const Crossing& b) {
    const int sooner = order(a, b);
    if (sooner != 0) return sooner < 0;
    return a.cell != b.cell ? cell_precedes(a.cell, b.cell) : precedes(a.normal, b.normal);
}

// The part of a ray's whole line that is within a piece. Times outside 0 to 1 are only known to be so.
struct Passage {
    Crossing enter;
    Crossing exit;

    // Whether it counts for a ray with open ends.
    [[nodiscard]] bool is_hit() const { return exit.time.num > 0 && enter.time.num < enter.time.den; }
};

// The line goes in by the face whose corners lie on its two sides one way round, and out by the other.
std::optional<Passage> through_faces(const Piece& piece, const Ray& ray) {
    const Point side = perp(ray.by);
    const auto is_left = [&](Point corner) { return is_behind(dot(side, ray.from - corner), side); };
    const auto crossing = [&](std::size_t face, i64 way) {
        const Point n = piece.normal(face);
        const Point nudge = n * way;
        return Crossing{
            {dot(nudge, ray.from - piece.points[face]), -dot(nudge, ray.by)}, nudge, n, piece.cell};
    };
    // The faces that it goes out by and in by.
    std::array faces{piece.count, piece.count};
    bool was_left = is_left(piece.points[0]);
    for (std::size_t i = 0; i < piece.count; ++i) {
        const bool left = is_left(piece.after(i));
        if (left != was_left) faces[was_left ? 1 : 0] = i;
        was_left = left;
    }
    if (faces[0] == piece.count) return std::nullopt;
    return Passage{crossing(faces[1], 1), crossing(faces[0], -1)};
}

Crossing round_crossing(const Piece& piece, const Ray& ray, const RoundEntry& where, i64 way) {
    Crossing crossing{where.time, {0, 0}, {0, 0}, piece.cell};
    if (where.time.num < 0 || where.time.num > where.time.den) return crossing;
    crossing.normal = where.by_face
                          ? piece.normal(where.index)
                          : radial(ray.from - piece.points[where.index], ray.by, where.time, piece.radius);
    if (where.by_face && on_axis(crossing.normal)) {
        // A nudge counts in the units of its time.
        const Point n = crossing.normal * way;
        crossing.time = {along(n, ray.from - piece.points[0]) - way * piece.radius, -along(n, ray.by)};
        crossing.nudge = n;
    }
    return crossing;
}

std::optional<Passage> through_round(const Piece& piece, const Ray& ray) {
    const Pass pass = pass_of(piece, ray.from, ray.by);
    if (!is_behind(-pass.depth, pass.outward)) return std::nullopt;
    const RoundEntry in = entry_into(piece, ray.from, ray.by);
    if (in.time.num > in.time.den || (in.time.num == in.time.den && !in.by_face)) return std::nullopt;
    RoundEntry out = exit_from(piece, ray.from, ray.by);
    if (out.time.num < 0) return std::nullopt;
    if (order(out.time, in.time) < 0) out.time = in.time;
    return Passage{round_crossing(piece, ray, in, 1), round_crossing(piece, ray, out, -1)};
}

std::optional<Passage> through(const Piece& piece, const Ray& ray) {
    return piece.is_round() ? through_round(piece, ray) : through_faces(piece, ray);
}

template <class Visit>
void for_each_passage(const Figure& figure, const Ray& ray, Path& path, Visit&& visit) {
    path.single_pixels = true;
    for_each_piece(figure, path, [&](const Piece& piece) {
        if (const std::optional<Passage> passage = through(piece, ray)) visit(*passage);
        return true;
    });
}

RayHit describe_at(const Ray& ray, Point moved, const Crossing& crossing) {
    return {.point = to_vec(ray.from + moved),
            .normal = to_unit(crossing.normal),
            .distance = Fixed::from_raw(length(moved)),
            .cell = crossing.cell,
            .inside = is_zero(crossing.normal),
            .found = true};
}

// Whether the straight way from a point outside the figure to `to` meets nothing around `to`. Then `to` is
// not strictly inside, and not beyond a chain either.
bool is_in_sight(const Figure& figure, Point from, Point to) {
    return from == to || for_each_piece(figure, {grown({to, to}, 2)}, [&](const Piece& piece) {
               const std::optional<Passage> passage = through(piece, {from, to - from});
               if (!passage || !passage->is_hit()) return true;
               // A piece that the way has left well before the end is of no account.
               return scaled(passage->exit.time, longer_side(to - from)).whole + 4 < longer_side(to - from);
           });
}

// How far along the ray to report an entry.
Point entry_offset(const Figure& figure, const Ray& ray, const Crossing& entry) {
    if (entry.time.num == 0) return {0, 0};
    const auto [x, y] = scaled(entry.time, ray.by);
    if (figure.pose == nullptr) return {x.nearest(), y.nearest()};
    const bool is_exact = x.exact && y.exact && !is_zero(entry.nudge);
    if (is_exact) return {x.whole, y.whole};
    // All that is in front of a face of a convex polygon is in sight.
    const bool is_convex = !figure.has_seams() && !is_zero(entry.nudge);
    return settle(entry.time, ray.by, entry.normal,
                  [&](Point moved) { return is_convex || is_in_sight(figure, ray.from, ray.from + moved); });
}

// The face that a ray meets when it starts at an inner corner, within the figure both just before and just
// after. Zero anywhere else: in the depths there is no face, and along a straight one the ray is inside.
Point face_at_inner_corner(const Figure& figure, const Ray& ray) {
    bool is_corner = false;
    Point best{0, 0};
    const auto rank = [&](Point n) { return std::tuple(dot(to_point(to_unit(n)), ray.by), n.x, n.y); };
    for_each_face_at(figure, ray.from, [&](Point n, Point along_face) {
        const int against = sign_of(dot(n, ray.by));
        is_corner = is_corner || against != 0;
        const bool is_met = against != 0 ? against < 0 : dot(along_face, ray.by) > 0;
        if (is_met && (is_zero(best) || rank(reduced(n)) < rank(best))) best = reduced(n);
    });
    return is_corner ? best : Point{0, 0};
}

}  // namespace

int order(const Crossing& a, const Crossing& b) {
    if (const int sooner = order(a.time, b.time); sooner != 0) return sooner;
    if (const int sooner = order_products(a.nudge.x, b.time.den, b.nudge.x, a.time.den); sooner != 0)
        return sooner;
    return order_products(a.nudge.y, b.time.den, b.nudge.y, a.time.den);
}

bool holds(const Piece& piece, Point p) {
    if (piece.is_box) return overlaps(piece.bounds, {p, p + Point{1, 1}});
    if (const Point arm = piece.is_round() ? from_nearest_corner(piece, p) : Point{0, 0}; !is_zero(arm))
        return is_behind(length_squared(arm) - product(piece.radius, piece.radius), arm);
    for (std::size_t i = 0; i < piece.faces(); ++i) {
        const Point n = piece.normal(i);
        I128 height = dot(n, p - piece.points[i]);
        if (piece.is_round()) height = order_to_root(height, piece.radius, length_squared(n));
        if (!is_behind(height, n)) return false;
    }
    return true;
}

std::optional<Cell> cell_holding(const Figure& figure, Point p) {
    std::optional<Cell> cell;
    if (!touches(figure.bounds, {p, p})) return cell;
    for_each_piece(figure, {.start = {p, p}, .single_pixels = true}, [&](const Piece& piece) {
        if (holds(piece, p) && (!cell || cell_precedes(piece.cell, *cell))) cell = piece.cell;
        return true;
    });
    return cell;
}

std::optional<Crossing> first_crossing(const Figure& figure, const Ray& ray, double limit, double earliest) {
    if (is_zero(ray.by)) {
        const std::optional<Cell> cell = cell_holding(figure, ray.from);
        if (!cell) return std::nullopt;
        return Crossing{{0, 1}, {0, 0}, {0, 0}, *cell};
    }
    std::optional<Crossing> first;
    std::optional<Crossing> at_start;
    std::optional<Cell> just_after_start;
    bool just_before_start = false;
    Path path{{ray.from, ray.from}, ray.by, limit, earliest};
    for_each_passage(figure, ray, path, [&](const Passage& passage) {
        const Crossing& enter = passage.enter;
        const int start = sign_of(enter.time.num);
        if (start < 0 && passage.exit.time.num >= 0) just_before_start = true;
        // A curve that it only leaves along a tangent shows it no face.
        const bool is_met = passage.is_hit() || dot(enter.normal, ray.by) < 0;
        if (start == 0 && is_met && (!at_start || is_earlier(enter, *at_start))) at_start = enter;
        if (!passage.is_hit()) return;
        if (start <= 0) {
            if (!just_after_start || cell_precedes(enter.cell, *just_after_start))
                just_after_start = enter.cell;
            path.limit = 0;
        } else if (!first || is_earlier(enter, *first)) {
            first = enter;
            path.limit = (std::min)(path.limit, not_before(enter.time));
        }
    });
    if (!just_after_start) return first;
    // The start is drawn in by more than the nudges, so all that it is within are hit together.
    Point normal = at_start ? at_start->normal : Point{0, 0};
    if (just_before_start) normal = figure.has_seams() ? face_at_inner_corner(figure, ray) : Point{0, 0};
    return Crossing{{0, 1}, {0, 0}, normal, *just_after_start};
}

Crossing next_exit(const Figure& figure, const Ray& ray, const Crossing& entry) {
    std::optional<Crossing> exit;
    for (Ratio reached = entry.time;; reached = exit->time) {
        // A gap of no real length is a seam, so only the times themselves are compared.
        Path path{{ray.from, ray.from}, ray.by, not_before(reached), not_after(reached)};
        for_each_passage(figure, ray, path, [&](const Passage& passage) {
            // A piece that begins just where the ray ends is not hit, but it buries the exit of the one
            // before.
            if (passage.exit.time.num <= 0 || order(passage.enter.time, reached) > 0) return;
            if (!exit || is_earlier(*exit, passage.exit)) exit = passage.exit;
        });
        if (!exit || order(exit->time, reached) < 0) return entry;
        if (exit->time.num > exit->time.den) return {{1, 1}, {0, 0}, {0, 0}, exit->cell};
        if (order(exit->time, reached) == 0) return *exit;
    }
}

std::optional<Crossing> next_entry(const Figure& figure, const Ray& ray, const Crossing& exit) {
    std::optional<Crossing> first;
    Path path{{ray.from, ray.from}, ray.by, 1, not_after(exit.time)};
    for_each_passage(figure, ray, path, [&](const Passage& passage) {
        if (!passage.is_hit() || order(passage.enter.time, exit.time) <= 0) return;
        if (first && !is_earlier(passage.enter, *first)) return;
        first = passage.enter;
        path.limit = not_before(passage.enter.time);
    });
    return first;
}

RayHit describe_entry(const Figure& figure, const Ray& ray, const Crossing& entry) {
    return describe_at(ray, entry_offset(figure, ray, entry), entry);
}

RayHit describe_exit(const Figure& figure, const Ray& ray, const Crossing& exit) {
    // It is where the reversed ray would enter.
    const Crossing entry{{exit.time.den - exit.time.num, exit.time.den}, exit.nudge, exit.normal, exit.cell};
    return describe_at(ray, ray.by + entry_offset(figure, {ray.from + ray.by, -ray.by}, entry), exit);
}

RayHit describe_miss(const Ray& ray) {
    return {.point = to_vec(ray.from + ray.by), .distance = Fixed::from_raw(length(ray.by))};
}

}  // namespace abut::detail
