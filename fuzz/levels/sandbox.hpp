#pragma once

#include <cstddef>
#include <cstdint>

namespace abut::levels {

/// Puts the input in place of the most similar file in a copy of the format's fixtures, and loads a level
/// that is made from that file. Aborts unless the level is refused with a message, or is one that a world
/// takes whole.
void fuzz(const char* format, const std::uint8_t* data, std::size_t size);

}  // namespace abut::levels
