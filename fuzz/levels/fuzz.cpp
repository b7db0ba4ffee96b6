// The fuzzer of one format, which the build names.
#include "sandbox.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    abut::levels::fuzz(ABUT_FUZZ_FORMAT, data, size);
    return 0;
}
