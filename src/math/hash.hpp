// A 64-bit digest that depends on values alone, never on how memory holds them.
#pragma once

#include "math/grid.hpp"

namespace abut::detail {

class Hash {
public:
    template <class... Values>
    explicit Hash(const Values&... values) {
        add(values...);
    }

    template <class... Values>
    Hash& add(const Values&... values) {
        (take(values), ...);
        return *this;
    }
    [[nodiscard]] u64 value() const { return state_; }

private:
    template <class Integer>
    void take(Integer value) {
        // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
        u64 bits = (state_ ^ static_cast<u64>(value)) + 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        state_ = bits ^ (bits >> 31);
    }
    void take(Point p) { add(p.x, p.y); }
    void take(const Box& b) { add(b.lo, b.hi); }

    u64 state_ = 0;
};

}  // namespace abut::detail
