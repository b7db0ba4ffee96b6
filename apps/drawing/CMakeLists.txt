# What the command and the playground draw with. cmake/Parts.cmake has found the packages.
add_library(abut_drawing STATIC font.cpp picture.cpp plane.cpp surface.cpp)
target_include_directories(abut_drawing PUBLIC ..)
target_link_libraries(abut_drawing PUBLIC abut::levels PRIVATE PkgConfig::ABUT_CAIRO abut::utf8proc)
abut_warnings(abut_drawing)
set_target_properties(abut_drawing PROPERTIES UNITY_BUILD ON)
