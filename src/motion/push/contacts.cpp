// Which planes a stride needs, besides those that are foreseen. One is added only when the exact sweep finds
// a hit, the earliest first, so that no seam is ever felt.
#include <tuple>

#include "motion/push/step.hpp"
#include "motion/push/stride.hpp"

namespace abut::detail::pushing {

namespace {

// Whether a face with this normal is more than 45 degrees off a push.
bool is_steep(Point normal, Point push, bool leeway) {
    const I128 across = absolute(cross(normal, push));
    return -dot(normal, push) > (leeway ? across + (across >> 14) : across);
}

}  // namespace

bool Stride::is_head_on(const Divide& divide) const {
    return !is_zero(lane_) && cross(divide.normal, lane_) == 0 &&
           (divide.is_flat() || (divide.radius > 0 && divide.low == 0 && divide.high == 0));
}

// Two balls of a pile that lie all but square across the push are parted along the axis, if they can be. That
// is exact, and a row that just fits between two walls has no room for a slanted plane's clearance.
Divide Stride::squared_up(const Pair& pair, const Piece& mine, const Piece& theirs,
                          const Divide& divide) const {
    if (!is_pile() || divide.radius == 0 || !is_loose(pair.ends[0]) || !is_loose(pair.ends[1])) return divide;
    const Point axis = main_axis(divide.normal);
    const i64 askew = magnitude(along(perp(axis), divide.normal));
    const u32 source = (std::min)(member(pair.ends[0]).source, member(pair.ends[1]).source);
    const Point push = main_axis(leads_[source == none ? 0 : source].by);
    if (askew == 0 || askew > along(axis, divide.normal) / 16 || along(axis, push) != 0) return divide;
    const Divide square = divide_along(mine, theirs, axis);
    return square.room >= 0 ? square : divide;
}

// Whether a pushed body meets the side of a fixed one-way piece that it should step onto, and not go into.
bool Stride::is_one_way_step(u32 body, u32 ground, const Meeting& meeting, Point shift, Point normal) const {
    if (!meeting.theirs_is_one_way() || !is_loose(body) || is_zero(member(body).drive) || !is_fixed(ground) ||
        cast_->entered.has(member(body).slot, member(ground).slot))
        return false;
    const Point up = axis_of(meeting.b.facing);
    if (along(up, normal) > 0 || cross(up, normal) == 0) return false;
    Piece there;
    there.assign(meeting.mine);
    there.translate(shift);
    const Figure figure = meeting.a.shifted(shift);
    const Point ahead = perp(up) * -sign(along(perp(up), normal));
    const i64 lift =
        lift_over(*cast_, member(body).slot, {figure, meeting.b, there, meeting.theirs}, ahead, up);
    return lift > 0 && lift <= cast_->rules.step_up && !is_sunk_in(figure, meeting.b, meeting.theirs.bounds);
}

// Nothing if the pieces pass through each other.
std::optional<Stride::Parting> Stride::parting_of(const Pair& pair, const Meeting& meeting,
                                                  const Divide& divide, Point shift) const {
    Parting parting{divide, {meeting.mine_is_one_way(), meeting.theirs_is_one_way()}, meeting.is_turned()};
    if (!meeting.is_one_way()) return parting;
    const Slot a = member(pair.ends[0]).slot;
    const Slot b = member(pair.ends[1]).slot;
    const Rules& rules = cast_->rules;
    const bool drops = rules.drops_through &&
                       ((a == rules.mover && parting.one_way[1]) || (b == rules.mover && parting.one_way[0]));
    // In small numbers again.
    const Point normal = reduced(divide.normal);
    if (drops || cast_->dropped.has(a, b)) return std::nullopt;
    if (meeting.lets_rest(shift, normal)) return parting;
    const Meeting back{meeting.b, meeting.a, meeting.theirs, meeting.mine};
    parting.is_step = is_one_way_step(pair.ends[0], pair.ends[1], meeting, shift, normal) ||
                      is_one_way_step(pair.ends[1], pair.ends[0], back, -shift, -normal);
    return parting.is_step ? std::optional(parting) : std::nullopt;
}

// The face to take for one that is shunned, or else that one. Rounding may keep a loose body from creeping up
// to the very corner, so it may cut that by a flush gap. Within a right angle, no wall has a far side.
Divide Stride::next_face(const Pair& pair, const Piece& mine, const Piece& theirs, const Divide& face) const {
    const auto [a, b] = pair.ends;
    const i64 most_cut = member(a).turns || member(b).turns ? one_pixel / 128 : touch_distance;
    std::optional<Divide> best;
    for_each_gap(mine, {0, 0}, theirs, [&](Point n, I128 gap) {
        Divide next = divide_along(mine, theirs, n);
        if (gap >= 0) next.room = (std::max)(next.room, i64{0});
        // Along an axis, two loose bodies that each had to be ahead of the other would have no range.
        const int loose = int{is_loose(a)} + int{is_loose(b)};
        const bool may_cut =
            loose != 0 && dot(n, face.normal) >= 0 && (!on_axis(n) || (loose == 1 && !on_axis(face.normal)));
        if (next.room >= (may_cut ? -most_cut * fine_step : 0) &&
            !cast_->shuns(member(a).slot, member(b).slot, n) && (!best || next.room > best->room))
            best = next;
        return true;
    });
    return best.value_or(face);
}

std::optional<Stride::Hit> Stride::straight_hit(u32 index, Point by) const {
    const Pair& pair = pairs_[index];
    const Member& a = member(pair.ends[0]);
    const Member& b = member(pair.ends[1]);
    std::optional<Hit> first;
    if (!overlaps(swept(a.figure.bounds, by), b.figure.bounds)) return first;
    const Point up = up_of(*cast_->world, is_loose(pair.ends[0]) ? a.slot : b.slot);
    const auto lag_of = [&](const Member& one) {
        return one.lead == none ? Point{0, 0} : leads_[one.lead].lag;
    };
    const Point lag = lag_of(a) - lag_of(b);
    double limit = 1;
    for_each_pair(a.figure, by, b.figure, 0, limit, [&](const Piece& mine, const Piece& theirs) {
        const std::optional<Impact> impact = first_impact(mine, {0, 0}, by, theirs);
        if (!impact || impact->inside()) return true;
        const int later = first ? order(impact->time, first->time) : -1;
        if (later > 0) return true;
        const Meeting meeting{a.figure, b.figure, mine, theirs};
        std::optional<Divide> divide = divide_at(mine, by, theirs, *impact, up, lag);
        if (divide) divide = squared_up(pair, mine, theirs, *divide);
        if (divide && cast_->shuns(a.slot, b.slot, divide->normal)) {
            divide = next_face(pair, mine, theirs, *divide);
            if (divide->room + fine_along(divide->normal, by * fine_step) >= 0) return true;
        }
        if (!divide || (later == 0 && !divide->precedes(first->parting.divide))) return true;
        const Point shift = meeting.is_one_way() ? rounded(impact->time, by) : Point{0, 0};
        if (const std::optional<Parting> parting = parting_of(pair, meeting, *divide, shift)) {
            first = Hit{index, impact->time, *parting};
            limit = not_before(impact->time);
        }
        return true;
    });
    return first;
}

// Checks the solver's answer. True if it needs more planes.
bool Stride::find_hits() {
    for (u32 i = 0; i < members_.items.size(); ++i) {
        member(i).expected = moved(i);
        if (!is_zero(moved(i)) && signs(moved(i)) != lane_) lane_ = {0, 0};
    }
    if (relies_on_lane_ && is_zero(lane_)) return true;
    for (u32 i = 0; i < members_.items.size(); ++i) {
        if (is_zero(moved(i))) continue;
        look_around(i, moved(i));
        if (member(i).is_buried) buried_.emplace_back(member(i).slot, no_slot);
        if (!member(i).is_queued) find_riders(i);
    }
    if (is_zero(lane_)) pair_far_movers();

    hits_.clear();
    for (u32 i = 0; i < pairs_.size() && buried_.empty(); ++i) {
        Pair& pair = pairs_[i];
        const Member& a = member(pair.ends[0]);
        const Member& b = member(pair.ends[1]);
        const Point by = moved(pair.ends[0]) - moved(pair.ends[1]);
        const bool turns = a.turns || b.turns;
        if (!turns &&
            (by == pair.clear || (pair.has_plane && !a.figure.has_seams() && !b.figure.has_seams())))
            continue;
        if (const std::optional<Hit> hit = turns ? turning_hit(i, by) : straight_hit(i, by)) {
            hits_.push_back(*hit);
        } else {
            pair.clear = by;
        }
    }
    take_hits();
    return !hits_.empty();
}

// Adds their planes, the earliest first, and cuts the stride short at a contact that is some way off.
void Stride::take_hits() {
    std::ranges::sort(hits_, [](const Hit& x, const Hit& y) {
        const int later = order(x.time, y.time);
        if (later != 0) return later < 0;
        return std::pair(x.parting.divide.at_corner, x.pair) < std::pair(y.parting.divide.at_corner, y.pair);
    });
    bool has_new_plane = false;
    for (const Hit& hit : hits_) {
        const auto [a, b] = pairs_[hit.pair].ends;
        const Divide& divide = hit.parting.divide;
        if (is_head_on(divide)) {
            relies_on_lane_ = relies_on_lane_ || !divide.is_near();
        } else if (!divide.is_near() && !hit.is_turning) {
            // What comes before it may yet change all that moves.
            if (has_new_plane && !is_pile()) continue;
            // In a lane a body waits, and then goes at full speed.
            const i64 way = relies_on_lane_ ? (std::max)(longer_side(moved(a)), longer_side(moved(b))) : 0;
            const i64 time = way > 0 ? pacing_.length - way + scaled(hit.time, way).up()
                                     : scaled(hit.time, pacing_.length).up();
            cut_ = (std::min)(cut_, (std::max)({time, pacing_.least, is_pile() ? 2 * one_pixel : 1}));
        }
        // An earlier hit changes where its bodies go. Then they may not come this way.
        const auto has_been_hit = [&](u32 end) {
            return is_loose(end) && member(end).hit_in_round == round_;
        };
        const bool are_balls = is_loose(a) && is_loose(b) && divide.radius > 0 &&
                               !member(a).figure.has_seams() && !member(b).figure.has_seams();
        if (!are_balls && (has_been_hit(a) || has_been_hit(b))) continue;
        member(a).hit_in_round = member(b).hit_in_round = round_;
        has_new_plane = has_new_plane || divide.is_near();
        add_plane(hit.pair, hit.parting, moved(a), moved(b));
    }
    if (round_ < patient_rounds) return;
    for (const Hit& hit : hits_) {
        const auto [a, b] = pairs_[hit.pair].ends;
        if (member(a).carrier != none && member(b).carrier != none && pairs_[hit.pair].has_plane)
            foresee_tailback(dot(hit.parting.divide.normal, moved(a) + moved(b)) < 0 ? a : b);
    }
}

// Given how the two would move without it.
void Stride::add_plane(u32 pair, const Parting& parting, Point first_way, Point second_way) {
    const auto [a, b] = pairs_[pair].ends;
    const Divide& divide = parting.divide;
    pairs_[pair].has_plane = true;
    solver_.add({a, b, divide.normal, divide.room}, divide.place);
    partings_.push_back(parting);
    if (is_loose(a) && is_loose(b)) {
        member(a).is_crowded = member(b).is_crowded = true;
        loose_slants_ += static_cast<int>(!on_axis(divide.normal));
        if (!on_axis(divide.normal)) lane_ = {0, 0};
    }

    const bool turns = member(a).turns || member(b).turns;
    const bool first_pushes = turns ? member(a).turns : dot(divide.normal, first_way + second_way) < 0;
    const u32 pusher = first_pushes ? a : b;
    const u32 pushed = first_pushes ? b : a;
    const Point normal = first_pushes ? -divide.normal : divide.normal;
    const Point way = first_pushes ? first_way : second_way;
    const i64 depth = fine_along(normal, way) - (divide.room >> fine_bits);
    const bool only_rides = member(pusher).carrier == pushed && first_way == second_way;
    if (!is_loose(pushed) || (depth < 0 && !turns) || only_rides) return;
    Member& body = member(pushed);
    // Along a lane, the best guess is the most that any push asks of it.
    if (!is_zero(lane_) && body.drive == normal && signs(normal) == lane_ &&
        depth > along(lane_, body.expected))
        body.expected = lane_ * depth;
    if (!is_zero(body.drive)) return;
    body.drive = normal;
    body.source = member(pusher).source;
    body.driven_by = pusher;
    if (!body.is_queued) enqueue(pushed, on_axis(normal) || turns ? resized(normal, depth) : way);
}

// A fixed face that is steep to a push gets a second plane, across the push, so that nothing rides up it.
void Stride::bar_steep_faces() {
    for (std::size_t i = 0, count = partings_.size(); i < count; ++i) {
        const Solver::Plane plane = solver_.planes[i];
        const bool is_first = is_loose(plane.a);
        const u32 index = is_first ? plane.a : plane.b;
        const u32 fixed = is_first ? plane.b : plane.a;
        if (!is_loose(index) || is_loose(fixed) || member(fixed).turns ||
            !is_zero(solver_.bodies[fixed].wish))
            continue;
        const Member& body = member(index);
        const Point normal = is_first ? plane.normal : -plane.normal;
        Point push = body.drive;
        if (is_zero(push) && body.carrier != none) {
            const Point side = perp(up_of(*cast_->world, body.slot));
            push = unit_normal(side * along(side, solver_.bodies[index].wish));
        }
        if (push == std::exchange(partings_[i].checked_for, push)) continue;
        // A rider that has come to be pushed is no longer barred as a rider.
        if (partings_[i].is_bar) solver_.release([&](u32 other) { return other == i; });
        if (partings_[i].is_bar || cross(push, normal) == 0) continue;
        const bool leeway = partings_[i].is_turned;
        const Point heading =
            body.source == none || is_zero(body.drive) ? Point{0, 0} : leads_[body.source].heading;
        // Within a pile, a ball is free to find its way along a wall.
        if (!is_steep(normal, push, leeway) || (!is_zero(heading) && !is_steep(normal, heading, leeway)) ||
            (!on_axis(push) && body.driven_by >= leads_.size()))
            continue;
        Parting bar = partings_[i];
        bar.is_bar = true;
        const i64 room = scaled({I128{1} << (2 * normal_bits), -dot(normal, push)}, plane.room).whole;
        solver_.add({plane.a, plane.b, is_first ? -push : push, on_axis(push) ? room & -fine_step : room},
                    bar.divide.place);
        partings_.push_back(bar);
    }
}

}  // namespace abut::detail::pushing
