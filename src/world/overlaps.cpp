// Queries with shapes: overlaps and distances.
#include "geometry/distance.hpp"
#include "geometry/penetration.hpp"
#include "world/box_overlaps.hpp"

namespace abut {

namespace detail {

namespace {

/// By a figure, or by the body in a slot.
template <class Subject>
void list_overlapped(const Selection& selection, const Subject& subject, std::vector<Body>& out) {
    constexpr std::size_t few = 12;
    selection.each_overlapped(subject, [&](Slot slot) {
        const Body body = selection.world().handle(slot);
        out.size() < few ? insert_sorted(out, body) : out.push_back(body);
        return true;
    });
    if (out.size() > few) std::sort(out.begin(), out.end());
}

}  // namespace

ABUT_FLATTEN ABUT_NOINLINE void checked_overlap_all(const WorldData& world, const Placed& shape,
                                                    std::vector<Body>& out, const Filter& filter,
                                                    const Predicate& predicate) {
    const Call call(world, "overlap_all");
    const Placement placement(shape);
    if (call.accept("the shape", placement.fault_as_mover()) && call.filter(filter))
        list_overlapped({world, filter, predicate}, placement.figure(), out);
}

ABUT_FLATTEN ABUT_NOINLINE bool checked_overlapping_any(const WorldData& world, Body body,
                                                        const Filter& filter, const Predicate& predicate) {
    const Call call(world, "overlapping_any");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.filter(filter) || !world.cores[slot].active) return false;
    return !Selection(world, filter, predicate).each_overlapped(slot, [](Slot /*other*/) { return false; });
}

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
    Selection(*data_, filter, predicate).each_overlapped(figure, [&](Slot slot) {
        first = (std::min)(first, slot);
        return true;
    });
    return data_->handle(first);
}

void World::overlapping(Body body, std::vector<Body>& out, const Filter& filter, Predicate predicate) const {
    out.clear();
    const Call call(*data_, "overlapping");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.filter(filter) || !data_->cores[slot].active) return;
    detail::list_overlapped({*data_, filter, predicate}, slot, out);
}

ABUT_FLATTEN void World::overlapping_pairs(Kind first, Kind second, std::vector<BodyPair>& out) const {
    out.clear();
    const Call call(*data_, "overlapping_pairs");
    if (!call.kind("the first kind", first) || !call.kind("the second kind", second)) return;
    const detail::WorldData& world = *data_;
    const auto is_of = [&](Slot slot, Kind kind) { return world.descends(world.cores[slot].kind, kind.id); };
    // The bodies of a far rarer kind do the asking.
    const bool second_asks = world.roster.count(second.id) < world.roster.count(first.id) / 2;
    const Kind asking = second_asks ? second : first;
    const Filter filter{.kinds = second_asks ? first : second};
    const Selection selection(world, filter);
    const auto list_pairs = [&](Slot slot) {
        if (!world.cores[slot].active || !is_of(slot, asking)) return true;
        const std::ptrdiff_t listed = std::ssize(out);
        const auto pair_with = [&](Slot other) {
            return second_asks ? std::pair(other, slot) : std::pair(slot, other);
        };
        const auto list = [&](Slot other) {
            out.push_back({world.handle(pair_with(other).first), world.handle(pair_with(other).second)});
            return true;
        };
        // Two that could go either way round are listed once, with the lower first.
        selection.each_overlapped(slot, list, [&](Slot other) {
            const auto [a, b] = pair_with(other);
            return a < b || (first != second && !(is_of(a, second) && is_of(b, first)));
        });
        if (std::ssize(out) > listed + 1) std::sort(out.begin() + listed, out.end());
        return true;
    };
    if (second_asks || world.roster.count(first.id) < world.cores.size() / 8) {
        world.roster.each(asking.id, world.kind_parents(), list_pairs);
        std::sort(out.begin(), out.end());
    } else {
        for (Slot slot = 0; slot < world.cores.size(); ++slot) list_pairs(slot);
    }
}

Nearest World::nearest(Vec2 at, const Filter& filter, Predicate predicate) const {
    const Call call(*data_, "nearest");
    if (!call.position("at", at) || !call.filter(filter)) return {};
    const Selection selection(*data_, filter, predicate);
    const detail::Point from = to_point(at);
    std::optional<detail::Separation> best;
    Slot nearest_slot = no_slot;
    // A search passes over about as many others for each body of a kind as the kind is rare.
    const bool is_rare =
        selection.names_few(static_cast<std::size_t>(2 * detail::root(detail::I128{data_->cores.size()})));
    for (detail::i64 radius = is_rare ? detail::beyond_everything : 32 * detail::one_pixel;;
         radius = best ? best->steps() : 4 * radius) {
        const auto offer = [&](Slot slot, const Figure& figure) {
            const auto found = separation(figure, from, best ? (std::min)(radius, best->steps()) : radius);
            if (found &&
                (!best || found->fine < best->fine || (found->fine == best->fine && slot <= nearest_slot))) {
                best = found;
                nearest_slot = slot;
            }
            return true;
        };
        const auto offer_named = [&](Slot slot) {
            return !selection.passes(slot) || offer(slot, selection.figure(slot));
        };
        is_rare ? selection.each_named(offer_named)
                : selection.each({detail::grown({from, from}, radius)}, offer);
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

Vec2 World::penetration(Body a, Body b) const {
    const Call call(*data_, "penetration");
    const Slot first = call.body(a, "the first body");
    const Slot second = first == no_slot ? no_slot : call.body(b, "the second body");
    return second == no_slot ? Vec2{}
                             : to_vec(detail::penetration(data_->figure(first), data_->figure(second)));
}

Fixed World::distance(Body body, Vec2 at) const {
    const Call call(*data_, "distance");
    const Slot slot = call.body(body);
    if (slot == no_slot || !call.position("at", at)) return detail::invalid_fixed;
    return to_distance(separation(data_->figure(slot), to_point(at)));
}

}  // namespace abut
