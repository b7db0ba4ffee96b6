if(NOT TARGET abut_levels OR BUILD_SHARED_LIBS)
    return()
endif()
set(scenes ${PROJECT_SOURCE_DIR}/tests/scenes)
abut_add_fuzzer(fuzz_steps SOURCES fuzz_steps.cpp LIBRARIES abut::levels
                CORPUS ${scenes}/version1 ${scenes}/cases/move ${scenes}/cases/hitscan)
target_include_directories(fuzz_steps PRIVATE ${PROJECT_SOURCE_DIR}/levels)
