// The 128-bit integer of compilers that have none.
#include "math/wide.hpp"

#include <gtest/gtest.h>

namespace abut::detail {
namespace {

TEST(Wide, ShiftsByAnyCountAsByOneBitAtATime) {
    for (const Wide<2> start :
         {Wide<2>(0x9E37'79B9'7F4A'7C15, 0x1234'5678'9ABC'DEF1), Wide<2>(3, ~u64{0} << 61)}) {
        Wide<2> left = start;
        Wide<2> right = start;
        for (int bits = 0; bits < 128; ++bits, left = left + left, right = right >> 1) {
            ASSERT_TRUE((start << bits) == left) << bits;
            ASSERT_TRUE((start >> bits) == right) << bits;
        }
    }
}

}  // namespace
}  // namespace abut::detail
