# The `abut` command. cmake/Parts.cmake has found the packages.
add_executable(abut_command commands.cpp example.cpp info.cpp main.cpp picture.cpp png_surface.cpp svg_surface.cpp)
set_target_properties(abut_command PROPERTIES OUTPUT_NAME abut)
target_include_directories(abut_command SYSTEM PRIVATE ${ABUT_RAPIDJSON_INCLUDE_DIR} ${ABUT_STB_INCLUDE_DIR})
target_link_libraries(abut_command PRIVATE abut::levels CLI11::CLI11 PNG::PNG)
abut_warnings(abut_command)

if(TARGET abut_play)
    target_link_libraries(abut_command PRIVATE abut_play)
    target_compile_definitions(abut_command PRIVATE ABUT_WITH_PLAYGROUND)
endif()
