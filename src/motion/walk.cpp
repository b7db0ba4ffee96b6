#include "motion/walk.hpp"

#include "motion/footing.hpp"
#include "motion/push.hpp"
#include "motion/scratch.hpp"

namespace abut::detail {

namespace {

class Walker {
public:
    Walker(WorldData& world, Journal& journal, Slot slot, const WalkOptions& options, Report* report,
           Predicate blocks)
        : world_(world),
          journal_(journal),
          slot_(slot),
          options_(options),
          report_(report),
          mover_(world, scratch_of(world).mover, slot, options.filter, blocks,
                 options.drop_through ? OneWay::never_blocks : OneWay::from_above, report),
          footing_(is_zero(world.up) ? Point{0, -1} : world.up, options),
          corner_left_(options.corner.raw()) {}

    WalkResult walk(Point by) {
        const Point start = mover_.figure().at;
        const i64 run = along(footing_.side(), by);
        const i64 rise = along(up(), by);
        const i64 steps = (std::max)({options_.step_up, options_.step_down, options_.corner}).raw();
        if (!mover_.start(by, steps)) return {.at = to_vec(start), .stuck = true};

        if (is_top_down()) {
            go_straight(footing_.side() * run);
        } else if (run != 0) {
            go_sideways(sign(run), magnitude(run), rise <= 0);
        }
        if (rise > 0 || report_ != nullptr || !stands_level()) go_straight(up() * rise);
        commit();
        WalkResult result{.at = to_vec(mover_.figure().at), .moved = to_vec(mover_.figure().at - start)};
        list_touches(by, result);
        return result;
    }

private:
    [[nodiscard]] Point up() const { return footing_.up(); }
    [[nodiscard]] bool is_top_down() const { return is_zero(world_.up); }
    void commit() { journal_.shift(slot_, mover_.figure().at - world_.rests[slot_].at); }

    [[nodiscard]] auto annotator() const {
        return [this](Touch& touch, const Meeting& meeting) { footing_.annotate(mover_, touch, meeting); };
    }
    void survey(Point shift = {0, 0}) { mover_.survey(touch_distance, annotator(), shift); }

    // The flattest of the floors that hold it up.
    [[nodiscard]] const Touch* floor() const {
        const Touch* best = nullptr;
        for (const Touch& touch : mover_.touches()) {
            if (!touch.is_floor || !touch.wedge.blocks(-up())) continue;
            const bool is_flatter = best == nullptr || order_slopes(touch.normal, best->normal) < 0;
            if (is_flatter) best = &touch;
        }
        return best;
    }

    // Whether it is known to stand right on a level floor, so that a fall would go nowhere.
    [[nodiscard]] bool stands_level() const {
        return !is_top_down() && mover_.is_flush() &&
               std::ranges::any_of(mover_.touches(),
                                   [&](const Touch& touch) { return touch.wedge == Wedge{up(), up()}; });
    }

    [[nodiscard]] int order_slopes(Point a, Point b) const {
        return order(product(magnitude(along(footing_.side(), a)), along(up(), b)),
                     product(magnitude(along(footing_.side(), b)), along(up(), a)));
    }

    [[nodiscard]] bool is_ceiling(const Touch& touch) const {
        return !is_top_down() && footing_.is_gentle(touch.normal, -up());
    }

    // The next straight stretch: along the floor that rises most ahead, to its end; or level, if there is
    // none. A walker that is not following the floor takes only one that is in its way.
    [[nodiscard]] Point next_stride(i64 direction, i64 rest, bool following, bool& curved) const {
        const Point ahead = footing_.side() * direction;
        std::optional<Point> normal;
        i64 run = 0;
        for (const Touch& touch : mover_.touches()) {
            const i64 own = touch.is_curved(direction) ? curved_run(touch) : touch.run_toward(direction);
            if (!touch.is_floor || own <= 0 || (!following && along(ahead, touch.normal) >= 0)) continue;
            const int steeper =
                normal ? sign_of(cross(touch.normal, *normal)) * static_cast<int>(direction) : 1;
            if (steeper < 0 || (steeper == 0 && own <= run)) continue;
            normal = touch.normal;
            run = own;
            curved = touch.is_curved(direction);
        }
        if (!normal || (!following && !mover_.cast(ahead * rest).found)) return ahead * rest;
        // The very end of a ramp may lie just below it, and lead up into a ceiling that it just fits under.
        const Point past = ahead * (std::min)(rest, 2 * touch_distance);
        if (run <= touch_distance && along(ahead, *normal) < 0 && !mover_.cast(past).found) return past;
        return footing_.along_face(*normal, direction * (std::min)(run, rest));
    }

    // A curve is followed in short tangents.
    [[nodiscard]] i64 curved_run(const Touch& touch) const {
        return (std::max)(along(up(), resized(touch.normal, (std::max)(touch.radius / 16, one_pixel / 64))),
                          i64{1});
    }

    void go_sideways(i64 direction, i64 rest, bool may_follow) {
        const Point ahead = footing_.side() * direction;
        survey();
        const bool following = may_follow && floor() != nullptr;
        for (int stalls = 0; rest > 0 && stalls < Mover::max_turns;) {
            const Point before = mover_.figure().at;
            bool curved = false;
            const Point way = next_stride(direction, rest, following, curved);
            const auto gone = [&] { return along(ahead, mover_.figure().at - before); };
            bool goes_on = stride(way, curved, following, rest);
            // A floor that all but lies level may be rounded up into a ceiling that the walker just fits
            // under.
            if (along(up(), way) > 0 && (!goes_on || gone() <= touch_distance))
                goes_on = go_level(ahead, along(ahead, way) - gone()) || goes_on;
            if (!goes_on) return;
            const i64 progress = gone();
            rest -= progress;
            stalls = progress > touch_distance ? 0 : stalls + 1;
        }
    }

    // False if it can go no further that way.
    bool stride(Point way, bool curved, bool following, i64 rest) {
        const Stop stop = mover_.cast(way);
        mover_.advance(stop.moved);
        survey();
        if (stop.found)
            return get_past(way, stop, footing_.side() * sign(along(footing_.side(), way)), following, rest);
        if (following && floor() == nullptr) step_down(way, curved);
        return true;
    }

    bool go_level(Point ahead, i64 run) {
        const Point moved = run > touch_distance ? mover_.cast(ahead * run).moved : Point{0, 0};
        if (longer_side(moved) <= touch_distance) return false;
        mover_.advance(moved);
        survey();
        return true;
    }

    // Whether there is a way on from what has stopped a stride.
    bool get_past(Point way, const Stop& stop, Point ahead, bool following, i64 rest) {
        const Point normal = mover_.meet(way, stop);
        const auto touches = mover_.touches();
        const bool only_floors = std::all_of(touches.begin(), touches.end(), [&](const Touch& touch) {
            return touch.is_floor || !touch.wedge.blocks(way);
        });
        if (only_floors) {
            mover_.record();
            return true;
        }
        const bool is_grounded = following && floor() != nullptr;
        const bool is_corner = meets_a_corner(way, ahead);
        const bool has_room = rest > along(ahead, stop.moved);
        // It gains no height from a floor that it pushes along.
        const Point left = stands_on_one_met() ? ahead * along(ahead, way - stop.moved) : way - stop.moved;
        const bool cleared = has_room && (push_crates(left) || (is_grounded && step_up(ahead)) ||
                                          (is_corner && along(ahead, normal) < 0 && round_corner(ahead)));
        if (cleared) {
            survey();
        } else {
            mover_.record();
        }
        return cleared;
    }

    [[nodiscard]] bool stands_on_one_met() const {
        const auto touches = mover_.touches();
        const auto met = mover_.met();
        return std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) {
            const auto is_its = [&](const Contact& contact) {
                return contact.body == world_.handle(touch.slot);
            };
            return touch.is_floor && world_.cores[touch.slot].role == Role::crate &&
                   std::any_of(met.begin(), met.end(), is_its);
        });
    }

    void step_down(Point way, bool curved) {
        // A slanted stride ends a little past its face, and a tangent leaves a curve.
        const i64 extra = (on_axis(way) ? 0 : 2 * rounding_slack) + (curved ? longer_side(way) : 0);
        const Stop stop = mover_.cast(up() * -(options_.step_down.raw() + extra + 1));
        if (!stop.found) return;
        survey(stop.moved);
        if (floor() != nullptr) {
            mover_.advance(stop.moved);
        } else {
            survey();
        }
    }

    // The one detour: the least shift along `aside`, up to a limit, from which `probe` can go a grid step
    // ahead.
    [[nodiscard]] std::optional<i64> detour(const Figure& probe, Point ahead, Point aside, i64 limit) const {
        const BodySweeper& sweeper = mover_.sweeper();
        const std::optional<i64> shift = sweeper.clearance(probe.shifted(ahead), aside, limit);
        if (!shift || mover_.cast(aside * *shift).found) return std::nullopt;
        return sweeper.cast(mover_.figure().shifted(aside * *shift), ahead).found ? std::nullopt : shift;
    }

    bool step_up(Point ahead) {
        const std::optional<i64> shift = detour(mover_.figure(), ahead, up(), options_.step_up.raw());
        if (!shift) return false;
        survey(up() * *shift + ahead);
        if (floor() == nullptr || meets_steep_face(ahead)) return false;
        mover_.advance(up() * *shift);
        mover_.advance(ahead);
        return true;
    }

    [[nodiscard]] bool meets_steep_face(Point ahead) const {
        const auto touches = mover_.touches();
        return std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) {
            return !touch.is_floor && !on_axis(touch.normal) && touch.wedge.blocks(ahead);
        });
    }

    // A slanted face is slid along or stopped by, never skirted.
    [[nodiscard]] bool meets_a_corner(Point way, Point ahead) const {
        const auto touches = mover_.touches();
        return corner_left_ > 0 && std::none_of(touches.begin(), touches.end(), [&](const Touch& touch) {
                   return touch.wedge.blocks(way) && touch.on_their_face && !on_axis(touch.normal) &&
                          along(ahead, touch.normal) < 0;
               });
    }

    bool round_corner(Point ahead) {
        const Point first = along(up(), ahead) == 0 ? up() : -footing_.side();
        const Figure outline = box_figure(mover_.figure().bounds);
        std::optional<Point> best;
        for (const Point aside : {first, -first}) {
            const std::optional<i64> shift =
                detour(outline, ahead, aside, best ? longer_side(*best) - 1 : corner_left_);
            if (shift.value_or(0) > 0) best = aside * shift.value_or(0);
        }
        if (!best) return false;
        if (along(up(), ahead) == 0 && !is_top_down()) {
            survey(*best + ahead);
            if (meets_steep_face(ahead)) return false;
        }
        corner_left_ -= longer_side(*best);
        mover_.advance(*best);
        return true;
    }

    bool push_crates(Point way) {
        const auto met = mover_.met();
        const auto is_crate = [&](const Contact& contact) {
            return world_.cores[world_.slot_of(contact.body)].role == Role::crate;
        };
        if (!options_.push_crates || std::none_of(met.begin(), met.end(), is_crate)) return false;
        commit();
        const Selection among(world_, options_.filter);
        run_leg(world_, journal_, slot_, way,
                {among, true, options_.carry, options_.drop_through, options_.step_up.raw()}, report_);
        const Point moved = world_.rests[slot_].at - mover_.figure().at;
        const bool has_moved = !is_zero(moved) && journal_.in_range();
        if (has_moved) {
            mover_.record();
            mover_.advance(moved);
        }
        mover_.refresh();
        return has_moved;
    }

    // Along one axis. Floors and ceilings stop it, and it slides along whatever is steeper.
    void go_straight(Point whole) {
        const Point ahead = signs(whole);
        const Point end = mover_.figure().at + whole;
        for (int pushes = 0; pushes < Mover::max_turns; ++pushes) {
            bool has_pushed = false;
            const Point rest = ahead * along(ahead, end - mover_.figure().at);
            mover_.glide(rest, 0, annotator(), [&](Point way, Point /*normal*/) -> std::optional<Response> {
                const bool is_falling = !is_top_down() && ahead == -up();
                const bool is_unturned = signs(way) == ahead;
                has_pushed = is_top_down() && is_unturned &&
                             push_crates(ahead * along(ahead, end - mover_.figure().at));
                if (has_pushed) return Response::stop;
                if (!is_falling && is_unturned && meets_a_corner(way, ahead) && round_corner(ahead))
                    return std::nullopt;
                const auto touches = mover_.touches();
                const bool is_held = std::any_of(touches.begin(), touches.end(), [&](const Touch& touch) {
                    return touch.wedge.blocks(ahead) && (is_falling ? touch.is_floor : is_ceiling(touch));
                });
                return is_held ? Response::stop : Response::slide;
            });
            if (!has_pushed) return;
        }
    }

    void list_touches(Point by, WalkResult& result) {
        survey();
        const Touch* under = is_top_down() ? nullptr : floor();
        if (under != nullptr) result.floor = mover_.contact(*under);
        const Point side = footing_.side();
        const Point heading = is_top_down() ? by : side * along(side, by);
        bool is_ahead = false;
        for (const Touch& touch : mover_.touches()) {
            const Wedge& wedge = touch.wedge;
            if (is_ceiling(touch)) {
                if (!result.ceiling && wedge.blocks(up())) result.ceiling = mover_.contact(touch);
                continue;
            }
            const bool is_wall = is_top_down()
                                     ? !wedge.is_corner() || wedge.blocks(by)
                                     : !touch.is_floor && (wedge.blocks(side) || wedge.blocks(-side));
            if (!is_wall || (result.wall && (is_ahead || !wedge.blocks(heading)))) continue;
            result.wall = mover_.contact(touch);
            is_ahead = wedge.blocks(heading);
        }
    }

    WorldData& world_;
    Journal& journal_;
    Slot slot_;
    const WalkOptions& options_;
    Report* report_;
    Mover mover_;
    Footing footing_;
    i64 corner_left_;
};

bool check_walk(const Call& call, const WalkOptions& options) {
    return call.size("max_slope", options.max_slope) &&
           call.require(options.max_slope <= 89, "max_slope", "more than 89 degrees") &&
           call.size("step_up", options.step_up) && call.size("step_down", options.step_down) &&
           call.size("corner", options.corner) && call.filter(options.filter);
}

}  // namespace

ABUT_NOINLINE WalkResult walk_among_anything(WorldData& world, Body body, Vec2 by, const WalkOptions& options,
                                             Report* report, Predicate blocks) {
    const Call call(world, "walk");
    clear(report);
    const Slot slot = call.body_to_change(body);
    if (slot == no_slot) return {};
    if (!check_move(call, world, slot, by) || !check_walk(call, options) || !world.cores[slot].active)
        return {.at = to_vec(world.rests[slot].at)};
    {
        Journal journal(world, scratch_of(world).journal);
        const WalkResult result = Walker(world, journal, slot, options, report, blocks).walk(to_point(by));
        if (journal.in_range()) {
            if (!options.trial) journal.commit();
            return result;
        }
    }
    clear(report);
    static_cast<void>(call.in_range(false));
    return {.at = to_vec(world.rests[slot].at)};
}

}  // namespace abut::detail
