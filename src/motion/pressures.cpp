// Each pair presses along its normal, as hard as it takes. Finding the least such pressures is a quadratic
// programme, and a fixed number of rounds of projected gradient descent with momentum (Beck and Teboulle,
// 2009) solves it roughly. A round reads only the last one's shifts, so the order of the pairs does not
// matter.
#include "motion/pressures.hpp"

#include "math/exact.hpp"

namespace abut::detail {

std::span<const Point> Pressures::solve(i64 most) {
    // A queue leans on those at its front with all its weight. With fewer rounds a long one sinks into
    // itself, and with many more it jitters, since it is driven into neighbours that it does not overlap yet.
    constexpr i64 rounds = 28;
    shifts_.assign(walls_ + 1, {0, 0});
    if (!links_.empty()) {
        weigh();
        for (i64 round = 1; round < rounds; ++round) press(unit * (round - 1) / (round + 2));
        press(0);
        slow_down(most);
    }
    return std::span(shifts_).first(walls_);
}

// A round must not overshoot, so a link's share is less the more links press on its two members from one
// direction: by the greater eigenvalue of the sum of their normals' outer products.
void Pressures::weigh() {
    loads_.assign(shifts_.size(), {});
    for (const Link& link : links_) {
        const Point n = link.normal;
        for (const u32 member : {link.a, link.b}) {
            loads_[member].lean += {(n.x * n.x - n.y * n.y) / unit, 2 * n.x * n.y / unit};
            loads_[member].weight += unit;
        }
    }
    loads_[walls_] = {};
    for (Load& load : loads_) load.weight += length(load.lean);
    for (Link& link : links_) link.share = 2 * unit * unit / (loads_[link.a].weight + loads_[link.b].weight);
}

void Pressures::press(i64 momentum) {
    next_shifts_.assign(shifts_.size(), {0, 0});
    for (Link& link : links_) {
        const i64 parted = along(link.normal, shifts_[link.a] - shifts_[link.b]) >> unit_bits;
        const i64 more = ((link.depth - parted) * link.share + unit - 1) >> unit_bits;
        const i64 pressure = std::clamp(link.expected + more, i64{0}, most_pressure);
        link.expected = pressure + ((pressure - link.pressure) * momentum >> unit_bits);
        link.pressure = pressure;
        const Point push{link.normal.x * link.expected >> unit_bits,
                         link.normal.y * link.expected >> unit_bits};
        next_shifts_[link.a] += push;
        next_shifts_[link.b] -= push;
    }
    next_shifts_[walls_] = {0, 0};
    shifts_.swap(next_shifts_);
}

// Each is slowed by as much as its fastest neighbour needs. Were each cut to `most` by itself, all of a heap
// would leave it at one speed, as a ring.
void Pressures::slow_down(i64 most) {
    for (u32 i = 0; i < walls_; ++i) loads_[i].top_speed = loads_[i].speed = length(shifts_[i]);
    for (const Link& link : links_) {
        Load& a = loads_[link.a];
        Load& b = loads_[link.b];
        a.top_speed = (std::max)(a.top_speed, b.speed);
        b.top_speed = (std::max)(b.top_speed, a.speed);
    }
    for (u32 i = 0; i < walls_; ++i) {
        Point& shift = shifts_[i];
        if (loads_[i].top_speed > most) shift = rounded({most, loads_[i].top_speed}, shift);
        while (length_squared(shift) > product(most, most)) shift -= signs(shift);
    }
}

}  // namespace abut::detail
