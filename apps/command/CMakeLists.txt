# The `abut` command. cmake/Parts.cmake has found the packages.
add_executable(abut_command commands.cpp example.cpp info.cpp main.cpp)
set_target_properties(abut_command PROPERTIES OUTPUT_NAME abut)
target_include_directories(abut_command SYSTEM PRIVATE ${ABUT_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(abut_command PRIVATE abut_drawing CLI11::CLI11)
abut_warnings(abut_command)

# The manifest has Windows pass the arguments as UTF-8.
if(MSVC)
    target_sources(abut_command PRIVATE utf8.manifest)
elseif(WIN32)
    enable_language(RC)
    target_sources(abut_command PRIVATE utf8.rc)
endif()

if(TARGET abut_play)
    target_link_libraries(abut_command PRIVATE abut_play)
    target_compile_definitions(abut_command PRIVATE ABUT_WITH_PLAYGROUND)
endif()
