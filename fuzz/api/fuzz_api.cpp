// Reads bytes as a scene and a sequence of calls, and holds every answer against the oracle.
#include "oracle/fault.hpp"
#include "oracle/plays.hpp"

#include <cstdlib>
#include <iostream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using oracle::Op;
    std::vector<Op> every_op;
    for (int op = 0; op <= static_cast<int>(Op::set_tile); ++op) every_op.push_back(static_cast<Op>(op));
    oracle::Dice dice(std::span(data, size));
    try {
        if (dice.one_in(3)) {
            play_abuse(dice, 60);
        } else {
            play_crowd(dice, every_op, 60);
        }
    } catch (const oracle::Fault& fault) {
        std::cerr << fault.what() << '\n';
        std::abort();
    }
    return 0;
}
