// Whether a jam is real. The contacts at the halt become linear conditions on a small further displacement of
// each loose body. Every doubt makes the conditions stricter, so a solution proves that there was a way to
// go.
#include "outcome.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oracle {
namespace {

struct Arrow {
    double x = 0;
    double y = 0;

    friend Arrow operator+(Arrow a, Arrow b) { return {a.x + b.x, a.y + b.y}; }
    friend Arrow operator*(Arrow a, double k) { return {a.x * k, a.y * k}; }
};

double along(Arrow a, Arrow b) { return a.x * b.x + a.y * b.y; }
Arrow arrow(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }
double size_of(Arrow a) { return std::sqrt(along(a, a)); }
Arrow unit(Arrow a) { return a * (1 / size_of(a)); }
Arrow unit(Point p) { return unit(arrow(p)); }

// A line that parts two convex parts.
struct Parting {
    // Toward the first.
    Arrow normal;
    double gap = 0;
    bool level = false;
};

std::vector<Parting> partings(const Part& a, const Part& b) {
    std::vector<Parting> found;
    const auto offer = [&](Point direction) {
        if (direction == Point{}) return;
        const auto height = [&](Point p) { return dot(p, direction); };
        const i128 apart =
            height(std::ranges::min(a.points, {}, height)) - height(std::ranges::max(b.points, {}, height));
        const auto gap = static_cast<double>(real(apart) / length(direction) - real(a.radius + b.radius));
        if (gap > -0.001)
            found.push_back({unit(direction), gap, on_axis(direction) && a.radius + b.radius == 0});
    };
    for (std::size_t i = 0; i < a.points.size(); ++i) offer({-a.edge(i).y, a.edge(i).x});
    for (std::size_t i = 0; i < b.points.size(); ++i) offer({b.edge(i).y, -b.edge(i).x});
    if (a.radius + b.radius == 0) return found;
    Point nearest = a.points[0] - b.points[0];
    for (const Point p : a.points) {
        for (const Point q : b.points) {
            if (dot(p - q, p - q) < dot(nearest, nearest)) nearest = p - q;
        }
    }
    offer(nearest);
    return found;
}

// Body `a` must gain at least `least` on body `b` along the normal. Body 0 is all that is fixed, and body 1
// the pusher.
struct Condition {
    std::size_t a = 0;
    std::size_t b = 0;
    Arrow normal;
    double least = 0;
    double gap = 0;
    bool level = true;
    /// How the pusher moves there, if it is `a`, for each step of its fastest point.
    Arrow drive{};
};

class JamJudge {
public:
    JamJudge(const Outcome& outcome, const Track& pusher)
        : outcome_(outcome),
          pusher_(pusher),
          by_(pusher.own->by),
          turn_(static_cast<double>(radians(pusher.own->turn.raw()))) {
        const Bounds& box = pusher.after().bounds;
        for (const Point corner : {box.lo, box.hi, Point{box.lo.x, box.hi.y}, Point{box.hi.x, box.lo.y}})
            speed_ = std::max(speed_, size_of(velocity_at(corner)));
    }

    void judge() {
        const bool turning = pusher_.own->turn != 0;
        if (!turning && length(by_ - pusher_.moved) <= (on_axis(by_) ? 0 : touching)) return;
        const Real share_left = turning ? 1 - real(pusher_.turned.raw()) / real(pusher_.own->turn.raw()) : 1;
        const bool has_way_left = !turning || speed_ * share_left > touching;
        if (speed_ == 0 || !gather(pile_gap)) return;
        const bool level = std::ranges::all_of(conditions_, &Condition::level);
        const bool pile = bodies_.size() > 3 && !level;
        if (!pile && !gather(turning ? 2 * turn_gap : 2 * leeway)) return;

        i64 allowed = turning ? turn_gap : touching;
        if (pile) allowed = pile_gap;
        const auto is_flush = [&](const Condition& c) {
            return (c.a == 1 || c.b == 1) && c.gap <= real(allowed);
        };
        require(std::ranges::any_of(conditions_, is_flush), "a pusher halts with a gap", pusher_.entry->body,
                pusher_.moved);
        // Only bodies of several parts can hook into each other.
        const auto is_fixed = [](const Condition& c) { return c.b == 0; };
        const auto may_hook = [](const Track* t) { return t != nullptr && t->after().parts.size() > 1; };
        require(
            !turning || std::ranges::any_of(conditions_, is_fixed) || std::ranges::any_of(bodies_, may_hook),
            "a turn jams against nothing", pusher_.entry->body, pusher_.turned);
        // Short enough that no contact out of reach can close.
        stride_ = pile ? pile_gap / 8 : leeway / 4;
        require(!has_way_left || !has_way(), "a chain jams though it has a way to go", pusher_.entry->body,
                pusher_.moved);
        require(turning || !level || !on_axis(by_) || is_exact(),
                "a jam of level and upright faces is left open", pusher_.entry->body, pusher_.moved);
    }

private:
    [[nodiscard]] Arrow velocity_at(Point p) const {
        const Arrow arm = arrow(p - pusher_.entry->posed.at);
        return arrow(by_) + Arrow{-arm.y, arm.x} * turn_;
    }

    // The corners of either part that may touch the other. The pusher goes another way at each.
    [[nodiscard]] static std::vector<Point> corners_within(const Part& p, const Part& q, i64 reach) {
        std::vector<Point> found;
        for (const auto& [own, other] : {std::pair(&p, &q), std::pair(&q, &p)}) {
            for (const Point corner : own->points) {
                if (comes_within(Figure({Part({corner}, own->radius)}), {}, Figure({*other}), reach))
                    found.push_back(corner);
            }
        }
        return found;
    }

    [[nodiscard]] bool is_buried_now(const Track& track) const {
        return std::ranges::any_of(outcome_.tracks, [&](const Track& other) {
            return outcome_.meet(track, other) && overlap(track.after(), other.after(), OneWay::ignored);
        });
    }

    std::size_t number_of(const Track& track) {
        const auto found = std::ranges::find(bodies_, &track);
        if (found != bodies_.end()) return static_cast<std::size_t>(found - bodies_.begin());
        if (!track.loose() || is_buried_now(track)) return 0;
        bodies_.push_back(&track);
        return bodies_.size() - 1;
    }

    // Whether a box stands before a ledge that it has room to be lifted over.
    [[nodiscard]] bool steps_over(const Track& body, const Part& ledge) const {
        const Point up = outcome_.stage.up_of(*body.entry);
        const Point lift = up * outcome_.call.walk.step_up.raw();
        if (!body.loose() || lift == Point{} || dot(by_, up) != 0 || body.after().parts.size() != 1)
            return false;
        const Bounds& box = body.after().bounds;
        if (body.after().parts[0].points != box_figure(box).parts[0].points) return false;
        const i128 foot = std::min(dot(box.lo, up), dot(box.hi, up));
        const i128 top = std::max(dot(ledge.bounds.lo, up), dot(ledge.bounds.hi, up));
        if (top <= foot || top > foot + dot(lift, up) || ledge.one_way) return false;
        const std::vector<Target> around = obstacles_of(outcome_.stage, *body.entry);
        const auto is_floor = [&](const Target& t) { return level_contact(body.after(), *t.figure, up) > 0; };
        return std::ranges::any_of(around, is_floor) && is_clear(body.after(), lift, around) &&
               is_clear(body.after().shifted(lift), scaled(by_, pile_gap / length(by_)), around);
    }

    // Whether it is fixed, or touches something besides the pusher.
    [[nodiscard]] bool is_held(std::size_t body) const {
        return body == 0 || std::ranges::any_of(outcome_.tracks, [&](const Track& other) {
                   return &other != &pusher_ && outcome_.meet(*bodies_[body], other) &&
                          comes_within(bodies_[body]->after(), {}, other.after(), touching);
               });
    }

    void add_contact(std::size_t a, std::size_t b, const Part& p, const Part& q, i64 reach) {
        std::vector<Parting> all = partings(p, q);
        if (all.empty() || std::ranges::max(all, {}, &Parting::gap).gap > real(reach)) return;
        if (b == 0 && steps_over(*bodies_[a], q)) return;
        // Any one of them keeps the parts apart. Where the push threatens them all, the rules may choose any.
        const auto is_safe = [&](const Parting& s) {
            return turn_ == 0 && (b == 0 || a == 1) && along(s.normal, arrow(by_)) >= 0 &&
                   (s.level || s.gap >= play);
        };
        // A chain could slip between two parts, but not along the seam of one body.
        const bool may_be_seam =
            q.points.size() == 2 && q.radius == 0 && bodies_[a]->after().parts.size() > 1;
        if (const auto safe = std::ranges::find_if(all, is_safe); safe != all.end() && !may_be_seam)
            all = {*safe};
        std::vector<Point> spots =
            a == 1 && turn_ != 0 ? corners_within(p, q, 2 * reach) : std::vector<Point>();
        if (spots.empty()) spots.push_back(p.points[0]);
        for (const Parting& s : all) {
            // The corners of a turning shape are rounded anew at each angle.
            const bool level = s.level && (a != 1 || turn_ == 0);
            // Rule 6: that may move them by more than a short turn does, so what is held needs room for it.
            const double needed = a == 1 && turn_ != 0 && is_held(b) ? double{touching} : play;
            for (const Point spot : spots) {
                conditions_.push_back({a, b, s.normal, level ? 0 : std::max(0.0, needed - s.gap), s.gap,
                                       level, a == 1 ? velocity_at(spot) * (1 / speed_) : Arrow{}});
            }
        }
    }

    // False if there is no telling.
    bool gather(i64 reach) {
        bodies_ = {nullptr, &pusher_};
        conditions_.clear();
        for (std::size_t a = 1; a < bodies_.size(); ++a) {
            const Track& body = *bodies_[a];
            for (const Track& other : outcome_.tracks) {
                // What clings may jam its carrier from anywhere.
                if (outcome_.clings(other, body) &&
                    (dot(by_, outcome_.stage.up_of(*other.entry)) > 0 || a > 1 || pusher_.own->turn != 0))
                    return false;
                if (!outcome_.meet(body, other) || !comes_within(body.after(), {}, other.after(), reach))
                    continue;
                if (a == 1 && overlap(body.after(), other.after(), OneWay::ignored)) continue;
                const std::size_t b = number_of(other);
                if (b != 0 && b < a) continue;
                any_pair(body.after(), {}, other.after(), reach, [&](const Part& p, const Part& q) {
                    add_contact(a, b, p, q, reach);
                    return false;
                });
            }
        }
        return true;
    }

    // Rule 21: the directions of push for which a fixed face is steeper than 45°.
    [[nodiscard]] std::vector<Arrow> steep_for(const Condition& wall) const {
        std::vector<Arrow> pushes;
        for (const Condition& c : conditions_) {
            if (size_of(c.drive) > 0 && (turn_ != 0 || pushes.empty())) pushes.push_back(unit(c.drive));
            if (c.b != 0 && c.a == wall.a) pushes.push_back(c.normal);
            if (c.b == wall.a) pushes.push_back(c.normal * -1);
        }
        // Exactly 45° is ridden along, but the normal of a round or turning face is not known so well.
        const double limit = std::numbers::sqrt2 / 2 +
                             (bodies_[wall.a]->after().parts[0].radius > 0 || turn_ != 0 ? -0.01 : 1e-12);
        std::erase_if(pushes, [&](Arrow push) { return along(push, wall.normal) >= -limit; });
        return pushes;
    }

    [[nodiscard]] double slack(const Condition& c, const std::vector<Arrow>& at) const {
        return along(c.normal, at[c.a] + c.drive * stride_) - along(c.normal, at[c.b]) - c.least;
    }

    // Hildreth's method for the least displacements that meet the conditions. Empty if it finds none.
    [[nodiscard]] std::vector<Arrow> solve(const std::vector<Condition>& conditions) const {
        std::vector<Arrow> at(bodies_.size());
        std::vector<double> forces(conditions.size());
        for (int sweep = 0; sweep < 200; ++sweep) {
            for (std::size_t i = 0; i < conditions.size(); ++i) {
                const Condition& c = conditions[i];
                const int free = int{c.a > 1} + int{c.b > 1};
                if (free == 0 && slack(c, at) < 0) return {};
                if (free == 0) continue;
                const double change = std::max(-forces[i], -slack(c, at) / free);
                forces[i] += change;
                if (c.a > 1) at[c.a] = at[c.a] + c.normal * change;
                if (c.b > 1) at[c.b] = at[c.b] + c.normal * -change;
            }
            if (std::ranges::any_of(at, [&](Arrow a) { return along(a, a) > 4 * stride_ * stride_; })) break;
            if (std::ranges::all_of(conditions, [&](const Condition& c) { return slack(c, at) > -1e-6; }))
                return at;
        }
        return {};
    }

    [[nodiscard]] bool has_way() const {
        const auto lets_all_go = [&](const Condition& c) {
            return c.b != 0 || along(c.normal, unit(by_)) * stride_ >= c.least;
        };
        if (turn_ == 0 && std::ranges::all_of(conditions_, lets_all_go)) return true;
        // A steep face stops the push at the body that touches it, once that body is pressed against it.
        std::vector<Condition> active;
        std::vector<Condition> steep;
        for (const Condition& c : conditions_)
            (c.b == 0 && c.a > 1 && !steep_for(c).empty() ? steep : active).push_back(c);
        for (;;) {
            const std::vector<Arrow> at = solve(active);
            if (at.empty()) return false;
            const auto pressed =
                std::ranges::partition(steep, [&](const Condition& c) { return slack(c, at) >= 0; });
            if (pressed.empty()) return true;
            for (const Condition& wall : pressed) {
                active.push_back(wall);
                for (const Arrow push : steep_for(wall)) active.push_back({wall.a, 0, push * -1});
            }
            steep.erase(pressed.begin(), pressed.end());
        }
    }

    // Whether faces with no gap at all lead from the pusher to something fixed.
    [[nodiscard]] bool is_exact() const {
        std::vector<bool> pressed(bodies_.size());
        pressed[1] = true;
        for (std::size_t pass = 0; pass < bodies_.size(); ++pass) {
            for (const Condition& c : conditions_) {
                const double way = along(c.normal, arrow(by_));
                if (c.gap < 0.5 && way < 0 && pressed[c.a]) pressed[c.b] = true;
                if (c.gap < 0.5 && way > 0 && pressed[c.b]) pressed[c.a] = true;
            }
        }
        return pressed[0];
    }

    // Rule 23: a slanted slot needs four grid steps of play. Each of its faces is given that much.
    static constexpr double play = 4;

    const Outcome& outcome_;
    const Track& pusher_;
    Point by_;
    double turn_;
    double speed_ = 0;
    double stride_ = 0;
    std::vector<const Track*> bodies_;
    std::vector<Condition> conditions_;
};

}  // namespace

void judge_jam(const Outcome& outcome, const Track& pusher) { JamJudge(outcome, pusher).judge(); }

}  // namespace oracle
