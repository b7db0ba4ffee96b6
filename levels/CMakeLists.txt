find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_path(ABUT_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

file(GLOB_RECURSE abut_levels_sources CONFIGURE_DEPENDS *.cpp)
add_library(abut_levels ${abut_levels_sources})
add_library(abut::levels ALIAS abut_levels)
target_include_directories(abut_levels PRIVATE .)
target_include_directories(abut_levels SYSTEM PRIVATE ${ABUT_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(abut_levels PUBLIC abut PRIVATE ZLIB::ZLIB PNG::PNG pugixml::pugixml)
abut_warnings(abut_levels)

# These two name their CMake packages differently on each system, or have none.
foreach(library zstd utf8proc)
    find_path(ABUT_${library}_INCLUDE_DIR ${library}.h REQUIRED)
    find_library(ABUT_${library}_LIBRARY NAMES ${library} ${library}_static REQUIRED)
    target_include_directories(abut_levels SYSTEM PRIVATE ${ABUT_${library}_INCLUDE_DIR})
    target_link_libraries(abut_levels PRIVATE ${ABUT_${library}_LIBRARY})
endforeach()

# The readers use exceptions among themselves, also in a game that is built without them.
target_compile_options(abut_levels PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
