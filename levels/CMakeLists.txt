# cmake/Parts.cmake has found the packages.
file(GLOB_RECURSE abut_levels_sources CONFIGURE_DEPENDS *.cpp)
add_library(abut_levels ${abut_levels_sources})
add_library(abut::levels ALIAS abut_levels)
target_include_directories(abut_levels PRIVATE .)
target_include_directories(abut_levels SYSTEM PRIVATE ${ABUT_RAPIDJSON_INCLUDE_DIR} ${ABUT_FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(abut_levels PUBLIC abut PRIVATE ZLIB::ZLIB PNG::PNG pugixml::pugixml abut::zstd abut::utf8proc)
abut_library(abut_levels)
# Most of the time goes on the packages' headers, so read those once.
set_target_properties(abut_levels PROPERTIES UNITY_BUILD ON)

# The readers use exceptions among themselves, also in a game that is built without them.
target_compile_options(abut_levels PRIVATE $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
