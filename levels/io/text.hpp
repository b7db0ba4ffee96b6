// Names, numbers and messages. All text is UTF-8.
#pragma once

#include "io/failure.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace abut::levels {

/// How many of the first bytes are UTF-8.
std::size_t utf8_length(std::string_view text);
inline bool is_utf8(std::string_view text) { return utf8_length(text) == text.size(); }
/// A path or a game's own string, with U+FFFD for each byte that is not UTF-8.
std::string showable(std::string_view bytes);
void append_utf8(std::string& text, std::int32_t code);

/// The same for texts that differ only in letter case or in how their accents are encoded.
std::string fold(std::string_view text);
std::string_view trim(std::string_view text);

/// The nearest double to a decimal, in any locale. None unless the whole text is a finite number.
std::optional<double> parse_number(std::string_view text);

/// "path:line:column" for a byte of a file.
std::string file_position(const std::string& path, std::string_view text, std::size_t offset);

/// Fails, at this byte of a file, with the advice to save it as UTF-8.
[[noreturn]] void refuse_encoding(const std::string& path, std::string_view text, std::size_t offset);

/// Names for a message: quoted, with commas between, and a count in place of the tail of a long list.
template <class Names>
std::string listed(const Names& names, std::size_t most = 200) {
    std::string result;
    std::size_t count = 0;
    for (const auto& name : names) {
        if (count == most) return result + " and " + std::to_string(names.size() - most) + " more";
        result += (count++ == 0 ? "" : ", ") + quote(name);
    }
    return count == 0 ? "none" : result;
}

}  // namespace abut::levels
