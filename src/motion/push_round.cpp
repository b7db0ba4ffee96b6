// From a body's velocity to a line that ends on the grid, clear of all that bears on it.
#include "motion/push_solver.hpp"

namespace abut::detail {

namespace {

// Small shifts for a few bodies, found by trying them all, nearest first.
class JointRounding {
public:
    static constexpr std::size_t most_bodies = 4;
    /// Stands for every body that keeps its line.
    static constexpr std::size_t outside = most_bodies;

    JointRounding(std::span<const Spacing> spacings, std::size_t bodies)
        : spacings_(spacings), bodies_(bodies) {}

    [[nodiscard]] Point shift(std::size_t body) const { return shifts_[body]; }

    /// The last of them, being furthest behind, may have to stay near where they are.
    bool search_around(Point shift) {
        for (shifted_ = bodies_; shifted_ > 0; --shifted_) {
            tries_ = 20'000;
            if (search(0, shift)) return true;
        }
        return false;
    }

private:
    bool search(std::size_t body, Point from) {
        if (body == bodies_) return true;
        // The first may go some way, and the others keep close to it.
        const i64 reach = body == 0 ? 8 : 2;
        for (i64 steps = 0; steps <= 2 * reach; ++steps) {
            for (i64 x = -reach; x <= reach; ++x) {
                const i64 y = steps - magnitude(x);
                if (y < 0 || y > reach) continue;
                if (attempt(body, from + Point{x, -y}) || (y > 0 && attempt(body, from + Point{x, y})))
                    return true;
            }
        }
        return false;
    }

    bool attempt(std::size_t body, Point shift) {
        shifts_[body] = shift;
        const auto is_kept = [&](const Spacing& one) {
            if (one.last != body) return true;
            const I128 gap = one.gap + dot(one.normal, shifts_[one.follower] - shifts_[one.leader]);
            // What is flush with a level or upright face stays so.
            return on_axis(one.normal) && one.gap == 0 ? gap == 0 : gap >= 0;
        };
        return --tries_ > 0 && std::all_of(spacings_.begin(), spacings_.end(), is_kept) &&
               search(body + 1, body + 1 < shifted_ ? shifts_[0] : Point{0, 0});
    }

    std::span<const Spacing> spacings_;
    std::size_t bodies_;
    std::size_t shifted_ = 0;
    std::array<Point, most_bodies + 1> shifts_{};
    int tries_ = 0;
};

}  // namespace

// A rider's end is measured from its carrier's, so that the two round alike; and a body is flush with a level
// or upright face that bears on it.
Point PushSolver::choose_end(u32 index, const std::optional<Carrier>& carrier, Point wish, Point velocity) {
    const Line base = carrier ? parts_[carrier->part].line : Line{};
    const Point offset = anchor(index) - (carrier ? anchor(carrier->part) : Point{0, 0});
    Point end = base.end() + to_grid(offset + fine_travel(velocity - base.velocity, end_of_time - now_));
    each_bearing_on(index, [&](u32 /*link*/, const Link& one) {
        const Point n = one.face.normal;
        const I128 level = level_of(one, false);
        if (!on_axis(n) || dot(n, velocity) != level || dot(n, wish) >= level) return;
        const i64 gap = narrow(dot(n, end) - level_of(one, true));
        if (gap <= rounding_slack) end -= n * gap;
    });
    return end;
}

// An end a few steps off its target just shifts the line. In a thin wedge a step of rounding across it is a
// long way along it, and the body makes that up as it goes, if that is no more than its whole move.
std::optional<Line> PushSolver::line_to(Point end, Point target, Point velocity) const {
    const Point off = end - target;
    if (longer_side(off) <= 2 * touch_distance) return Line{end - velocity, velocity};
    const Time left = end_of_time - now_;
    if (longer_side(off) > longer_side(velocity) || time_to_go(longer_side(off), {geometry_limit, 0}) > left)
        return std::nullopt;
    velocity += rounded({end_of_time, left}, off);
    return Line{end - velocity, velocity};
}

// Among slanted faces, the grid points that suit the bodies behind may leave this one none. Then they all
// look for others together.
bool PushSolver::round_together(u32 index, Point end) {
    constexpr u32 most_work = 16;
    if (parts_[index].work > most_work) return false;
    std::vector<u32>& group = state_.frontier;
    group.assign(1, index);
    const auto place_of = [&](u32 part) {
        const auto found = std::find(group.begin(), group.end(), part);
        return found == group.end() ? JointRounding::outside
                                    : static_cast<std::size_t>(found - group.begin());
    };
    const auto end_of = [&](u32 part) { return part == index ? end : parts_[part].line.end(); };
    std::vector<Spacing>& spacings = state_.spacings;
    spacings.clear();
    for (std::size_t i = 0; i < group.size(); ++i) {
        each_bearing_on(group[i], [&](u32 /*link*/, const Link& one) {
            const u32 behind = one.leader.part;
            const bool may_shift = is_passive(behind) && parts_[behind].stuck_in == no_slot;
            if (may_shift && group.size() < JointRounding::most_bodies &&
                place_of(behind) == JointRounding::outside)
                group.push_back(behind);
            const std::size_t leader = place_of(behind);
            const I128 gap = one.face.gap + dot(one.face.normal, end_of(group[i]) - end_of(behind));
            spacings.push_back({leader, i, leader == JointRounding::outside ? i : (std::max)(leader, i),
                                one.face.normal, gap});
        });
    }
    const auto is_slanted = [](const Spacing& one) { return !on_axis(one.normal); };
    if (std::none_of(spacings.begin(), spacings.end(), is_slanted)) return false;
    JointRounding rounding(spacings, group.size());
    bool found = rounding.search_around({0, 0});
    // Bodies that go along with a face that hardly leans have a step more room only some way ahead of it.
    if (const u32 driver = parts_[index].joined; driver != none && !is_zero(parts_[driver].line.velocity)) {
        for (i64 ahead = 16; !found && ahead <= one_pixel / 64; ahead *= 2)
            found = rounding.search_around(resized(parts_[driver].line.velocity, ahead));
    }
    if (!found) return false;

    for (std::size_t i = 0; i < group.size(); ++i) {
        Part& part = parts_[group[i]];
        part.anchor = anchor(group[i]) + rounding.shift(i) * fine_step;
        if (i > 0) set_line(group[i], {part.line.start + rounding.shift(i), part.line.velocity});
        wake(group[i]);
    }
    return true;
}

}  // namespace abut::detail
