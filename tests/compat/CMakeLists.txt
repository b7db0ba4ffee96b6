# What the user docs of the first release show: their samples as they stood, which must still compile, and programs
# that do what their text says. Names that those docs do not show are free to change.
include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)
abut_add_samples(compat 0.1 0.1/*.md)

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
