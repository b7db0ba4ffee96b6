// Finding what lies near a moving box. All of this is approximate, and errs only by finding too much.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "math/grid.hpp"

namespace abut::detail {

/// A box that moves by `by` as time goes from 0 to 1. Only the times from `from` to `limit` matter, and a
/// visitor may lower `limit` as it finds things.
struct Path {
    Box start;
    Point by{0, 0};
    double limit = 1;
    double from = 0;
    /// Hand out a mask's pixels one by one, not merged into rectangles.
    bool single_pixels = false;
    /// Leave out the depths of a mask, which have no outline.
    bool surface_only = false;
};

/// Whether a move is so short that all it sweeps is soon searched, in any order.
constexpr bool is_compact(Point by) { return longer_side(by) <= 16 * one_pixel; }

/// A path seen in a shape's own coordinates, padded by more than any rounding can move it.
struct Probe {
    using Pair = std::array<double, 2>;

    Pair lo;
    Pair hi;
    Pair by;
    const Path* path;
    /// One over `by`, where that is not zero.
    Pair pace{};

    [[nodiscard]] Probe paced() const {
        return {lo, hi, by, path, {by[0] == 0 ? 0 : 1 / by[0], by[1] == 0 ? 0 : 1 / by[1]}};
    }

    struct Times {
        double first;
        double last;
    };

    /// Narrows `times` to when the probe is level with a stretch of one axis. False if it never is.
    bool clip(std::size_t axis, double low, double high, Times& times) const {
        const double reach = low - hi[axis];
        const double leave = high - lo[axis];
        const double speed = by[axis];
        if (speed == 0) return reach <= 0 && leave >= 0 && times.first <= times.last;
        times.first = (std::max)(times.first, (speed > 0 ? reach : leave) * pace[axis]);
        times.last = (std::min)(times.last, (speed > 0 ? leave : reach) * pace[axis]);
        return times.first <= times.last;
    }

    bool clip(const Box& box, Times& times) const {
        times = {path->from, path->limit};
        return clip(0, static_cast<double>(box.lo.x), static_cast<double>(box.hi.x), times) &&
               clip(1, static_cast<double>(box.lo.y), static_cast<double>(box.hi.y), times);
    }

    [[nodiscard]] bool meets(const Box& box) const {
        Times times{};
        return clip(box, times);
    }

    [[nodiscard]] bool is_compact() const { return detail::is_compact(steps(by)); }
    /// All that it sweeps.
    [[nodiscard]] Box region() const { return grown(swept({steps(lo), steps(hi)}, steps(by)), 2); }
    static Point steps(const Pair& p) {
        const auto whole = [](double v) { return static_cast<i64>(std::clamp(v, -0x1p50, 0x1p50)); };
        return {whole(p[0]), whole(p[1])};
    }

    /// Calls `visit(column, row)` for the cells of a grid that the probe passes over, roughly near to far,
    /// until one returns false. The grid's first cell starts at `area.lo`.
    template <class Visit>
    bool march(const Box& area, Point cell, Visit&& visit) const {
        Times times{};
        if (!clip(area, times)) return true;
        const Pair corner{static_cast<double>(area.lo.x), static_cast<double>(area.lo.y)};
        const Pair size{static_cast<double>(cell.x), static_cast<double>(cell.y)};
        const Pair extent{static_cast<double>(area.hi.x - area.lo.x),
                          static_cast<double>(area.hi.y - area.lo.y)};
        const auto cells = [&](std::size_t axis, Times during) {
            const auto index = [&](double at) {
                return static_cast<int>(std::clamp(at - corner[axis], 0.0, extent[axis] - 0.5) / size[axis]);
            };
            const double early = by[axis] * during.first;
            const double late = by[axis] * during.last;
            return std::array{index(lo[axis] + (std::min)(early, late)),
                              index(hi[axis] + (std::max)(early, late))};
        };

        const std::size_t major = std::fabs(by[0]) * size[1] > std::fabs(by[1]) * size[0] ? 0 : 1;
        const std::size_t minor = 1 - major;
        const auto lines = cells(major, times);
        for (int i = 0; i <= lines[1] - lines[0]; ++i) {
            const int line = by[major] < 0 ? lines[1] - i : lines[0] + i;
            const double edge = corner[major] + line * size[major];
            Times during{times.first, (std::min)(times.last, path->limit)};
            if (!clip(major, edge, edge + size[major], during)) {
                if (during.first > path->limit) break;
                continue;
            }
            const auto across = cells(minor, during);
            for (int k = across[0]; k <= across[1]; ++k) {
                if (!(major == 0 ? visit(line, k) : visit(k, line))) return false;
            }
        }
        return true;
    }
};

}  // namespace abut::detail
