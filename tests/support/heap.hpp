// What this thread has taken from the heap. Linking heap.cpp replaces `operator new` to count it.
#pragma once

#include <cstddef>

namespace abut::testing {

struct HeapUse {
    std::size_t allocations = 0;
    /// Allocated and not yet freed.
    std::ptrdiff_t bytes = 0;
};

HeapUse heap_use();

}  // namespace abut::testing
