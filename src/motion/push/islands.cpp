#include "motion/push/islands.hpp"

namespace abut::detail::pushing {

namespace {

// Gives drivers that may reach the same bodies the same island. This is a fair guess and no proof: bodies
// that stray further still never overlap, but meet the other island as it was before the call or is after it.
void find_islands(const WorldData& world, Workspace& room) {
    // More neighbours than this, and the moves are too long to be worth telling apart.
    constexpr std::size_t most_neighbours = 256;
    const Cast& cast = room.cast;
    room.islands.reset(room.drivers.size());

    room.reached.items.clear();
    for (u32 i = 0; i < room.drivers.size(); ++i) room.reached[room.drivers[i].slot].island = i;
    const auto reach_of = [&](u32 island) {
        const Driver& driver = room.drivers[island];
        const i64 radius = driver.turn == 0
                               ? 0
                               : farthest_from(world.rests[driver.slot].at, world.cores[driver.slot].bounds);
        return longer_side(driver.by) + longer_side(driver.belt) +
               arc_length(radius, (std::min)(magnitude(driver.turn), 120 * one_pixel));
    };
    bool is_one = false;
    for (std::size_t next = 0; next < room.reached.items.size() && !is_one; ++next) {
        const auto [slot, island] = room.reached.items[next];
        const BodyCore& core = world.cores[slot];
        const auto link = [&, own = island](Slot other) {
            u32& theirs = room.reached[other].island;
            if (theirs == none) theirs = own;
            room.islands.join(own, theirs);
        };
        // Of two that move, the faster finds the other.
        const Box region =
            grown(core.bounds, 2 * reach_of(island) + room.cast.rules.step_up + touch_distance);
        room.slots.clear();
        world.index.overlap(region, [&, own = slot](Slot other) {
            const BodyCore& theirs = world.cores[other];
            if (other == own || !touches(region, theirs.bounds)) return true;
            const bool moves = is_pushable(theirs.role) || cast.records.find(other) != nullptr ||
                               (theirs.role == Role::sensor && theirs.tethered);
            const bool is_sensed = (core.role == Role::sensor) != (theirs.role == Role::sensor);
            if (moves && (is_sensed || collide(core, theirs))) room.slots.push_back(other);
            return room.slots.size() <= most_neighbours;
        });
        is_one = room.slots.size() > most_neighbours;
        for (const Tether& tie : world.followers_of(slot)) room.slots.push_back(tie.to);
        cast.sort_by_place(room.slots);
        for (const Slot other : room.slots) link(other);
    }
    for (u32 i = 0; i < room.drivers.size(); ++i) room.drivers[i].island = is_one ? 0 : room.islands.of(i);
}

}  // namespace

void run_islands(WorldData& world, Journal& journal, Workspace& room, const Rules& rules) {
    Cast& cast = room.cast;
    cast.world = &world;
    cast.rules = rules;
    cast.records.items.clear();
    cast.ghosts.clear();
    cast.dropped.clear();
    cast.entered.clear();
    room.caught.clear();

    std::vector<Driver>& drivers = room.drivers;
    const auto list_drivers = [&] {
        for (u32 i = 0; i < drivers.size(); ++i) cast.records[drivers[i].slot].driver = i;
    };
    if (drivers.size() > 1) {
        std::ranges::sort(drivers,
                          [&](const Driver& a, const Driver& b) { return cast.lies_before(a.slot, b.slot); });
        list_drivers();
        find_islands(world, room);
        for (u32 i = 0; i < drivers.size(); ++i) drivers[i].rank = i;
        const auto key = [](const Driver& driver) { return std::pair(driver.island, driver.rank); };
        if (!std::ranges::is_sorted(drivers, {}, key)) std::ranges::sort(drivers, {}, key);
    }
    list_drivers();
    for (auto first = drivers.begin(); first != drivers.end();) {
        const auto last = std::find_if(first, drivers.end(),
                                       [&](const Driver& one) { return one.island != first->island; });
        Island(world, journal, room, {first, last}).run();
        first = last;
    }
}

}  // namespace abut::detail::pushing
