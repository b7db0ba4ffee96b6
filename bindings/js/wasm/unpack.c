// Unpacks the other modules, which the package keeps as LZMA: a quarter smaller than gzip would leave them.
#include <LzmaDec.h>

// The decoder's one table, for the settings that tools/build.js packs with.
static CLzmaProb table[8192];

static void* give_table(ISzAllocPtr self, size_t size) {
    (void)self;
    return size <= sizeof table ? table : NULL;
}

static void keep_table(ISzAllocPtr self, void* address) {
    (void)self;
    (void)address;
}

/// Gives 0 if all went well.
__attribute__((export_name("unpack"))) int unpack(const Byte* packed, SizeT packed_size, Byte* out,
                                                  SizeT size) {
    enum { header = LZMA_PROPS_SIZE + 8 };
    const ISzAlloc allocator = {give_table, keep_table};
    ELzmaStatus status;
    packed_size -= header;
    return LzmaDecode(out, &size, packed + header, &packed_size, packed, LZMA_PROPS_SIZE, LZMA_FINISH_END,
                      &status, &allocator);
}
