# The parts of its libraries that abut::levels uses, from the sources that scripts/wasm has unpacked.
set(sources ${PROJECT_BINARY_DIR}/sources)

# abut_dependency(<alias> <folder> <source>...)
function(abut_dependency alias folder)
    string(MAKE_C_IDENTIFIER ${alias} name)
    list(TRANSFORM ARGN PREPEND ${sources}/${folder}/)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    add_library(${alias} ALIAS ${name})
    target_include_directories(${name} SYSTEM PUBLIC ${sources}/${folder})
    target_compile_options(${name} PRIVATE -w -fwasm-exceptions)  # libpng's setjmp needs them too
endfunction()

abut_dependency(ZLIB::ZLIB zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
abut_dependency(PNG::PNG libpng1.6
                png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c pngset.c pngtrans.c)
file(READ ${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt settings)
string(REGEX REPLACE "#define PNG_SIMPLIFIED_WRITE[A-Z_]*" "" settings "${settings}")  # it would link the writer
file(CONFIGURE OUTPUT ${sources}/libpng1.6/pnglibconf.h CONTENT "${settings}" @ONLY)
target_link_libraries(PNG__PNG PRIVATE ZLIB::ZLIB)
abut_dependency(pugixml::pugixml pugixml/src pugixml.cpp)
target_compile_definitions(pugixml__pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)
abut_dependency(abut::utf8proc utf8proc utf8proc.c)
abut_dependency(abut::zstd libzstd/lib
                common/entropy_common.c common/error_private.c common/fse_decompress.c common/xxhash.c
                common/zstd_common.c decompress/huf_decompress.c decompress/zstd_ddict.c
                decompress/zstd_decompress.c decompress/zstd_decompress_block.c)
target_compile_definitions(abut__zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1
                           ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

# The rest of /usr/include must stay out of sight.
file(COPY /usr/include/rapidjson /usr/include/fast_float DESTINATION ${sources}/headers)
set(ABUT_RAPIDJSON_INCLUDE_DIR ${sources}/headers)
set(ABUT_FAST_FLOAT_INCLUDE_DIR ${sources}/headers)
foreach(name zstd utf8proc)
    set(ABUT_${name}_INCLUDE_DIR ${sources})
    set(ABUT_${name}_LIBRARY abut::${name})
endforeach()
