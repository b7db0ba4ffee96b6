#include "geometry/outline.hpp"

#include <optional>

#include "geometry/round.hpp"

namespace abut::detail {

namespace {

struct Chord {
    Ratio enter;
    Ratio exit;
};

// The stretch of an edge, whose outside is toward `outward`, that has a piece just outside it.
std::optional<Chord> covered_by(const Piece& piece, Point from, Point by, Point outward) {
    if (piece.is_segment()) return std::nullopt;
    if (piece.is_round()) {
        const Pass pass = pass_of(piece, from, by);
        if (pass.depth < 0 || (pass.depth == 0 && dot(pass.outward, outward) > 0)) return std::nullopt;
        const Chord chord{entry_into(piece, from, by).time, exit_from(piece, from, by).time};
        return order(chord.enter, chord.exit) < 0 ? std::optional(chord) : std::nullopt;
    }
    Chord cover{{0, 1}, {1, 1}};
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Point n = piece.normal(i);
        const I128 height = dot(n, from - piece.points[i]);
        const I128 closing = -dot(n, by);
        if (closing == 0 && (height > 0 || (height == 0 && dot(n, outward) > 0))) return std::nullopt;
        if (closing > 0 && order(Ratio{height, closing}, cover.enter) > 0) cover.enter = {height, closing};
        if (closing < 0 && order(Ratio{-height, -closing}, cover.exit) < 0) cover.exit = {-height, -closing};
    }
    if (order(cover.enter, cover.exit) >= 0) return std::nullopt;
    return cover;
}

template <class Visit>
void for_each_exposed(const Figure& figure, Point from, Point by, Point outward, Visit&& visit) {
    const Ratio end{1, 1};
    for (Ratio done{0, 1}; order(done, end) < 0;) {
        Ratio covered_until = done;
        Ratio open_until = end;
        for_each_piece(figure, {{from, from}, by}, [&](const Piece& piece) {
            const std::optional<Chord> cover = covered_by(piece, from, by, outward);
            if (!cover) return true;
            if (order(cover->enter, done) > 0) {
                if (order(cover->enter, open_until) < 0) open_until = cover->enter;
            } else if (order(cover->exit, covered_until) > 0) {
                covered_until = cover->exit;
            }
            return order(covered_until, end) < 0;
        });
        if (order(covered_until, done) > 0) {
            done = covered_until;
            continue;
        }
        const Point first = from + rounded(done, by);
        const Point last = from + rounded(open_until, by);
        if (first != last) visit(first, last);
        done = open_until;
    }
}

// A piece as it is close around a point that it touches: all that lies behind these faces.
struct Nook {
    std::array<Point, 2> normals;
    std::size_t count = 0;

    // Whether it holds what lies a little along `way`, and far less `aside` from there.
    [[nodiscard]] bool holds(Point way, Point aside) const {
        return std::all_of(normals.data(), normals.data() + count,
                           [&](Point n) { return dot(n, way) != 0 ? dot(n, way) < 0 : dot(n, aside) < 0; });
    }
};

std::optional<Nook> nook_at(const Piece& piece, Point p) {
    if (piece.is_segment() || !touches(piece.bounds, {p, p})) return std::nullopt;
    Nook nook;
    const auto is_behind = [&](Point n, int side) {
        if (side == 0 && nook.count < 2) nook.normals[nook.count++] = n;
        return side <= 0;
    };
    if (const Point arm = piece.is_round() ? from_nearest_corner(piece, p) : Point{0, 0}; !is_zero(arm)) {
        const int side = order(length_squared(arm), product(piece.radius, piece.radius));
        return is_behind(arm, side) ? std::optional(nook) : std::nullopt;
    }
    for (std::size_t i = 0; i < piece.faces(); ++i) {
        const Point n = piece.normal(i);
        if (!is_behind(n, order_to_root(dot(n, p - piece.points[i]), piece.radius, length_squared(n))))
            return std::nullopt;
    }
    return nook;
}

template <class Visit>
bool for_each_nook(const Figure& figure, Point p, Visit&& visit) {
    return for_each_piece(figure, {{p, p}}, [&](const Piece& piece) {
        const std::optional<Nook> nook = nook_at(piece, p);
        return !nook || visit(*nook);
    });
}

}  // namespace

bool is_seam(const Figure& figure, Point from, Point to, Point outward) {
    const Point middle = centre(box_around(from, to));
    return !for_each_piece(figure, {grown({middle, middle}, 1)}, [&](const Piece& piece) {
        const std::optional<Chord> cover = covered_by(piece, from, to - from, outward);
        return !cover || cover->enter.num > 0 || cover->exit.num < cover->exit.den;
    });
}

void for_each_face_at(const Figure& figure, Point p, Callback<void(Point, Point)> visit) {
    if (!for_each_nook(figure, p, [](const Nook& nook) { return nook.count != 0; })) return;
    for_each_nook(figure, p, [&](const Nook& nook) {
        for (const Point n : std::span(nook.normals).first(nook.count)) {
            for (const Point way : {perp(n), -perp(n)}) {
                const auto leaves_bare = [&](const Nook& other) { return !other.holds(way, n); };
                if (nook.holds(way, -n) && for_each_nook(figure, p, leaves_bare)) visit(n, way);
            }
        }
        return true;
    });
}

void for_each_outline(const Figure& figure, const Box& region,
                      Callback<void(const Piece&, Point, Point)> visit) {
    for_each_piece(figure, {.start = region, .surface_only = true}, [&](const Piece& piece) {
        if (!touches(piece.bounds, region)) return true;
        if (piece.count <= 2) {
            visit(piece, piece.points[0], piece.after(0));
            return true;
        }
        for (std::size_t i = 0; i < piece.count; ++i) {
            const auto stretch = [&](Point first, Point last) { visit(piece, first, last); };
            if (figure.has_seams()) {
                for_each_exposed(figure, piece.points[i], piece.after(i) - piece.points[i], piece.normal(i),
                                 stretch);
            } else {
                stretch(piece.points[i], piece.after(i));
            }
        }
        return true;
    });
}

}  // namespace abut::detail
