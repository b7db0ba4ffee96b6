#include "motion/push/solver.hpp"

#include <algorithm>
#include <utility>

namespace abut::detail::pushing {

namespace {

// A part of a normal times a length, rounded down. The high word alone is the cheapest to get at.
i64 times(i64 part, i64 length) { return narrow(product(part * 4096, length * 4) >> (normal_bits + 14)); }

void unload(Solver::Plane& plane) {
    plane.force = 0;
    plane.kept = on_axis(plane.normal) ? 0 : plane.room;
}

bool raise(i64& value, i64 least) { return value < least && (value = least, true); }
bool lower(i64& value, i64 most) { return value > most && (value = most, true); }

}  // namespace

void Solver::reserve(std::size_t count) {
    bodies.reserve(count);
    planes.reserve(count);
    knots_.reserve(count);
    leeways_.reserve(count);
}

void Solver::clear() {
    bodies.clear();
    planes.clear();
    for (auto& stops : stops_) stops.clear();
    sweeps_done_ = 0;
    work = 0;
}

void Solver::add(const Plane& plane, i64 place) {
    if (on_axis(plane.normal)) {
        const bool forward = plane.normal.x + plane.normal.y > 0;
        stops_[plane.normal.x == 0 ? 1 : 0].push_back({place, static_cast<u32>(planes.size()),
                                                       forward ? plane.a : plane.b,
                                                       forward ? plane.b : plane.a, plane.room});
        sorted_ = false;
    }
    unload(planes.emplace_back(plane));
    ++bodies[plane.a].plane_count;
    ++bodies[plane.b].plane_count;
}

void Solver::release(Callback<bool(u32 index)> is_released) {
    constexpr i64 boundless = i64{1} << 50;
    for (u32 i = 0; i < planes.size(); ++i) {
        if (!is_released(i)) continue;
        planes[i].room = boundless;
        unload(planes[i]);
    }
    for (auto& stops : stops_) {
        for (Stop& stop : stops) stop.room = planes[stop.plane].room;
    }
}

void Solver::forget() {
    for (Plane& plane : planes) unload(plane);
    sweeps_done_ = 0;
}

// What moves toward a loose body takes it along, to the step.
void Solver::make_way(Point Body::* field) {
    mend(false, [&](const Stop& stop, auto k) {
        const i64 ahead = bodies[stop.ahead].*field.*k;
        i64& behind = bodies[stop.behind].*field.*k;
        return ahead < 0 && behind <= 0 && lower(behind, ahead + stop.room);
    });
    mend(true, [&](const Stop& stop, auto k) {
        i64& ahead = bodies[stop.ahead].*field.*k;
        return (ahead >= 0 || field == &Body::moved) &&
               raise(ahead, bodies[stop.behind].*field.*k - stop.room);
    });
}

// The level and upright planes give each body an exact range, by longest paths. Boxes need nothing more.
bool Solver::bound(i64 cap) {
    if (!std::exchange(sorted_, true)) {
        for (auto& stops : stops_)
            std::ranges::sort(stops, {}, [](const Stop& stop) { return std::pair(stop.place, stop.plane); });
    }
    for (Body& body : bodies) {
        const Point wish = body.wish * fine_step;
        body.range = body.loose ? join(grown({}, cap * fine_step), {wish, wish}) : Box{wish, wish};
    }
    mend(true, [&](const Stop& stop, auto k) {
        Body& ahead = bodies[stop.ahead];
        return ahead.loose && raise(ahead.range.lo.*k, bodies[stop.behind].range.lo.*k - stop.room);
    });
    mend(false, [&](const Stop& stop, auto k) {
        Body& behind = bodies[stop.behind];
        return behind.loose && lower(behind.range.hi.*k, bodies[stop.ahead].range.hi.*k + stop.room);
    });
    bool possible = true;
    mend(true, [&](const Stop& stop, auto k) {
        if (bodies[stop.behind].range.lo.*k - stop.room > bodies[stop.ahead].range.hi.*k) {
            planes[stop.plane].bears = true;
            possible = false;
        }
        return false;
    });
    return possible;
}

void Solver::start() {
    for (Body& body : bodies) body.aim = held_within(body.wish * fine_step, body.range);
    make_way(&Body::aim);
    for (Body& body : bodies) {
        // Where a range has moved a body, it is the wish that pulls.
        const Point wish = body.wish * fine_step;
        const Point held = held_within(wish, body.range);
        body.at = body.aim;
        for (const auto k : axes) body.aim.*k = body.aim.*k == held.*k ? wish.*k : body.aim.*k;
        body.pull = body.aim;
    }
    for (Plane& plane : planes) {
        const Body& a = bodies[plane.a];
        const Body& b = bodies[plane.b];
        plane.loose = static_cast<std::uint8_t>(int{a.loose} + int{b.loose});
        // A lone contact stays flush, however hard a pile beside it is to solve.
        const bool is_lone = plane.loose == 1 && (a.loose ? a : b).plane_count == 1;
        const i64 most_steps = is_lone ? 1 : one_pixel;
        plane.most_kept = on_axis(plane.normal) ? 0 : most_steps * fine_step;
        lower(plane.kept, plane.most_kept);
        plane.last_force = std::exchange(plane.force, 0);
        if (plane.last_force != 0) press(plane, plane.last_force);
    }
    for (Body& body : bodies) body.last_pull = body.pull;
}

inline void Solver::press(Plane& plane, i64 more) {
    const Point by{times(plane.normal.x, more), times(plane.normal.y, more)};
    plane.force += more;
    Body& a = bodies[plane.a];
    Body& b = bodies[plane.b];
    a.at = held_within(a.pull += by, a.range);
    b.at = held_within(b.pull -= by, b.range);
}

// Each plane pushes its two bodies apart, or takes back what it has pushed too much.
Solver::Sweep Solver::sweep(i64 clearance, bool everywhere) {
    // By how many of a plane's bodies are loose. Rounding moves one by up to 0.71 of a step along any normal.
    const std::array<i64, 3> clear{0, fine_step * 3 / 4 + (everywhere ? clearance : 0),
                                   fine_step * 3 / 2 + clearance};
    i64 worst = 0;
    I128 agreement = 0;
    for (Plane& plane : planes) {
        if (plane.loose == 0) continue;
        const Point apart = bodies[plane.a].at - bodies[plane.b].at;
        const i64 gap = plane.room + times(plane.normal.x, apart.x) + times(plane.normal.y, apart.y);
        if (gap < -fine_step / 16) plane.kept = plane.most_kept;
        const i64 goal = (std::min)(clear[plane.loose], plane.kept);
        const i64 more = (std::max)(-plane.force, (goal - gap) >> (plane.loose - 1));
        if (more == 0) continue;
        press(plane, more);
        worst = (std::max)(worst, magnitude(more));
        agreement = agreement + product(more, plane.force - plane.last_force);
    }
    work += static_cast<i64>(planes.size());
    return {worst, agreement};
}

// Between sweeps each force goes on the way that it was going (Nesterov), by so many 1024ths. The bodies
// follow in the same proportion, which is far cheaper than pressing each plane.
void Solver::coast(i64 share) {
    const auto onward = [&](i64 change) { return (change * share + 512) >> 10; };
    for (Body& body : bodies) {
        const Point change = body.pull - std::exchange(body.last_pull, body.pull);
        body.at = held_within(body.pull += Point{onward(change.x), onward(change.y)}, body.range);
    }
    for (Plane& plane : planes) {
        const i64 change = plane.force - std::exchange(plane.last_force, plane.force);
        plane.force += onward(change);
        if (plane.force < 0) press(plane, -plane.force);
    }
}

// Coasting carries the bodies' rounding errors on too, ever faster. This takes them from the forces again.
void Solver::recount() {
    for (Body& body : bodies) body.pull = body.last_pull = body.aim;
    for (const Plane& plane : planes) {
        for (const auto& [force, pull] :
             {std::pair(plane.force, &Body::pull), std::pair(plane.last_force, &Body::last_pull)}) {
            const Point by{times(plane.normal.x, force), times(plane.normal.y, force)};
            bodies[plane.a].*pull += by;
            bodies[plane.b].*pull -= by;
        }
    }
}

// Rounds to the grid, makes the level and upright contacts exact, and checks every plane.
bool Solver::settle() {
    for (Body& body : bodies) body.moved = {to_whole(body.at.x), to_whole(body.at.y)};
    // What such a plane pushes goes back, to be brought up flush.
    mend(true, [&](const Stop& stop, auto k) {
        if (planes[stop.plane].force == 0) return false;
        for (const auto& [index, way] : {std::pair(stop.ahead, 1), std::pair(stop.behind, -1)}) {
            Body& body = bodies[index];
            const i64 unpushed = (std::max)(held_within(body.aim, body.range).*k * way, i64{0});
            if (body.at.*k * way > unpushed) body.moved.*k = unpushed * way;
        }
        return false;
    });
    make_way(&Body::moved);
    bool all_hold = true;
    for (Plane& plane : planes) {
        if (holds(plane)) continue;
        plane.kept = plane.most_kept;
        all_hold = false;
    }
    return all_hold;
}

// The terms of Farkas's lemma: where their sum is negative, the forces so far prove that there is no answer.
I128 Solver::leeway(const Plane& plane) const {
    const auto fixed_way = [&](u32 end) { return bodies[end].loose ? Point{0, 0} : bodies[end].range.lo; };
    const bool has_fixed = plane.loose != 2 && plane.force != 0;
    return product(plane.force,
                   has_fixed ? slack(plane, fixed_way(plane.a), fixed_way(plane.b)) : plane.room);
}

I128 Solver::leeway(const Body& body) {
    const Point force = body.loose ? body.pull - body.aim : Point{0, 0};
    return dot(force, Point{(force.x > 0 ? body.range.hi : body.range.lo).x,
                            (force.y > 0 ? body.range.hi : body.range.lo).y});
}

bool Solver::is_hopeless() const {
    I128 sum = 0;
    for (const Plane& plane : planes) {
        if (plane.force > i64{1} << 46) return true;  // Past all use.
        sum = sum + leeway(plane);
    }
    for (const Body& body : bodies) sum = sum + leeway(body);
    return sum < 0;
}

// The longer it takes, the more clearance the slanted planes keep, so that a rough answer will do. A few
// planes get more sweeps before that.
bool Solver::relax(i64 pace) {
    constexpr i64 most_sweeps = 384;
    constexpr i64 many = 16;
    const i64 count = (std::min)(static_cast<i64>(planes.size()), many);
    const i64 scale = (std::min)(pace, 4 * one_pixel) * fine_step;
    for (i64 done = 0, run = 0; done * count < most_sweeps * many; ++done) {
        const i64 age = (std::min)(sweeps_done_++ * count / many, most_sweeps);
        const bool is_late = 2 * done * count >= most_sweeps * many;
        const i64 clearance = (std::min)((scale * age * age) >> 20, scale / 256);
        const Sweep last = sweep(clearance, count == many || is_late);
        if (last.worst == 0 || done % 4 == 3) {
            if ((last.worst <= (count == many ? clearance : 0) + fine_step / 4 || is_late) && settle())
                return true;
            if (is_hopeless()) return false;
        }
        // A sweep that opposes the momentum only halves it, or the slowest parts of a pile would never
        // settle.
        run = last.agreement < 0 ? run / 2 : run + 1;
        if (done % 16 == 15) recount();
        coast(1024 * run / (run + 1));
    }
    return false;
}

// Rounding and clearance may have moved a body that could have stayed where it was.
void Solver::put_back_idle() {
    for (bool changed = true; std::exchange(changed, false);) {
        for (Body& body : bodies) body.is_idle = body.loose && is_zero(body.wish) && !is_zero(body.moved);
        for (const Plane& plane : planes) {
            Body& a = bodies[plane.a];
            Body& b = bodies[plane.b];
            a.is_idle = a.is_idle && slack(plane, {0, 0}, b.moved) >= 0;
            b.is_idle = b.is_idle && slack(plane, a.moved, {0, 0}) >= 0;
        }
        for (Body& body : bodies) {
            if (body.is_idle) body.moved = {0, 0};
            changed = changed || body.is_idle;
        }
    }
}

void Solver::mark_bearing() {
    for (Plane& plane : planes) {
        const Body& a = bodies[plane.a];
        const Body& b = bodies[plane.b];
        const auto gives_way = [&](const Body& body, Point normal) {
            return body.loose && (dot(normal, body.moved - body.wish * fine_step) > 0 ||
                                  (on_axis(normal) && dot(normal, body.moved - body.pull) > 0));
        };
        const i64 gap = slack(plane, a.moved, b.moved);
        const bool is_tight = on_axis(plane.normal) ? gap == 0 : gap <= (std::min)(plane.room, 4 * fine_step);
        plane.bears =
            plane.force > 0 || (is_tight && (gives_way(a, plane.normal) || gives_way(b, -plane.normal)));
    }
}

Solver::Answer Solver::solve(i64 pace, Effort effort) {
    const auto count = static_cast<i64>(planes.size());
    work += count + 1;
    for (Plane& plane : planes) plane.bears = false;
    // No slope within 45 degrees of a push more than doubles its speed along an axis. The sixteenth is so
    // that a wedge of just two to one, which is common, has room to round in.
    const i64 ample = (std::max)(2 * pace + pace / 16, pace + (std::min)(4 * count, one_pixel / 64));
    const auto jam = [&](Answer answer) {
        if (effort == Effort::full) tie_knots(true);
        return answer;
    };
    if (!bound(effort == Effort::full ? ample : 2 * pace)) return jam(Answer::jammed_along_axes);
    start();
    for (Plane& plane : planes)
        plane.bears = plane.loose == 0 && slack(plane, bodies[plane.a].at, bodies[plane.b].at) < 0;
    if (std::ranges::any_of(planes, &Plane::bears)) return jam(Answer::jammed);
    const bool is_plain = std::ranges::all_of(planes, [&](const Plane& plane) {
        return plane.force == 0 && slack(plane, bodies[plane.a].at, bodies[plane.b].at) >= 0;
    });
    const bool found = (is_plain && settle()) || (effort != Effort::plain && relax(pace));
    if (!found && !fall_back()) {
        if (effort != Effort::plain) blame();
        return Answer::jammed;
    }
    if (!is_plain) {
        take_back_excess();
        put_back_idle();
    }
    mark_bearing();
    for (Body& body : bodies) body.moved = {body.moved.x / fine_step, body.moved.y / fine_step};
    return Answer::found;
}

}  // namespace abut::detail::pushing
