// World::walk, and the two walks that most are: a box in the open, and a box that goes along one floor.
#include "motion/among_boxes.hpp"
#include "motion/scratch.hpp"
#include "motion/walk.hpp"

namespace abut {

namespace detail {

namespace {

// Whether the sizes are good, and small enough for the fast paths.
bool has_plain_sizes(const WalkOptions& options) {
    const i64 sizes = options.step_up.raw() | options.step_down.raw() | options.corner.raw();
    return static_cast<u64>(sizes) < longest_box_move &&
           static_cast<u64>(options.max_slope.raw()) <= 89 * one_pixel;
}

bool passes_all(const Filter& filter) {
    return filter.kinds.empty() && filter.roles.empty() && !filter.only && filter.ignore.empty() &&
           filter.layers == all_layers;
}

// All that a walk could touch, or step down onto.
Box reach_of_walk(const Box& start, Point by, const WalkOptions& options) {
    const Point back{(std::min)(by.x, i64{0}), (std::min)(by.y, i64{0})};
    const Point forth{by.x - back.x, (std::max)(by.y, options.step_down.raw())};
    return grown({start.lo + back, start.hi + forth}, 2 * touch_distance);
}

// Whether the walk is a good one, but perhaps for its filter, and the fast paths take it.
bool is_plain_walk(const WorldData& world, Slot slot, Point by, const WalkOptions& options) {
    return slot != no_slot && world.up == Point{0, -1} && has_plain_sizes(options) &&
           is_plain_mover(world.cores[slot], by);
}

// Games mostly move their actors in the order of adding them, and an actor's floor is seldom in the cache.
void prefetch_for_later_walk(const WorldData& world, Slot slot) {
    const Company company = world.index.last_company(slot + 2);
    if (company.is_complete()) {
        prefetch(&world.cores[company.ids[0]]);
        prefetch(&world.cores[company.ids[1]]);
    }
}

// Any plain walk that is neither through the air nor along one floor.
ABUT_FLATTEN ABUT_NOINLINE WalkResult walk_with_more(WorldData& world, Slot slot, Point by,
                                                     const WalkOptions& options, Report* report) {
    clear(report);
    if (world.can_shift(slot, by)) {
        if (!Call(world, "walk").filter(options.filter)) return {.at = as_vec(world.rests[slot].at)};
        Neighbours neighbours(world, slot, reach_of_walk(world.cores[slot].bounds, by, options), by);
        if (neighbours.find()) return walk_among_boxes(world, slot, by, options, report, neighbours);
    }
    return walk_among_anything(world, world.handle(slot), as_vec(by), options, report, {});
}

}  // namespace

}  // namespace detail

ABUT_FLATTEN WalkResult World::walk(Body body, Vec2 by, const WalkOptions& options, Report* report,
                                    Predicate blocks) {
    using namespace detail;
    WorldData& world = *data_;
    const Point way = to_point(by);
    const Slot slot = blocks || CallbackGuard::is_guarded(world) ? no_slot : world.slot_of(body);
    if (!is_plain_walk(world, slot, way, options))
        return walk_among_anything(world, body, by, options, report, blocks);
    const BodyCore& core = world.cores[slot];
    const auto otherwise = [&] { return walk_with_more(world, slot, way, options, report); };
    const Point start = world.rests[slot].at;
    if (report != nullptr || core.role != Role::actor || options.drop_through ||
        !passes_all(options.filter) || !within(start + way, position_limit))
        return otherwise();
    prefetch_for_later_walk(world, slot);
    const Box reach = reach_of_walk(core.bounds, way, options);
    const Company* company = world.index.company(slot, reach, way);
    if (company == nullptr) return otherwise();

    Point moved = way;
    Contact floor;
    for (const Slot other : company->ids) {
        if (other == slot) break;
        const BodyCore& under = world.cores[other];
        if (!touches(reach, under.bounds)) continue;
        const i64 left = (std::max)(core.bounds.lo.x + way.x, under.bounds.lo.x);
        const i64 right = (std::min)(core.bounds.hi.x + way.x, under.bounds.hi.x);
        const i64 top = under.bounds.lo.y;
        const bool stays_on = !floor && top == core.bounds.hi.y && way.y >= 0 && left < right &&
                              under.is_box && under.role == Role::solid && under.facing == Way::none &&
                              top < under.bounds.hi.y && under.active && collide(core, under);
        if (!stays_on) return otherwise();
        moved.y = 0;
        floor = {handle_of(other, under.generation), as_vec({0, -one_pixel}),
                 as_vec({(left + right) >> 1, top})};
    }
    if (!options.trial) {
        world.shift_within_listing(slot, moved);
        world.set_gait(slot, Gait(options));
    }
    return {as_vec(start + moved), as_vec(moved), floor};
}

}  // namespace abut
