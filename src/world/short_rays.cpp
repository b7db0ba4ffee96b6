#include "world/short_rays.hpp"

#include "geometry/grid_ray.hpp"
#include "geometry/grid_view.hpp"
#include "geometry/quick_ray.hpp"
#include "geometry/short_ray.hpp"

namespace abut::detail {

namespace {

// Keeps the nearest face of a box or a full cell as a moment, and leaves all else to the general test.
class ExactSearch {
public:
    ExactSearch(const Selection& selection, const Ray& ray)
        : selection_(selection), ray_(ray), line_(ray), moment_(line_.end()), other_limit_(line_.end()) {
        other_.slot = no_slot;
    }

    [[nodiscard]] bool found() const { return moment_ < line_.end() || other_.slot != no_slot; }
    /// The share of the ray that still matters.
    [[nodiscard]] double reach() const {
        return static_cast<double>(limit()) / static_cast<double>(line_.end());
    }

    void offer(Slot slot) {
        const BodyCore& core = selection_.world().cores[slot];
        const ShortRay::Span span = line_.through(core.bounds);
        if (core.is_box && span.enter >= ShortRay::begin) {
            keep(slot, choose(less_mask(span.enter, span.exit), span.enter, line_.end()));
        } else if (span.enter <= span.exit && span.exit >= ShortRay::begin && span.enter <= (limit() | 1)) {
            offer_figure(slot);
        }
    }

    [[nodiscard]] ABUT_NOINLINE RayHit describe() const {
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

    ABUT_NOINLINE void offer_figure(Slot slot);

    const Selection& selection_;
    const Ray& ray_;
    ShortRay line_;
    Moment moment_;
    Slot slot_ = 0;
    // The last full cell to have been nearest.
    Slot cell_slot_ = no_slot;
    Cell cell_{-1, -1};
    Box cell_area_{};
    // The nearest that the general test has found, and a moment no earlier.
    BodyCrossing other_;
    Moment other_limit_;
    Slot last_figure_ = no_slot;
};

void ExactSearch::offer_figure(Slot slot) {
    if (std::exchange(last_figure_, slot) == slot) return;
    const Figure figure = selection_.figure(slot);
    if (figure.pose != nullptr && figure.pose->is_upright_grid()) {
        const std::optional<Cell> cell = first_filled_cell(figure, ray_, reach());
        if (!cell) return;
        const GridView grid(figure);
        const Box area = grid.area({{cell->x, cell->y}, {cell->x + 1, cell->y + 1}});
        const Moment moment = line_.through(area).enter;
        if (moment >= line_.end()) return;
        if (moment >= ShortRay::begin && grid.data->is_full(*cell)) {
            keep(slot, moment);
            if (slot_ != slot || moment_ != moment) return;
            cell_slot_ = slot;
            cell_ = *cell;
            cell_area_ = area;
            return;
        }
    }
    const auto end = static_cast<double>(line_.end());
    const std::optional<Crossing> crossing =
        first_crossing(figure, ray_, (std::min)(static_cast<double>(limit()) / end + 0x1p-44, 1.0));
    if (!crossing || (other_.slot != no_slot && other_.precedes({slot, *crossing}))) return;
    other_ = {slot, *crossing};
    other_limit_ = static_cast<Moment>(not_before(crossing->time) * end) + 2;
}

// Settles boxes with doubles for as long as their error leaves no doubt, and then hands over to the exact
// search.
class QuickSearch {
public:
    QuickSearch(const Selection& selection, const Ray& ray) : selection_(selection), ray_(ray) {}

    [[nodiscard]] bool found() const { return slot_ != no_slot || (exact_ && exact_->found()); }

    // Takes and gives the time of the nearest hit so far.
    double offer(const Tracer& tracer, Slot slot, double limit) {
        const BodyCore& core = selection_.world().cores[slot];
        if (!core.is_box) return offer_figure(slot, limit);
        const Tracer::Passage passage = tracer.through(core.bounds);
        const double enter = (std::max)(passage.upright, passage.level);
        const double lead = (std::min)(passage.exit, limit) - enter;
        if (lead < -doubt || passage.exit <= 0 || slot == slot_ || !selection_.passes(slot)) return limit;
        if (exact_ || (std::min)({lead, enter, std::abs(passage.upright - passage.level)}) <= doubt)
            return (std::min)(limit, offer_exactly(slot));
        slot_ = slot;
        cell_ = {-1, -1};
        is_upright_ = passage.upright > passage.level;
        return enter;
    }

    [[nodiscard]] RayHit describe(double time) {
        if (exact_) return exact_->describe();
        if (slot_ == no_slot)
            return {.point = as_vec(ray_.from + ray_.by), .distance = std::bit_cast<Fixed>(length(ray_.by))};
        // In 65536ths of a step, and half a step on. Less than two of them off, so only a near tie could
        // round wrongly.
        const auto fine = [&](i64 by) {
            return static_cast<i64>(static_cast<double>(by) * 65536 * time) + 32768 + 2;
        };
        const Point way{fine(ray_.by.x), fine(ray_.by.y)};
        if ((way.x & 0xFFFC) == 0 || (way.y & 0xFFFC) == 0) return exact().describe();
        const Point moved{way.x >> 16, way.y >> 16};
        const i64 upright = -static_cast<i64>(is_upright_);
        const Point normal{(~ray_.by.x >> 63 | 1) & upright, (~ray_.by.y >> 63 | 1) & ~upright};
        return {.body = selection_.world().handle(slot_),
                .point = as_vec(ray_.from + moved),
                .normal = as_vec(normal * one_pixel),
                .distance = std::bit_cast<Fixed>(length(moved)),
                .cell = cell_,
                .found = true};
    }

private:
    static constexpr double doubt = 0x1p-44;

    double offer_figure(Slot slot, double limit) {
        if (slot == slot_ || !selection_.passes(slot)) return limit;
        const QuickHit hit = quick_hit(selection_.figure(slot), ray_, limit);
        if (hit.verdict == QuickHit::miss) return limit;
        if (hit.verdict == QuickHit::unsure || exact_ || limit - hit.time <= doubt)
            return (std::min)(limit, offer_exactly(slot));
        slot_ = slot;
        cell_ = hit.cell;
        is_upright_ = hit.is_upright;
        return hit.time;
    }

    ABUT_NOINLINE ExactSearch& exact() {
        exact_.emplace(selection_, ray_);
        if (slot_ != no_slot) exact_->offer(slot_);
        return *exact_;
    }
    ABUT_NOINLINE double offer_exactly(Slot slot) {
        (exact_ ? *exact_ : exact()).offer(slot);
        return exact_->reach();
    }

    const Selection& selection_;
    const Ray& ray_;
    Slot slot_ = no_slot;
    bool is_upright_ = false;
    Cell cell_{-1, -1};
    std::optional<ExactSearch> exact_;
};

}  // namespace

ABUT_FLATTEN RayHit short_raycast(const Selection& selection, const Ray& ray) {
    const Tracer tracer(ray.from, ray.by);
    QuickSearch search(selection, ray);
    double limit = 1;
    selection.world().index.trace(tracer,
                                  [&](Slot slot) { return limit = search.offer(tracer, slot, limit); });
    return search.describe(limit);
}

ABUT_FLATTEN bool short_raycast_any(const Selection& selection, const Ray& ray) {
    const Tracer tracer(ray.from, ray.by);
    QuickSearch search(selection, ray);
    selection.world().index.trace(tracer, [&](Slot slot) {
        if (!search.found()) search.offer(tracer, slot, 1);
        return search.found() ? -1.0 : 1.0;
    });
    return search.found();
}

}  // namespace abut::detail
