// What lies in a walker's way, seen from the side: the walker is a point, and each pair of pieces a hurdle.
#pragma once

#include <limits>
#include <vector>

#include "motion/footing.hpp"

namespace abut::detail {

/// Of a hurdle. All that is said of a top holds for a bottom with y negated.
enum Side : std::uint8_t { top_side, bottom_side, no_side };

/// The shifts that would make one of the walker's pieces overlap one of an obstacle's.
struct Hurdle {
    Box bounds;
    Slot slot;
    bool is_one_way;
    std::array<bool, 2> is_traced;

    // In the present stride.
    /// The side that the walker is on.
    Side side;
    /// That side is steep, comes toward the walker and is no step.
    bool is_wall;
    /// It is one-way, and lets the walker in.
    bool is_open;
    i64 start_height;

    Figure figure;
    Piece mine;
    Piece theirs;
    std::array<Profile, 2> profiles;
};

/// How a walker takes ledges.
struct Pace {
    /// It started on a floor and is not rising, so it keeps to any that it is on.
    bool follows;
    /// It has not left the floor since the last stride.
    bool is_grounded;
    i64 step_up;
    i64 step_down;
    /// It pushes crates, and so climbs none.
    bool pushes;

    /// In the air too, pixel slopes are no walls.
    [[nodiscard]] i64 step_in_air() const { return (std::min)(step_up, one_pixel); }
};

/// A vertical step, and then a way ahead on which no hurdle begins, ends or changes its character.
struct Stride {
    i64 step;
    Point to;
    bool is_grounded;
    /// What it stands on ends there.
    bool at_brink;
};

/// Its points are shifts from where the walker was at the last `look`, in the terms of `axes`.
class Track {
public:
    Track(const WorldData& world, const Obstacles& obstacles, const Footing& footing,
          std::vector<Hurdle>& room)
        : world_(world), obstacles_(obstacles), footing_(footing), room_(room) {}

    /// Finds the hurdles that matter within a window. False if there are more than `most`.
    bool look(const Figure& walker, const Axes& axes, const Box& window,
              std::size_t most = std::numeric_limits<std::size_t>::max());

    [[nodiscard]] const Axes& axes() const { return axes_; }
    [[nodiscard]] const Box& window() const { return window_; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Point place_of(const Figure& walker) const { return axes_.local(walker.at - walker_.at); }
    /// A chain can slip between the walker's pieces, where no hurdle is. Then each leg needs a cast too.
    [[nodiscard]] bool has_leaks() const { return has_leaks_; }

    [[nodiscard]] bool is_in_overlap(Point at);
    /// How far the walker can go straight toward one side of the hurdles, up to `most`.
    [[nodiscard]] i64 room(Point at, Side side, i64 most);
    /// Whether it has a floor or, for the bottom side, a ceiling.
    [[nodiscard]] bool is_held(Point at, Side side, i64 step);
    /// Lists those, each body once.
    void list_holds(Point at, Side side, i64 step, std::vector<Touch>& out);
    /// Each is false if there is surely none within touching distance.
    struct Beside {
        bool ceiling = false;
        bool wall_ahead = false;
        bool wall_behind = false;
    };
    [[nodiscard]] Beside beside(Point at);

    /// The next stride toward `goal`. If it gets no further ahead, something is in the way.
    Stride stride(Point from, i64 goal, const Pace& pace);
    /// The walker's height part of the way through the last stride.
    [[nodiscard]] std::optional<i64> height_on_stride(i64 x);
    /// Lists what has stopped the last stride, each body once. A gentle ceiling may do so, but is no wall.
    void list_obstacles(Point at, bool walls_only, std::vector<Touch>& out);
    /// Whether one of those is a slanted face, which is never skirted.
    [[nodiscard]] bool meets_slant(Point at);

private:
    static constexpr i64 lowest = std::numeric_limits<i64>::min() / 4;
    static constexpr i64 signed_by(Side side, i64 y) { return side == top_side ? y : -y; }

    [[nodiscard]] std::span<Hurdle> hurdles() { return {room_.data(), count_}; }
    [[nodiscard]] Axes axes_of(Side side) const { return side == top_side ? axes_ : axes_.upside_down(); }
    [[nodiscard]] Meeting meeting_of(const Hurdle& h) const { return {walker_, h.figure, h.mine, h.theirs}; }
    [[nodiscard]] Figure walker_at(Point at) const { return walker_.shifted(axes_.global(at)); }
    Perch perch_of(Hurdle& h, Side side, Point at) {
        const i64 y = signed_by(side, at.y);
        return {h.slot, meeting_of(h), profile(h, side), axes_of(side), {at.x, y}, y - height(h, side, at.x)};
    }
    void trace(Hurdle& h, Side side);
    const Profile& profile(Hurdle& h, Side side) {
        if (!h.is_traced[side]) trace(h, side);
        return h.profiles[side];
    }
    i64 height(Hurdle& h, Side side, i64 x) { return profile(h, side).height(x); }
    Side side_of(Hurdle& h, Point at);
    /// Whether a side is there for a walker that comes onto it.
    bool bars(Hurdle& h, Side side, i64 x, int face, bool may_be_sunk = true) {
        return !h.is_one_way || lets_rest(h, side, x, face, may_be_sunk);
    }
    bool lets_rest(Hurdle& h, Side side, i64 x, int face, bool may_be_sunk);
    template <class Visit>
    bool each_hold(Point at, Side side, i64 step, Visit&& visit);
    template <class Visit>
    void each_obstacle(Point at, Visit&& visit);
    void add(const Touch& touch, std::vector<Touch>& list) const;

    [[nodiscard]] bool is_pushed(const Hurdle& h) const {
        return pace_.pushes && world_.cores[h.slot].role == Role::crate;
    }
    bool is_grazed(Hurdle& h, Point at);
    bool goes_over(Hurdle& h, Point at);
    bool is_ledge(Hurdle& h, Point at);
    bool bars_step(Hurdle& h, i64 x);
    bool may_climb(Hurdle& h, Side side, Point at, i64 step, bool is_sheer);
    std::optional<i64> over_ledges(Point at, Side side, i64 step);
    i64 sort_hurdles(i64 goal);
    bool find_support(i64 depth);
    i64 before_pinch(i64 end);
    bool reconsider(i64 end, i64 step);
    i64 furthest(i64 end);
    Stride try_stride(Point from, i64 goal, bool is_second_try);
    Stride blocked_at_start(Point from);
    Stride blocked_by_ledge(Point from, i64 goal);

    const WorldData& world_;
    const Obstacles& obstacles_;
    const Footing& footing_;
    /// The first `count_` are in use.
    std::vector<Hurdle>& room_;
    std::size_t count_ = 0;
    Figure walker_{};
    Axes axes_{};
    Box window_{};
    bool has_leaks_ = false;

    // Of the present stride.
    Pace pace_{};
    Point start_{};
    /// How high it has tried to step.
    i64 highest_tried_ = 0;
    /// It takes what it grazes for ground, and not for a roof.
    bool goes_over_ = false;
    bool is_supported_ = false;
    bool has_roof_ = false;
    /// Some hurdle is one-way or steep.
    bool has_doubts_ = false;
    /// The walker is within a one-way hurdle, or on its way into one. Otherwise it meets no seam between
    /// them, though a place that it never gets to may be one.
    bool is_sunk_ = false;
    /// What `height_on_stride` last made of it, walls aside.
    i64 level_ = 0;
};

}  // namespace abut::detail
