#include "world/box_overlaps.hpp"

namespace abut::detail {

namespace {

ABUT_FLATTEN ABUT_NOINLINE bool overlaps_figure(const WorldData& world, const Box& box, Slot slot) {
    const Figure figure = box_figure(box);
    return Overlapper(world, figure).meets(slot, world.cores[slot]);
}

/// Whether the default filter selects the body, and a box with an area overlaps it.
bool meets(const WorldData& world, const Box& box, Slot slot) {
    const BodyCore& core = world.cores[slot];
    return overlaps(box, core.bounds) && core.active && core.role != Role::sensor &&
           (core.is_box ? has_area(core.bounds) : overlaps_figure(world, box, slot));
}

/// False if there is too much nearby.
bool list_overlapped(const WorldData& world, const Box& box, std::vector<Body>& out) {
    Nearby nearby;
    if (!world.index.gather(box, nearby)) return false;
    nearby.each([&](Nearby::Entry entry) {
        const Note note{entry.note};
        const bool is_noted = note.bits != 0;
        if (is_noted ? note.role() != Role::sensor : meets(world, box, entry.id))
            insert_sorted(out, is_noted ? handle_of(entry.id, note.generation()) : world.handle(entry.id));
    });
    return true;
}

}  // namespace

}  // namespace abut::detail

namespace abut {

ABUT_FLATTEN void World::overlap_all(const Placed& shape, std::vector<Body>& out, const Filter& filter,
                                     Predicate predicate) const {
    using namespace detail;
    out.clear();
    if (shape.shape.type() == ShapeType::box && is_plain(shape.at, shape.scale, shape.angle) &&
        names_nothing(filter) && !predicate) {
        const Box box = ShapeAccess::bounds(shape.shape) + to_point(shape.at);
        if (has_area(box) && list_overlapped(*data_, box, out)) return;
    }
    checked_overlap_all(*data_, shape, out, filter, predicate);
}

ABUT_FLATTEN bool World::overlapping_any(Body body, const Filter& filter, Predicate predicate) const {
    using namespace detail;
    const WorldData& world = *data_;
    if (const Slot self = world.slot_of(body); self != no_slot && names_nothing(filter) && !predicate) {
        const BodyCore& core = world.cores[self];
        const auto is_clear = [&](Slot other) { return !meets(world, core.bounds, other); };
        if (core.is_box && core.active && has_area(core.bounds))
            return !world.index.each_beside(self, core.bounds, is_clear);
    }
    return checked_overlapping_any(world, body, filter, predicate);
}

}  // namespace abut
