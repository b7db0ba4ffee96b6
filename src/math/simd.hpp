// Sixteen signed bytes or shorts at a time: SSE2, NEON, or plain loops (with ABUT_SCALAR, or on any other
// processor). All three give the same bits.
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

// load(a)                the bytes of an array that is aligned to 16
// byte_mask(v)           v, which is 0 or -1, in every lane
// shorts(v)              v, which must fit, in every lane
// a > b                  -1 where it holds, otherwise 0
// negatives(a)           bit i is set if lane i is negative, or if word i has its top bit set
// matches(a, v)          bit i is set if word i is v
// joined(high, low)      shorts from their two bytes
// a - b                  clamped to a short
// high_product(a, b)     floor(a * b / 65536), where b is not -32768
// least(a, skip)         in every lane, the least of a (none negative) where skip is 0 and not -1
// corners(box)           a box with no negative coordinate, for `sides`
// sides(box, p, shift)   (v >> shift) - (p >> shift & ~127), which must fit 32 bits, for each side v of the
//                        box: clamped to -1 ... 127 and put in every lane

#if defined(ABUT_SSE2)

struct Bytes {
    __m128i v;
};
struct Shorts {
    __m128i a;
    __m128i b;
};
struct Corners {
    __m128i lo;
    __m128i hi;
};

inline Bytes load(const ByteArray& a) { return {_mm_load_si128(reinterpret_cast<const __m128i*>(a.data()))}; }
inline Bytes byte_mask(i64 v) { return {_mm_set1_epi32(static_cast<int>(v))}; }
inline Bytes operator~(Bytes a) { return {_mm_xor_si128(a.v, _mm_set1_epi8(-1))}; }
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
        Bytes{_mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)))});
}
inline u32 negatives(const WordArray& a) {
    return negative_words(a, [](__m128i words) { return words; });
}
inline u32 matches(const WordArray& a, u32 v) {
    return negative_words(
        a, [&](__m128i words) { return _mm_cmpeq_epi32(words, _mm_set1_epi32(static_cast<int>(v))); });
}

inline Shorts shorts(i64 v) {
    const __m128i all = _mm_set1_epi16(static_cast<std::int16_t>(v));
    return {all, all};
}
inline Shorts joined(Bytes high, Bytes low) {
    return {_mm_unpacklo_epi8(low.v, high.v), _mm_unpackhi_epi8(low.v, high.v)};
}
inline Shorts operator-(Shorts p, Shorts q) { return {_mm_subs_epi16(p.a, q.a), _mm_subs_epi16(p.b, q.b)}; }
inline Shorts operator>(Shorts p, Shorts q) { return {_mm_cmpgt_epi16(p.a, q.a), _mm_cmpgt_epi16(p.b, q.b)}; }
inline Shorts lesser(Shorts p, Shorts q) { return {_mm_min_epi16(p.a, q.a), _mm_min_epi16(p.b, q.b)}; }
inline Shorts greater(Shorts p, Shorts q) { return {_mm_max_epi16(p.a, q.a), _mm_max_epi16(p.b, q.b)}; }
inline Shorts high_product(Shorts p, Shorts q) {
    return {_mm_mulhi_epi16(p.a, q.a), _mm_mulhi_epi16(p.b, q.b)};
}
inline u32 negatives(Shorts p) { return negatives(Bytes{_mm_packs_epi16(p.a, p.b)}); }
inline Shorts least(Shorts p, Shorts skip) {
    __m128i v = _mm_min_epi16(_mm_or_si128(p.a, _mm_srli_epi16(skip.a, 1)),
                              _mm_or_si128(p.b, _mm_srli_epi16(skip.b, 1)));
    v = _mm_min_epi16(v, _mm_shuffle_epi32(v, 0x4E));
    v = _mm_min_epi16(v, _mm_shuffle_epi32(v, 0xB1));
    v = _mm_min_epi16(v, _mm_shufflehi_epi16(_mm_shufflelo_epi16(v, 0xB1), 0xB1));
    return {v, v};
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
inline Bytes bytes(i64 v) { return {vdupq_n_s8(static_cast<std::int8_t>(v))}; }
inline Bytes operator~(Bytes a) { return {vmvnq_s8(a.v)}; }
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
    return negatives(Bytes{vreinterpretq_s8_u8(vcombine_u8(eight(0), eight(8)))});
}
inline u32 negatives(const WordArray& a) {
    return negative_words(a, [](uint32x4_t words) { return words; });
}
inline u32 matches(const WordArray& a, u32 v) {
    return negative_words(a, [&](uint32x4_t words) { return vceqq_u32(words, vdupq_n_u32(v)); });
}

struct Shorts {
    int16x8_t a;
    int16x8_t b;
};

inline Shorts shorts(i64 v) {
    const int16x8_t all = vdupq_n_s16(static_cast<std::int16_t>(v));
    return {all, all};
}
inline Shorts joined(Bytes high, Bytes low) {
    return {vreinterpretq_s16_s8(vzip1q_s8(low.v, high.v)), vreinterpretq_s16_s8(vzip2q_s8(low.v, high.v))};
}
inline Shorts operator-(Shorts p, Shorts q) { return {vqsubq_s16(p.a, q.a), vqsubq_s16(p.b, q.b)}; }
inline Shorts operator>(Shorts p, Shorts q) {
    return {vreinterpretq_s16_u16(vcgtq_s16(p.a, q.a)), vreinterpretq_s16_u16(vcgtq_s16(p.b, q.b))};
}
inline Shorts lesser(Shorts p, Shorts q) { return {vminq_s16(p.a, q.a), vminq_s16(p.b, q.b)}; }
inline Shorts greater(Shorts p, Shorts q) { return {vmaxq_s16(p.a, q.a), vmaxq_s16(p.b, q.b)}; }
inline Shorts high_product(Shorts p, Shorts q) {
    return {vshrq_n_s16(vqdmulhq_s16(p.a, q.a), 1), vshrq_n_s16(vqdmulhq_s16(p.b, q.b), 1)};
}
inline u32 negatives(Shorts p) { return negatives(Bytes{vcombine_s8(vqmovn_s16(p.a), vqmovn_s16(p.b))}); }
inline Shorts least(Shorts p, Shorts skip) {
    const auto kept = [](int16x8_t v, int16x8_t out) { return vreinterpretq_u16_s16(vorrq_s16(v, out)); };
    return shorts(vminvq_u16(vminq_u16(kept(p.a, skip.a), kept(p.b, skip.b))) & INT16_MAX);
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
inline Bytes bytes(i64 v) {
    return each_lane([&](std::size_t) { return v; });
}
inline Bytes operator~(Bytes a) {
    return each_lane([&](std::size_t i) { return ~a.v[i]; });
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

struct Shorts {
    std::array<std::int16_t, lanes> v;
};

template <class Lane>
Shorts each_short(Lane lane) {
    Shorts result{};
    for (std::size_t i = 0; i < lanes; ++i) result.v[i] = static_cast<std::int16_t>(lane(i));
    return result;
}

inline Shorts shorts(i64 v) {
    return each_short([&](std::size_t) { return v; });
}
inline Shorts joined(Bytes high, Bytes low) {
    return each_short([&](std::size_t i) { return high.v[i] * 256 + (low.v[i] & 0xFF); });
}
inline Shorts operator-(const Shorts& p, const Shorts& q) {
    return each_short([&](std::size_t i) { return std::clamp<int>(p.v[i] - q.v[i], INT16_MIN, INT16_MAX); });
}
inline Shorts operator>(const Shorts& p, const Shorts& q) {
    return each_short([&](std::size_t i) { return p.v[i] > q.v[i] ? -1 : 0; });
}
inline Shorts lesser(const Shorts& p, const Shorts& q) {
    return each_short([&](std::size_t i) { return (std::min)(p.v[i], q.v[i]); });
}
inline Shorts greater(const Shorts& p, const Shorts& q) {
    return each_short([&](std::size_t i) { return (std::max)(p.v[i], q.v[i]); });
}
inline Shorts high_product(const Shorts& p, const Shorts& q) {
    return each_short([&](std::size_t i) { return p.v[i] * q.v[i] >> 16; });
}
inline u32 negatives(const Shorts& p) {
    return negatives(each_lane([&](std::size_t i) { return p.v[i] >> 8; }));
}
inline Shorts least(const Shorts& p, const Shorts& skip) {
    int result = INT16_MAX;
    for (std::size_t i = 0; i < lanes; ++i) result = (std::min)(result, (p.v[i] | skip.v[i]) & INT16_MAX);
    return shorts(result);
}

#endif

using Corners = Box;

inline Bytes byte_mask(i64 v) { return bytes(v); }
inline Corners corners(const Box& box) { return box; }

inline std::array<Bytes, 4> sides(const Corners& box, Point p, int shift) {
    const auto side = [&](i64 v, i64 at) {
        return bytes(std::clamp<i64>((v >> shift) - (at >> shift & ~127), -1, 127));
    };
    return {side(box.lo.x, p.x), side(box.lo.y, p.y), side(box.hi.x, p.x), side(box.hi.y, p.y)};
}

#endif

}  // namespace abut::detail::simd
