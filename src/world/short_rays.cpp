#include "world/short_rays.hpp"

#include "geometry/grid_ray.hpp"

namespace abut::detail {

namespace {

// Times each body roughly. Only one that leaves a doubt, or ties with the nearest, gets the exact test.
class QuickSearch : public Trace {
public:
    /// With `any_will_do`, it stops at the first hit that it finds.
    QuickSearch(const Selection& selection, const Ray& ray, bool any_will_do)
        : Trace{ray},
          selection_(selection),
          start_(simd::raised(ray.from)),
          move_(simd::doubles(ray.by)),
          pace_(simd::doubles(1) / (move_ + simd::doubles(0x1p-60))),
          doubt_((std::min)(std::abs(x_of(pace_)), std::abs(y_of(pace_))) * 0x1p-12),
          any_will_do_(any_will_do) {
        selection.world().index.trace(*this);
    }

    void expect(Slot slot) const { selection_.world().expect(slot); }
    void visit(Slot slot) {
        if (any_will_do_ && found()) return;
        offer(slot);
        if (any_will_do_ && found()) limit = 0;
    }

    [[nodiscard]] bool found() const { return static_cast<bool>(body_); }

    [[nodiscard]] RayHit describe() const {
        // Half a step on. Less than four 65536ths off, so only a near tie could round wrongly.
        const Point way = in_65536ths(move_ * simd::doubles(limit)) + Point{32768 + 4, 32768 + 4};
        if (!is_square_on_ || (way.x & 0xFFF8) == 0 || (way.y & 0xFFF8) == 0) return describe_otherwise();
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
                .found = found()};
    }

private:
    // When the ray's line is within a box's columns and within its rows.
    struct Slabs {
        double upright;
        double level;
        double exit;

        [[nodiscard]] double enter() const { return (std::max)(upright, level); }
    };

    // Each time has the right sign and is off by less than 2^-50 of itself. Along an axis on which the ray
    // stands still, a side is crossed at 0 or outside -1 to 1.
    [[nodiscard]] Slabs through(const Box& box) const {
        const simd::Doubles low = (simd::raised(box.lo) - start_) * pace_;
        const simd::Doubles high = (simd::raised(box.hi) - start_) * pace_;
        return {x_of(lesser(low, high)), y_of(lesser(low, high)),
                (std::min)(x_of(greater(low, high)), y_of(greater(low, high)))};
    }

    [[nodiscard]] bool may_meet(const Box& box, double latest) const {
        const Slabs slabs = through(box);
        return (std::min)(slabs.exit, latest) - slabs.enter() >= -doubt_ && slabs.exit > 0;
    }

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

    ABUT_NOINLINE void offer_if_selected(Slot slot, const BodyCore& core) {
        if (handle_of(slot, core.generation) == body_ || !selection_.passes(slot)) return;
        if (selection_.figure(slot).pose == nullptr) {
            offer_box(slot, core);
        } else {
            offer_posed(slot, core);
        }
    }

    void offer_box(Slot slot, const BodyCore& core) {
        const Slabs slabs = through(core.bounds);
        const double lead = (std::min)(slabs.exit, limit) - slabs.enter();
        if ((std::min)({lead, slabs.enter(), std::abs(slabs.upright - slabs.level)}) > doubt_) {
            keep_square_on(handle_of(slot, core.generation), slabs.enter(), slabs.upright > slabs.level,
                           {-1, -1});
        } else if (lead >= -doubt_ && slabs.exit > 0) {
            offer_exactly(slot, 0);
        }
    }

    ABUT_FLATTEN ABUT_NOINLINE void offer_posed(Slot slot, const BodyCore& core) {
        if (std::exchange(last_posed_, slot) == slot) return;
        const RoughHit hit = rough_hit_of(slot, core);
        if (hit.verdict == RoughHit::miss || hit.time > limit + doubt_) return;
        const Body body = handle_of(slot, core.generation);
        if (hit.verdict == RoughHit::unsure || hit.time >= limit - doubt_) {
            offer_exactly(slot, hit.time - doubt_);
        } else if (hit.verdict <= RoughHit::level) {
            keep_square_on(body, hit.time, hit.verdict == RoughHit::upright, hit.cell);
        } else {
            keep(body, hit);
        }
    }

    [[nodiscard]] RoughHit rough_hit_of(Slot slot, const BodyCore& core) const {
        const Box& bounds = core.bounds;
        if (!may_meet(bounds, limit)) return {RoughHit::miss};
        if (core.form == Form::circle)
            return rough_circle_hit(centre(bounds), (bounds.hi.x - bounds.lo.x) >> 1, *this);
        if (core.form != Form::other) return rough_hit(selection_.world().pieces[slot], bounds, *this);
        const Pose& pose = selection_.world().poses[core.pose];
        if (pose.is_upright_grid()) return rough_grid_hit(pose, bounds, *this, limit);
        const bool is_plain_polygon = pose.shape.type() == ShapeType::polygon && pose.transform.is_shift();
        return is_plain_polygon ? rough_hit_among_pieces(pose, bounds) : RoughHit{RoughHit::unsure};
    }

    // Of a polygon that is neither scaled nor turned.
    [[nodiscard]] ABUT_FLATTEN ABUT_NOINLINE RoughHit rough_hit_among_pieces(const Pose& pose,
                                                                             const Box& bounds) const {
        const ShapeData& polygon = *ShapeAccess::data(pose.shape);
        const Point at = bounds.lo - ShapeAccess::bounds(pose.shape).lo;
        const Ray local{from - at, by};
        const auto place_at = [&](double time) {
            return local.from +
                   Point{static_cast<i64>(to_real(by.x) * time), static_cast<i64>(to_real(by.y) * time)};
        };
        RoughHit first{RoughHit::miss, limit + doubt_};
        const bool is_sure = polygon.tree.search(
            grown(box_around(local.from, place_at(limit)), rough_clearance),
            [&](const Box& box) { return may_meet(box + at, first.time); },
            [&](u32 i) {
                const RoughHit hit = rough_hit(polygon.pieces[i], local);
                if (hit.verdict > RoughHit::unsure && hit.time < first.time) first = hit;
                return hit.verdict != RoughHit::unsure;
            });
        if (!is_sure) return {RoughHit::unsure};
        if (first.verdict == RoughHit::miss) return first;

        // Another piece close by might tie with it, or be in the way of rounding.
        const Point end = at + place_at(first.time);
        int count = 0;
        const bool is_alone =
            for_each_posed_piece({bounds, at, &pose}, {grown({end, end}, 2 * rough_clearance)},
                                 [&](const Piece& /*piece*/) { return ++count == 1; });
        return is_alone ? first : RoughHit{RoughHit::unsure};
    }

    ABUT_NOINLINE void offer_exactly(Slot slot, double earliest) {
        const Body body = selection_.world().handle(slot);
        if (body == body_) return;
        const std::optional<Crossing> crossing = exactly(slot, earliest);
        if (!crossing) return;
        const double time = estimate(crossing->time);
        if (time > limit + doubt_) return;
        if (found() && time >= limit - doubt_ && nearest().precedes({slot, *crossing})) return;
        keep(body, {RoughHit::unsure, time});
        exact_ = *crossing;
    }

    [[nodiscard]] std::optional<Crossing> exactly(Slot slot, double earliest) const {
        return first_crossing(selection_.figure(slot), *this, (std::min)(limit + doubt_, 1.0),
                              (std::max)(earliest, 0.0));
    }

    [[nodiscard]] BodyCrossing nearest() const {
        const Slot slot = selection_.world().slot_of(body_);
        if (!is_square_on_ && rough_.verdict == RoughHit::unsure) return {slot, exact_};
        return {slot, exactly(slot, limit - doubt_).value_or(Crossing{{1, 1}, {0, 0}, {0, 0}, {}})};
    }

    void keep_square_on(Body body, double time, bool is_upright, Cell cell) {
        body_ = body;
        limit = time;
        is_square_on_ = true;
        face_ = {-static_cast<i64>(is_upright), static_cast<i64>(is_upright) - 1};
        cell_ = cell;
    }
    void keep(Body body, const RoughHit& hit) {
        body_ = body;
        limit = hit.time;
        is_square_on_ = false;
        rough_ = hit;
    }

    [[nodiscard]] ABUT_NOINLINE RayHit describe_otherwise() const {
        RayHit hit{.body = body_, .cell = rough_.cell, .found = true};
        if (!is_square_on_ && rough_.verdict != RoughHit::unsure && describe_roughly(rough_, *this, hit))
            return hit;
        const BodyCrossing exact = nearest();
        hit = describe_entry(selection_.figure(exact.slot), *this, exact.crossing);
        hit.body = body_;
        return hit;
    }

    const Selection& selection_;
    simd::Doubles start_;
    simd::Doubles move_;
    simd::Doubles pace_;
    // Two rough times that are closer than this may be in either order.
    double doubt_;
    bool any_will_do_;
    Slot last_posed_ = no_slot;

    // The nearest hit so far, at the time `limit`.
    Body body_{};
    // It is on a level or upright face, which has all ones along the axis that it crosses; or there is none.
    bool is_square_on_ = true;
    Point face_{0, 0};
    Cell cell_{-1, -1};
    // Otherwise it is this, or if this is unsure, `exact_`.
    RoughHit rough_{RoughHit::miss};
    Crossing exact_;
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
