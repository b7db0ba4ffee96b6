// The bodies that a call looks at.
#pragma once

#include <algorithm>

#include "geometry/pairs.hpp"
#include "geometry/ray.hpp"
#include "world/call.hpp"
#include "world/overlapper.hpp"

namespace abut::detail {

/// Whether it is the default filter, which needs no check.
inline bool names_nothing(const Filter& filter) {
    return filter.kinds.empty() && filter.roles.empty() && filter.ignore.empty() && !filter.only &&
           filter.layers == all_layers && !filter.bounds_only;
}

/// A checked filter and predicate. It guards the world for as long as the predicate may be called.
class Selection {
public:
    /// All but the sensors.
    explicit Selection(const WorldData& world)
        : world_(world),
          filter_(default_filter),
          guard_(world, false),
          roles_(~role_bit(Role::sensor)),
          by_role_alone_(true) {}
    Selection(const WorldData& world, const Filter& filter, Predicate predicate = {})
        : world_(world), filter_(filter), predicate_(predicate), guard_(world, static_cast<bool>(predicate)) {
        for (const Role role : filter.roles) roles_ |= role_bit(role);
        if (roles_ == 0) roles_ = filter.kinds.empty() && !filter.only ? ~role_bit(Role::sensor) : ~0U;
        by_role_alone_ = filter.kinds.empty() && filter.layers == all_layers && !filter.only &&
                         filter.ignore.empty() && !filter.bounds_only && !predicate;
    }

    [[nodiscard]] const WorldData& world() const { return world_; }

    /// Whether or not it is active.
    [[nodiscard]] bool passes(Slot slot) const {
        const BodyCore& core = world_.cores[slot];
        if ((roles_ & role_bit(core.role)) == 0) return false;
        return by_role_alone_ || passes_the_rest(slot, core);
    }

    /// True only if it passes, but may be false even so.
    [[nodiscard]] bool passes_by_role(const BodyCore& core) const {
        return by_role_alone_ && (roles_ & role_bit(core.role)) != 0;
    }

    /// The body as the filter sees it.
    [[nodiscard]] Figure figure(Slot slot) const {
        Figure result = world_.figure(slot);
        if (filter_.bounds_only) result.pose = nullptr;
        return result;
    }

    /// Calls `visit(slot)` for the active bodies that may be selected and touch a region, and perhaps others,
    /// in no order, until it returns false; then so does this.
    template <class Visit>
    bool each_listed(const Box& region, Visit&& visit) const {
        if (names_few()) return each_named(visit);
        bool go_on = true;
        world_.index.overlap(region, [&](Slot slot) { return go_on = visit(slot); });
        return go_on;
    }

    /// Whether the filter names so few bodies, by handle or kind, that a search would save nothing.
    [[nodiscard]] bool names_few(std::size_t most = 12) const {
        if (by_role_alone_ || filter_.only) return !by_role_alone_;
        std::size_t count = 0;
        for (const Kind kind : filter_.kinds) count += world_.roster.count(kind.id);
        return !filter_.kinds.empty() && count <= most;
    }
    /// Calls `visit(slot)` once for each of those that is active, until it returns false.
    ABUT_NOINLINE bool each_named(Callback<bool(Slot)> visit) const {
        const auto offer = [&](Slot slot) { return !world_.cores[slot].active || visit(slot); };
        if (filter_.only) return offer(world_.slot_of(filter_.only));
        for (const Kind* kind = filter_.kinds.begin(); kind != filter_.kinds.end(); ++kind) {
            const bool go_on = world_.roster.each(kind->id, world_.kind_parents(), [&](Slot slot) {
                const auto is_its_kind = [&](Kind other) {
                    return world_.descends(world_.cores[slot].kind, other.id);
                };
                return std::any_of(filter_.kinds.begin(), kind, is_its_kind) || offer(slot);
            });
            if (!go_on) return false;
        }
        return true;
    }

    /// Calls `visit(slot, figure)` for the selected bodies that the path may touch, in no order, until it
    /// returns false; then so does this. The visitor may lower the path's limit.
    template <class Visit>
    bool each(const Path& path, Visit&& visit) const {
        const Box region = swept(path.start, path.by);
        bool go_on = true;
        const auto offer = [&](Slot slot) {
            if (touches(region, world_.cores[slot].bounds) && passes(slot)) go_on = visit(slot, figure(slot));
            return go_on;
        };
        if (is_zero(path.by) || names_few()) {
            each_listed(region, offer);
        } else {
            world_.index.cast(path.start, path.by,
                              [&](Slot slot) { return offer(slot) ? path.limit : -1.0; });
        }
        return go_on;
    }

    /// Calls `visit(slot)` for the selected bodies that a figure overlaps, in no order, until it returns
    /// false; then so does this.
    template <class Visit>
    bool each_overlapped(const Figure& mine, Visit&& visit) const {
        return each_overlapped_among(mine, visit, [&](const auto& offer) {
            Nearby nearby;
            if (names_few() || !world_.index.gather(mine.bounds, nearby)) {
                search_slowly(mine.bounds, offer);
                return;
            }
            bool go_on = true;
            nearby.each([&](Nearby::Entry entry) {
                world_.expect(entry.id);
                go_on = go_on && offer(entry.id);
            });
        });
    }
    /// Likewise for the others that an active body overlaps, of those that are `wanted(slot)`.
    template <class Visit, class Wanted>
    bool each_overlapped(Slot self, Visit&& visit, Wanted&& wanted) const {
        const Figure mine = figure(self);
        return each_overlapped_among(mine, visit, [&](const auto& offer) {
            const auto offer_other = [&](Slot slot) { return slot == self || !wanted(slot) || offer(slot); };
            return names_few() ? each_named(offer_other)
                               : world_.index.each_beside(self, mine.bounds, offer_other);
        });
    }
    template <class Visit>
    bool each_overlapped(Slot self, Visit&& visit) const {
        return each_overlapped(self, visit, [](Slot /*slot*/) { return true; });
    }

private:
    ABUT_NOINLINE void search_slowly(const Box& region, Callback<bool(Slot)> offer) const {
        each_listed(region, offer);
    }

    template <class Visit, class Search>
    bool each_overlapped_among(const Figure& mine, Visit& visit, Search&& search) const {
        if (!has_area(mine.bounds) && mine.pose == nullptr) return true;
        const Overlapper overlapper(world_, mine);
        bool go_on = true;
        search([&](Slot slot) {
            const BodyCore& core = world_.cores[slot];
            if (!overlaps(mine.bounds, core.bounds) || !core.active || !passes(slot)) return true;
            if (filter_.bounds_only ? overlaps_bounds(mine, core) : overlapper.meets(slot, core))
                go_on = visit(slot);
            return go_on;
        });
        return go_on;
    }

    ABUT_NOINLINE static bool overlaps_bounds(const Figure& mine, const BodyCore& core) {
        return overlaps(mine, box_figure(core.bounds));
    }
    [[nodiscard]] ABUT_NOINLINE bool passes_the_rest(Slot slot, const BodyCore& core) const {
        if (filter_.layers != all_layers && (filter_.layers & core.layers) == 0) return false;
        const auto is_its_kind = [&](Kind kind) { return world_.descends(core.kind, kind.id); };
        if (!filter_.kinds.empty() && std::none_of(filter_.kinds.begin(), filter_.kinds.end(), is_its_kind))
            return false;
        if (filter_.ignore.empty() && !filter_.only && !predicate_) return true;
        const Body body = world_.handle(slot);
        return (!filter_.only || filter_.only == body) &&
               std::find(filter_.ignore.begin(), filter_.ignore.end(), body) == filter_.ignore.end() &&
               (!predicate_ || predicate_(body));
    }

    static constexpr Filter default_filter{};

    const WorldData& world_;
    const Filter& filter_;
    Predicate predicate_;
    CallbackGuard guard_;
    unsigned roles_ = 0;
    bool by_role_alone_;
};

struct BodyCrossing {
    Slot slot;
    Crossing crossing;

    [[nodiscard]] bool precedes(const BodyCrossing& other) const {
        const int later = order(crossing, other.crossing);
        return later != 0 ? later < 0 : slot < other.slot;
    }
};

/// The nearest hit. What is later than `limit` may be missed.
std::optional<BodyCrossing> nearest_crossing(const Selection& selection, const Ray& ray, double limit = 1);

}  // namespace abut::detail
