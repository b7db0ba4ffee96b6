// Steering the compiler. A fast path is one function with nothing rare in it, and no branch that is a
// toss-up.
#pragma once

#include "math/grid.hpp"

// An unoptimised build would only be slower to make and harder to step through, and a 32-bit one far larger.
// g++ flattens all that it can see, which in the two-file form is everything. So any large function that a
// flat one calls must be ABUT_NOINLINE, even in another file.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && defined(__SIZEOF_INT128__)
#define ABUT_FLATTEN __attribute__((flatten))
#else
#define ABUT_FLATTEN
#endif

#if defined(__GNUC__)
#define ABUT_NOINLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define ABUT_NOINLINE __declspec(noinline)
#else
#define ABUT_NOINLINE
#endif

namespace abut::detail {

/// Starts to fetch what will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// `a` where the mask is all ones and `b` where it is zero, without a branch.
constexpr i64 choose(i64 mask, i64 a, i64 b) { return b ^ ((a ^ b) & mask); }
/// All ones if `a < b`, for numbers whose difference fits.
constexpr i64 less_mask(i64 a, i64 b) { return (a - b) >> 63; }

}  // namespace abut::detail
