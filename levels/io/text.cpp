#include "io/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <locale>
#include <memory>
#include <sstream>

namespace abut::levels {
namespace {

constexpr std::int32_t replacement_character = 0xFFFD;

/// The length of the character that starts `text`, or 0 if it is not UTF-8.
std::size_t character_length(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) return 1;
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    return length > 0 ? static_cast<std::size_t>(length) : 0;
}

std::int32_t from_windows_1252(unsigned char byte) {
    constexpr std::array<std::uint16_t, 32> unlike_latin_1 = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80U] : byte;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> std::int32_t {
        if (at + 1 >= bytes.size()) return 0;
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? (first << 8) | second : (second << 8) | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::int32_t code = unit(at);
        if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        } else if ((code & 0xF800) == 0xD800) {
            code = replacement_character;
        }
        append_utf8(text, code);
    }
    return text;
}

std::string repaired(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = character_length(bytes);
        if (length == 0) append_utf8(text, from_windows_1252(static_cast<unsigned char>(bytes.front())));
        text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

}  // namespace

bool is_utf8(std::string_view text) {
    unsigned char bits = 0;
    for (const char c : text) bits |= static_cast<unsigned char>(c);
    if (bits < 0x80) return true;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

void append_utf8(std::string& text, std::int32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(code, bytes.data());
    text.append(bytes.begin(), bytes.begin() + count);
}

std::string decode_text(std::string bytes) {
    const std::string_view view = bytes;
    if (view.starts_with("\xFF\xFE")) return from_utf16(view.substr(2), false);
    if (view.starts_with("\xFE\xFF")) return from_utf16(view.substr(2), true);
    // With no mark, UTF-16 shows in the zero half of each of the first two characters, which are ASCII.
    if (view.size() >= 4 && (view[0] == 0) != (view[1] == 0) && (view[0] == 0 ? view[2] : view[3]) == 0) {
        return from_utf16(view, view[0] == 0);
    }
    if (view.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (!is_utf8(bytes)) return repaired(bytes);
    return bytes;
}

std::string fold(std::string_view text) {
    std::string result(text);
    bool ascii = true;
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
        ascii = ascii && static_cast<unsigned char>(c) < 0x80;
    }
    // No real name is this long, and sorting a long run of accents takes quadratic time.
    if (ascii || text.size() > 1024) return result;
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &folded,
                                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    if (length >= 0) result.assign(folded, folded + length);
    return result;
}

std::string_view trim(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
#ifdef __cpp_lib_to_chars
    const char* const first = text.data();
    const auto [end, error] = std::from_chars(first, first + text.size(), value);
    const bool parsed = error != std::errc::invalid_argument && end == first + text.size();
    const bool in_range = error == std::errc{};
#else
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    const bool in_range = static_cast<bool>(stream >> value);
    const bool parsed = stream.eof();
#endif
    if (!parsed) return std::nullopt;
    if (in_range) return std::isfinite(value) ? std::optional(value) : std::nullopt;
    const bool tiny = text.find("e-") != std::string_view::npos || text.find("E-") != std::string_view::npos;
    return tiny ? std::optional(0.0) : std::nullopt;
}

std::string file_position(const std::string& path, std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) {
            ++line;
            column = 1;
        } else if ((static_cast<unsigned char>(text[at]) & 0xC0) != 0x80) {
            ++column;
        }
    }
    return path + ":" + std::to_string(line) + ":" + std::to_string(column);
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80)
        --length;
    std::string result = "\"";
    for (const char c : repaired(text.substr(0, length))) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F) {
            constexpr std::string_view digits = "0123456789abcdef";
            result += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
        } else {
            result += c;
        }
    }
    return result + (length < text.size() ? "...\"" : "\"");
}

}  // namespace abut::levels
