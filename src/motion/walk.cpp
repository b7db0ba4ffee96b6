// World::walk.
#include "motion/among_boxes.hpp"
#include "motion/scratch.hpp"

namespace abut::detail {

namespace {

// A walk goes sideways along a `Track`, and then up or down. It leaves to the `Mover` the sliding along
// steep faces, and all of a walk seen from above.
class Walker {
public:
    Walker(WorldData& world, Journal& journal, Slot slot, const Escort& escort, Point by,
           const WalkOptions& options, Report* report)
        : world_(world),
          report_(report),
          touches_(scratch_of(world).mover.touches),
          pace_{false, false, options.step_up.raw(), options.step_down.raw(), false},
          step_((std::max)(pace_.step_up, pace_.step_down)),
          corner_left_(options.corner.raw()),
          mover_(world, journal, slot, escort, by, step_ + corner_left_ + headroom, report),
          up_(is_zero(mover_.up()) ? Point{0, -1} : mover_.up()),
          footing_(mover_.sweeper(), Slope(options.max_slope.raw())),
          track_(world, mover_.obstacles(), footing_, scratch_of(world).mover.hurdles) {}

    bool walk(Point by, bool is_trial, WalkResult& result) {
        const Point start = mover_.figure().at;
        result.stuck = !(is_zero(mover_.up()) ? walk_from_above(by, result) : walk_from_the_side(by, result));
        result.at = as_vec(mover_.figure().at);
        result.moved = as_vec(mover_.figure().at - start);
        return mover_.conclude(is_trial);
    }

private:
    /// More than the steepest slope rises in a grid step.
    static constexpr i64 headroom = one_pixel / 32;
    /// How far sensors may see a curve cut short.
    static constexpr i64 sag = one_pixel / 16;

    [[nodiscard]] Point here() const { return track_.place_of(mover_.figure()); }

    bool walk_from_the_side(Point by, WalkResult& result) {
        const Point ahead = along(perp(up_), by) < 0 ? -perp(up_) : perp(up_);
        const i64 run = along(ahead, by);
        i64 rise = along(up_, by);
        look(ahead, run, rise);
        const bool is_doubtful = track_.has_leaks() || track_.is_in_overlap(here());
        if (is_doubtful && !mover_.get_free()) return false;
        if (mover_.take_riders() || is_doubtful) look(ahead, run, rise);

        if (run != 0) {
            const i64 height = along(up_, mover_.figure().at);
            pace_.follows = pace_.is_grounded = rise <= 0 && track_.is_held(here(), top_side, step_);
            go_sideways(ahead, run);
            // Height gained on a slope counts toward a jump.
            if (rise > 0) rise -= std::clamp(along(up_, mover_.figure().at) - height, i64{0}, rise);
        }
        mover_.stop_shoving();
        if (mover_.take_news()) look(ahead, 0, rise);
        result.floor = go_vertically(ahead, rise);

        keep_looking(ahead, touch_distance + 1);
        if (!result.floor) result.floor = hold(top_side, step_);
        const Track::Beside beside = track_.beside(here());
        if (beside.ceiling) result.ceiling = hold(bottom_side, pace_.step_in_air());
        pace_ = {static_cast<bool>(result.floor), static_cast<bool>(result.floor), pace_.step_up,
                 pace_.step_down, false};
        if (beside.wall_ahead) result.wall = wall();
        if (beside.wall_behind && (run == 0 || !result.wall)) {
            look(-ahead, 0, 0);
            const Contact behind = wall();
            if (behind && (!result.wall || behind.body < result.wall.body)) result.wall = behind;
        }
        return true;
    }

    // Takes in what it could meet in a run and a rise. Of a long run it takes as much as is not too crowded.
    ABUT_NOINLINE void look(Point ahead, i64 run, i64 rise) {
        constexpr std::size_t crowd = 128;
        mover_.take_news();
        rise = std::clamp(rise, -16 * one_pixel, 16 * one_pixel);
        const i64 margin = step_ + headroom;
        for (;; view_ /= 4) {
            const i64 length = (std::min)(run, view_);
            const Box window{{0, (std::min)(rise, -length) - margin},
                             {length + touch_distance + 1, (std::max)(rise, length) + margin}};
            if (track_.look(mover_.figure(), {ahead, up_}, window, length > 2 * one_pixel ? crowd : SIZE_MAX))
                break;
        }
        if (run > view_ && track_.size() < crowd / 8) view_ *= 2;
    }

    void keep_looking(Point ahead, i64 run) {
        const i64 margin = step_ + headroom / 2;
        const Box needed{{0, -margin}, {(std::min)(run, touch_distance + 1), margin}};
        if (mover_.take_news() || !encloses(track_.window(), needed + here())) look(ahead, run, 0);
    }

    // ---- Sideways ----

    void go_sideways(Point ahead, i64 run) {
        const i64 end = along(ahead, mover_.figure().at) + run;
        bool was_climbing = pace_.follows;
        bool at_brink = false;
        for (int setbacks = 0; setbacks < Mover::max_turns;) {
            const i64 rest = end - along(ahead, mover_.figure().at);
            if (rest < 0 || (rest == 0 && !at_brink)) return;
            keep_looking(ahead, rest);
            const Point from = here();
            pace_.pushes = mover_.pushes();
            const Stride stride = track_.stride(from, (std::min)(from.x + rest, track_.window().hi.x), pace_);
            const Point start{from.x, from.y + stride.step};
            const bool is_blocked = stride.to.x == from.x && rest != 0;
            if (is_blocked) track_.list_obstacles(start, false, touches_);
            const bool may_skirt = is_blocked && corner_left_ > 0 && !track_.meets_slant(start);

            Mover::Leg leg = stride.step != 0 ? take_step(up_ * stride.step) : Mover::Leg::whole;
            if (leg == Mover::Leg::whole) leg = follow(start, stride.to);
            if (leg == Mover::Leg::halted) return;
            if (leg == Mover::Leg::whole) {
                pace_.is_grounded = stride.is_grounded;
                at_brink = stride.is_grounded && stride.at_brink;
                if (is_blocked && !get_past(ahead, may_skirt)) return;
                const bool is_climbing = stride.to.y > start.y;
                if (report_ != nullptr && is_climbing && !was_climbing) record_holds(top_side);
                was_climbing = is_climbing;
            }
            const bool is_setback = is_blocked || leg != Mover::Leg::whole;
            setbacks += static_cast<int>(is_setback);
            if (is_setback || mover_.take_news()) look(ahead, end - along(ahead, mover_.figure().at), 0);
        }
    }

    // Up or down a ledge. If a chain along one of its seams is in the way, it goes on as in the air.
    ABUT_NOINLINE Mover::Leg take_step(Point by) {
        if (!track_.has_leaks() || !mover_.cast(by).found) return mover_.advance(by);
        pace_.follows = pace_.is_grounded = false;
        return Mover::Leg::jammed;
    }

    // A stride is known to be clear, so its shape matters only to others.
    Mover::Leg follow(Point from, Point to) {
        const bool matters = mover_.has_escort() || track_.has_leaks() || world_.sensor_count != 0;
        return matters ? follow_closely(from, to) : mover_.advance(track_.axes().global(to - from));
    }

    ABUT_NOINLINE Mover::Leg follow_closely(Point from, Point to) {
        const i64 x = from.x + (to.x - from.x) / 2;
        const std::optional<i64> y = track_.height_on_stride(x);
        const Point by = track_.axes().global(to - from);
        if (!y || to.x - from.x <= sag || magnitude(2 * *y - from.y - to.y) <= 2 * sag) {
            if (!(mover_.has_escort() || track_.has_leaks()) || !mover_.cast(by).found)
                return mover_.advance(by);
            // The chord of a curve cuts into it, but one way round is mostly clear.
            for (const Point first : {Point{by.x, 0}, Point{0, by.y}}) {
                if (mover_.cast(first).found ||
                    mover_.sweeper().cast(mover_.figure().shifted(first), by - first).found)
                    continue;
                const Mover::Leg leg = mover_.advance(first);
                return leg == Mover::Leg::whole ? mover_.advance(by - first) : leg;
            }
        }
        if (!y || x == from.x) {
            mover_.advance(mover_.cast(by).moved);
            return Mover::Leg::halted;
        }
        const Mover::Leg leg = follow(from, {x, *y});
        return leg == Mover::Leg::whole ? follow({x, *y}, to) : leg;
    }

    // Whether there is a way on from what has stopped a stride.
    ABUT_NOINLINE bool get_past(Point ahead, bool may_skirt) {
        if (report_ != nullptr || mover_.pushes()) mover_.meet(touches_);
        if (mover_.shove() || (may_skirt && round_corner(ahead))) return true;
        if (report_ != nullptr) mover_.record();
        return false;
    }

    // The least shift to either side from which its bounds can go a grid step ahead.
    ABUT_NOINLINE bool round_corner(Point ahead) {
        const BodySweeper& sweeper = mover_.sweeper();
        const bool is_sideways = along(up_, ahead) == 0;
        const Point first = is_sideways ? up_ : -perp(up_);
        Figure outline = mover_.figure().shifted(ahead);
        outline.pose = nullptr;
        std::optional<Point> best;
        for (const Point aside : {first, -first}) {
            const i64 shift =
                sweeper.clearance(outline, aside, best ? longer_side(*best) - 1 : corner_left_).value_or(0);
            if (shift > 0 && !mover_.cast(aside * shift).found &&
                !sweeper.cast(mover_.figure().shifted(aside * shift), ahead).found)
                best = aside * shift;
        }
        if (!best) return false;
        if (is_sideways && !is_zero(mover_.up())) {
            // A lip that leads only to a steep face is not worth it.
            const Stop next = sweeper.cast(mover_.figure().shifted(*best), ahead * (2 * touch_distance));
            if (next.found && !on_axis(next.impact.normal)) return false;
        }
        corner_left_ -= longer_side(*best);
        pace_.is_grounded = false;
        return mover_.advance(*best) == Mover::Leg::whole;
    }

    // ---- Up and down ----

    // Gives the floor if it has simply landed on one.
    Contact go_vertically(Point ahead, i64 rise) {
        if (rise == 0) return {};
        const Side side = rise < 0 ? top_side : bottom_side;
        const i64 step = rise < 0 ? step_ : pace_.step_in_air();
        if (rise < 0 && pace_.is_grounded && report_ == nullptr) {
            const Contact floor = hold(side, step);
            if (floor && touches_.front().gap == 0) return floor;
        }
        const i64 end = along(up_, mover_.figure().at) + rise;
        const auto sees_it_all = [&] {
            const Point at = here();
            return encloses(track_.window(), box_around(at, at + Point{0, rise}));
        };
        if ((sees_it_all() || (look(ahead, 0, rise), sees_it_all())) && !track_.has_leaks() &&
            !mover_.has_escort()) {
            const i64 room = track_.room(here(), side, magnitude(rise));
            mover_.advance(up_ * (sign(rise) * room));
            if (room == magnitude(rise)) return {};
            if (const Contact held = rise < 0 || corner_left_ == 0 ? hold(side, step) : Contact{}) {
                if (report_ != nullptr) record_holds(side);
                return rise < 0 ? held : Contact{};
            }
        }
        glide(up_ * (end - along(up_, mover_.figure().at)), rise > 0, [&] {
            look(ahead, 0, 0);
            return track_.is_held(here(), side, step);
        });
        look(ahead, 0, 0);
        return {};
    }

    // Along one axis, and sliding along whatever does not hold it.
    ABUT_NOINLINE void glide(Point by, bool rounds_corners, Callback<bool()> is_held) {
        const Point ahead = signs(by);
        mover_.glide(by, [&](Point way) -> std::optional<Response> {
            // A slanted face is slid along or stopped by, never skirted.
            const auto is_slant = [&](const Facet& facet) {
                return facet.wedge.blocks(way) && facet.on_their_face && !on_axis(facet.normal);
            };
            if (rounds_corners && corner_left_ > 0 && signs(way) == ahead &&
                std::ranges::none_of(mover_.facets(), is_slant) && round_corner(ahead))
                return std::nullopt;
            return is_held && is_held() ? Response::stop : Response::slide;
        });
    }

    // ---- What it ends up touching ----

    ABUT_NOINLINE void record_holds(Side side) {
        track_.list_holds(here(), side, side == top_side ? step_ : pace_.step_in_air(), touches_);
        mover_.meet(touches_);
        mover_.record();
    }

    ABUT_NOINLINE Contact hold(Side side, i64 step) {
        track_.list_holds(here(), side, step, touches_);
        if (touches_.empty()) return {};
        return contact_of(world_, *std::ranges::min_element(touches_, &Touch::outranks));
    }

    // What would stop it within touching distance.
    ABUT_NOINLINE Contact wall() {
        Point at = here();
        Pace pace = pace_;
        for (const i64 goal = at.x + touch_distance + 1; at.x < goal;) {
            const Stride stride = track_.stride(at, goal, pace);
            if (stride.to.x == at.x) {
                track_.list_obstacles(stride.to, true, touches_);
                // Having stepped, it is no longer where it touches this.
                if (touches_.empty() || magnitude(stride.to.y - here().y) > 2 * touch_distance) break;
                return contact_of(world_, *std::ranges::min_element(touches_, {}, &Touch::slot));
            }
            at = stride.to;
            pace.is_grounded = stride.is_grounded;
        }
        return {};
    }

    // ---- With no up ----

    ABUT_NOINLINE bool walk_from_above(Point by, WalkResult& result) {
        if (!mover_.get_free()) return false;
        mover_.take_riders();
        for (const Point part : {Point{by.x, 0}, Point{0, by.y}}) {
            mover_.resume_shoving();
            glide(part, true, {});
            mover_.stop_shoving();
        }
        mover_.survey(touch_distance);
        for (const Facet& facet : mover_.facets()) {
            const bool is_ahead = facet.wedge.blocks(by);
            if (is_ahead || (!result.wall && !facet.wedge.is_corner()))
                result.wall = contact_of(world_, facet);
            if (is_ahead) break;
        }
        return true;
    }

    WorldData& world_;
    Report* report_;
    std::vector<Touch>& touches_;
    Pace pace_;
    /// The highest ledge whose side it stands on.
    i64 step_;
    i64 corner_left_;
    Mover mover_;
    Point up_;
    Footing footing_;
    Track track_;
    /// How far ahead it looks at once.
    i64 view_ = 16 * one_pixel;
};

bool check_options(const Call& call, const WalkOptions& options) {
    return call.size("max_slope", options.max_slope) &&
           call.require(options.max_slope <= 89, "max_slope is {}, but must be at most 89 degrees",
                        options.max_slope) &&
           call.size("step_up", options.step_up) && call.size("step_down", options.step_down) &&
           call.size("corner", options.corner) && call.filter(options.filter);
}

// False if it would lead out of the world.
ABUT_FLATTEN ABUT_NOINLINE bool walk_among_anything(WorldData& world, Slot slot, Point by,
                                                    const WalkOptions& options, Report* report,
                                                    Predicate blocks, WalkResult& result) {
    Journal journal(world, scratch_of(world).journal);
    const Selection among(world, options.filter, blocks);
    const Escort escort{among, options.push_crates, options.carry, options.drop_through,
                        options.step_up.raw()};
    return Walker(world, journal, slot, escort, by, options, report).walk(by, options.trial, result);
}

}  // namespace

}  // namespace abut::detail

ABUT_FLATTEN abut::WalkResult abut::World::walk(Body body, Vec2 by, const WalkOptions& options,
                                                Report* report, Predicate blocks) {
    using namespace detail;
    WorldData& world = *data_;
    const Call call(world, "walk");
    WalkResult result;
    clear(report);
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return result;
    if (check_move(call, world, slot, by) && check_options(call, options) && world.cores[slot].active &&
        ((!blocks && walk_among_boxes(world, slot, to_point(by), options, report, result)) ||
         call.in_range(walk_among_anything(world, slot, to_point(by), options, report, blocks, result)))) {
        if (!options.trial) world.set_gait(slot, Gait(options));
        return result;
    }
    clear(report);
    result = {.at = as_vec(world.rests[slot].at)};
    return result;
}
