// Text as people save it, and as messages show it.
#pragma once

#include "io/failure.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace abut::levels {

/// A text file as valid UTF-8 with no byte-order mark. Takes UTF-8 or UTF-16; stray bytes are read as
/// Windows-1252.
std::string decode_text(std::string bytes);
bool is_utf8(std::string_view text);
void append_utf8(std::string& text, std::int32_t code);

/// The same for texts that differ only in letter case or in how their accents are encoded.
std::string fold(std::string_view text);
std::string_view trim(std::string_view text);

/// The nearest double to a decimal, in any locale. None unless the whole text is a finite number.
std::optional<double> parse_number(std::string_view text);

/// "path:line:column" for a byte of a file.
std::string file_position(const std::string& path, std::string_view text, std::size_t offset);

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
