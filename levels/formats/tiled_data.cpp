// The encodings of a Tiled layer's tiles. The layer's size says how much to expect, so nothing unpacks past
// it.
#include "formats/tiled_element.hpp"
#include "io/text.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <charconv>

namespace abut::levels {
namespace {

using Bytes = std::vector<unsigned char>;

Bytes from_base64(std::string_view text, const Element& place) {
    constexpr auto digits = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t i = 0; i < alphabet.size(); ++i)
            table[static_cast<unsigned char>(alphabet[i])] = static_cast<int>(i);
        return table;
    }();
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    unsigned pending = 0;
    unsigned bits = 0;
    for (const char& c : text) {
        const int digit = digits[static_cast<unsigned char>(c)];
        if (digit < 0) {
            if (c != '=' && !trim({&c, 1}).empty())
                place.fail("the tile data is not base64, at " +
                           quote(text.substr(static_cast<std::size_t>(&c - text.data()))));
            continue;
        }
        pending = pending << 6U | static_cast<unsigned>(digit);
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes.push_back(static_cast<unsigned char>(pending >> bits));
    }
    return bytes;
}

/// Stops one tile past `expected` bytes.
Bytes unpacked(Bytes packed, const std::string& compression, std::size_t expected, const Element& place) {
    if (compression.empty()) return packed;
    Bytes bytes(expected + 4);
    const auto damaged = [&](const char* cause) {
        place.fail("the " + compression + " tile data is damaged: " + cause);
    };
    if (compression == "zstd") {
        const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
        if (ZSTD_isError(size) != 0) damaged(ZSTD_getErrorName(size));
        bytes.resize(size);
        return bytes;
    }
    if (compression != "zlib" && compression != "gzip")
        place.fail("unknown compression " + quote(compression));
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    int status = inflate(&stream, Z_FINISH);
    constexpr unsigned char gzip_mark = 0x1F;  // A gzip file may be several, end to end.
    while (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in == gzip_mark) {
        inflateReset(&stream);
        status = inflate(&stream, Z_FINISH);
    }
    const char* cause = stream.msg != nullptr ? stream.msg : "it ends too soon";
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out != 0) damaged(cause);
    bytes.resize(bytes.size() - stream.avail_out);
    return bytes;
}

template <class Add>
void read_csv(std::string_view text, const Element& place, const Add& add) {
    const auto separates = [](char c) { return c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        if (separates(*at)) {
            ++at;
            continue;
        }
        std::int64_t gid = 0;  // Some tools write a flipped tile as a negative number.
        const auto [stop, error] = std::from_chars(at, end, gid);
        if (error != std::errc() || gid < INT32_MIN || gid > UINT32_MAX ||
            (stop != end && !separates(*stop))) {
            const std::string_view rest(at, end);
            place.fail("expected a tile number, found " + quote(rest.substr(0, rest.find_first_of(",\n"))));
        }
        add(gid);
        at = stop;
    }
}

}  // namespace

void Element::read_cells(const std::string& encoding, const std::string& compression,
                         std::vector<std::uint32_t>& cells) const {
    const std::string wanted = "expected " + std::to_string(cells.size()) + " tiles, found ";
    std::size_t count = 0;
    const auto add = [&](std::int64_t gid) {
        if (count == cells.size()) fail(wanted + "more");
        cells[count++] = static_cast<std::uint32_t>(gid);
    };
    std::string text;
    for (const pugi::xml_node part : xml_.children()) text += part.value();
    if (json_ && !(*json_)["data"].is_string()) {
        for (const Json gid : (*json_)["data"].expect(Json::Type::array).items())
            add(gid.integer(INT32_MIN, UINT32_MAX));
    } else if (json_ || encoding == "base64") {
        const Bytes bytes = unpacked(from_base64(json_ ? (*json_)["data"].text() : text, *this), compression,
                                     cells.size() * 4, *this);
        if (bytes.size() % 4 != 0) fail("the tile data ends in the middle of a tile");
        for (std::size_t at = 0; at < bytes.size(); at += 4) {
            add(bytes[at] | bytes[at + 1] << 8U | bytes[at + 2] << 16U | std::int64_t{bytes[at + 3]} << 24U);
        }
    } else if (encoding == "csv") {
        read_csv(text, *this, add);
    } else if (encoding.empty()) {
        each("tile", "", [&](const Element& tile) { add(tile.integer("gid", INT32_MIN, UINT32_MAX, 0)); });
    } else {
        fail("unknown encoding " + quote(encoding));
    }
    if (count != cells.size()) fail(wanted + std::to_string(count));
}

std::vector<Chunk> Element::chunks(Draft& draft, bool infinite) const {
    // XML keeps the encoding and the chunks in a <data> element, and JSON in the layer itself.
    const Element data = json_ ? *this : child("data").value_or(*this);
    const std::string encoding = data.text("encoding");
    const std::string compression = data.text("compression");
    std::vector<Chunk> chunks;
    const auto read = [&](const Element& sized, const Element& holder, Cell corner) {
        draft.keep(2 * sizeof(Chunk));
        chunks.push_back(draft.blank_chunk(
            {corner.x, corner.y, static_cast<int>(sized.integer("width", 0, limits::cell_reach)),
             static_cast<int>(sized.integer("height", 0, limits::cell_reach))}));
        holder.read_cells(encoding, compression, chunks.back().cells);
    };
    data.each("chunk", "chunks", [&](const Element& chunk) {
        read(chunk, chunk,
             {static_cast<int>(chunk.integer("x", INT_MIN / 2, INT_MAX / 2)),
              static_cast<int>(chunk.integer("y", INT_MIN / 2, INT_MAX / 2))});
    });
    const bool blank = json_ ? !has("data") : data.xml_.first_child().empty();
    if (chunks.empty() && !(infinite && blank)) read(*this, data, {});
    return chunks;
}

}  // namespace abut::levels
