// Reads bytes as a world: as they are, and in a good frame, since a sender can make any checksum match.
#include "state/untrusted.hpp"

#include <cstdlib>
#include <iostream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace abut::testing;
    const std::span bytes(data, size);
    const std::string fault = fault_in_reading(bytes) + fault_in_reading(framed(contents_of(bytes)));
    if (fault.empty()) return 0;
    std::cerr << fault << '\n';
    std::abort();
}
