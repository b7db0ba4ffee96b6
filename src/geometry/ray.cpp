#include "geometry/ray.hpp"

#include "geometry/round.hpp"
#include "geometry/settle.hpp"
#include "math/convert.hpp"
#include "math/hints.hpp"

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

    explicit Passage(Cell cell) : enter{{-1, 1}, {0, 0}, {0, 0}, cell}, exit{{2, 1}, {0, 0}, {0, 0}, cell} {}

    // Whether it counts for a ray with open ends.
    [[nodiscard]] bool is_hit() const { return exit.time.num > 0 && enter.time.num < enter.time.den; }
};

// Times each face with doubles, and then only two of them exactly. False if that leaves any doubt.
bool settle_faces(const Piece& piece, const Ray& ray, std::optional<Passage>& passage) {
    // Then heights and speeds fit a word, and a time is off by less than 2^-51 of itself.
    const Point size = piece.bounds.hi - piece.bounds.lo;
    if (product(size.x + size.y, longer_side(size) + longer_side(ray.from - piece.bounds.lo) +
                                     longer_side(ray.by)) > INT64_MAX)
        return false;
    struct Face {
        double time;
        std::size_t index;
        /// That of the runner-up.
        double second = -4;
    };
    // Leaving is entering, with time run backward.
    std::array<Face, 2> latest{{{-1, piece.count}, {-2, piece.count}}};
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Point n = perp(piece.points[i] - piece.after(i));
        const i64 height = along(n, ray.from - piece.points[i]);
        const i64 closing = -along(n, ray.by);
        if (closing == 0) return false;
        const double time = static_cast<double>(height) / std::fabs(static_cast<double>(closing));
        Face& face = latest[closing < 0 ? 1 : 0];
        face.second = (std::max)(face.second, (std::min)(face.time, time));
        face.index = static_cast<std::size_t>(
            choose(-static_cast<i64>(time > face.time), static_cast<i64>(i), static_cast<i64>(face.index)));
        face.time = (std::max)(face.time, time);
    }
    const auto is_later = [](double a, double b) { return a - b > (std::fabs(a) + std::fabs(b)) * 0x1p-48; };
    const auto& [in, out] = latest;
    if (is_later(in.time, -out.time)) return true;
    if (!is_later(-out.time, in.time) || !is_later(in.time, in.second) || !is_later(out.time, out.second))
        return false;
    const auto crossing = [&](std::size_t i, i64 way) {
        const Point n = piece.normal(i);
        const Point nudge = n * way;
        return Crossing{
            {along(nudge, ray.from - piece.points[i]), -along(nudge, ray.by)}, nudge, n, piece.cell};
    };
    passage.emplace(piece.cell);
    if (in.index != piece.count) passage->enter = crossing(in.index, 1);
    if (out.index != piece.count) passage->exit = crossing(out.index, -1);
    return true;
}

std::optional<Passage> through_polygon(const Piece& piece, const Ray& ray) {
    Passage passage(piece.cell);
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Point n = piece.normal(i);
        const I128 height = dot(n, ray.from - piece.points[i]);
        const I128 closing = -dot(n, ray.by);
        if (closing == 0) {
            if (!is_behind(height, n)) return std::nullopt;
        } else if (closing > 0) {
            const Crossing in{{height, closing}, n, n, piece.cell};
            if (order(in, passage.enter) > 0) passage.enter = in;
        } else {
            const Crossing out{{-height, -closing}, -n, n, piece.cell};
            if (order(out, passage.exit) < 0) passage.exit = out;
        }
    }
    if (order(passage.enter, passage.exit) >= 0) return std::nullopt;
    return passage;
}

std::optional<Passage> through_segment(const Piece& piece, const Ray& ray) {
    const Point side = perp(ray.by);
    const auto is_left = [&](Point end) { return is_behind(dot(side, ray.from - end), side); };
    if (is_left(piece.points[0]) == is_left(piece.points[1])) return std::nullopt;
    const Point n = piece.normal(dot(piece.normal(0), ray.by) < 0 ? 0 : 1);
    Passage passage(piece.cell);
    passage.enter = {{dot(n, ray.from - piece.points[0]), -dot(n, ray.by)}, n, n, piece.cell};
    passage.exit = passage.enter;
    passage.exit.normal = -n;
    return passage;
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
    Passage passage(piece.cell);
    passage.enter = round_crossing(piece, ray, in, 1);
    passage.exit = round_crossing(piece, ray, out, -1);
    return passage;
}

std::optional<Passage> through(const Piece& piece, const Ray& ray) {
    if (piece.is_round()) return through_round(piece, ray);
    if (piece.is_segment()) return through_segment(piece, ray);
    std::optional<Passage> passage;
    if (!settle_faces(piece, ray, passage)) passage = through_polygon(piece, ray);
    return passage;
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
    const Quotient x = scaled(entry.time, ray.by.x);
    const Quotient y = scaled(entry.time, ray.by.y);
    if (figure.pose == nullptr) return {x.nearest(), y.nearest()};
    const bool is_exact = x.exact && y.exact && !is_zero(entry.nudge);
    if (is_exact) return {x.whole, y.whole};
    // All that is in front of a face of a convex polygon is in sight.
    const bool is_convex = !figure.has_seams() && !is_zero(entry.nudge);
    return settle(entry.time, ray.by, entry.normal,
                  [&](Point moved) { return is_convex || is_in_sight(figure, ray.from, ray.from + moved); });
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

std::optional<Crossing> first_crossing(const Figure& figure, const Ray& ray, double limit) {
    if (is_zero(ray.by)) {
        const std::optional<Cell> cell = cell_holding(figure, ray.from);
        if (!cell) return std::nullopt;
        return Crossing{{0, 1}, {0, 0}, {0, 0}, *cell};
    }
    std::optional<Crossing> first;
    std::optional<Crossing> at_start;
    std::optional<Cell> just_after_start;
    bool just_before_start = false;
    Path path{{ray.from, ray.from}, ray.by, limit};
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
    return Crossing{
        {0, 1}, {0, 0}, just_before_start || !at_start ? Point{0, 0} : at_start->normal, *just_after_start};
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
