// Rays and points.
#include <tuple>

#include "world/short_rays.hpp"

namespace abut {

namespace detail {

std::optional<BodyCrossing> nearest_crossing(const Selection& selection, const Ray& ray, double limit) {
    std::optional<BodyCrossing> best;
    Path path{{ray.from, ray.from}, ray.by, limit};
    selection.each(path, [&](Slot slot, const Figure& figure) {
        const std::optional<Crossing> crossing = first_crossing(figure, ray, path.limit);
        if (crossing && (!best || BodyCrossing{slot, *crossing}.precedes(*best))) {
            best = {slot, *crossing};
            path.limit = (std::min)(path.limit, not_before(crossing->time));
        }
        return true;
    });
    return best;
}

namespace {

inline std::optional<Ray> checked_ray(const Call& call, Vec2 from, Vec2 to, const Filter& filter) {
    if (!call.position("from", from) || !call.position("to", to) || !call.filter(filter)) return std::nullopt;
    return Ray{to_point(from), to_point(to) - to_point(from)};
}

// Calls `visit(slot, figure, crossing)` for every body that the ray hits, until it returns false.
template <class Visit>
bool for_each_hit(const Selection& selection, const Ray& ray, Visit&& visit) {
    return selection.each({{ray.from, ray.from}, ray.by}, [&](Slot slot, const Figure& figure) {
        const std::optional<Crossing> crossing = first_crossing(figure, ray);
        return !crossing || visit(slot, figure, *crossing);
    });
}

RayHit of_body(RayHit hit, Body body) {
    hit.body = body;
    return hit;
}

// The exact order of two hits.
bool is_nearer(const Selection& selection, const Ray& ray, const RayHit& a, const RayHit& b) {
    const auto exact = [&](const RayHit& hit) {
        return first_crossing(selection.figure(selection.world().slot_of(hit.body)), ray)
            .value_or(Crossing{});
    };
    const int later = order(exact(a), exact(b));
    return later != 0 ? later < 0 : a.body < b.body;
}

}  // namespace

RayHit first_hit(const Selection& selection, const Ray& ray) {
    if (is_short(selection, ray)) return short_raycast(selection, ray);
    const auto best = nearest_crossing(selection, ray);
    if (!best) return describe_miss(ray);
    return of_body(describe_entry(selection.figure(best->slot), ray, best->crossing),
                   selection.world().handle(best->slot));
}

ABUT_NOINLINE RayHit checked_raycast(const WorldData& world, Vec2 from, Vec2 to, const Filter& filter,
                                     const Predicate& predicate) {
    const auto ray = checked_ray({world, "raycast"}, from, to, filter);
    return ray ? first_hit({world, filter, predicate}, *ray) : RayHit{};
}

}  // namespace detail

using detail::Call;
using detail::Crossing;
using detail::Figure;
using detail::Selection;
using detail::Slot;

bool World::raycast_any(Vec2 from, Vec2 to, const Filter& filter, Predicate predicate) const {
    const auto ray = detail::checked_ray({*data_, "raycast_any"}, from, to, filter);
    if (!ray) return false;
    const Selection selection(*data_, filter, predicate);
    if (is_short(selection, *ray)) return short_raycast_any(selection, *ray);
    const auto stop = [](Slot /*slot*/, const Figure& /*figure*/, const Crossing& /*crossing*/) {
        return false;
    };
    return !detail::for_each_hit(selection, *ray, stop);
}

void World::raycast_all(Vec2 from, Vec2 to, std::vector<RayHit>& out, const Filter& filter,
                        Predicate predicate) const {
    out.clear();
    const auto ray = detail::checked_ray({*data_, "raycast_all"}, from, to, filter);
    if (!ray) return;
    const Selection selection(*data_, filter, predicate);
    detail::for_each_hit(selection, *ray, [&](Slot slot, const Figure& figure, const Crossing& crossing) {
        // Until they are sorted, `distance` holds the exact time rounded down to 60 bits.
        RayHit& hit =
            out.emplace_back(detail::of_body(describe_entry(figure, *ray, crossing), data_->handle(slot)));
        hit.distance = Fixed::from_raw(scaled(crossing.time, detail::i64{1} << 60).whole);
        return true;
    });
    std::sort(out.begin(), out.end(), [&](const RayHit& a, const RayHit& b) {
        return a.distance != b.distance ? a.distance < b.distance : detail::is_nearer(selection, *ray, a, b);
    });
    for (RayHit& hit : out) hit.distance = length(hit.point - from);
}

void World::raycast_spans(Vec2 from, Vec2 to, std::vector<RaySpan>& out, const Filter& filter,
                          Predicate predicate) const {
    out.clear();
    const auto ray = detail::checked_ray({*data_, "raycast_spans"}, from, to, filter);
    if (!ray) return;
    detail::for_each_hit(
        {*data_, filter, predicate}, *ray, [&](Slot slot, const Figure& figure, const Crossing& first) {
            const Body body = data_->handle(slot);
            for (std::optional<Crossing> entry = first; entry;) {
                const RayHit enter = detail::of_body(describe_entry(figure, *ray, *entry), body);
                if (is_zero(ray->by)) {
                    out.push_back({enter, enter});
                    break;
                }
                const Crossing exit = next_exit(figure, *ray, *entry);
                const RayHit leave = detail::of_body(describe_exit(figure, *ray, exit), body);
                // A gap too thin to hold a grid point is no gap.
                if (!out.empty() && out.back().exit.body == body &&
                    enter.distance < out.back().exit.distance) {
                    out.back().exit = leave;
                } else {
                    out.push_back({enter, leave});
                }
                entry = next_entry(figure, *ray, exit);
            }
            return true;
        });
    const auto key = [](const RaySpan& span) {
        return std::tuple(span.enter.distance, span.enter.body, span.exit.distance, span.enter.cell.y,
                          span.enter.cell.x, span.enter.normal.x, span.enter.normal.y);
    };
    std::sort(out.begin(), out.end(), [&](const RaySpan& a, const RaySpan& b) { return key(a) < key(b); });
}

Body World::point(Vec2 at, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "point");
    if (!call.position("at", at) || !call.filter(filter)) return {};
    const auto best =
        nearest_crossing({*data_, filter, predicate}, detail::Ray{detail::to_point(at), {0, 0}});
    return best ? data_->handle(best->slot) : Body{};
}

void World::point_all(Vec2 at, std::vector<Body>& out, const Filter& filter, Predicate predicate) const {
    out.clear();
    const Call call(*data_, "point_all");
    if (!call.position("at", at) || !call.filter(filter)) return;
    detail::for_each_hit({*data_, filter, predicate}, {detail::to_point(at), {0, 0}},
                         [&](Slot slot, const Figure& /*figure*/, const Crossing& /*crossing*/) {
                             out.push_back(data_->handle(slot));
                             return true;
                         });
    std::sort(out.begin(), out.end());
}

}  // namespace abut
