// The visibility polygon. Between the directions of two neighbouring corners the nearest surface is made of
// whole lines, so where rays at both sides of such a sector end on one line it is that line, and otherwise it
// is halved.
#include "geometry/ellipse.hpp"
#include "geometry/outline.hpp"
#include "world/selection.hpp"

namespace abut {

namespace detail {

namespace {

class Lookout {
public:
    Lookout(const Selection& selection, Point eye, const Box& view, std::vector<Vec2>& out)
        : selection_(selection),
          eye_(eye),
          view_(view),
          reach_(2 * length(view.hi - view.lo) + one_pixel),
          out_(out) {}

    // The list holds the directions first, and the polygon grows behind them.
    void look_around() {
        list_directions();
        directions_ = out_.size();
        for (std::size_t i = 0; i < directions_; ++i) {
            const Point first = beside(to_point(out_[i]), 1);
            const Point last = beside(to_point(out_[(i + 1) % directions_]), -1);
            if (cross(first, last) <= 0) continue;
            const Sight start = look(first);
            add(start);
            fill_sector(start, look(last));
        }
        out_.erase(out_.begin(), out_.begin() + static_cast<std::ptrdiff_t>(directions_));
    }

private:
    static constexpr i64 tolerance = one_pixel / 64;

    struct Sight {
        Point way;
        Point end;
        Point normal;
    };

    void list_directions() {
        const auto toward = [&](Point p) {
            if (p != eye_ && touches(view_, {p, p})) out_.push_back(to_vec(resized(p - eye_, reach_)));
        };
        for (const Point corner :
             {view_.lo, Point{view_.hi.x, view_.lo.y}, view_.hi, Point{view_.lo.x, view_.hi.y}})
            toward(corner);
        selection_.each({view_}, [&](Slot /*slot*/, const Figure& figure) {
            for_each_outline(figure, view_, [&](const Piece& piece, Point from, Point to) {
                if (piece.is_round()) {
                    for (const Point middle : piece.corners()) {
                        const Ellipse rim{middle, {piece.radius, 0}, {0, piece.radius}};
                        for (i64 i = 0; i < rim.sides(); ++i) toward(rim.corner(i));
                    }
                } else if (piece.is_segment() || cross(to - from, eye_ - from) <= 0) {
                    toward(from);
                    toward(to);
                }
            });
            return true;
        });
        std::sort(out_.begin(), out_.end(), [](Vec2 first, Vec2 second) {
            const Point a = to_point(first);
            const Point b = to_point(second);
            const bool a_leftward = precedes(a, {0, 0});
            if (a_leftward != precedes(b, {0, 0})) return !a_leftward;
            return cross(a, b) != 0 ? cross(a, b) > 0 : precedes(a, b);
        });
        out_.erase(std::unique(out_.begin(), out_.end()), out_.end());
    }

    // Turned by just more than the direction's own rounding.
    static Point beside(Point way, i64 side) { return way + resized(perp(way), 3 * side); }

    [[nodiscard]] Sight look(Point way) const {
        const Ray ray{eye_, way};
        Crossing end = next_exit(box_figure(view_), ray, {{0, 1}, {0, 0}, {0, 0}, {}});
        const auto hit = nearest_crossing(selection_, ray, not_before(end.time));
        if (hit && order(hit->crossing.time, end.time) < 0) end = hit->crossing;
        return {way, eye_ + rounded(end.time, way), resized(end.normal, one_pixel * one_pixel)};
    }

    static bool on_line_of(const Sight& a, Point p, i64 steps) {
        return absolute(dot(a.normal, p - a.end)) <= product(steps, one_pixel * one_pixel);
    }

    void fill_sector(const Sight& first, const Sight& last) {
        const bool is_straight =
            on_line_of(first, last.end, tolerance) && on_line_of(last, first.end, tolerance);
        if (is_straight || longer_side(last.way - first.way) <= tolerance / 16) {
            add(last);
            return;
        }
        const Point between = first.way + last.way;
        const Sight middle = look(resized(is_zero(between) ? perp(first.way) : between, reach_));
        fill_sector(first, middle);
        fill_sector(middle, last);
    }

    // A point that carries on the last side takes the place of that side's end.
    void add(const Sight& sight) {
        const bool same_line =
            out_.size() > directions_ && sight.normal == line_.normal && on_line_of(line_, sight.end, 2);
        if (same_line && points_on_line_ == 2) out_.pop_back();
        if (!same_line) line_ = sight;
        points_on_line_ = same_line ? 2 : 1;
        out_.push_back(to_vec(sight.end));
    }

    const Selection& selection_;
    Point eye_;
    Box view_;
    i64 reach_;
    std::vector<Vec2>& out_;
    std::size_t directions_ = 0;
    Sight line_{};
    int points_on_line_ = 0;
};

// Whether a body is all around a point, and not merely next to it.
bool is_enclosed(const Selection& selection, Point p) {
    const std::array<Point, 4> ways{{{3, 1}, {-1, 3}, {-3, -1}, {1, -3}}};
    return std::all_of(ways.begin(), ways.end(), [&](Point way) {
        const auto hit = nearest_crossing(selection, {p, way});
        return hit && hit->crossing.time.num == 0;
    });
}

}  // namespace

}  // namespace detail

void World::visibility(Vec2 from, const Rect& view, std::vector<Vec2>& out, const Filter& filter,
                       Predicate predicate) const {
    out.clear();
    const detail::Call call(*data_, "visibility");
    if (!call.position("from", from) || !call.rect(view) || !call.filter(filter)) return;
    const detail::Selection selection(*data_, filter, predicate);
    const detail::Point eye = detail::to_point(from);
    if (!detail::overlaps(detail::to_box(view), {eye, eye}) || detail::is_enclosed(selection, eye)) return;
    detail::Lookout(selection, eye, detail::to_box(view), out).look_around();
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

}  // namespace abut
