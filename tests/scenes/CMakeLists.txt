if(NOT TARGET abut_levels)
    return()
endif()
abut_add_test(test_scenes SOURCES scene_test.cpp LIBRARIES abut::levels)

# These run the command through a POSIX shell.
if(TARGET abut_command AND UNIX)
    abut_add_test(test_command SOURCES command_test.cpp LIBRARIES abut::levels PNG::PNG)
    target_compile_definitions(test_command PRIVATE ABUT_COMMAND="$<TARGET_FILE:abut_command>")
    add_dependencies(test_command abut_command)
endif()
