#include "world/short_rays.hpp"

#include "geometry/grid_ray.hpp"
#include "geometry/grid_view.hpp"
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
        const std::optional<Cell> cell = first_filled_cell(*figure.pose, figure.bounds, ray_, reach());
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
class QuickSearch : public Trace {
public:
    /// With `any_will_do`, it stops at the first hit that it finds.
    QuickSearch(const Selection& selection, const Ray& ray, bool any_will_do)
        : Trace{ray},
          selection_(selection),
          start_(simd::raised(ray.from)),
          move_(simd::doubles(ray.by)),
          pace_(simd::doubles(1) / (move_ + simd::doubles(0x1p-60))),
          any_will_do_(any_will_do) {
        selection.world().index.trace(*this);
    }

    void expect(Slot slot) const { prefetch(&selection_.world().cores[slot]); }
    void visit(Slot slot) {
        if (any_will_do_ && found()) return;
        offer(slot);
        if (any_will_do_ && found()) limit = 0;
    }

    [[nodiscard]] bool found() const { return body_ || (exact_ && exact_->found()); }

    [[nodiscard]] RayHit describe() {
        // Half a step on. Less than two 65536ths off, so only a near tie could round wrongly.
        const Point way = in_65536ths(move_ * simd::doubles(limit)) + Point{32768 + 2, 32768 + 2};
        if (exact_ || (way.x & 0xFFFC) == 0 || (way.y & 0xFFFC) == 0) [[unlikely]]
            return exact().describe();
        const Point moved{way.x >> 16, way.y >> 16};
        // The root need not wait for the hit: this is at most one off.
        const auto guess =
            static_cast<i64>(norm(move_) * limit + 0.5);  // NOLINT(bugprone-incorrect-roundings)
        const i64 excess = moved.x * moved.x + moved.y * moved.y - guess * guess;
        const i64 distance = guess + less_mask(excess, 1 - guess) - less_mask(guess, excess);
        const Point against{(by.x >> 63 & 2 * one_pixel) - one_pixel,
                            (by.y >> 63 & 2 * one_pixel) - one_pixel};
        return {.body = body_,
                .point = as_vec(from + moved),
                .normal = as_vec({against.x & face_.x, against.y & face_.y}),
                .distance = std::bit_cast<Fixed>((std::max)(distance, i64{0})),
                .cell = cell_,
                .found = static_cast<bool>(body_)};
    }

private:
    static constexpr double doubt = 0x1p-44;

    void offer(Slot slot) {
        const BodyCore& core = selection_.world().cores[slot];
        if (!selection_.passes_by_role(core)) [[unlikely]] {
            offer_if_selected(slot, core);
        } else if (core.is_box) [[likely]] {
            offer_box(slot, core);
        } else {
            offer_posed(slot, core);
        }
    }

    void offer_box(Slot slot, const BodyCore& core) {
        // Each time has the right sign and is off by less than 2^-50 of itself. Along an axis on which the
        // ray stands still, a side is crossed at 0 or outside -1 to 1.
        const simd::Doubles low = (simd::raised(core.bounds.lo) - start_) * pace_;
        const simd::Doubles high = (simd::raised(core.bounds.hi) - start_) * pace_;
        const double upright = x_of(lesser(low, high));
        const double level = y_of(lesser(low, high));
        const double enter = (std::max)(upright, level);
        const double exit = (std::min)(x_of(greater(low, high)), y_of(greater(low, high)));
        const double lead = (std::min)(exit, limit) - enter;
        if ((std::min)({lead, enter, std::abs(upright - level)}) > doubt && !exact_) {
            keep(handle_of(slot, core.generation), enter, upright > level, {-1, -1});
        } else if (lead >= -doubt && exit > 0) {
            offer_exactly(slot);
        }
    }

    ABUT_NOINLINE void offer_if_selected(Slot slot, const BodyCore& core) {
        if (handle_of(slot, core.generation) == body_ || !selection_.passes(slot)) return;
        if (core.is_box) {
            offer_box(slot, core);
        } else if (selection_.figure(slot).pose != nullptr) {
            offer_posed(slot, core);
        } else {
            offer_exactly(slot);
        }
    }

    ABUT_NOINLINE void offer_posed(Slot slot, const BodyCore& core) {
        const Body body = handle_of(slot, core.generation);
        if (body == body_) return;
        const Pose& pose = selection_.world().poses[core.pose];
        const QuickHit hit = pose.is_upright_grid() ? quick_grid_hit(pose, core.bounds, *this, limit)
                                                    : QuickHit{QuickHit::unsure};
        if (hit.verdict == QuickHit::miss) return;
        if (hit.verdict == QuickHit::unsure || exact_ || limit - hit.time <= doubt) {
            offer_exactly(slot);
        } else {
            keep(body, hit.time, hit.is_upright, hit.cell);
        }
    }

    void keep(Body body, double time, bool is_upright, Cell cell) {
        body_ = body;
        limit = time;
        face_ = {-static_cast<i64>(is_upright), static_cast<i64>(is_upright) - 1};
        cell_ = cell;
    }

    ABUT_NOINLINE ExactSearch& exact() {
        if (exact_) return *exact_;
        exact_.emplace(selection_, *this);
        if (body_) exact_->offer(selection_.world().slot_of(body_));
        return *exact_;
    }
    ABUT_NOINLINE void offer_exactly(Slot slot) {
        if (selection_.world().handle(slot) == body_) return;
        exact().offer(slot);
        limit = (std::min)(limit, exact_->reach());
    }

    const Selection& selection_;
    simd::Doubles start_;
    simd::Doubles move_;
    simd::Doubles pace_;
    bool any_will_do_;
    // The nearest hit so far, at the time `limit`. Its face has all ones along the axis that it crosses.
    Body body_{};
    Point face_{0, 0};
    Cell cell_{-1, -1};
    std::optional<ExactSearch> exact_;
};

}  // namespace

ABUT_FLATTEN RayHit short_raycast(const Selection& selection, const Ray& ray) {
    return QuickSearch(selection, ray, false).describe();
}

ABUT_FLATTEN bool short_raycast_any(const Selection& selection, const Ray& ray) {
    return QuickSearch(selection, ray, true).found();
}

}  // namespace abut::detail

namespace abut {

ABUT_FLATTEN RayHit World::raycast(Vec2 from, Vec2 to, const Filter& filter, Predicate predicate) const {
    using namespace detail;
    if (within(to_point(from), position_limit) && within(to_point(to), position_limit) &&
        names_nothing(filter) && !predicate) [[likely]] {
        const Ray ray{to_point(from), to_point(to) - to_point(from)};
        if (is_traceable(ray.by)) return QuickSearch(Selection(*data_), ray, false).describe();
    }
    return checked_raycast(*data_, from, to, filter, predicate);
}

}  // namespace abut
