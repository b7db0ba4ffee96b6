// Sixteen signed bytes at a time: SSE2, NEON, or plain loops (with ABUT_SCALAR, or on any other processor).
// All three give the same bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "math/grid.hpp"

#if !defined(ABUT_SCALAR) && \
    (defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2))
#define ABUT_SSE2
#include <emmintrin.h>
#elif !defined(ABUT_SCALAR) && (defined(__aarch64__) || defined(_M_ARM64))
#define ABUT_NEON
#include <arm_neon.h>
#endif

namespace abut::detail::simd {

inline constexpr std::size_t lanes = 16;
using ByteArray = std::array<std::int8_t, lanes>;
using WordArray = std::array<u32, lanes>;

// load(a)                 the bytes of an array that is aligned to 16
// a > b                   -1 where it holds, otherwise 0
// negatives(a)            bit i is set if lane i is negative, or if word i has its top bit set
// matches(a, v)           bit i is set if word i is v
// factor(v)               v, which is within 2^14 of zero, for `excess`
// excess(x, a, y, b, c)   floor(x * a / 256) + floor(y * b / 256) - c, clamped to a byte
// corners(box)            a box with no negative coordinate, for `sides`
// sides(box, p, shift)    (v >> shift) - (p >> shift & ~127) for each side v of the box, which must fit 32
// bits,
//                         clamped to -1 ... 127 and put in every lane

#if defined(ABUT_SSE2)

struct Bytes {
    __m128i v;
};
struct Factor {
    __m128i v;
};
struct Corners {
    __m128i lo;
    __m128i hi;
};

inline Bytes load(const ByteArray& a) { return {_mm_load_si128(reinterpret_cast<const __m128i*>(a.data()))}; }
inline Bytes operator>(Bytes a, Bytes b) { return {_mm_cmpgt_epi8(a.v, b.v)}; }
inline Bytes operator|(Bytes a, Bytes b) { return {_mm_or_si128(a.v, b.v)}; }
inline Bytes operator&(Bytes a, Bytes b) { return {_mm_and_si128(a.v, b.v)}; }
inline u32 negatives(Bytes a) { return static_cast<u32>(_mm_movemask_epi8(a.v)); }

template <class Map>
u32 negative_words(const WordArray& a, Map map) {
    const auto four = [&](std::size_t i) {
        return map(_mm_load_si128(reinterpret_cast<const __m128i*>(&a[i])));
    };
    return negatives(
        {_mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)))});
}
inline u32 negatives(const WordArray& a) {
    return negative_words(a, [](__m128i words) { return words; });
}
inline u32 matches(const WordArray& a, u32 v) {
    return negative_words(
        a, [&](__m128i words) { return _mm_cmpeq_epi32(words, _mm_set1_epi32(static_cast<int>(v))); });
}

inline Factor factor(i64 v) { return {_mm_set1_epi16(static_cast<std::int16_t>(v))}; }

inline Bytes excess(Bytes x, Factor a, Bytes y, Factor b, Factor c) {
    const __m128i zero = _mm_setzero_si128();
    const auto half = [&](__m128i xs, __m128i ys) {
        return _mm_sub_epi16(_mm_add_epi16(_mm_mulhi_epi16(xs, a.v), _mm_mulhi_epi16(ys, b.v)), c.v);
    };
    return {_mm_packs_epi16(half(_mm_unpacklo_epi8(zero, x.v), _mm_unpacklo_epi8(zero, y.v)),
                            half(_mm_unpackhi_epi8(zero, x.v), _mm_unpackhi_epi8(zero, y.v)))};
}

inline Corners corners(const Box& box) {
    return {_mm_set_epi64x(box.lo.y, box.lo.x), _mm_set_epi64x(box.hi.y, box.hi.x)};
}

inline std::array<Bytes, 4> sides(const Corners& box, Point p, int shift) {
    const __m128i count = _mm_cvtsi32_si128(shift);
    const auto shifted = [&](__m128i v) { return _mm_castsi128_ps(_mm_srl_epi64(v, count)); };
    const auto low_words = [](__m128 a, __m128 b) { return _mm_castps_si128(_mm_shuffle_ps(a, b, 0x88)); };
    const __m128 at = shifted(_mm_set_epi64x(p.y, p.x));
    __m128i v = _mm_sub_epi32(low_words(shifted(box.lo), shifted(box.hi)),
                              _mm_and_si128(low_words(at, at), _mm_set1_epi32(~127)));
    v = _mm_max_epi16(_mm_packs_epi32(v, v), _mm_set1_epi16(-1));
    v = _mm_unpacklo_epi16(v, v);
    v = _mm_packs_epi16(v, v);
    v = _mm_unpacklo_epi8(v, v);
    return {{{_mm_shuffle_epi32(v, 0x00)},
             {_mm_shuffle_epi32(v, 0x55)},
             {_mm_shuffle_epi32(v, 0xAA)},
             {_mm_shuffle_epi32(v, 0xFF)}}};
}

#else

#if defined(ABUT_NEON)

struct Bytes {
    int8x16_t v;
};

inline Bytes load(const ByteArray& a) { return {vld1q_s8(a.data())}; }
inline Bytes splat(std::int8_t v) { return {vdupq_n_s8(v)}; }
inline Bytes operator>(Bytes a, Bytes b) { return {vreinterpretq_s8_u8(vcgtq_s8(a.v, b.v))}; }
inline Bytes operator|(Bytes a, Bytes b) { return {vorrq_s8(a.v, b.v)}; }
inline Bytes operator&(Bytes a, Bytes b) { return {vandq_s8(a.v, b.v)}; }

inline u32 negatives(Bytes a) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t bits = vandq_u8(vcltzq_s8(a.v), weights);
    return u32{vaddv_u8(vget_low_u8(bits))} | u32{vaddv_u8(vget_high_u8(bits))} << 8;
}

template <class Map>
u32 negative_words(const WordArray& a, Map map) {
    const auto four = [&](std::size_t i) { return vshrn_n_u32(map(vld1q_u32(&a[i])), 16); };
    const auto eight = [&](std::size_t i) { return vshrn_n_u16(vcombine_u16(four(i), four(i + 4)), 8); };
    return negatives({vreinterpretq_s8_u8(vcombine_u8(eight(0), eight(8)))});
}
inline u32 negatives(const WordArray& a) {
    return negative_words(a, [](uint32x4_t words) { return words; });
}
inline u32 matches(const WordArray& a, u32 v) {
    return negative_words(a, [&](uint32x4_t words) { return vceqq_u32(words, vdupq_n_u32(v)); });
}

inline Bytes excess(Bytes x, std::int16_t a, Bytes y, std::int16_t b, std::int16_t c) {
    const auto half = [&](int8x8_t xs, int8x8_t ys) {
        const int16x8_t sum =
            vaddq_s16(vqdmulhq_n_s16(vshll_n_s8(xs, 7), a), vqdmulhq_n_s16(vshll_n_s8(ys, 7), b));
        return vqmovn_s16(vsubq_s16(sum, vdupq_n_s16(c)));
    };
    return {
        vcombine_s8(half(vget_low_s8(x.v), vget_low_s8(y.v)), half(vget_high_s8(x.v), vget_high_s8(y.v)))};
}

#else

struct Bytes {
    ByteArray v;
};

template <class Lane>
Bytes each_lane(Lane lane) {
    Bytes result{};
    for (std::size_t i = 0; i < lanes; ++i) result.v[i] = static_cast<std::int8_t>(lane(i));
    return result;
}

inline Bytes load(const ByteArray& a) { return {a}; }
inline Bytes splat(std::int8_t v) {
    return each_lane([&](std::size_t) { return v; });
}
inline Bytes operator>(Bytes a, Bytes b) {
    return each_lane([&](std::size_t i) { return a.v[i] > b.v[i] ? -1 : 0; });
}
inline Bytes operator|(Bytes a, Bytes b) {
    return each_lane([&](std::size_t i) { return a.v[i] | b.v[i]; });
}
inline Bytes operator&(Bytes a, Bytes b) {
    return each_lane([&](std::size_t i) { return a.v[i] & b.v[i]; });
}

inline u32 negatives(Bytes a) {
    u32 bits = 0;
    for (std::size_t i = 0; i < lanes; ++i) bits |= static_cast<u32>(a.v[i] < 0) << i;
    return bits;
}
inline u32 negatives(const WordArray& a) {
    return negatives(each_lane([&](std::size_t i) { return a[i] >> 31 != 0 ? -1 : 0; }));
}
inline u32 matches(const WordArray& a, u32 v) {
    return negatives(each_lane([&](std::size_t i) { return a[i] == v ? -1 : 0; }));
}

inline Bytes excess(Bytes x, std::int16_t a, Bytes y, std::int16_t b, std::int16_t c) {
    return each_lane(
        [&](std::size_t i) { return std::clamp((x.v[i] * a >> 8) + (y.v[i] * b >> 8) - c, -128, 127); });
}

#endif

using Factor = std::int16_t;
using Corners = Box;

inline Factor factor(i64 v) { return static_cast<Factor>(v); }
inline Corners corners(const Box& box) { return box; }

inline std::array<Bytes, 4> sides(const Corners& box, Point p, int shift) {
    const auto side = [&](i64 v, i64 at) {
        return splat(static_cast<std::int8_t>(std::clamp<i64>((v >> shift) - (at >> shift & ~127), -1, 127)));
    };
    return {side(box.lo.x, p.x), side(box.lo.y, p.y), side(box.hi.x, p.x), side(box.hi.y, p.y)};
}

#endif

}  // namespace abut::detail::simd
