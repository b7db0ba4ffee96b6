#include "support/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

thread_local abut::testing::HeapUse use;

std::size_t header_for(std::align_val_t alignment) {
    return std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
}

}  // namespace

abut::testing::HeapUse abut::testing::heap_use() { return use; }

// Each block's size is kept in a header before it.
void* operator new(std::size_t size, std::align_val_t alignment) {
    const std::size_t header = header_for(alignment);
    auto* block = static_cast<char*>(std::aligned_alloc(header, (size / header + 2) * header));
    if (block == nullptr) std::abort();
    std::memcpy(block, &size, sizeof size);
    ++use.allocations;
    use.bytes += static_cast<std::ptrdiff_t>(size);
    return block + header;
}

void operator delete(void* pointer, std::align_val_t alignment) noexcept {
    if (pointer == nullptr) return;
    char* block = static_cast<char*>(pointer) - header_for(alignment);
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    use.bytes -= static_cast<std::ptrdiff_t>(size);
    std::free(block);
}

void* operator new(std::size_t size) { return operator new(size, std::align_val_t{1}); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void operator delete(void* pointer) noexcept { operator delete(pointer, std::align_val_t{1}); }
void operator delete(void* pointer, std::size_t) noexcept { operator delete(pointer); }
void operator delete(void* pointer, std::size_t, std::align_val_t alignment) noexcept {
    operator delete(pointer, alignment);
}
