# Every C++ sample in the README and the manual.
include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)
abut_add_samples(docs . ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

# The recipes are also run. Each sample becomes <the first word of its heading>_<its number there>.inc.
file(READ ${PROJECT_SOURCE_DIR}/docs/recipes.md rest)
while(rest MATCHES "(# ([A-Za-z]+)|```cpp\n([^`]*)```)(.*)")
    set(rest "${CMAKE_MATCH_4}")
    if(CMAKE_MATCH_2)
        string(TOLOWER ${CMAKE_MATCH_2} heading)
        set(number 0)
    else()
        math(EXPR number "${number} + 1")
        write_source(${heading}_${number}.inc "${CMAKE_MATCH_3}")
    endif()
endwhile()
abut_add_test(test_recipes SOURCES recipes_test.cpp)
target_include_directories(test_recipes SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
