// Writing JSON. Each function gives the text of a value, to be an item or a member of another.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace abut::levels {

using JsonItems = std::vector<std::string>;

struct JsonMember {
    std::string key;
    /// Its text as JSON.
    std::string value;
};
using JsonMembers = std::vector<JsonMember>;

/// A byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

// On one line or, given how deeply it is nested, with an item to a line.
std::string json_list(const JsonItems& items, std::optional<std::size_t> depth = {});
std::string json_object(const JsonMembers& members, std::optional<std::size_t> depth = {});

}  // namespace abut::levels
