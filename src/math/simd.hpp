// Sixteen signed bytes at a time: SSE2, NEON, or plain loops (with ABUT_SCALAR, or on any other processor).
// All three give the same bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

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
using WordArray = std::array<std::uint32_t, lanes>;

// load(a)         the bytes of an array that is aligned to 16
// splat(v)        v in every lane
// a > b           -1 where it holds, otherwise 0
// negatives(a)    bit i is set if lane i is negative
// matches(a, v)   bit i is set if word i is v
// excess(x, a, y, b, c)   floor(x * a / 256) + floor(y * b / 256) - c, for a, b and c within 2^14 of zero,
// and
//                         clamped to a byte

#if defined(ABUT_SSE2)

struct Bytes {
    __m128i v;
};

inline Bytes load(const ByteArray& a) { return {_mm_load_si128(reinterpret_cast<const __m128i*>(a.data()))}; }
inline Bytes splat(std::int8_t v) { return {_mm_set1_epi8(v)}; }
inline Bytes operator>(Bytes a, Bytes b) { return {_mm_cmpgt_epi8(a.v, b.v)}; }
inline Bytes operator|(Bytes a, Bytes b) { return {_mm_or_si128(a.v, b.v)}; }
inline Bytes operator&(Bytes a, Bytes b) { return {_mm_and_si128(a.v, b.v)}; }
inline std::uint32_t negatives(Bytes a) { return static_cast<std::uint32_t>(_mm_movemask_epi8(a.v)); }

inline std::uint32_t matches(const WordArray& a, std::uint32_t v) {
    const auto four = [&](std::size_t i) {
        return _mm_cmpeq_epi32(_mm_load_si128(reinterpret_cast<const __m128i*>(&a[i])),
                               _mm_set1_epi32(static_cast<int>(v)));
    };
    return negatives(
        {_mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)))});
}

inline Bytes excess(Bytes x, std::int16_t a, Bytes y, std::int16_t b, std::int16_t c) {
    const __m128i zero = _mm_setzero_si128();
    const auto half = [&](__m128i xs, __m128i ys) {
        const __m128i sum =
            _mm_add_epi16(_mm_mulhi_epi16(xs, _mm_set1_epi16(a)), _mm_mulhi_epi16(ys, _mm_set1_epi16(b)));
        return _mm_sub_epi16(sum, _mm_set1_epi16(c));
    };
    return {_mm_packs_epi16(half(_mm_unpacklo_epi8(zero, x.v), _mm_unpacklo_epi8(zero, y.v)),
                            half(_mm_unpackhi_epi8(zero, x.v), _mm_unpackhi_epi8(zero, y.v)))};
}

#elif defined(ABUT_NEON)

struct Bytes {
    int8x16_t v;
};

inline Bytes load(const ByteArray& a) { return {vld1q_s8(a.data())}; }
inline Bytes splat(std::int8_t v) { return {vdupq_n_s8(v)}; }
inline Bytes operator>(Bytes a, Bytes b) { return {vreinterpretq_s8_u8(vcgtq_s8(a.v, b.v))}; }
inline Bytes operator|(Bytes a, Bytes b) { return {vorrq_s8(a.v, b.v)}; }
inline Bytes operator&(Bytes a, Bytes b) { return {vandq_s8(a.v, b.v)}; }

inline std::uint32_t negatives(Bytes a) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t bits = vandq_u8(vcltzq_s8(a.v), weights);
    return std::uint32_t{vaddv_u8(vget_low_u8(bits))} | std::uint32_t{vaddv_u8(vget_high_u8(bits))} << 8;
}

inline std::uint32_t matches(const WordArray& a, std::uint32_t v) {
    const auto four = [&](std::size_t i) { return vmovn_u32(vceqq_u32(vld1q_u32(&a[i]), vdupq_n_u32(v))); };
    const auto eight = [&](std::size_t i) { return vmovn_u16(vcombine_u16(four(i), four(i + 4))); };
    return negatives({vreinterpretq_s8_u8(vcombine_u8(eight(0), eight(8)))});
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

inline std::uint32_t negatives(Bytes a) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < lanes; ++i) bits |= static_cast<std::uint32_t>(a.v[i] < 0) << i;
    return bits;
}

inline std::uint32_t matches(const WordArray& a, std::uint32_t v) {
    return negatives(each_lane([&](std::size_t i) { return a[i] == v ? -1 : 0; }));
}

inline Bytes excess(Bytes x, std::int16_t a, Bytes y, std::int16_t b, std::int16_t c) {
    return each_lane(
        [&](std::size_t i) { return std::clamp((x.v[i] * a >> 8) + (y.v[i] * b >> 8) - c, -128, 127); });
}

#endif

}  // namespace abut::detail::simd
