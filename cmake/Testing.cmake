enable_testing()
include(GoogleTest)

get_filename_component(abut_beside "${PROJECT_SOURCE_DIR}" DIRECTORY)
set(ABUT_SHARED_DIR "${abut_beside}/shared" CACHE PATH
    "A folder of real levels and sample scenes. The tests that read it skip when it is absent.")

# What every test program gets: the core, its private headers, the warnings and the two folders.
function(abut_test_defaults target)
    target_link_libraries(${target} PRIVATE abut::abut)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${target} PRIVATE ABUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                               ABUT_SHARED_DIR="${ABUT_SHARED_DIR}")
    abut_warnings(${target})
    if(BUILD_SHARED_LIBS)
        # The shared library does not export the private code that some tests call.
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:abut>)
    endif()
endfunction()

# abut_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [LABEL <label>])
# A GoogleTest program, each of whose cases is a CTest test.
function(abut_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES")
    if(NOT arg_LABEL)
        set(arg_LABEL ${name})
    endif()
    add_executable(${name} ${arg_SOURCES})
    abut_test_defaults(${name})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
    # Reading GoogleTest's headers and optimising the assertions take far longer than running them.
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -O0)
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${arg_LABEL})
endfunction()

# abut_add_fuzzer(<name> SOURCES <file>... [LIBRARIES <target>...] CORPUS <folder>... [DICTIONARY <file>])
# With ABUT_FUZZ, a libFuzzer program and a test that fuzzes briefly, starting from the corpus. Without, a test
# that replays the corpus, so a finding saved there stays mended on every compiler.
function(abut_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DICTIONARY" "SOURCES;LIBRARIES;CORPUS")
    add_executable(${name} ${arg_SOURCES})
    abut_test_defaults(${name})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    add_dependencies(fuzzers ${name})
    set(arguments ${arg_CORPUS})
    if(ABUT_FUZZ)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        # libFuzzer writes what it finds to its first folder, which must not be in the sources.
        set(found ${PROJECT_BINARY_DIR}/found/${name})
        file(MAKE_DIRECTORY ${found})
        list(PREPEND arguments -seed=1 -runs=${ABUT_FUZZ_RUNS} -timeout=60 -rss_limit_mb=2048
             -artifact_prefix=${found}- ${found})
        if(arg_DICTIONARY)
            list(PREPEND arguments -dict=${arg_DICTIONARY})
        endif()
    else()
        target_link_libraries(${name} PRIVATE abut_fuzz_replay)
    endif()
    add_test(NAME ${name} COMMAND ${name} ${arguments} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS fuzz)
endfunction()

set(ABUT_FUZZ_RUNS 300 CACHE STRING "How many inputs each fuzzer's test tries, from a fixed seed")
add_custom_target(fuzzers)
add_library(abut_fuzz_replay OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/fuzz/replay.cpp)
target_compile_features(abut_fuzz_replay PRIVATE cxx_std_20)
abut_warnings(abut_fuzz_replay)
