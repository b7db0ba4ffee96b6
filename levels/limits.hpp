// What the readers refuse, so that no file can take much more than 2 GB or a few seconds. docs/levels.md
// lists them.
#pragma once

#include <cstddef>

namespace abut::levels::limits {

inline constexpr std::size_t mebi = std::size_t{1} << 20;

/// Of one file.
inline constexpr std::size_t file_bytes = 128 * mebi;
/// Of all the files that one load reads.
inline constexpr std::size_t total_file_bytes = 256 * mebi;
/// What a smaller file counts as, toward that total.
inline constexpr std::size_t least_file_bytes = 4096;
/// Of a path written in a file.
inline constexpr std::size_t path_bytes = 1024;
/// JSON values and keys in one file.
inline constexpr std::size_t json_values = 24 * mebi;
/// JSON lists and objects, or XML elements, within one another.
inline constexpr std::size_t nesting = 128;

}  // namespace abut::levels::limits
