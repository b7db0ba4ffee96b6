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
/// How far from the origin a world takes a body, in pixels.
inline constexpr int reach = 4'000'000;
/// The width or height of a layer, in cells.
inline constexpr int cell_reach = 4'000'000;
/// Levels in an LDtk project, and IntGrid values defined in it.
inline constexpr std::size_t definitions = 65'536;
/// Of the name of an LDtk world, layer or group of values.
inline constexpr std::size_t name_bytes = 1024;
/// Scenes that load scenes, Tiled's templates, or GameMaker objects' parents, in a row.
inline constexpr std::size_t chain = 64;

}  // namespace abut::levels::limits
