# The WebAssembly modules, on one build of the core. scripts/wasm runs this with Emscripten.
cmake_minimum_required(VERSION 3.21...3.31)
project(abut_wasm LANGUAGES C CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../)

set(CMAKE_C_FLAGS "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS "-Os -DNDEBUG -ffile-prefix-map=${root}=")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(Dependencies.cmake)
set(ABUT_BUILD_LEVELS ON)
add_subdirectory(${root} abut EXCLUDE_FROM_ALL)

# abut_core_part(<target> <optimisation>)
function(abut_core_part target optimisation)
    target_include_directories(${target} PRIVATE ${root}include ${root}src)
    # Emscripten turns SSE2 into WebAssembly's vector instructions.
    target_compile_options(${target} PRIVATE ${optimisation} -msimd128 -msse2 -fno-exceptions -fno-rtti
                           -fno-slp-vectorize -fno-vectorize -fno-unroll-loops)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
endfunction()

# abut_take_sources(<target> <regular expression>): moves those of the core's sources to a target of their own.
function(abut_take_sources target pattern)
    get_target_property(sources abut SOURCES)
    list(FILTER sources INCLUDE REGEX "/src/(${pattern})\\.cpp$")
    set_source_files_properties(${sources} TARGET_DIRECTORY abut PROPERTIES HEADER_FILE_ONLY ON)
    add_library(${target} OBJECT ${sources})
endfunction()

# Optimised for speed throughout, the core would be half as large again. Rays and walks are.
abut_take_sources(hot "index/[a-z_]+|math/exact|geometry/(grid_ray|rough_ray|profile)|world/short_rays|motion/(among_boxes|plain_walk|track|footing)")
abut_core_part(hot -O2)
abut_core_part(abut -Oz)
target_sources(abut PRIVATE $<TARGET_OBJECTS:hot>)

# Only the modules that link this export the C API.
abut_take_sources(c_api "c/[a-z_]+")
abut_core_part(c_api -Oz)
target_compile_definitions(c_api PRIVATE ABUT_EXPORT)
target_link_libraries(c_api PUBLIC abut)

target_compile_options(abut_levels PUBLIC -fwasm-exceptions)
target_link_options(abut_levels INTERFACE -fwasm-exceptions)

# abut_module(<name> <source>...): <name>.wasm, which needs no JavaScript of Emscripten's.
function(abut_module name)
    add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    abut_warnings(${name})
    # A higher level would run Binaryen, and conda-forge's is too old for its Emscripten.
    target_link_options(${name} PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                        -sINITIAL_HEAP=1MB -sAUTO_NATIVE_LIBRARIES=0 -sAUTO_JS_LIBRARIES=0
                        LINKER:--strip-all,--compress-relocations)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON SUFFIX .wasm)
endfunction()

file(GLOB gamemaker_sources CONFIGURE_DEPENDS ${root}bindings/gamemaker/native/*.cpp)
abut_module(gamemaker ${gamemaker_sources})
target_link_libraries(gamemaker PRIVATE c_api)
target_compile_options(gamemaker PRIVATE -fno-exceptions)
target_link_options(gamemaker PRIVATE -sEXPORTED_FUNCTIONS=_abut_gamemaker_call,_realloc)

abut_module(core core.cpp)
target_link_libraries(core PRIVATE c_api)

abut_module(unpack unpack.c ${sources}/7zip/C/LzmaDec.c)
target_include_directories(unpack SYSTEM PRIVATE ${sources}/7zip/C)
target_compile_options(unpack PRIVATE -O2 -w)

abut_module(levels levels.cpp)
target_link_libraries(levels PRIVATE abut::levels)

# The web page: the playground without its window.
file(GLOB scenes CONFIGURE_DEPENDS ${root}apps/playground/demos/*.cpp)
set(shared playground/demo playground/painter playground/props playground/spawn playground/stage playground/view
           drawing/plane)
list(TRANSFORM shared REPLACE ".+" "${root}apps/\\0.cpp")
abut_module(page ${root}apps/web/wasm/page.cpp ${shared} ${scenes})
target_include_directories(page PRIVATE ${root}apps ${root}apps/playground)
target_link_libraries(page PRIVATE abut::levels)
