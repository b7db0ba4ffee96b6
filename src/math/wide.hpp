// Signed integers of 128 and 256 bits. This is the one file that knows what the compiler offers for them.
#pragma once

#include <array>
#include <compare>
#include <cstddef>

#include "math/grid.hpp"

#if defined(__SIZEOF_INT128__) && !defined(ABUT_NO_INT128) && !defined(_MSC_VER)
#define ABUT_HAS_INT128
#elif defined(_MSC_VER) && defined(_M_X64) && !defined(ABUT_NO_INT128)
#define ABUT_HAS_UMUL128
#include <intrin.h>
#endif

namespace abut::detail {

struct Halves {
    u64 low;
    u64 high;
};

inline Halves full_product(u64 a, u64 b) {
#if defined(ABUT_HAS_INT128)
    __extension__ using U128 = unsigned __int128;
    const U128 product = static_cast<U128>(a) * b;
    return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
#elif defined(ABUT_HAS_UMUL128)
    Halves product{};
    product.low = _umul128(a, b, &product.high);
    return product;
#else
    constexpr u64 half = 0xFFFFFFFF;
    const u64 low = (a & half) * (b & half);
    const u64 middle = (a >> 32) * (b & half) + (low >> 32);
    const u64 other = (a & half) * (b >> 32) + (middle & half);
    return {(other << 32) | (low & half), (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32)};
#endif
}

/// Two's complement in N words, lowest first. Like a built-in type it is not initialised by default.
template <std::size_t N>
struct Wide {
    std::array<u64, N> words;

    Wide() = default;
    constexpr Wide(i64 value) : Wide(static_cast<u64>(value), static_cast<u64>(value >> 63)) {}
    constexpr Wide(u64 low, u64 high) : words{low, high} {
        for (std::size_t i = 2; i < N; ++i) words[i] = static_cast<u64>(static_cast<i64>(high) >> 63);
    }

    constexpr explicit operator i64() const { return static_cast<i64>(words[0]); }
    [[nodiscard]] constexpr i64 top() const { return static_cast<i64>(words[N - 1]); }

    friend constexpr bool operator==(const Wide& a, const Wide& b) { return a.words == b.words; }
    friend constexpr std::strong_ordering operator<=>(const Wide& a, const Wide& b) {
        if (a.top() != b.top()) return a.top() <=> b.top();
        for (std::size_t i = N - 1; i-- > 0;) {
            if (a.words[i] != b.words[i]) return a.words[i] <=> b.words[i];
        }
        return std::strong_ordering::equal;
    }

    friend constexpr Wide operator+(Wide a, const Wide& b) {
        u64 carry = 0;
        for (std::size_t i = 0; i < N; ++i) {
            const u64 addend = b.words[i] + carry;
            a.words[i] += addend;
            carry = static_cast<u64>(addend < carry) + static_cast<u64>(a.words[i] < addend);
        }
        return a;
    }
    friend constexpr Wide operator-(Wide a) {
        for (u64& word : a.words) word = ~word;
        return a + 1;
    }
    friend constexpr Wide operator-(const Wide& a, const Wide& b) { return a + -b; }

    friend Wide operator*(const Wide& a, const Wide& b) {
        Wide product = 0;
        for (std::size_t i = 0; i < N; ++i) {
            u64 carry = 0;
            for (std::size_t j = 0; i + j < N; ++j) {
                const Halves part = full_product(a.words[i], b.words[j]);
                const u64 addend = part.low + carry;
                u64& word = product.words[i + j];
                word += addend;
                carry = part.high + static_cast<u64>(addend < carry) + static_cast<u64>(word < addend);
            }
        }
        return product;
    }

    friend constexpr Wide operator<<(Wide a, int bits) {
        for (; bits >= 64; bits -= 64) {
            for (std::size_t i = N - 1; i > 0; --i) a.words[i] = a.words[i - 1];
            a.words[0] = 0;
        }
        for (std::size_t i = N - 1; i > 0; --i) {
            a.words[i] = (a.words[i] << bits) | (a.words[i - 1] >> 1 >> (63 - bits));
        }
        a.words[0] <<= bits;
        return a;
    }
    friend constexpr Wide operator>>(Wide a, int bits) {
        for (; bits >= 64; bits -= 64) {
            for (std::size_t i = 0; i + 1 < N; ++i) a.words[i] = a.words[i + 1];
            a.words[N - 1] = static_cast<u64>(a.top() >> 63);
        }
        for (std::size_t i = 0; i + 1 < N; ++i) {
            a.words[i] = (a.words[i] >> bits) | (a.words[i + 1] << 1 << (63 - bits));
        }
        a.words[N - 1] = static_cast<u64>(a.top() >> bits);
        return a;
    }
};

/// Within a few parts in 2^53.
template <std::size_t N>
double estimate(const Wide<N>& value) {
    const bool negative = value.top() < 0;
    const Wide<N> size = negative ? -value : value;
    double sum = 0;
    for (std::size_t i = N; i-- > 0;) sum = sum * 0x1p64 + static_cast<double>(size.words[i]);
    return negative ? -sum : sum;
}

using I256 = Wide<4>;

#if defined(ABUT_HAS_INT128)
__extension__ using I128 = __int128;

inline I256 widen(I128 value) { return {static_cast<u64>(value), static_cast<u64>(value >> 64)}; }
inline double estimate(I128 value) {
    const auto low = static_cast<i64>(value);
    if (low == value) return static_cast<double>(low);
    return static_cast<double>(static_cast<i64>((value - low) >> 64)) * 0x1p64 + static_cast<double>(low);
}
#else
using I128 = Wide<2>;

inline I256 widen(const I128& value) { return {value.words[0], value.words[1]}; }
#endif

inline i64 narrow(I128 value) { return static_cast<i64>(value); }
inline bool fits_word(I128 value) { return I128{narrow(value)} == value; }
inline I128 product(i64 a, i64 b) { return I128{a} * I128{b}; }
inline I256 wide_product(I128 a, I128 b) { return widen(a) * widen(b); }

}  // namespace abut::detail
