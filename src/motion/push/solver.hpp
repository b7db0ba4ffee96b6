// The least displacements that keep a set of planes between some bodies. This is the catching-up scheme of
// Moreau, as Maury and Venel use it for crowds, in integers.
#pragma once

#include <abut/callback.hpp>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "motion/push/divide.hpp"
#include "motion/push/groups.hpp"

namespace abut::detail::pushing {

inline constexpr u32 none = ~u32{0};

inline constexpr std::array<i64 Point::*, 2> axes{&Point::x, &Point::y};

inline Point held_within(Point p, const Box& range) {
    return {std::clamp(p.x, range.lo.x, range.hi.x), std::clamp(p.y, range.lo.y, range.hi.y)};
}

inline i64 to_whole(i64 fine) { return (fine + fine_step / 2) & -fine_step; }

class Solver {
public:
    struct Body {
        /// In grid steps. One that is not loose gets just what it wishes.
        Point wish{0, 0};
        Point moved{0, 0};
        /// How it moved before the wishes changed. A knot with no better answer goes back to that.
        Point last_answer{0, 0};
        bool loose = false;
        bool is_idle = false;
        /// Of the first in a knot: some plane in that does not hold.
        bool is_broken = false;
        u32 plane_count = 0;
        u32 knot = 0;

        // In fine steps: `at` is `pull`, which is `aim` plus the forces, held within `range`.
        Point at{0, 0};
        Point pull{0, 0};
        Point last_pull{0, 0};
        Point aim{0, 0};
        Box range{};
    };

    /// It holds while `a` comes no more than `room` nearer to `b` along the normal.
    struct Plane {
        u32 a;
        u32 b;
        Point normal;
        i64 room;
        i64 force = 0;
        i64 last_force = 0;
        /// The most clearance that it keeps, to round in: what it had, until it has once been broken. A level
        /// or upright one needs none.
        i64 kept = 0;
        i64 most_kept = 0;
        /// How many of its bodies are loose.
        std::uint8_t loose = 0;
        /// After a success, it has moved or held a body. After a failure, it is to blame.
        bool bears = false;
        /// The sweeps have found no answer for its knot.
        bool is_rough = false;
        /// After a failure, the same for planes that are to blame together.
        u32 knot = 0;
    };

    enum class Effort : std::uint8_t {
        full,
        strict,  ///< No extra speed for rounding, by which tiny strides could creep through a jam.
        plain,   ///< Nor any sweeps.
    };
    enum class Answer : std::uint8_t { found, jammed_along_axes, jammed };

    std::vector<Body> bodies;
    std::vector<Plane> planes;
    /// Counts the planes visited.
    i64 work = 0;

    void reserve(std::size_t count);
    void clear();
    /// `place` is where a level or upright plane lies along its axis.
    void add(const Plane& plane, i64 place);
    /// Those planes hold nothing from now on.
    void release(Callback<bool(u32 index)> is_released);
    /// For when the wishes have changed, and the last solve is no guide.
    void forget();
    /// For a stride of `pace` grid steps. It starts from the forces of the last solve.
    Answer solve(i64 pace, Effort effort);
    [[nodiscard]] static i64 slack(const Plane& plane, Point a, Point b) {
        return plane.room + fine_along(plane.normal, a - b);
    }

private:
    /// A level or upright plane, with the body on its greater side.
    struct Stop {
        i64 place;
        u32 plane;
        u32 ahead;
        u32 behind;
        i64 room;
    };
    struct Sweep {
        i64 worst = 0;
        I128 agreement = 0;
    };

    [[nodiscard]] bool holds(const Plane& plane) const {
        return slack(plane, bodies[plane.a].moved, bodies[plane.b].moved) >= 0;
    }
    template <class Mend>
    void mend(bool forward, Mend&& mend_one);
    void make_way(Point Body::* field);
    bool bound(i64 cap);
    void start();
    void press(Plane& plane, i64 more);
    Sweep sweep(i64 clearance, bool everywhere);
    void coast(i64 share);
    void recount();
    bool settle();
    [[nodiscard]] I128 leeway(const Plane& plane) const;
    [[nodiscard]] static I128 leeway(const Body& body);
    [[nodiscard]] bool is_hopeless() const;
    bool relax(i64 pace);
    void put_back_idle();
    void mark_bearing();

    // knots.cpp
    void tie_knots(bool only_bearing);
    bool go_along(const Plane& plane);
    void go_as_one(bool with_wishes);
    bool find_broken();
    void take_back_excess();
    bool fall_back();
    void blame();
    void acquit();

    Groups knots_;
    /// Of each knot.
    std::vector<I128> leeways_;
    std::array<std::vector<Stop>, 2> stops_;
    bool sorted_ = true;
    i64 sweeps_done_ = 0;
};

// Calls `mend_one(stop, axis)` until none changes anything. In order of place, one pass does for convex
// bodies.
template <class Mend>
void Solver::mend(bool forward, Mend&& mend_one) {
    for (std::size_t k = 0; k < 2; ++k) {
        const std::vector<Stop>& stops = stops_[k];
        bool changed = true;
        for (std::size_t pass = 0; pass <= stops.size() && std::exchange(changed, false); ++pass) {
            for (std::size_t i = 0; i < stops.size(); ++i)
                changed = mend_one(stops[forward ? i : stops.size() - 1 - i], axes[k]) || changed;
        }
    }
}

}  // namespace abut::detail::pushing
