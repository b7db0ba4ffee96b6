// Looking ahead along a body's line, for what it meets and what rides on it.
#include <tuple>
#include <utility>

#include "geometry/barrier.hpp"
#include "motion/push_solver.hpp"

namespace abut::detail {

namespace {

// Finds the first contact between two bodies, whose pieces are handed to it as they lie now.
class Forecast {
public:
    Forecast(Line relative, Time now, Time horizon, Point up, std::span<const Bound> held, Point just_left)
        : line_(relative),
          now_(now),
          horizon_(horizon),
          displaced_(to_grid(relative.fine_at(now))),
          up_(up),
          held_(held),
          just_left_(just_left) {}

    [[nodiscard]] Point displaced() const { return displaced_; }
    [[nodiscard]] const std::optional<Event>& event() const { return event_; }
    /// They overlap by more than rounding can explain.
    [[nodiscard]] bool is_deep() const { return deep_; }
    /// The share of the time left that still matters.
    [[nodiscard]] double limit() const {
        return not_before({(event_ ? event_->time : horizon_) - now_, end_of_time - now_});
    }

    void consider(const Meeting& meeting) {
        const std::optional<Impact> impact =
            first_impact(meeting.mine, line_.start - displaced_, line_.velocity, meeting.theirs);
        if (!impact) return;
        const Time entered = impact->inside() ? never : scaled(impact->time, end_of_time).whole;
        const Time time = (std::max)(entered, now_);
        if (time > (event_ ? event_->time : horizon_)) return;
        const Point fine = line_.fine_at(time);
        if (only_grazes(meeting, fine, entered < now_)) return;

        bool is_corner = entered >= now_ && !is_zero(impact->second);
        Point normal = impact->normal;
        i64 depth = 0;
        if (is_corner) normal = face_at_corner(normal, impact->second, meeting.is_one_way());
        if (entered < now_) std::tie(normal, depth) = shallowest_face(meeting, fine);
        if (const Point plain = plainer_face(meeting, fine, normal); plain != normal) {
            normal = plain;
            is_corner = false;
        }
        if (meeting.is_one_way() &&
            (depth > fine_slack || !lands(meeting, to_grid(fine) - displaced_, normal, entered < now_)))
            return;
        deep_ = deep_ || depth > 4 * touch_distance * fine_step;
        Face face = face_of(meeting, displaced_, normal);
        note_other_face(meeting, fine, face);
        keep({time, is_corner ? Event::Type::corner : Event::Type::face, 0, 0, {}, face});
    }

private:
    [[nodiscard]] I128 gap_at(const Meeting& meeting, Point n, Point fine) const {
        return fine_gap(gap_along(meeting.mine, -displaced_, meeting.theirs, n), n, fine);
    }

    // Whether along some axis they are all but apart now, and apart in the end. Rounding can put a body a
    // little into a slanted face, which must not make it meet the next piece of that face from within.
    [[nodiscard]] bool only_grazes(const Meeting& meeting, Point fine, bool is_in) const {
        const auto parts_them = [&](Point n, i64 slack = fine_slack) {
            if (gap_at(meeting, n, line_.end() * fine_step) < 0) return false;
            const I128 gap = gap_at(meeting, n, fine);
            // Pieces thinner than the slack are all but apart on both sides, and only the nearer one counts.
            return gap_within(-gap, n, slack) && gap >= gap_at(meeting, -n, fine);
        };
        // Level and upright faces are met exactly, but for a line's own rounding.
        const auto grazes = [&](Point n) {
            if (is_in || !on_axis(n)) return parts_them(n);
            return along(n, line_.start) != 0 && parts_them(n, fine_step / 2);
        };
        return std::any_of(held_.begin(), held_.end(),
                           [&](const Bound& held) { return parts_them(held.normal); }) ||
               !for_each_axis(meeting.mine, to_grid(fine) - displaced_, meeting.theirs,
                              [&](Point n) { return !grazes(n); });
    }

    // Within rounding of a corner, several faces will do. The one in line with a face that has just ended is
    // that face going on past a seam; and a circle that is all but on a level or upright face may fit there
    // exactly.
    [[nodiscard]] Point plainer_face(const Meeting& meeting, Point fine, Point normal) const {
        const Point n =
            meeting.mine.is_circle() || meeting.theirs.is_circle() ? main_axis(normal) : just_left_;
        if (dot(n, line_.velocity) >= 0 || !gap_within(-gap_at(meeting, n, fine), n, fine_slack))
            return normal;
        // There must be more of that face ahead.
        const Stretch stretch = face_of(meeting, displaced_, n).stretch;
        const I128 at = dot(perp(n), to_grid(fine));
        const I128 little = product(2 * rounding_slack, longer_side(n));
        const int sense = sign_of(dot(perp(n), line_.velocity));
        const bool goes_on =
            (sense > 0 && stretch.high > at + little) || (sense < 0 && stretch.low < at - little);
        return goes_on ? n : normal;
    }

    void note_other_face(const Meeting& meeting, Point fine, Face& face) const {
        if (meeting.mine.is_circle() || meeting.theirs.is_circle() || face.one_way ||
            (meeting.mine.is_box && meeting.theirs.is_box))
            return;
        for_each_axis(meeting.mine, to_grid(fine) - displaced_, meeting.theirs, [&](Point n) {
            if (cross(n, face.normal) == 0 || !gap_within(-gap_at(meeting, n, fine), n, fine_slack))
                return true;
            const Face other = face_of(meeting, displaced_, n);
            face.other_normal = other.normal;
            face.other_gap = other.gap;
            face.other_stretch = other.stretch;
            return false;
        });
    }

    [[nodiscard]] Point face_at_corner(Point a, Point b, bool one_way) const {
        const Point upper = more_vertical(a, b, up_) ? a : b;
        if (one_way) return upper;
        // Head on into the very end of one face, it can still ride along the other.
        if (cross(a, line_.velocity) == 0) return b;
        if (cross(b, line_.velocity) == 0) return a;
        Barrier barrier;
        barrier.add(cross(a, b) > 0 ? Wedge{a, b} : Wedge{b, a});
        return barrier.face_against(line_.velocity, up_).value_or(upper);
    }

    [[nodiscard]] std::pair<Point, i64> shallowest_face(const Meeting& meeting, Point fine) const {
        std::pair<Point, i64> best{{1, 0}, INT64_MAX};
        for_each_axis(meeting.mine, to_grid(fine) - displaced_, meeting.theirs, [&](Point n) {
            const i64 finer = longer_side(n) < fine_step ? fine_step : 1;
            const i64 depth = scaled({-gap_at(meeting, n, fine), length(n * finer)}, finer).whole;
            if (depth < best.second || (depth == best.second && more_vertical(n, best.first, up_)))
                best = {n, depth};
            return true;
        });
        return best;
    }

    // A body that rounding has put into a one-way piece is still on it, but not one that was in it from the
    // start.
    [[nodiscard]] bool lands(const Meeting& meeting, Point shift, Point normal, bool is_in) const {
        if (is_in && overlaps(meeting.mine, -displaced_, meeting.theirs)) return false;
        const Point lift = now_ > 0 ? resized(normal, 2 * rounding_slack) : Point{0, 0};
        const Figure lifted = meeting.a.shifted(lift);
        Piece foot = meeting.mine;
        foot.translate(lift);
        return Meeting{lifted, meeting.b, foot, meeting.theirs}.lets_rest(shift - lift, normal);
    }

    // Pieces in line make one longer face.
    void keep(const Event& fresh) {
        const auto key = [](const Event& e) {
            return std::tuple(e.time, e.type, e.face.normal.x, e.face.normal.y, e.face.gap, e.face.radius,
                              e.face.one_way);
        };
        if (!event_ || key(fresh) < key(*event_)) {
            event_ = fresh;
        } else if (key(fresh) == key(*event_)) {
            const auto other = [](const Face& f) {
                return std::tuple(!is_zero(f.other_normal), f.other_normal.x, f.other_normal.y, f.other_gap,
                                  f.other_stretch.low, f.other_stretch.high);
            };
            if (other(event_->face) < other(fresh.face)) {
                event_->face.other_normal = fresh.face.other_normal;
                event_->face.other_gap = fresh.face.other_gap;
                event_->face.other_stretch = fresh.face.other_stretch;
            }
            Stretch& stretch = event_->face.stretch;
            const I128 low = (std::min)(stretch.low, fresh.face.stretch.low);
            stretch = fresh.face.radius > 0 ? Stretch{low, low} : join(stretch, fresh.face.stretch);
        }
    }

    Line line_;
    Time now_;
    Time horizon_;
    Point displaced_;
    Point up_;
    std::span<const Bound> held_;
    Point just_left_;
    std::optional<Event> event_;
    bool deep_ = false;
};

}  // namespace

void PushSolver::list_nearby(u32 index, const Box& region, std::vector<Slot>& out) {
    const Slot own = parts_[index].slot;
    const auto offer = [&](Slot slot, const Box& box) {
        if (slot != own && touches(region, box) && collide(world_.cores[own], world_.cores[slot]))
            out.push_back(slot);
        return true;
    };
    out.clear();
    state_.moving.overlap(region, [&](u32 other) { return offer(parts_[other].slot, parts_[other].region); });
    world_.index.overlap(
        grown(region, stray_),
        [&](Slot slot) {
            const u32 other = state_.part_of[slot];
            if (other == none || !parts_[other].tracked) return offer(slot, world_.cores[slot].bounds);
            return parts_[other].gone_far || offer(slot, parts_[other].region);
        },
        world_.cores[own].role != Role::actor);
    std::sort(out.begin(), out.end());
}

// Most bodies go only a few pixels, and the world's own index still finds those.
void PushSolver::track(u32 index, const Box& region) {
    Part& part = parts_[index];
    const Box& home = world_.cores[part.slot].bounds;
    const i64 stray = (std::max)(longer_side(region.lo - home.lo), longer_side(region.hi - home.hi));
    if (part.gone_far) {
        state_.moving.update(index, region, region.lo - part.region.lo);
    } else if (stray > 8 * one_pixel) {
        part.gone_far = true;
        state_.moving.insert(index, region);
    } else {
        stray_ = (std::max)(stray_, stray);
    }
    part.tracked = true;
    part.region = region;
}

// It looks only so far ahead, and twice as far each time that it finds little, so that cost follows what is
// near.
void PushSolver::predict(u32 index, bool is_new_line) {
    Part& part = parts_[index];
    if (part.failed) return;
    part.horizon = (std::min)(now_ + time_to_go(part.look_ahead, part.line.velocity), end_of_time);
    const Point here = to_grid(part.line.fine_at(now_));
    const Box region = grown(
        swept(world_.cores[part.slot].bounds + here, to_grid(part.line.fine_at(part.horizon)) - here), 2);
    track(index, region);
    list_nearby(index, grown(region, 2 * touch_distance), state_.nearby);
    if (is_new_line && part.source != none) wake_riders(index);
    int found = 0;
    for (const Slot slot : state_.nearby) {
        const u32 other = part_for(slot);
        // One that is yet to be predicted will look for itself.
        if (!parts_[other].to_predict && predict_pair(index, other)) ++found;
    }
    if (part.horizon == end_of_time) return;
    if (found < 4) part.look_ahead = (std::min)(2 * part.look_ahead, 4 * geometry_limit);
    schedule({part.horizon, Event::Type::horizon, index, none, {part.version, 0}, {}});
}

void PushSolver::wake_riders(u32 index) {
    const Slot own = parts_[index].slot;
    const u32 source = parts_[index].source;
    for (const Tether& tie : world_.followers_of(own)) {
        const BodyCore& core = world_.cores[tie.to];
        if (core.active && is_pushable(core.role) && yields(part_for(tie.to), source, index))
            wake(part_for(tie.to));
    }
    for (const Slot slot : state_.nearby) {
        if (!is_pushable(world_.cores[slot].role)) continue;
        const u32 rider = part_for(slot);
        if (parts_[rider].yields && !parts_[rider].to_solve && support_on(rider, own) &&
            yields(rider, source, index))
            wake(rider);
    }
}

bool PushSolver::predict_pair(u32 a, u32 b) {
    const Part& first = parts_[a];
    const Part& second = parts_[b];
    const Line relative = first.line - second.line;
    if (relative == Line{} || first.failed || second.failed || first.blocked || second.blocked) return false;
    const Figure one = world_.figure(first.slot);
    const Figure other = world_.figure(second.slot);
    if (!overlaps(swept(one.bounds + relative.start, relative.velocity), other.bounds)) return false;

    bool passes = false;
    state_.bounds.clear();
    each_between(a, b, [&](u32 /*index*/, const Link& held) {
        passes = passes || held.ghost;
        state_.bounds.push_back(
            {held.follower.part == a ? held.face.normal : -held.face.normal, 0, {0, 0}, false});
    });
    if (passes) return false;

    Point just_left = second.released_at == now_ ? -second.released_from : Point{0, 0};
    if (first.released_at == now_) just_left = first.released_from;
    Forecast forecast(relative, now_, (std::min)(first.horizon, second.horizon), world_.up, state_.bounds,
                      just_left);
    const Figure there = one.shifted(forecast.displaced());
    double limit = forecast.limit();
    for_each_pair(there, relative.end() - forecast.displaced(), other, rounding_slack, limit,
                  [&](const Piece& mine, const Piece& theirs) {
                      forecast.consider({there, other, mine, theirs});
                      limit = forecast.limit();
                      return true;
                  });
    if (forecast.is_deep()) {
        fail(a);
        fail(b);
    }
    std::optional<Event> event = forecast.event();
    if (!event || forecast.is_deep()) return false;
    event->a = a;
    event->b = b;
    event->versions = {first.version, second.version};
    schedule(*event);
    return true;
}

}  // namespace abut::detail
