// What the solver does when its sweeps fail. A knot is a group of loose bodies that planes join. Each knot
// gets a rougher answer by itself, or else the blame.
#include <utility>

#include "motion/push/solver.hpp"

namespace abut::detail::pushing {

// Numbers each loose body and each plane by the knot that it is in.
void Solver::tie_knots(bool only_bearing) {
    const auto count = static_cast<u32>(bodies.size());
    knots_.reset(count);
    for (const Plane& plane : planes) {
        if ((plane.bears || !only_bearing) && bodies[plane.a].loose && bodies[plane.b].loose)
            knots_.join(plane.a, plane.b);
    }
    for (u32 i = 0; i < count; ++i) bodies[i].knot = knots_.of(i);
    for (u32 i = 0; i < planes.size(); ++i) {
        const Body& body = bodies[bodies[planes[i].a].loose ? planes[i].a : planes[i].b];
        planes[i].knot = body.loose || !only_bearing ? body.knot : count + i;
    }
}

// Mends a plane by taking one of its bodies the way of the other. False if it cannot go there.
bool Solver::go_along(const Plane& plane) {
    Body& a = bodies[plane.a];
    Body& b = bodies[plane.b];
    const bool a_leads = plane.room < 0 ? !a.loose : longer_side(a.moved) > longer_side(b.moved);
    Body& next = a_leads ? b : a;
    const Point lead = (a_leads ? a : b).moved;
    const Point toward = a_leads ? -plane.normal : plane.normal;
    const i64 closing = fine_along(toward, lead);
    const i64 spare = plane.room - (on_axis(toward) ? 0 : 2 * fine_step);
    Point way = spare > 0 && spare < closing ? rounded({closing - spare, closing}, lead) : lead;
    if (longer_side(way) <= longer_side(next.moved)) way = lead;
    // A body that has turned into it leads along the normal.
    if (plane.room < 0) way = next.moved + resized(toward, 2 * fine_step - slack(plane, a.moved, b.moved));
    way = {to_whole(way.x), to_whole(way.y)};
    if (!next.loose || way == next.moved || way != held_within(way, next.range)) return false;
    next.moved = way;
    return true;
}

// Whatever is in the way goes the way of what pushes it, in the knots that are broken. In the open that
// always holds.
void Solver::go_as_one(bool with_wishes) {
    for (Body& body : bodies) {
        if (body.loose && bodies[body.knot].is_broken)
            body.moved = (with_wishes ? body.wish : body.last_answer) * fine_step;
    }
    for (Body& body : bodies) body.is_broken = false;
    bool is_still = false;
    for (std::size_t pass = 0; pass <= 2 * bodies.size() && !std::exchange(is_still, true); ++pass) {
        work += static_cast<i64>(planes.size());
        for (std::size_t i = 0; i < planes.size(); ++i) {
            const Plane& plane = planes[pass % 2 == 0 ? i : planes.size() - 1 - i];
            if (bodies[plane.knot].is_broken || holds(plane)) continue;
            bodies[plane.knot].is_broken = !go_along(plane);
            is_still = is_still && bodies[plane.knot].is_broken;
        }
    }
}

// True if there is any such knot.
bool Solver::find_broken() {
    for (Body& body : bodies) body.is_broken = false;
    for (const Plane& plane : planes) bodies[plane.knot].is_broken |= !holds(plane);
    return std::ranges::any_of(bodies, &Body::is_broken);
}

// What a rider pushes along an axis aims to go its whole way. If a slant has slowed the rider, that is too
// far.
void Solver::take_back_excess() {
    bool has_any = false;
    for (Body& body : bodies) {
        body.at = body.moved;
        const Point wish = body.wish * fine_step;
        const Point own = held_within(wish, body.range);
        for (const auto k : axes) {
            const auto [low, high] = std::minmax(own.*k, body.aim.*k);
            if (body.aim.*k == wish.*k || body.moved.*k < low || body.moved.*k > high) continue;
            body.moved.*k = own.*k;
            has_any = true;
        }
    }
    if (!has_any) return;
    make_way(&Body::moved);
    tie_knots(false);
    find_broken();
    for (Body& body : bodies) body.moved = bodies[body.knot].is_broken ? body.at : body.moved;
}

// Each knot takes the first answer that holds for it, so that one which is wedged spoils no other: the
// sweeps', going as one, or that with its riders left behind.
bool Solver::fall_back() {
    settle();
    tie_knots(false);
    find_broken();
    for (Plane& plane : planes) plane.is_rough = bodies[plane.knot].is_broken;
    for (const bool with_wishes : {true, false}) {
        go_as_one(with_wishes);
        if (find_broken()) continue;
        for (Plane& plane : planes) {
            if (!plane.is_rough) continue;
            plane.force = 0;
            for (const u32 end : {plane.a, plane.b}) bodies[end].pull = bodies[end].moved;
        }
        return true;
    }
    return false;
}

// In a jam the forces that matter grow without end. A range stands for the planes that made it.
void Solver::blame() {
    i64 most = 0;
    for (Plane& plane : planes) {
        if (!bodies[plane.knot].is_broken) plane.force = 0;
        most = (std::max)(most, plane.force);
    }
    const i64 least = most / 64;
    for (Plane& plane : planes) plane.bears = plane.force > least || (!holds(plane) && most == 0);
    for (Body& body : bodies)
        body.moved = body.loose && bodies[body.knot].is_broken ? body.pull - body.at : Point{0, 0};
    for (const i64 way : {1, -1}) {
        mend(way > 0, [&](const Stop& stop, auto k) {
            const Body& from = bodies[way > 0 ? stop.behind : stop.ahead];
            Body& to = bodies[way > 0 ? stop.ahead : stop.behind];
            const auto end = way > 0 ? &Box::hi : &Box::lo;
            if (from.moved.*k * way <= least || (from.range.*end.*k - to.range.*end.*k) * way != stop.room ||
                std::exchange(planes[stop.plane].last_force, -1) == -1)
                return false;
            planes[stop.plane].bears = true;
            if (to.loose && magnitude(to.moved.*k) <= least) to.moved.*k = from.moved.*k;
            return true;
        });
    }
    tie_knots(true);
    acquit();
}

// An honest push elsewhere has forces too. To blame are the knots that are proven hopeless or, if none is,
// the one under the greatest force.
void Solver::acquit() {
    const Plane worst = std::ranges::max(planes, {}, &Plane::force);
    if (worst.force == 0) return;
    leeways_.assign(bodies.size(), 0);
    for (const Plane& plane : planes) {
        if (plane.loose != 0) leeways_[plane.knot] = leeways_[plane.knot] + leeway(plane);
    }
    for (const Body& body : bodies) leeways_[body.knot] = leeways_[body.knot] + leeway(body);
    const auto is_proven = [&](const Plane& plane) {
        return plane.bears && (plane.loose == 0 || leeways_[plane.knot] < 0);
    };
    const bool has_proof = std::ranges::any_of(planes, is_proven);
    for (Plane& plane : planes)
        plane.bears = has_proof ? is_proven(plane) : plane.bears && plane.knot == worst.knot;
}

}  // namespace abut::detail::pushing
