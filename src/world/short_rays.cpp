#include "world/short_rays.hpp"

#include "geometry/grid_ray.hpp"

namespace abut::detail {

namespace {

// Keeps the nearest face of a box or a full cell as a moment, and leaves all else to the general test.
class ShortRaySearch {
public:
    ShortRaySearch(const Selection& selection, const Ray& ray)
        : selection_(selection), ray_(ray), line_(ray), moment_(line_.end()), per_moment_(1 / static_cast<double>(line_.end())) {}

    [[nodiscard]] bool found() const { return moment_ < line_.end() || other_; }

    // Gives the time beyond which nothing matters.
    double offer(Slot slot) {
        const BodyCore& core = selection_.world().cores[slot];
        if (!selection_.passes(slot)) return 1;
        const ShortRay::Span span = line_.through(core.bounds);
        if (core.is_box && span.enter >= ShortRay::begin) {
            keep(slot, span.enter < span.exit ? span.enter : line_.end());
        } else if (span.enter <= span.exit && span.exit >= ShortRay::begin && span.enter <= (moment_ | 1)) {
            offer_figure(slot, span);
        }
        return limit();
    }

    [[nodiscard]] RayHit describe() const {
        if (other_ || cell_.x >= 0) {
            if (const std::optional<RayHit> hit = describe_generally()) return *hit;
        }
        const bool hit = moment_ < line_.end();
        const Point moved = line_.moved_at(moment_);
        if (!hit) return {.point = to_vec(ray_.from + ray_.by), .distance = Fixed::from_raw(length(ray_.by))};
        return {.body = selection_.world().handle(slot_),
                .point = to_vec(ray_.from + moved),
                .normal = to_vec(line_.normal_at(moment_) * one_pixel),
                .distance = Fixed::from_raw(length(moved)),
                .cell = slot_ == cell_slot_ ? cell_ : Cell{-1, -1},
                .found = true};
    }

private:
    [[nodiscard]] double limit() const { return (std::min)(other_limit_, static_cast<double>(moment_) * per_moment_ + 0x1p-44); }

    void keep(Slot slot, Moment moment) {
        // Written so as not to branch: which of two boxes is nearer cannot be foreseen.
        slot_ = moment - static_cast<i64>(slot < slot_) < moment_ ? slot : slot_;
        moment_ = (std::min)(moment_, moment);
    }

    void offer_figure(Slot slot, ShortRay::Span span);
    [[nodiscard]] std::optional<RayHit> describe_generally() const;

    const Selection& selection_;
    Ray ray_;
    ShortRay line_;
    Moment moment_;
    double per_moment_;
    Slot slot_ = 0;
    // The last full cell to have been nearest.
    Slot cell_slot_ = no_slot;
    Cell cell_{-1, -1};
    Box cell_area_;
    // The nearest that the general test has found.
    std::optional<BodyCrossing> other_;
    double other_limit_ = 1;
    Slot last_figure_ = no_slot;
};

void ShortRaySearch::offer_figure(Slot slot, ShortRay::Span span) {
    if (std::exchange(last_figure_, slot) == slot) return;
    const Figure figure = selection_.figure(slot);
    if (figure.pose != nullptr) {
        if (const GridView grid(figure); grid.data != nullptr) {
            span.exit = (std::min)({span.exit, moment_ + 2, line_.end()});
            const auto [moment, cell] = first_filled_cell(grid, line_, span);
            if (moment >= span.exit) return;
            if (moment >= ShortRay::begin && grid.is_full(cell)) {
                keep(slot, moment);
                if (slot_ != slot) return;
                cell_slot_ = slot;
                cell_ = cell;
                cell_area_ = grid.area({{cell.x, cell.y}, {cell.x + 1, cell.y + 1}});
                return;
            }
        }
    }
    const std::optional<Crossing> crossing = first_crossing(figure, ray_, limit());
    if (!crossing || (other_ && !BodyCrossing{slot, *crossing}.precedes(*other_))) return;
    other_ = {slot, *crossing};
    other_limit_ = not_before(crossing->time);
}

// Nothing if the nearest is a plain face after all.
std::optional<RayHit> ShortRaySearch::describe_generally() const {
    std::optional<BodyCrossing> nearest = other_;
    if (moment_ < line_.end()) {
        const bool on_cell = slot_ == cell_slot_;
        const BodyCrossing face{slot_, line_.crossing_at(moment_, on_cell ? cell_ : Cell{-1, -1})};
        if (!other_ || face.precedes(*other_)) {
            if (!on_cell) return std::nullopt;
            // Close to a cell's corner, rounding must mind its neighbours.
            const Point across = face.crossing.normal * 16;
            const Point p = ray_.from + line_.moved_at(moment_) - across;
            if (encloses(cell_area_, grown({p, p}, 16))) return std::nullopt;
            nearest = face;
        }
    }
    if (!nearest) return std::nullopt;
    RayHit hit = describe_entry(selection_.figure(nearest->slot), ray_, nearest->crossing);
    hit.body = selection_.world().handle(nearest->slot);
    return hit;
}

}  // namespace

RayHit short_raycast(const Selection& selection, const Ray& ray) {
    ShortRaySearch search(selection, ray);
    selection.world().index.trace(ray.from, ray.by, [&](Slot slot) { return search.offer(slot); });
    return search.describe();
}

bool short_raycast_any(const Selection& selection, const Ray& ray) {
    ShortRaySearch search(selection, ray);
    selection.world().index.trace(ray.from, ray.by, [&](Slot slot) {
        if (!search.found()) search.offer(slot);
        return search.found() ? -1.0 : 1.0;
    });
    return search.found();
}

}  // namespace abut::detail
