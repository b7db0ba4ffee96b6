// The visibility polygon, sector by sector. Rays along a sector's two sides end on something. If no corner
// lies in the triangle that they make, and they end on one line, that line is the outline; otherwise the
// sector is split. So the work follows what can be seen, and what is hidden costs nothing.
#include "math/trig.hpp"
#include "world/short_rays.hpp"

namespace abut {

namespace detail {

namespace {

constexpr i64 sight_tolerance = one_pixel / 64;

// A ray from the eye: its direction, where it ends, and the unit normal there.
struct Sight {
    Point way;
    Point end;
    Point normal;
};

// Turned by just more than the direction's own rounding.
Point beside(Point way, i64 side) { return way + resized(perp(way), 4 * side); }

// Searches the triangle between the eye and the ends of two sights for a direction in which the outline may
// break.
class SectorSearch {
public:
    SectorSearch(Point eye, i64 reach, const Sight& first, const Sight& last)
        : eye_(eye),
          reach_(reach),
          first_(first),
          last_(last),
          chord_(last.end - first.end),
          chord_length_(length(chord_)),
          around_(grown(join(box_around(first.end, last.end), {eye, eye}), slack)) {
        far_side_.set_round(first.end, last.end, slack);
    }

    /// A box that covers the triangle as it moves.
    [[nodiscard]] Path path() const {
        Point nearer = first_.end - eye_;
        Point further = last_.end - eye_;
        if (length_squared(nearer) > length_squared(further)) std::swap(nearer, further);
        const i64 width = divide(absolute(cross(nearer, further)), (std::max)(length(further), i64{1})).whole;
        return {grown({eye_, eye_}, width + 2 * slack), further};
    }

    /// Zero if it has found none.
    [[nodiscard]] Point found() const { return found_; }
    /// Whether the ends are too far apart for a curve that passes between them.
    [[nodiscard]] bool cuts_a_curve() const { return cuts_a_curve_; }

    // These are false once it has found a direction.

    bool try_direction(Point arm) {
        if (cross(first_.way, arm) <= 0 || cross(arm, last_.way) <= 0) return true;
        const Point way = resized(arm, reach_);
        if (cross(first_.way, beside(way, -1)) <= 0 || cross(beside(way, 1), last_.way) <= 0) return true;
        found_ = way;
        return false;
    }

    bool try_piece(const Piece& piece) {
        if (!touches(piece.bounds, around_)) return true;
        const bool may_hold_eye = touches(piece.bounds, {eye_, eye_});
        for (std::size_t i = 0; i < piece.count; ++i) {
            const Point corner = piece.points[i];
            if (is_within_chord(corner, piece.radius) &&
                !(piece.is_round() ? try_circle(corner, piece.radius) : try_direction(corner - eye_)))
                return false;
            // A face that runs through the eye leads away along a line of sight.
            const Point edge = piece.after(i) - corner;
            if (may_hold_eye && cross(edge, eye_ - corner) == 0 &&
                !(try_direction(edge) && try_direction(-edge)))
                return false;
        }
        return true;
    }

private:
    static constexpr i64 slack = 4 * sight_tolerance;

    [[nodiscard]] bool is_within_chord(Point p, i64 radius) const {
        return touches(around_, grown({p, p}, radius)) &&
               cross(p - first_.end, chord_) <= product(chord_length_, radius + slack);
    }

    bool try_circle(Point middle, i64 radius) {
        const Point arm = middle - eye_;
        const auto misses = [&](I128 aside) { return aside > product(radius + slack, reach_); };
        if (misses(cross(arm, first_.way)) || misses(cross(last_.way, arm))) return true;
        // A chord strays from a circle by its square over eight radii.
        if (!cuts_a_curve_ && product(chord_length_, chord_length_) > product(radius, 16 * sight_tolerance)) {
            Piece circle;
            circle.set_circle(middle, radius);
            cuts_a_curve_ = overlaps(circle, {0, 0}, far_side_);
        }
        const I128 square = length_squared(arm) - product(radius, radius);
        if (square < 0) return true;
        const i64 distance = root(length_squared(arm) << 32);
        const Point toward = resized(arm, reach_);
        const Point ahead = rounded({root(square << 32), distance}, toward);
        const Point aside = rounded({I128{radius} << 16, distance}, perp(toward));
        return try_direction(ahead - aside) && try_direction(ahead + aside);
    }

    Point eye_;
    i64 reach_;
    const Sight& first_;
    const Sight& last_;
    Point chord_;
    i64 chord_length_;
    Box around_;
    Piece far_side_;
    Point found_{0, 0};
    bool cuts_a_curve_ = false;
};

class Lookout {
public:
    Lookout(const Selection& selection, Point eye, const Box& view, std::vector<Vec2>& out)
        : selection_(selection),
          eye_(eye),
          view_(view),
          reach_(length(view.hi - view.lo) + one_pixel),
          out_(out) {}

    void look_all_around() {
        const Point corner = resized(view_.hi - eye_, reach_);
        look_across({beside(corner, 1), perp(corner), -corner, -perp(corner), beside(corner, -1)});
    }

    void look_within(Point toward, i64 degrees) {
        const Point ahead = resized(toward, reach_);
        const auto turned = [&](i64 quarters) {
            return combine(ahead, perp(ahead), turn_of(degrees * quarters, 4 * 90 * one_pixel));
        };
        out_.push_back(to_vec(eye_));
        look_across({turned(-2), turned(-1), ahead, turned(1), turned(2)});
    }

private:
    // Each direction is about a quarter turn past the last at most.
    void look_across(const std::array<Point, 5>& ways) {
        Sight last = look(ways[0]);
        add(last);
        for (const Point way : std::span(ways).subspan(1)) {
            const Sight first = std::exchange(last, look(way));
            fill_sector(first, last, 0);
        }
    }

    [[nodiscard]] Sight look(Point way) const {
        const RayHit hit = first_hit(selection_, {eye_, way});
        if (const Point end = to_point(hit.point); hit && touches(view_, {end, end}))
            return {way, end, to_point(hit.normal)};
        const Point room{way.x < 0 ? eye_.x - view_.lo.x : view_.hi.x - eye_.x,
                         way.y < 0 ? eye_.y - view_.lo.y : view_.hi.y - eye_.y};
        const Point normal = product(room.x, magnitude(way.y)) < product(room.y, magnitude(way.x))
                                 ? Point{-sign(way.x), 0}
                                 : Point{0, -sign(way.y)};
        return {way, eye_ + rounded({magnitude(along(normal, room)), -along(normal, way)}, way),
                normal * one_pixel};
    }

    static bool are_in_line(const Sight& a, const Sight& b) {
        // Across a slight bend, a chord strays far less than its ends do from each other's lines.
        const bool is_slight = along(a.normal, b.normal) > one_pixel * one_pixel * 7 / 8;
        const i64 most = sight_tolerance * one_pixel * (is_slight ? 4 : 1);
        return magnitude(along(a.normal, b.end - a.end)) <= most &&
               magnitude(along(b.normal, b.end - a.end)) <= most;
    }

    // Adds what follows `first`, up to and with `last`.
    void fill_sector(const Sight& first, const Sight& last, int depth) {
        const std::optional<Point> split = longer_side(last.way - first.way) > sight_tolerance / 16
                                               ? split_of(first, last, depth)
                                               : std::nullopt;
        if (!split) {
            add(last);
        } else if (is_zero(*split)) {
            const Sight middle = look(resized(first.way + last.way, reach_));
            fill_sector(first, middle, depth + 1);
            fill_sector(middle, last, depth + 1);
        } else {
            fill_sector(first, look(beside(*split, -1)), depth + 1);
            const Sight after = look(beside(*split, 1));
            add(after);
            fill_sector(after, last, depth + 1);
        }
    }

    // The direction of a corner; or zero to halve the sector; or nothing if it is done.
    [[nodiscard]] ABUT_NOINLINE std::optional<Point> split_of(const Sight& first, const Sight& last,
                                                              int depth) const {
        SectorSearch search(eye_, reach_, first, last);
        for (const Point corner :
             {view_.lo, Point{view_.hi.x, view_.lo.y}, view_.hi, Point{view_.lo.x, view_.hi.y}}) {
            if (!search.try_direction(corner - eye_)) return search.found();
        }
        // A wide triangle is dear to search, and a row of corners would be split off one at a time.
        const Path path = search.path();
        const bool is_wide = path.start.hi.x - eye_.x > (std::max)(48 * one_pixel, reach_ / 256);
        if (is_wide || (depth > 24 && depth % 4 == 0)) return Point{0, 0};
        selection_.each(path, [&](Slot /*slot*/, const Figure& figure) {
            return for_each_piece(figure, path, [&](const Piece& piece) { return search.try_piece(piece); });
        });
        if (is_zero(search.found()) && are_in_line(first, last) && !search.cuts_a_curve())
            return std::nullopt;
        return search.found();
    }

    // A point that carries on the last side takes the place of that side's end.
    void add(const Sight& sight) {
        points_on_line_ = sight.normal == normal_ ? points_on_line_ + 1 : 1;
        normal_ = sight.normal;
        if (points_on_line_ > 2) {
            const Point start = to_point(out_[out_.size() - 2]);
            const Point middle = to_point(out_.back()) - start;
            const Point side = sight.end - start;
            if (absolute(cross(side, middle)) <= 4 * longer_side(side) && dot(side - middle, middle) >= 0)
                out_.pop_back();
        }
        out_.push_back(to_vec(sight.end));
    }

    const Selection& selection_;
    Point eye_;
    Box view_;
    i64 reach_;
    std::vector<Vec2>& out_;
    Point normal_{0, 0};
    std::size_t points_on_line_ = 0;
};

// Whether `meets(ray)` for short rays all around a point, so that it is within something and not next to it.
template <class Meets>
bool is_enclosed(Point p, Meets&& meets) {
    const std::array<Point, 4> ways{{{3, 1}, {-1, 3}, {-3, -1}, {1, -3}}};
    return std::ranges::all_of(ways, [&](Point way) { return meets(Ray{p, way}); });
}

// Whether a body is the one that looks, or shares its place, and so hides nothing.
bool is_onlooker(const WorldData& world, Slot slot, Point eye) {
    const bool is_solid = world.cores[slot].role == Role::solid;
    const bool is_at_eye = world.rests[slot].at == eye;
    if (!is_solid && is_at_eye) return true;
    if ((is_solid && !is_at_eye) || !touches(world.cores[slot].bounds, {eye, eye})) return false;
    return is_enclosed(eye, [&](const Ray& ray) {
        const std::optional<Crossing> crossing = first_crossing(world.figure(slot), ray);
        return crossing && crossing->time.num == 0;
    });
}

}  // namespace

}  // namespace detail

void World::visibility(Vec2 from, const Rect& view, std::vector<Vec2>& out, const Filter& filter,
                       Predicate predicate) const {
    visibility(from, view, Cone{}, out, filter, predicate);
}

void World::visibility(Vec2 from, const Rect& view, const Cone& cone, std::vector<Vec2>& out,
                       const Filter& filter, Predicate predicate) const {
    using namespace detail;
    out.clear();
    const WorldData& world = *data_;
    const Call call(world, "visibility");
    if (!call.position("from", from) || !call.rect(view) || !call.filter(filter) ||
        !call.require(cone.degrees.valid() && cone.degrees >= 0,
                      "the cone's degrees must be 0 or more, not {}", cone.degrees) ||
        !call.require(within(to_point(cone.toward), 2 * position_limit) && cone.toward != Vec2(),
                      "the cone cannot face {}: a direction must be in range, and not zero", cone.toward)) {
        return;
    }
    const Point eye = to_point(from);
    if (!detail::overlaps(to_box(view), {eye, eye}) || cone.degrees == 0) return;

    bool has_onlooker = false;
    world.index.overlap({eye, eye},
                        [&](Slot slot) { return !(has_onlooker = is_onlooker(world, slot, eye)); });
    const auto hides = [&](Body body) {
        const Slot slot = world.slot_of(body);
        const bool is_near = touches(world.cores[slot].bounds, {eye, eye});
        return !(is_near && is_onlooker(world, slot, eye)) && (!predicate || predicate(body));
    };
    const Selection selection(world, filter, has_onlooker ? Predicate(hides) : predicate);
    const auto is_blocked = [&](const Ray& ray) {
        const std::optional<BodyCrossing> hit = nearest_crossing(selection, ray);
        return hit && hit->crossing.time.num == 0;
    };
    if (is_enclosed(eye, is_blocked)) return;

    Lookout lookout(selection, eye, to_box(view), out);
    if (cone.degrees >= 360) {
        lookout.look_all_around();
    } else {
        lookout.look_within(to_point(cone.toward), cone.degrees.raw());
    }
    out.erase(std::unique(out.begin(), out.end()), out.end());
}

}  // namespace abut
