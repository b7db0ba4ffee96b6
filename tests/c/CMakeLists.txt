enable_language(C)

abut_add_test(test_c SOURCES api_test.cpp ../support/heap.cpp)

add_executable(replay_cpp replay.cpp)
abut_test_defaults(replay_cpp)
add_executable(replay_c replay.c)
abut_test_defaults(replay_c)
set_target_properties(replay_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_test(NAME C.ReplayGivesTheHashOfCpp
         COMMAND ${CMAKE_COMMAND} -DFIRST=$<TARGET_FILE:replay_cpp> -DSECOND=$<TARGET_FILE:replay_c>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/same_output.cmake)
set_tests_properties(C.ReplayGivesTheHashOfCpp PROPERTIES LABELS test_c)
