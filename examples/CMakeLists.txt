# Each example is tested against the output beside it.
foreach(example laser_sight pushing_block platformer_step)
    add_executable(${example} ${example}.cpp)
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
