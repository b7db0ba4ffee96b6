#include "math/trig.hpp"

#include "math/exact.hpp"

namespace abut::detail {

namespace {

constexpr i64 turn_one = i64{1} << turn_bits;
constexpr i64 half_pi = 0x6487ED5110B4611A;

// The Taylor series, for up to an eighth of a turn.
Turn small_turn(i64 radians) {
    const auto times = [](i64 a, i64 b) { return narrow(product(a, b) >> turn_bits); };
    const i64 square = times(radians, radians);
    i64 cos = turn_one;
    i64 sin = turn_one;
    for (i64 n = 18; n > 0; n -= 2) {
        cos = turn_one - times(times(square, turn_one / (n * (n - 1))), cos);
        sin = turn_one - times(times(square, turn_one / (n * (n + 1))), sin);
    }
    return {cos, times(sin, radians)};
}

}  // namespace

Turn turn_of(i64 steps, i64 steps_per_quarter) {
    steps %= 4 * steps_per_quarter;
    if (steps < 0) steps += 4 * steps_per_quarter;
    const i64 within = steps % steps_per_quarter;
    const i64 nearer = (std::min)(within, steps_per_quarter - within);

    Turn turn;
    if (nearer != 0) turn = small_turn(divide(product(nearer, half_pi), steps_per_quarter).nearest());
    if (2 * within == steps_per_quarter) turn.sin = turn.cos;
    if (nearer != within) turn = {turn.sin, turn.cos};
    for (i64 quarters = steps / steps_per_quarter; quarters > 0; --quarters) turn = {-turn.sin, turn.cos};
    return turn;
}

Point combine(Point u, Point v, Turn turn) {
    const Point weights{turn.cos, turn.sin};
    return {narrow(shift_rounded(dot({u.x, v.x}, weights), turn_bits)),
            narrow(shift_rounded(dot({u.y, v.y}, weights), turn_bits))};
}

}  // namespace abut::detail
