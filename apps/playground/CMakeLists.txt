# The playground: a library that the command links.
add_library(abut_play STATIC
    demo.cpp hud.cpp painter.cpp play.cpp playground.cpp props.cpp sdl_painter.cpp spawn.cpp stage.cpp view.cpp
    demos/blocks.cpp demos/course.cpp demos/crowd.cpp demos/laser.cpp demos/level.cpp demos/terrain.cpp)
target_include_directories(abut_play PUBLIC .)
target_compile_definitions(abut_play PUBLIC SDL_MAIN_HANDLED SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(abut_play PUBLIC abut_drawing PRIVATE SDL2::SDL2)
abut_warnings(abut_play)
set_target_properties(abut_play PROPERTIES UNITY_BUILD ON)

# For scripts/readme-picture. The tests build it too, so that it keeps compiling.
if(ABUT_BUILD_TESTS)
    add_executable(abut_film film.cpp)
else()
    add_executable(abut_film EXCLUDE_FROM_ALL film.cpp)
endif()
target_link_libraries(abut_film PRIVATE abut_play SDL2::SDL2)
abut_warnings(abut_film)
