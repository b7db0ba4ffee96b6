#include "world/short_rays.hpp"

#include "geometry/grid_ray.hpp"

namespace abut::detail {

namespace {

// Keeps the nearest face of a box or a full cell as a moment, and leaves all else to the general test.
class ShortRaySearch {
public:
    ShortRaySearch(const Selection& selection, const Ray& ray)
        : selection_(selection), ray_(ray), line_(ray), moment_(line_.end()), other_limit_(line_.end()) {
        other_.slot = no_slot;
    }

    [[nodiscard]] bool found() const { return moment_ < line_.end() || other_.slot != no_slot; }
    [[nodiscard]] bool matters(Point moved) const { return line_.moment_at(moved) <= limit(); }

    void offer(Slot slot) {
        const BodyCore& core = selection_.world().cores[slot];
        if (!selection_.passes(slot)) return;
        const ShortRay::Span span = line_.through(core.bounds);
        if (core.is_box && span.enter >= ShortRay::begin) {
            keep(slot, choose(less_mask(span.enter, span.exit), span.enter, line_.end()));
        } else if (span.enter <= span.exit && span.exit >= ShortRay::begin && span.enter <= (limit() | 1)) {
            offer_figure(slot, span);
        }
    }

    [[nodiscard]] RayHit describe() const {
        const Point moved = line_.moved_at(moment_);
        const Point end = ray_.from + moved;
        if (other_.slot != no_slot && (moment_ >= line_.end() || other_.precedes(face())))
            return describe(other_);
        RayHit hit{.point = as_vec(end), .distance = std::bit_cast<Fixed>(length(moved))};
        if (moment_ >= line_.end()) return hit;
        const Point normal = line_.normal_at(moment_);
        if (slot_ == cell_slot_) {
            // Close to a cell's corner, rounding must mind its neighbours.
            if (!encloses(cell_area_, grown({end, end}, 16) - normal * 16)) return describe(face());
            hit.cell = cell_;
        }
        hit.body = selection_.world().handle(slot_);
        hit.normal = as_vec(normal * one_pixel);
        hit.found = true;
        return hit;
    }

private:
    [[nodiscard]] Moment limit() const { return (std::min)(moment_, other_limit_); }
    [[nodiscard]] ABUT_NOINLINE BodyCrossing face() const {
        return {slot_, line_.crossing_at(moment_, slot_ == cell_slot_ ? cell_ : Cell{-1, -1})};
    }
    [[nodiscard]] ABUT_NOINLINE RayHit describe(const BodyCrossing& nearest) const {
        RayHit hit = describe_entry(selection_.figure(nearest.slot), ray_, nearest.crossing);
        hit.body = selection_.world().handle(nearest.slot);
        return hit;
    }

    void keep(Slot slot, Moment moment) {
        slot_ = static_cast<Slot>(choose(less_mask(moment + less_mask(slot, slot_), moment_), slot, slot_));
        moment_ = (std::min)(moment_, moment);
    }

    ABUT_NOINLINE void offer_figure(Slot slot, ShortRay::Span span);

    const Selection& selection_;
    const Ray& ray_;
    ShortRay line_;
    Moment moment_;
    Slot slot_ = 0;
    // The last full cell to have been nearest.
    Slot cell_slot_ = no_slot;
    Cell cell_{-1, -1};
    Box cell_area_;
    // The nearest that the general test has found, and a moment no earlier.
    BodyCrossing other_;
    Moment other_limit_;
    Slot last_figure_ = no_slot;
};

void ShortRaySearch::offer_figure(Slot slot, ShortRay::Span span) {
    if (std::exchange(last_figure_, slot) == slot) return;
    const Figure figure = selection_.figure(slot);
    if (figure.pose != nullptr) {
        if (const GridView grid(figure); grid.data != nullptr) {
            span.exit = (std::min)({span.exit, limit() + 2, line_.end()});
            const auto [moment, cell] = first_filled_cell(grid, line_, span);
            if (moment >= span.exit) return;
            if (moment >= ShortRay::begin && grid.is_full(cell)) {
                keep(slot, moment);
                if (slot_ != slot || moment_ != moment) return;
                cell_slot_ = slot;
                cell_ = cell;
                cell_area_ = grid.area({{cell.x, cell.y}, {cell.x + 1, cell.y + 1}});
                return;
            }
        }
    }
    const auto end = static_cast<double>(line_.end());
    const std::optional<Crossing> crossing =
        first_crossing(figure, ray_, (std::min)(static_cast<double>(limit()) / end + 0x1p-44, 1.0));
    if (!crossing || (other_.slot != no_slot && other_.precedes({slot, *crossing}))) return;
    other_ = {slot, *crossing};
    other_limit_ = static_cast<Moment>(not_before(crossing->time) * end) + 2;
}

}  // namespace

ABUT_FLATTEN RayHit short_raycast(const Selection& selection, const Ray& ray) {
    ShortRaySearch search(selection, ray);
    selection.world().index.trace(
        ray.from, ray.by, [&](Slot slot) { search.offer(slot); },
        [&](Point moved) { return search.matters(moved); });
    return search.describe();
}

ABUT_FLATTEN bool short_raycast_any(const Selection& selection, const Ray& ray) {
    ShortRaySearch search(selection, ray);
    const auto offer = [&](Slot slot) {
        if (!search.found()) search.offer(slot);
    };
    selection.world().index.trace(ray.from, ray.by, offer, [&](Point /*moved*/) { return !search.found(); });
    return search.found();
}

}  // namespace abut::detail
