if(NOT TARGET abut_levels)
    return()
endif()

add_library(abut_fuzz_levels OBJECT sandbox.cpp)
abut_test_defaults(abut_fuzz_levels)
target_include_directories(abut_fuzz_levels PRIVATE ${PROJECT_SOURCE_DIR}/levels)

# Each starts from the tests' fixtures, and from what has been found before.
foreach(format gamemaker tiled ldtk png scene)
    set(corpus ../../tests/levels/data/${format})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/found/${format})
        list(APPEND corpus found/${format})
    endif()
    abut_add_fuzzer(fuzz_${format} SOURCES fuzz.cpp LIBRARIES abut_fuzz_levels abut::levels ZLIB::ZLIB
                    CORPUS ${corpus} DICTIONARY levels.dict)
    target_compile_definitions(fuzz_${format} PRIVATE ABUT_FUZZ_FORMAT="${format}")
endforeach()
