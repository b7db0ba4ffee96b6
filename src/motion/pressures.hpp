// The shifts that part the overlapping pairs of a crowd, all together. It knows no shapes.
#pragma once

#include <span>
#include <vector>

#include "math/grid.hpp"

namespace abut::detail {

class Pressures {
public:
    static constexpr int unit_bits = 20;
    /// The length of a normal.
    static constexpr i64 unit = i64{1} << unit_bits;

    /// Starts afresh, with members numbered from 0.
    void clear(u32 members) {
        walls_ = members;
        links_.clear();
    }
    /// `a` is to go `depth` further along the normal than `b` does.
    void add_pair(u32 a, u32 b, Point normal, i64 depth) {
        links_.push_back({a, b, normal, (std::min)(depth, most_depth)});
    }
    /// It may go no more than `gap` against the normal.
    void add_wall(u32 member, Point normal, i64 gap) {
        if (gap < most_depth) add_pair(member, walls_, normal, -gap);
    }

    /// Each member's shift, which is no longer than `most`.
    std::span<const Point> solve(i64 most);

private:
    // These keep every product within a word.
    static constexpr i64 most_depth = 4096 * one_pixel;
    static constexpr i64 most_pressure = 64 * most_depth;

    struct Link {
        u32 a;
        u32 b;
        Point normal;
        i64 depth;
        /// How much of what is left of the depth a round adds to the pressure, out of `unit`.
        i64 share = 0;
        i64 pressure = 0;
        /// The pressure, carried on by its momentum.
        i64 expected = 0;
    };

    struct Load {
        /// The sum of its links' normals, with their angles doubled.
        Point lean{0, 0};
        i64 weight = 0;
        i64 speed = 0;
        /// Of it and those linked to it.
        i64 top_speed = 0;
    };

    void weigh();
    void press(i64 momentum);
    void slow_down(i64 most);

    /// A last member that never moves.
    u32 walls_ = 0;
    std::vector<Link> links_;
    std::vector<Load> loads_;
    std::vector<Point> shifts_;
    std::vector<Point> next_shifts_;
};

}  // namespace abut::detail
