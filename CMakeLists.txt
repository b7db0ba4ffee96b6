cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/abut/version.hpp abut_version REGEX "define ABUT_VERSION ")
string(REGEX MATCH "[0-9.]+" abut_version "${abut_version}")
project(abut VERSION ${abut_version} LANGUAGES CXX
        DESCRIPTION "Exact 2D collision and movement for pixel games")

# The parts to build are chosen in cmake/Parts.cmake.
option(ABUT_INSTALL "Add the rules that install abut" ${PROJECT_IS_TOP_LEVEL})
option(ABUT_FUZZ "Link the fuzzers with libFuzzer (clang only)" OFF)
option(ABUT_WERROR "Make warnings in abut's own code errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
    endif()
    set(CMAKE_CXX_STANDARD 20)
    set(CMAKE_CXX_EXTENSIONS OFF)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # so that the installed library can go into a plug-in
    endif()
endif()

include(cmake/Parts.cmake)
include(cmake/Targets.cmake)

file(GLOB_RECURSE abut_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(abut ${abut_sources})
add_library(abut::abut ALIAS abut)
target_include_directories(abut PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
abut_library(abut)
# The presets for checking leave the rest unoptimised, which compiles far sooner; the tests spend their time here.
target_compile_options(abut PRIVATE $<$<CONFIG:Dev>:-O1>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # It would pair up x and y by way of the stack, and then wait for that: rays are about a tenth slower.
    target_compile_options(abut PRIVATE -fno-tree-slp-vectorize)
endif()

set(abut_folders)
if(abut_with_LEVELS)
    list(APPEND abut_folders levels)
endif()
if(abut_with_PLAYGROUND)
    list(APPEND abut_folders apps/playground)
endif()
if(abut_with_COMMAND)
    list(APPEND abut_folders apps/command)
endif()
if(abut_with_TESTS)
    include(cmake/Testing.cmake)
    file(GLOB abut_tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/* fuzz/*)
    list(APPEND abut_folders ${abut_tests} fuzz)
endif()
if(ABUT_BUILD_EXAMPLES)
    list(APPEND abut_folders examples)
endif()
if(ABUT_BUILD_BENCH)
    list(APPEND abut_folders bench)
endif()
file(GLOB abut_lists CONFIGURE_DEPENDS levels/CMakeLists.txt apps/*/CMakeLists.txt tests/*/CMakeLists.txt
     fuzz/CMakeLists.txt fuzz/*/CMakeLists.txt examples/CMakeLists.txt bench/CMakeLists.txt)
foreach(folder IN LISTS abut_folders)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

if(ABUT_INSTALL)
    include(cmake/Install.cmake)
elseif(TARGET abut_levels AND NOT PROJECT_IS_TOP_LEVEL)
    # It is built only if the game links it.
    set_target_properties(abut_levels PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
