// Sixteen signed shorts, or two doubles, at a time: SSE2, NEON, or plain loops (with ABUT_SCALAR, or on any
// other processor).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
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
using ShortArray = std::array<std::int16_t, lanes>;
using WordArray = std::array<u32, lanes>;

// load(a)                the shorts of an array that is aligned to 16
// shorts(v)              the low 16 bits of v, in every lane
// a + b                  which must fit
// a - b                  clamped to a short
// a > b                  -1 where it holds, otherwise 0
// high_product(a, b)     floor(a * b / 65536), where b is not -32768
// negatives(a)           bit i is set if lane i is negative
// least_lanes(a)         bit i is set if no lane is less than lane i
// matches(words, v)      bit i is set if word i is v
// sides(box, p, shift)   (v >> shift) - (p >> shift & -8192) for each side v of the box, clamped to a short
//                        and put in every lane; all the numbers are below 2^31, and none is negative
// raised(p)              p, below 2^51, plus some constant: differences between them are exact
// in_65536ths(a)         less than one off, for numbers below 2^34

#if defined(ABUT_SSE2)

struct Shorts {
    __m128i a;
    __m128i b;
};

template <class T>
__m128i load_at(const T* first) {
    return _mm_load_si128(reinterpret_cast<const __m128i*>(first));
}
inline Shorts twice(__m128i v) { return {v, v}; }

inline Shorts load(const ShortArray& a) { return {load_at(a.data()), load_at(&a[8])}; }
inline Shorts shorts(i64 v) { return twice(_mm_set1_epi16(static_cast<std::int16_t>(v))); }
inline Shorts operator+(Shorts p, Shorts q) { return {_mm_add_epi16(p.a, q.a), _mm_add_epi16(p.b, q.b)}; }
inline Shorts operator-(Shorts p, Shorts q) { return {_mm_subs_epi16(p.a, q.a), _mm_subs_epi16(p.b, q.b)}; }
inline Shorts operator|(Shorts p, Shorts q) { return {_mm_or_si128(p.a, q.a), _mm_or_si128(p.b, q.b)}; }
inline Shorts operator&(Shorts p, Shorts q) { return {_mm_and_si128(p.a, q.a), _mm_and_si128(p.b, q.b)}; }
inline Shorts operator^(Shorts p, Shorts q) { return {_mm_xor_si128(p.a, q.a), _mm_xor_si128(p.b, q.b)}; }
inline Shorts operator>(Shorts p, Shorts q) { return {_mm_cmpgt_epi16(p.a, q.a), _mm_cmpgt_epi16(p.b, q.b)}; }
inline Shorts lesser(Shorts p, Shorts q) { return {_mm_min_epi16(p.a, q.a), _mm_min_epi16(p.b, q.b)}; }
inline Shorts greater(Shorts p, Shorts q) { return {_mm_max_epi16(p.a, q.a), _mm_max_epi16(p.b, q.b)}; }
inline Shorts high_product(Shorts p, Shorts q) {
    return {_mm_mulhi_epi16(p.a, q.a), _mm_mulhi_epi16(p.b, q.b)};
}
inline u32 negatives(Shorts p) { return static_cast<u32>(_mm_movemask_epi8(_mm_packs_epi16(p.a, p.b))); }
inline u32 least_lanes(Shorts p) {
    __m128i v = _mm_min_epi16(p.a, p.b);
    v = _mm_min_epi16(v, _mm_shuffle_epi32(v, 0x4E));
    v = _mm_min_epi16(v, _mm_shuffle_epi32(v, 0xB1));
    v = _mm_min_epi16(v, _mm_or_si128(_mm_slli_epi32(v, 16), _mm_srli_epi32(v, 16)));
    return negatives({_mm_cmpeq_epi16(p.a, v), _mm_cmpeq_epi16(p.b, v)});
}

inline u32 matches(const WordArray& words, u32 v) {
    const auto four = [&](std::size_t i) {
        return _mm_cmpeq_epi32(load_at(&words[i]), _mm_set1_epi32(static_cast<int>(v)));
    };
    return negatives({_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12))});
}

inline std::array<Shorts, 4> sides(const Box& box, Point p, int shift) {
    const auto pair = [](Point q) { return _mm_set_epi64x(0, q.x | q.y << 32); };
    const __m128i count = _mm_cvtsi32_si128(shift);
    const __m128i corner =
        _mm_and_si128(_mm_srl_epi32(_mm_shuffle_epi32(pair(p), 0x44), count), _mm_set1_epi32(-8192));
    __m128i v = _mm_sub_epi32(_mm_srl_epi32(_mm_unpacklo_epi64(pair(box.lo), pair(box.hi)), count), corner);
    v = _mm_packs_epi32(v, v);
    v = _mm_unpacklo_epi16(v, v);
    return {twice(_mm_shuffle_epi32(v, 0x00)), twice(_mm_shuffle_epi32(v, 0x55)),
            twice(_mm_shuffle_epi32(v, 0xAA)), twice(_mm_shuffle_epi32(v, 0xFF))};
}

struct Doubles {
    __m128d v;
};

inline Doubles doubles(double x, double y) { return {_mm_setr_pd(x, y)}; }
inline double x_of(Doubles a) { return _mm_cvtsd_f64(a.v); }
inline double y_of(Doubles a) { return _mm_cvtsd_f64(_mm_unpackhi_pd(a.v, a.v)); }
inline Doubles operator+(Doubles a, Doubles b) { return {_mm_add_pd(a.v, b.v)}; }
inline Doubles operator-(Doubles a, Doubles b) { return {_mm_sub_pd(a.v, b.v)}; }
inline Doubles operator*(Doubles a, Doubles b) { return {_mm_mul_pd(a.v, b.v)}; }
inline Doubles operator/(Doubles a, Doubles b) { return {_mm_div_pd(a.v, b.v)}; }
inline Doubles lesser(Doubles a, Doubles b) { return {_mm_min_pd(a.v, b.v)}; }
inline Doubles greater(Doubles a, Doubles b) { return {_mm_max_pd(a.v, b.v)}; }
inline double norm(Doubles a) {
    const __m128d squares = _mm_mul_pd(a.v, a.v);
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_add_pd(squares, _mm_shuffle_pd(squares, squares, 1))));
}

// Between two powers of two, the bits of a double count in equal steps.
inline Doubles raised(Point p) {
    return {
        _mm_castsi128_pd(_mm_add_epi64(_mm_set_epi64x(p.y, p.x), _mm_castpd_si128(_mm_set1_pd(0x1.8p52))))};
}
inline Point in_65536ths(Doubles a) {
    const __m128d base = _mm_set1_pd(0x1.8p36);
    return std::bit_cast<Point>(
        _mm_sub_epi64(_mm_castpd_si128(_mm_add_pd(a.v, base)), _mm_castpd_si128(base)));
}

#else

#if defined(ABUT_NEON)

struct Shorts {
    int16x8_t a;
    int16x8_t b;
};

inline Shorts load(const ShortArray& a) { return {vld1q_s16(a.data()), vld1q_s16(&a[8])}; }
inline Shorts shorts(i64 v) {
    const int16x8_t all = vdupq_n_s16(static_cast<std::int16_t>(v));
    return {all, all};
}
inline Shorts operator+(Shorts p, Shorts q) { return {vaddq_s16(p.a, q.a), vaddq_s16(p.b, q.b)}; }
inline Shorts operator-(Shorts p, Shorts q) { return {vqsubq_s16(p.a, q.a), vqsubq_s16(p.b, q.b)}; }
inline Shorts operator|(Shorts p, Shorts q) { return {vorrq_s16(p.a, q.a), vorrq_s16(p.b, q.b)}; }
inline Shorts operator&(Shorts p, Shorts q) { return {vandq_s16(p.a, q.a), vandq_s16(p.b, q.b)}; }
inline Shorts operator^(Shorts p, Shorts q) { return {veorq_s16(p.a, q.a), veorq_s16(p.b, q.b)}; }
inline Shorts operator>(Shorts p, Shorts q) {
    return {vreinterpretq_s16_u16(vcgtq_s16(p.a, q.a)), vreinterpretq_s16_u16(vcgtq_s16(p.b, q.b))};
}
inline Shorts lesser(Shorts p, Shorts q) { return {vminq_s16(p.a, q.a), vminq_s16(p.b, q.b)}; }
inline Shorts greater(Shorts p, Shorts q) { return {vmaxq_s16(p.a, q.a), vmaxq_s16(p.b, q.b)}; }
inline Shorts high_product(Shorts p, Shorts q) {
    return {vshrq_n_s16(vqdmulhq_s16(p.a, q.a), 1), vshrq_n_s16(vqdmulhq_s16(p.b, q.b), 1)};
}
inline u32 negatives(Shorts p) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t bits = vandq_u8(vcltzq_s8(vcombine_s8(vqmovn_s16(p.a), vqmovn_s16(p.b))), weights);
    return u32{vaddv_u8(vget_low_u8(bits))} | u32{vaddv_u8(vget_high_u8(bits))} << 8;
}
inline u32 least_lanes(Shorts p) { return negatives(p > shorts(vminvq_s16(vminq_s16(p.a, p.b)))) ^ 0xFFFF; }

inline u32 matches(const WordArray& words, u32 v) {
    const auto four = [&](std::size_t i) {
        return vmovn_u32(vceqq_u32(vld1q_u32(&words[i]), vdupq_n_u32(v)));
    };
    const auto eight = [&](std::size_t i) {
        return vreinterpretq_s16_u16(vcombine_u16(four(i), four(i + 4)));
    };
    return negatives({eight(0), eight(8)});
}

#else

struct Shorts {
    ShortArray v;
};

template <class Lane>
Shorts each_lane(Lane lane) {
    Shorts result{};
    for (std::size_t i = 0; i < lanes; ++i) result.v[i] = static_cast<std::int16_t>(lane(i));
    return result;
}

inline Shorts load(const ShortArray& a) { return {a}; }
inline Shorts shorts(i64 v) {
    return each_lane([&](std::size_t) { return v; });
}
inline Shorts operator+(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] + q.v[i]; });
}
inline Shorts operator-(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return std::clamp<int>(p.v[i] - q.v[i], INT16_MIN, INT16_MAX); });
}
inline Shorts operator|(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] | q.v[i]; });
}
inline Shorts operator&(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] & q.v[i]; });
}
inline Shorts operator^(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] ^ q.v[i]; });
}
inline Shorts operator>(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] > q.v[i] ? -1 : 0; });
}
inline Shorts lesser(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return (std::min)(p.v[i], q.v[i]); });
}
inline Shorts greater(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return (std::max)(p.v[i], q.v[i]); });
}
inline Shorts high_product(const Shorts& p, const Shorts& q) {
    return each_lane([&](std::size_t i) { return p.v[i] * q.v[i] >> 16; });
}
inline u32 negatives(const Shorts& p) {
    u32 bits = 0;
    for (std::size_t i = 0; i < lanes; ++i) bits |= static_cast<u32>(p.v[i] < 0) << i;
    return bits;
}
inline u32 least_lanes(const Shorts& p) {
    return negatives(p > shorts(*std::min_element(p.v.begin(), p.v.end()))) ^ 0xFFFF;
}
inline u32 matches(const WordArray& words, u32 v) {
    return negatives(each_lane([&](std::size_t i) { return words[i] == v ? -1 : 0; }));
}

#endif

inline std::array<Shorts, 4> sides(const Box& box, Point p, int shift) {
    const auto side = [&](i64 v, i64 at) {
        return shorts(std::clamp<i64>((v >> shift) - (at >> shift & -8192), INT16_MIN, INT16_MAX));
    };
    return {side(box.lo.x, p.x), side(box.lo.y, p.y), side(box.hi.x, p.x), side(box.hi.y, p.y)};
}

struct Doubles {
    double x;
    double y;
};

inline Doubles doubles(double x, double y) { return {x, y}; }
inline double x_of(Doubles a) { return a.x; }
inline double y_of(Doubles a) { return a.y; }
inline Doubles operator+(Doubles a, Doubles b) { return {a.x + b.x, a.y + b.y}; }
inline Doubles operator-(Doubles a, Doubles b) { return {a.x - b.x, a.y - b.y}; }
inline Doubles operator*(Doubles a, Doubles b) { return {a.x * b.x, a.y * b.y}; }
inline Doubles operator/(Doubles a, Doubles b) { return {a.x / b.x, a.y / b.y}; }
inline Doubles lesser(Doubles a, Doubles b) { return {(std::min)(a.x, b.x), (std::min)(a.y, b.y)}; }
inline Doubles greater(Doubles a, Doubles b) { return {(std::max)(a.x, b.x), (std::max)(a.y, b.y)}; }
inline double norm(Doubles a) { return std::sqrt(a.x * a.x + a.y * a.y); }
inline Doubles raised(Point p) { return {static_cast<double>(p.x), static_cast<double>(p.y)}; }
inline Point in_65536ths(Doubles a) { return {static_cast<i64>(a.x * 65536), static_cast<i64>(a.y * 65536)}; }

#endif

inline Doubles doubles(double v) { return doubles(v, v); }
inline Doubles doubles(Point p) { return doubles(static_cast<double>(p.x), static_cast<double>(p.y)); }

}  // namespace abut::detail::simd
