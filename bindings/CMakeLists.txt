# The library that the GameMaker and LÖVE packages hold, for this machine alone. bindings/test builds it.
file(GLOB sources CONFIGURE_DEPENDS gamemaker/native/*.cpp)
add_library(abut_native MODULE EXCLUDE_FROM_ALL ${sources} $<TARGET_OBJECTS:abut>)
target_link_libraries(abut_native PRIVATE abut::abut)
set_target_properties(abut_native PROPERTIES OUTPUT_NAME abut UNITY_BUILD ON)
abut_warnings(abut_native)
