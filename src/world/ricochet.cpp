// A shot followed through its bounces.
#include "geometry/barrier.hpp"
#include "geometry/lie.hpp"
#include "world/selection.hpp"

namespace abut {

namespace detail {

namespace {

class Shot {
public:
    Shot(const Selection& selection, const Ray& ray) : selection_(selection), ray_(ray) {}

    /// Goes on to the next hit, or to the end.
    RayHit fly() {
        const Ray ray = within_world(ray_);
        met_ = nearest_crossing(selection_, ray);
        RayHit hit =
            met_ ? describe_entry(selection_.figure(met_->slot), ray, met_->crossing) : describe_miss(ray);
        if (met_) hit.body = selection_.world().handle(met_->slot);
        at_ = to_point(hit.point);
        return hit;
    }

    /// Turns at the hit that `fly` gave, and changes its point and normal to those of the bounce.
    void bounce(RayHit& hit) {
        const i64 pixel = pixel_size_at(selection_.figure(met_->slot), met_->crossing.cell);
        const Turn turn = pixel != 0 ? off_pixels(pixel) : off_faces();
        const i64 left = length(ray_.by) - length(turn.at - ray_.from);
        ray_ = {turn.at, left > 0 ? leaving(turn, left) : Point{0, 0}};
        hit.point = to_vec(turn.at);
        hit.normal = to_unit(turn.normal);
    }

    /// What is left of its way.
    [[nodiscard]] const Ray& ray() const { return ray_; }

private:
    struct Turn {
        Point at;
        Point normal;
    };

    /// A face as near as this to a hit makes a corner with it.
    static constexpr i64 corner_reach = 4 * touch_distance;
    static constexpr i64 unit = i64{1} << 30;

    static Ray within_world(Ray ray) {
        for (i64 Point::* axis : {&Point::x, &Point::y}) {
            const i64 room = (std::max)(position_limit - sign(ray.by.*axis) * ray.from.*axis, i64{0});
            if (magnitude(ray.by.*axis) > room) ray.by = rounded({room, magnitude(ray.by.*axis)}, ray.by);
        }
        return ray;
    }

    [[nodiscard]] Point leaving(const Turn& turn, i64 size) const {
        return mirrored(resized(ray_.by, size), turn.normal);
    }
    [[nodiscard]] bool leaves(const Turn& turn, i64 size) const {
        return dot(ray_.by, turn.normal) < 0 && !nearest_crossing(selection_, {turn.at, leaving(turn, size)});
    }
    /// The way that it came is always open.
    [[nodiscard]] Turn straight_back() const { return {at_, -ray_.by}; }

    [[nodiscard]] Turn off_faces() const {
        const Point face = met_->crossing.normal;
        Turn turn{at_, face};
        // Looks both ways along the face, and a hair away from it, for a second face that it has run into.
        for (const Point side : {perp(face), -perp(face)}) {
            const auto other =
                nearest_crossing(selection_, {at_ + resized(face, 4), resized(side, corner_reach)});
            if (!other || dot(ray_.by, other->crossing.normal) >= 0) continue;
            if (dot(face, other->crossing.normal) <= 0) return straight_back();
            turn.normal = resized(face, unit) + resized(other->crossing.normal, unit);
        }
        return leaves(turn, corner_reach) ? turn : straight_back();
    }

    // A shot that has dipped between two steps of a slope would run into the next. So it turns where it
    // crossed the line over their tops, which is a little way back along its path.
    [[nodiscard]] Turn off_pixels(i64 pixel) const {
        const Point normal = resized(lie_among(selection_, at_, pixel), unit);
        const I128 descent = -dot(at_ - ray_.from, normal);
        for (const i64 clear : {8 * pixel, 2 * pixel}) {
            for (i64 quarters = 0; quarters <= 6; ++quarters) {
                const I128 height = product(pixel * quarters / 4, unit);
                if (quarters > 0 && height >= descent) break;
                const Point back = quarters == 0 ? Point{0, 0} : rounded({height, descent}, ray_.from - at_);
                if (const Turn turn{at_ + back, normal}; leaves(turn, clear)) return turn;
            }
        }
        return off_faces();
    }

    const Selection& selection_;
    Ray ray_;
    std::optional<BodyCrossing> met_;
    Point at_{0, 0};
};

}  // namespace

}  // namespace detail

RayHit World::ricochet(Vec2 from, Vec2 to, int bounces, std::vector<RayHit>& out, const Filter& filter,
                       Predicate predicate) const {
    out.clear();
    const detail::Call call(*data_, "ricochet");
    if (!call.position("from", from) || !call.position("to", to) || !call.filter(filter) ||
        !call.require(bounces >= 0 && bounces <= max_bounces, "bounces is {}, but must be from 0 to 65,536",
                      bounces)) {
        return {};
    }
    const detail::Selection selection(*data_, filter, predicate);
    detail::Shot shot(selection, {detail::to_point(from), detail::to_point(to - from)});
    const Fixed whole = length(to - from);
    const auto flown = [&] { return whole - length(detail::to_vec(shot.ray().by)); };
    for (;;) {
        RayHit hit = shot.fly();
        hit.distance += flown();
        if (!hit || hit.inside || std::ssize(out) == bounces) return hit;
        shot.bounce(hit);
        hit.distance = flown();
        out.push_back(hit);
        if (is_zero(shot.ray().by)) return {.point = hit.point, .distance = whole};
    }
}

}  // namespace abut
