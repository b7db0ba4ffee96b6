#include "io/text.hpp"

#include <fast_float/fast_float.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>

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

}  // namespace

std::size_t utf8_length(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size()) {
        const std::size_t length = character_length(text.substr(at));
        if (length == 0) break;
        at += length;
    }
    return at;
}

void append_utf8(std::string& text, std::int32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto count = utf8proc_encode_char(code, bytes.data());
    text.append(bytes.begin(), bytes.begin() + count);
}

std::string showable(std::string_view bytes) {
    std::string text;
    for (;;) {
        const std::size_t length = utf8_length(bytes);
        text += bytes.substr(0, length);
        if (length == bytes.size()) return text;
        append_utf8(text, replacement_character);
        bytes.remove_prefix(length + 1);
    }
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
    const char* const last = text.data() + text.size();
    const auto [end, error] = fast_float::from_chars(std::to_address(text.begin()), last, value);
    if (error == std::errc::invalid_argument || end != last || !std::isfinite(value)) return std::nullopt;
    return value;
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

void refuse_encoding(const std::string& path, std::string_view text, std::size_t offset) {
    throw Failure(file_position(path, text, offset) + ": this text is not UTF-8; save the file as UTF-8");
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80)
        --length;
    std::string result = "\"";
    for (const char c : showable(text.substr(0, length))) {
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
