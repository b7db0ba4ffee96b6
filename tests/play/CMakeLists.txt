if(NOT TARGET abut_play)
    return()
endif()

abut_add_test(test_play SOURCES play_test.cpp LIBRARIES abut_play SDL2::SDL2 LABEL play)

if(TARGET abut_command AND UNIX)
    add_test(NAME play.window COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window $<TARGET_FILE:abut_command>)
    set_tests_properties(play.window PROPERTIES LABELS play SKIP_RETURN_CODE 77 TIMEOUT 600)
endif()
