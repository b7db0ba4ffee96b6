# Programs written against the first release. Later releases must build and pass them as they stand, so add to
# them and change nothing.
function(abut_add_compat name library)
    add_executable(compat_${name} ${name}.cpp)
    target_link_libraries(compat_${name} PRIVATE ${library})
    abut_warnings(compat_${name})
    add_test(NAME compat_${name} COMMAND compat_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set_tests_properties(compat_${name} PROPERTIES LABELS compat)
endfunction()

abut_add_compat(core abut::abut)
abut_add_compat(gml abut::abut)
if(TARGET abut_levels)
    abut_add_compat(levels abut::levels)
endif()
