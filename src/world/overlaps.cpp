// Queries with shapes: overlaps, sweeps and distances.
#include "geometry/distance.hpp"
#include "geometry/sweeper.hpp"
#include "world/selection.hpp"

namespace abut {

namespace detail {

namespace {

ABUT_NOINLINE void sort_bodies(std::vector<Body>& bodies) { std::sort(bodies.begin(), bodies.end()); }

void list_overlapped(const Selection& selection, const Figure& figure, std::vector<Body>& out) {
    // The first few are kept in order as they come, with no branch on that order.
    constexpr std::size_t few = 8;
    selection.each_overlapped(figure, [&](Slot /*slot*/, Body found) {
        u64 last = found.id;
        if (out.size() < few) {
            for (Body& body : out) {
                const u64 swap = (body.id ^ last) & static_cast<u64>(static_cast<i64>(last - body.id) >> 63);
                body.id ^= swap;
                last ^= swap;
            }
        }
        out.push_back({last});
        return true;
    });
    if (out.size() > few) sort_bodies(out);
}

}  // namespace

}  // namespace detail

using detail::Call;
using detail::Figure;
using detail::no_slot;
using detail::Placement;
using detail::Selection;
using detail::Slot;
using detail::to_point;

Body World::overlap(const Placed& shape, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "overlap");
    const Placement placement(shape);
    if (!call.accept("the shape", placement.fault_as_mover()) || !call.filter(filter)) return {};
    const Figure& figure = placement.figure();
    Slot first = no_slot;
    Selection(*data_, filter, predicate).each_overlapped(figure, [&](Slot slot, Body /*body*/) {
        first = (std::min)(first, slot);
        return true;
    });
    return data_->handle(first);
}

ABUT_FLATTEN void World::overlap_all(const Placed& shape, std::vector<Body>& out, const Filter& filter,
                                     Predicate predicate) const {
    out.clear();
    const Call call(*data_, "overlap_all");
    const Placement placement(shape);
    if (!call.accept("the shape", placement.fault_as_mover()) || !call.filter(filter)) return;
    detail::list_overlapped({*data_, filter, predicate}, placement.figure(), out);
}

void World::overlapping(Body body, std::vector<Body>& out, const Filter& filter, Predicate predicate) const {
    out.clear();
    const Call call(*data_, "overlapping");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.filter(filter) || !data_->cores[slot].active) return;
    Selection selection(*data_, filter, predicate);
    selection.exclude(slot);
    detail::list_overlapped(selection, selection.figure(slot), out);
}

ABUT_FLATTEN bool World::overlapping_any(Body body, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "overlapping_any");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.filter(filter) || !data_->cores[slot].active) return false;
    Selection selection(*data_, filter, predicate);
    selection.exclude(slot);
    return !selection.each_overlapped(selection.figure(slot),
                                      [](Slot /*slot*/, Body /*other*/) { return false; });
}

void World::overlapping_pairs(Kind first, Kind second, std::vector<BodyPair>& out) const {
    out.clear();
    const Call call(*data_, "overlapping_pairs");
    if (!call.kind("the first kind", first) || !call.kind("the second kind", second)) return;
    const detail::WorldData& world = *data_;
    const auto is_of = [&](Slot slot, Kind kind) { return world.descends(world.cores[slot].kind, kind.id); };
    const Filter filter{.kinds = second};
    Selection selection(world, filter);
    for (Slot slot = 0; slot < world.cores.size(); ++slot) {
        if (!world.cores[slot].active || !is_of(slot, first)) continue;
        selection.exclude(slot);
        selection.each_overlapped(world.figure(slot), [&](Slot other, Body body) {
            const bool listed_already = other < slot && is_of(other, first) && is_of(slot, second);
            if (!listed_already) out.push_back({world.handle(slot), body});
            return true;
        });
    }
    std::sort(out.begin(), out.end());
}

SweepHit World::sweep(const Placed& shape, Vec2 by, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "sweep");
    const Placement placement(shape);
    if (!call.accept("the shape", placement.fault_as_mover()) ||
        !call.accept("by", move_fault(placement.figure(), by)) || !call.filter(filter)) {
        return {};
    }
    const Selection selection(*data_, filter, predicate);
    const detail::Sweeper sweeper(selection, data_->up, detail::OneWay::from_above);
    const detail::Stop stop = sweeper.cast(placement.figure(), to_point(by));
    SweepHit hit = sweeper.describe(placement.figure(), to_point(by), stop);
    if (stop.found) hit.body = data_->handle(stop.id);
    return hit;
}

Nearest World::nearest(Vec2 at, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "nearest");
    if (!call.position("at", at) || !call.filter(filter)) return {};
    const Selection selection(*data_, filter, predicate);
    const detail::Point from = to_point(at);
    std::optional<detail::Separation> best;
    Slot nearest_slot = no_slot;
    for (detail::i64 radius = 32 * detail::one_pixel;; radius = best ? best->steps() : 4 * radius) {
        selection.each({detail::grown({from, from}, radius)}, [&](Slot slot, const Figure& figure) {
            const auto found = separation(figure, from, best ? (std::min)(radius, best->steps()) : radius);
            if (found &&
                (!best || found->fine < best->fine || (found->fine == best->fine && slot <= nearest_slot))) {
                best = found;
                nearest_slot = slot;
            }
            return true;
        });
        if (best && best->steps() <= radius)
            return {data_->handle(nearest_slot), to_vec(best->point), to_distance(best)};
        if (radius >= detail::beyond_everything) return {};
    }
}

Fixed World::distance(Body a, Body b) const {
    const Call call(*data_, "distance");
    const Slot first = call.body(a, "the first body");
    const Slot second = first == no_slot ? no_slot : call.body(b, "the second body");
    if (second == no_slot) return detail::invalid_fixed;
    return to_distance(separation(data_->figure(first), data_->figure(second)));
}

Fixed World::distance(Body body, Vec2 at) const {
    const Call call(*data_, "distance");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.position("at", at)) return detail::invalid_fixed;
    return to_distance(separation(data_->figure(slot), to_point(at)));
}

}  // namespace abut
