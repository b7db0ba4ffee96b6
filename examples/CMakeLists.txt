# Each example is tested against the output beside it.
enable_language(C)
foreach(source laser_sight.cpp pushing_block.cpp platformer_step.cpp two_peers.cpp from_c.c)
    cmake_path(GET source STEM example)
    add_executable(${example} ${source})
    set_target_properties(${example} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_link_libraries(${example} PRIVATE abut::abut)
    abut_warnings(${example})
    if(ABUT_BUILD_TESTS)
        add_test(NAME example.${example}
                 COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${example}>
                         -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${example}.txt
                         -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
        set_tests_properties(example.${example} PROPERTIES LABELS examples)
    endif()
endforeach()

# The game is a project of its own. Here it is built with the rest, so that it is warned about and linted too.
add_subdirectory(game)
foreach(target vault_rules vault_replay vault)
    if(TARGET ${target})
        abut_warnings(${target})
    endif()
endforeach()
