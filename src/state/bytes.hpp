// The frame and the numbers of a world's bytes. docs/bytes.md describes the format.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/grid.hpp"

namespace abut::detail {

inline constexpr u64 bytes_version = 1;

class ByteWriter {
public:
    /// Replaces what `out` holds with the start of a frame.
    explicit ByteWriter(std::vector<std::uint8_t>& out);
    void finish();

    /// The low `count` bytes, lowest first.
    void fixed(u64 value, std::size_t count) {
        for (; count > 0; --count, value >>= 8) out_.push_back(static_cast<std::uint8_t>(value));
    }
    void number(u64 value) {
        for (; value >= 0x80; value >>= 7) out_.push_back(static_cast<std::uint8_t>(value | 0x80));
        out_.push_back(static_cast<std::uint8_t>(value));
    }
    /// From `before` to `value`, modulo 2^64.
    void change(i64 before, i64 value) {
        const u64 by = static_cast<u64>(value) - static_cast<u64>(before);
        number(by << 1 ^ (0 - (by >> 63)));
    }
    void change(Point before, Point value) {
        change(before.x, value.x);
        change(before.y, value.y);
    }

private:
    std::vector<std::uint8_t>& out_;
};

/// After the first fault, everything reads as zero.
class ByteReader {
public:
    /// Checks the frame.
    explicit ByteReader(std::span<const std::uint8_t> bytes);

    /// Why the bytes are refused, or null.
    [[nodiscard]] const char* fault() const { return fault_; }
    [[nodiscard]] bool good() const { return fault_ == nullptr; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    /// Gives `good()`.
    bool require(bool holds, const char* cause) {
        if (!holds && good()) {
            fault_ = cause;
            rest_ = {};
        }
        return good();
    }

    u64 fixed(std::size_t count) {
        if (!require(count <= left(), cut_short)) return 0;
        u64 value = 0;
        for (std::size_t i = 0; i < count; ++i) value |= u64{rest_[i]} << 8 * i;
        rest_ = rest_.subspan(count);
        return value;
    }
    u64 number() {
        u64 value = 0;
        for (int shift = 0;; shift += 7) {
            const u64 byte = fixed(1);
            if (!require(shift < 63 || byte < 2, "a number has more than 64 bits")) return 0;
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) return value;
        }
    }
    u64 number(u64 most, const char* cause) {
        const u64 value = number();
        return require(value <= most, cause) ? value : 0;
    }
    /// Of things that take at least a byte each.
    std::size_t count() {
        const u64 value = number();
        return require(value <= left(), cut_short) ? static_cast<std::size_t>(value) : 0;
    }
    i64 change(i64 before) {
        const u64 code = number();
        return static_cast<i64>(static_cast<u64>(before) + (code >> 1 ^ (0 - (code & 1))));
    }
    Point change(Point before) {
        const i64 x = change(before.x);
        return {x, change(before.y)};
    }

    static constexpr const char* cut_short = "they end in the middle of the world";

private:
    std::span<const std::uint8_t> rest_;
    const char* fault_ = nullptr;
};

}  // namespace abut::detail
