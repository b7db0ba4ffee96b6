#include "state/bytes.hpp"

namespace abut::detail {

namespace {

// The frame is the same in every version: these four bytes, the version, the size of it all, the contents and
// the checksum of all before it.
constexpr u64 bytes_magic = 'a' | 'b' << 8 | 'u' << 16 | 't' << 24;
constexpr std::size_t size_place = 8;
constexpr std::size_t checksum_size = 4;

// The CRC-32 of zlib and PNG, four bytes at a time.
u64 checksum(std::span<const std::uint8_t> bytes) {
    static constexpr auto tables = [] {
        std::array<std::array<u32, 256>, 4> result{};
        for (u32 byte = 0; byte < 256; ++byte) {
            u32 sum = byte;
            for (auto& table : result) {
                for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1) * 0xEDB88320;
                table[byte] = sum;
            }
        }
        return result;
    }();
    u32 sum = ~u32{0};
    for (; bytes.size() >= 4; bytes = bytes.subspan(4)) {
        sum = tables[3][(sum ^ bytes[0]) & 0xFF] ^ tables[2][(sum >> 8 ^ bytes[1]) & 0xFF] ^
              tables[1][(sum >> 16 ^ bytes[2]) & 0xFF] ^ tables[0][sum >> 24 ^ bytes[3]];
    }
    for (const std::uint8_t byte : bytes) sum = sum >> 8 ^ tables[0][(sum ^ byte) & 0xFF];
    return u32{~sum};
}

}  // namespace

ByteWriter::ByteWriter(std::vector<std::uint8_t>& out) : out_(out) {
    out_.clear();
    fixed(bytes_magic, 4);
    fixed(bytes_version, 4);
    fixed(0, 8);
}

void ByteWriter::finish() {
    const u64 size = out_.size() + checksum_size;
    for (std::size_t i = 0; i < 8; ++i) out_[size_place + i] = static_cast<std::uint8_t>(size >> 8 * i);
    fixed(checksum(out_), checksum_size);
}

ByteReader::ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {
    constexpr const char* truncated = "they are truncated";
    require(bytes.size() >= 4, truncated);
    require(fixed(4) == bytes_magic, "they do not begin with \"abut\", as a world's do");
    require(bytes.size() >= size_place + 8 + checksum_size, truncated);
    const u64 version = fixed(4);
    const u64 size = fixed(8);
    require(bytes.size() >= size, truncated);
    if (!require(bytes.size() == size, "there are more of them than were written")) return;

    const std::span contents = rest_.first(left() - checksum_size);
    rest_ = rest_.last(checksum_size);
    require(fixed(checksum_size) == checksum(bytes.first(bytes.size() - checksum_size)),
            "they are damaged (the checksum does not match)");
    require(version != 0, "there is no version 0");
    if (require(version <= bytes_version, "a newer release of abut wrote them")) rest_ = contents;
}

}  // namespace abut::detail
