// Rule 22, wherever a rider's way is plain: nothing but its supports comes near it.
#include "outcome.hpp"

#include <algorithm>
#include <cmath>

namespace oracle {
namespace {

struct Support {
    const Track* track = nullptr;
    /// Of the level faces that touch exactly.
    i64 width = 0;
    /// It is a floor beyond doubt.
    bool sure = false;
    /// The cosine of its least slope.
    Real upright = 0;
};

bool is_sunk(const Outcome& outcome, const Track& rider) {
    return std::ranges::any_of(outcome.tracks, [&](const Track& other) {
        return outcome.meet(rider, other) && overlap(rider.before(), other.before());
    });
}

// All that the rider may rest on at the start.
std::vector<Support> supports_of(const Outcome& outcome, const Track& rider) {
    const Point up = outcome.stage.up_of(*rider.entry);
    std::vector<Support> found;
    for (const Track& other : outcome.tracks) {
        if (!within(rider.path, other.path, touching) || !outcome.meet(rider, other)) continue;
        const std::vector<Impact> below = impacts(rider.before(), -up * (4 * touching), other.before());
        if (below.empty()) continue;
        Support& support =
            found.emplace_back(Support{&other, level_contact(rider.before(), other.before(), up)});
        // Rule 8: a face that lies beyond another is buried.
        const Real first = std::ranges::min(below, {}, &Impact::time).time;
        for (const Impact& impact : below) {
            if (impact.normals.size() == 1 && impact.time * 8 * touching <= flush && impact.time == first)
                support.upright =
                    std::max(support.upright, real(dot(impact.normals[0], up)) / length(impact.normals[0]));
        }
        const auto holds = [&](const Impact& i) {
            return !i.one_way ||
                   (i.facing == up && !rider.entry->gait.drop_through && !is_sunk(outcome, rider));
        };
        support.sure = (support.width > 0 ||
                        support.upright > std::cos(radians(rider.entry->gait.max_slope.raw())) + 0.001) &&
                       !overlap(rider.before(), other.before()) && std::ranges::all_of(below, holds);
    }
    return found;
}

// How far a support takes its riders, if that is known.
std::optional<Point> ride_of(const Track& carrier) {
    if (carrier.own == nullptr || carrier.own->belt == Point{}) return carrier.moved;
    if (!carrier.known || carrier.moved != carrier.own->by || carrier.turned != carrier.own->turn) return {};
    return carrier.moved + carrier.own->belt;
}

// Whether it is a loose body that only the rider can have met, and so has nothing to hold the rider back by.
bool can_give_way(const Outcome& outcome, const Track& body, const Track& rider) {
    const auto is_near = [&](const Track& other) {
        const i64 reach = static_cast<i64>(length(rider.moved) + length(body.moved)) + other.stray + pile_gap;
        return &other != &rider && outcome.meet(body, other) && within(body.path, other.path, reach);
    };
    const bool may_be_pushed = outcome.call.op == Op::push ||
                               (outcome.call.walk.push_crates && body.entry->role == abut::Role::crate);
    return may_be_pushed && body.loose() && !body.entry->leader && is_convex(body.after()) &&
           is_convex(rider.after()) && !overlapped_before(body, rider) &&
           std::ranges::none_of(outcome.tracks, is_near);
}

// Whether something other than its supports may have had a say in where the rider went.
bool is_disturbed(const Outcome& outcome, const Track& rider, const Track& carrier, Point by,
                  const std::vector<Support>& supports) {
    const i64 stray = carrier.stray + (carrier.turned != 0 ? static_cast<i64>(carrier.travel()) : 0);
    // On the way down, it lands on what it meets. A walk pushes only sideways.
    const i128 rise = dot(by, outcome.stage.up_of(*rider.entry));
    const bool pushes = rise == 0 || (rise > 0 && outcome.call.op != Op::walk);
    return std::ranges::any_of(outcome.tracks, [&](const Track& other) {
        if (!within(swept(rider.before().bounds, by), other.path, stray + other.stray + leeway) ||
            &other == &carrier || !outcome.meet(rider, other))
            return false;
        if (std::ranges::count(supports, &other, &Support::track) != 0) return false;
        // What goes the same way rides with it, or on it. A mover that is pushed keeps no even pace with
        // others.
        if (other.carried && other.moved == by && by == carrier.moved &&
            (carrier.own == nullptr || carrier.known || outcome.call.shoves.size() < 2))
            return false;
        if (pushes && can_give_way(outcome, other, rider)) return false;
        if (!other.changed())
            return comes_within(rider.before(), by, other.after(), stray + other.stray + leeway);
        return true;
    });
}

// The one that rises most and then the widest, if it stays so to the end.
const Support* carrier_among(const Outcome& outcome, const Track& rider,
                             const std::vector<Support>& supports) {
    if (supports.size() == 1) return supports[0].sure ? supports.data() : nullptr;
    const Point up = outcome.stage.up_of(*rider.entry);
    const auto is_plain = [](const Support& s) {
        const Track& t = *s.track;
        return s.sure && s.width > 0 && t.known && t.turned == 0 && t.after().parts.size() == 1 &&
               (t.own == nullptr || (t.moved == t.own->by && t.own->belt == Point{} && t.own->turn == 0));
    };
    if (supports.empty() || rider.after().parts.size() != 1 || !std::ranges::all_of(supports, is_plain))
        return nullptr;
    const auto rank = [&](const Support& s) { return std::pair(dot(s.track->moved, up), s.width); };
    const Support& best = *std::ranges::max_element(supports, {}, rank);
    const Point side{-up.y, up.x};
    const auto is_beaten = [&](const Support& s) {
        const auto slid = static_cast<i64>(dot(s.track->moved - best.track->moved, side));
        return &s == &best || rank(s).first < rank(best).first || s.width + std::abs(slid) < best.width;
    };
    return std::ranges::all_of(supports, is_beaten) ? &best : nullptr;
}

// It stays flush, and goes with some point under it.
void judge_turned_rider(const Outcome& outcome, const Track& rider, const Support& support) {
    const Track& carrier = *support.track;
    const Real angle = radians(carrier.turned.raw());
    const Real slope = std::acos(std::min<Real>(support.upright, 1));
    if (!carrier.known || carrier.own->belt != Point{} || carrier.after().parts.size() != 1 ||
        rider.after().parts.size() != 1 || carrier.after().has_one_way() || std::abs(angle) > 0.1 ||
        slope + 2 * std::abs(angle) + 0.01 > radians(rider.entry->gait.max_slope.raw()))
        return;
    // Rule 21 allows a turn an error that may be wider than the foothold.
    const Point up = outcome.stage.up_of(*rider.entry);
    for (const i64 error : {-turn_gap, turn_gap}) {
        const Figure aside = rider.before().shifted(Point{-up.y, up.x} * error + up * pile_gap);
        if (impacts(aside, -up * (2 * pile_gap), carrier.before()).empty()) return;
    }
    const Bounds& box = rider.before().bounds;
    const Point middle = box.lo + scaled(box.hi - box.lo, 0.5);
    const Point origin = carrier.entry->posed.at - carrier.moved;
    const Point ideal = origin + turned(middle - origin, angle) + carrier.moved - middle;
    if (is_disturbed(outcome, rider, carrier, ideal, {})) return;
    require(length(rider.moved - ideal) <= 2 * std::abs(angle) * length(box.hi - box.lo) + turn_gap,
            "a rider does not go with a turning carrier", rider.entry->body, rider.moved, "for", ideal);
    require(comes_within(rider.after(), {}, carrier.after(), touching), "a rider loses a turning carrier",
            rider.entry->body, rider.moved);
}

// One that stays on a level floor, among bodies that stay put, falls behind only if it ends flush with one.
void judge_held_back(const Outcome& outcome, const Track& rider, const Support& support, Point by) {
    const Track& carrier = *support.track;
    const Point up = outcome.stage.up_of(*rider.entry);
    if (rider.moved == by || !carrier.known || dot(by, up) != 0 || dot(rider.moved, up) != 0 ||
        support.upright < 1 || carrier.after().parts.size() != 1 ||
        impacts(rider.before().shifted(by), -up, carrier.after()).empty())
        return;
    // It may be hooked round the end of a belt.
    bool is_flush =
        !impacts(rider.after(), scaled(by - rider.moved, flush / length(by - rider.moved)), carrier.after())
             .empty();
    for (const Track& other : outcome.tracks) {
        const i64 reach = other.loose() ? pile_gap : touching;
        if (&other == &carrier || !outcome.meet(rider, other) || !may_meet(rider, other, reach)) continue;
        if (other.stirred() && may_meet(rider, other, touching)) return;
        is_flush = is_flush || comes_within(rider.after(), {}, other.after(), reach);
    }
    require(is_flush, "a rider is held back with a gap", rider.entry->body, rider.moved, "for", by);
}

void judge_rider(const Outcome& outcome, const Track& rider) {
    const Point up = outcome.stage.up_of(*rider.entry);
    const std::vector<Support> supports =
        up == Point{} ? std::vector<Support>() : supports_of(outcome, rider);
    const bool clings = rider.entry->leader && outcome.stage.entries[*rider.entry->leader].present;
    const Support tie{clings ? &outcome.tracks[*rider.entry->leader] : nullptr, 1};
    if (clings && (!supports.empty() || up == Point{} || !tie.track->entry->active)) return;
    const Support* support = clings ? &tie : carrier_among(outcome, rider, supports);
    if (support == nullptr || outcome.was_buried(rider) || outcome.was_buried(*support->track)) return;
    const Track& carrier = *support->track;
    if (carrier.turned != 0) {
        if (supports.size() == 1) judge_turned_rider(outcome, rider, *support);
        return;
    }
    const std::optional<Point> by = ride_of(carrier);
    // One that is crushed, or let fall, is no carrier.
    if (!by || carrier.pinned || (*by == Point{} && !rider.changed())) return;
    if (is_disturbed(outcome, rider, carrier, *by, supports)) {
        if (supports.size() == 1) judge_held_back(outcome, rider, *support, *by);
        return;
    }
    if (const Point belt = *by - carrier.moved; belt != Point{}) {
        const bool stays_on = support->width > 0 && carrier.after().parts.size() == 1 &&
                              rider.after().parts.size() == 1 &&
                              level_contact(rider.before().shifted(belt), carrier.before(), up) > 0;
        if (!stays_on) return;
    }
    require(length(rider.moved - *by) <= (support->width > 0 ? 0 : touching), "a rider is not carried",
            rider.entry->body, rider.moved, "for", *by);
}

}  // namespace

i64 level_contact(const Figure& upper, const Figure& lower, Point up) {
    const Point side{-up.y, up.x};
    i128 width = 0;
    any_pair(upper, {}, lower, 0, [&](const Part& p, const Part& q) {
        for (std::size_t i = 0; p.is_polygon() && q.radius == 0 && i < p.points.size(); ++i) {
            // Clockwise, a sole runs against `side` and a top along it.
            if (dot(p.edge(i), up) != 0 || dot(p.edge(i), side) >= 0) continue;
            for (std::size_t j = 0; j < q.points.size(); ++j) {
                if (dot(q.edge(j), up) != 0 || dot(q.points[j] - p.points[i], up) != 0) continue;
                const i128 from = std::max(dot(p.points[i] + p.edge(i), side), dot(q.points[j], side));
                const i128 to = std::min(dot(p.points[i], side), dot(q.points[j] + q.edge(j), side));
                width += std::max<i128>(0, to - from);
            }
        }
        return false;
    });
    return static_cast<i64>(width);
}

void judge_riders(const Outcome& outcome) {
    if (outcome.call.op != Op::push && !outcome.call.walk.carry) return;
    std::vector<const Track*> stirred;
    for (const Track& track : outcome.tracks) {
        if (track.stirred()) stirred.push_back(&track);
    }
    for (const Track& rider : outcome.tracks) {
        const auto may_carry = [&](const Track* other) {
            return outcome.clings(rider, *other) ||
                   (within(rider.before().bounds, other->before().bounds, touching) &&
                    outcome.meet(rider, *other));
        };
        if (rider.loose() && std::ranges::any_of(stirred, may_carry)) judge_rider(outcome, rider);
    }
}

}  // namespace oracle
