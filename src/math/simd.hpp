// Sixteen signed bytes at a time: SSE2, NEON, or plain loops (with ABUT_SCALAR, or on any other processor).
// All three give the same bits.
#pragma once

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

#endif

}  // namespace abut::detail::simd
