// How far a shape could go.
#include "geometry/sweeper.hpp"
#include "world/selection.hpp"

namespace abut {

namespace detail {

namespace {

// The bodies along the way, looked up once for all the questions that a sweep asks.
class Swath {
public:
    Swath(const Selection& selection, const Figure& figure, Point by)
        : selection_(selection), world_(selection.world()), figure_(figure), by_(by) {
        // A long or crowded way is better searched bit by bit, as most sweeps end early.
        const Box mover = grown(figure.bounds, touch_distance);
        Nearby nearby;
        is_complete_ = longer_side(by) <= 512 * one_pixel && !selection.names_few() &&
                       world_.index.gather(swept(mover, by), nearby);
        if (!is_complete_) return;

        // The margin is far more than these times' error.
        const simd::Doubles pace = simd::doubles(1) / (simd::doubles(by) + simd::doubles(0x1p-60));
        std::size_t count = 0;
        nearby.each([&](Nearby::Entry entry) {
            world_.expect(entry.id);
            const Box& bounds = world_.cores[entry.id].bounds;
            const simd::Doubles low = (simd::raised(bounds.lo) - simd::raised(mover.hi)) * pace;
            const simd::Doubles high = (simd::raised(bounds.hi) - simd::raised(mover.lo)) * pace;
            const simd::Doubles enters = greater(lesser(low, high), simd::doubles(0));
            const simd::Doubles leaves = lesser(greater(low, high), simd::doubles(1));
            const double enter = (std::max)(x_of(enters), y_of(enters));
            near_[count] = {enter, entry.id};
            count += static_cast<std::size_t>(enter <= (std::min)(x_of(leaves), y_of(leaves)));
        });
        // The nearest goes first, and mostly leaves no other that matters.
        if (count > 1)
            std::swap(near_[0],
                      *std::ranges::min_element(std::span(near_).first(count), {}, &Candidate::enter));
        count_ = count;
    }

    /// As `Selection::each`, for the whole way or for a place along it.
    template <class Visit>
    bool each(const Path& path, Visit&& visit) const {
        if (!is_complete_) return selection_.each(path, visit);
        const Box region = swept(path.start, path.by);
        return std::ranges::all_of(candidates(), [&](const Candidate& candidate) {
            const Slot slot = candidate.slot;
            return candidate.enter > path.limit || !touches(region, world_.cores[slot].bounds) ||
                   !selection_.passes(slot) || visit(slot, selection_.figure(slot));
        });
    }

    [[nodiscard]] ABUT_NOINLINE SweepHit sweep() const {
        const Sweeper sweeper(*this, world_.up, OneWay::from_above);
        auto [hit, slot] = sweeper.sweep(figure_, by_);
        if (hit.found) hit.body = world_.handle(slot);
        return hit;
    }

    /// The fast path, for a convex shape among convex bodies that are not one-way, which goes some way and
    /// then meets one face, or nothing. Anything else it hands to `sweep`.
    [[nodiscard]] SweepHit sweep_quickly() const {
        Piece mine;
        if (!is_complete_ || !figure_.make_sole_piece(mine)) return sweep();
        // The piece that it meets first, and room for the next.
        std::array<Piece, 2> pieces;
        std::size_t spare = 0;
        Slot met = no_slot;
        Impact first{{1, 1}, {0, 0}, {0, 0}};
        double limit = 1;
        for (const Candidate& candidate : candidates()) {
            const Slot slot = candidate.slot;
            if (candidate.enter > limit || !selection_.passes(slot)) continue;
            if (world_.cores[slot].one_way || !world_.make_sole_piece(slot, pieces[spare])) return sweep();
            const std::optional<Impact> impact = first_impact(mine, {0, 0}, by_, pieces[spare]);
            if (!impact) continue;
            const int later = met == no_slot ? -1 : order(impact->time, first.time);
            if (later > 0) continue;
            if (later == 0 || impact->time.num == 0 || !is_zero(impact->second)) return sweep();
            met = slot;
            first = *impact;
            limit = not_before(first.time);
            spare ^= 1;
        }
        if (met == no_slot)
            return {.at = as_vec(figure_.at + by_),
                    .point = as_vec(figure_.at + by_),
                    .distance = Fixed::from_raw(length(by_))};

        const Piece& theirs = pieces[spare ^ 1];
        const Point moved = settle(first.time, by_, first.normal, [&](Point shift) {
            return !overlaps(mine, shift, theirs) &&
                   std::ranges::none_of(candidates(), [&](const Candidate& other) {
                       return other.slot != met && other.enter <= limit && selection_.passes(other.slot) &&
                              world_.make_sole_piece(other.slot, pieces[spare]) &&
                              overlaps(mine, shift, pieces[spare]);
                   });
        });
        return {.body = world_.handle(met),
                .at = as_vec(figure_.at + moved),
                .normal = to_unit(first.normal),
                .point = as_vec(centre(contact_box(mine, rounded(first.time, by_), theirs, first.normal))),
                .distance = Fixed::from_raw(length(moved)),
                .found = true};
    }

private:
    struct Candidate {
        /// No later than the mover comes to its bounds.
        double enter;
        Slot slot;
    };

    [[nodiscard]] std::span<const Candidate> candidates() const { return {near_.data(), count_}; }

    const Selection& selection_;
    const WorldData& world_;
    const Figure& figure_;
    Point by_;
    bool is_complete_ = false;
    std::size_t count_ = 0;
    std::array<Candidate, Nearby::capacity> near_;
};

}  // namespace

}  // namespace detail

ABUT_FLATTEN SweepHit World::sweep(const Placed& shape, Vec2 by, const Filter& filter,
                                   Predicate predicate) const {
    using namespace detail;
    const Call call(*data_, "sweep");
    const Placement placement(shape);
    if (!call.accept("the shape", placement.fault_as_mover()) ||
        !call.accept("by", move_fault(placement.figure(), by)) || !call.filter(filter)) {
        return {};
    }
    const Selection selection(*data_, filter, predicate);
    const Swath swath(selection, placement.figure(), to_point(by));
    return filter.bounds_only ? swath.sweep() : swath.sweep_quickly();
}

}  // namespace abut
