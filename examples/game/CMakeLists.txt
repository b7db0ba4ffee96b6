# A project of its own, as a game's would be:
#   cmake -S examples/game -B build/game -DCMAKE_PREFIX_PATH=<where abut is installed>
#   cmake --build build/game && build/game/vault
cmake_minimum_required(VERSION 3.21)
project(vault LANGUAGES CXX)

if(NOT TARGET abut::abut)
    find_package(abut 0.1 REQUIRED)
endif()

add_library(vault_rules STATIC game.cpp)
target_link_libraries(vault_rules PUBLIC abut::abut)

add_executable(vault_replay replay.cpp)
target_link_libraries(vault_replay PRIVATE vault_rules)
enable_testing()
add_test(NAME example.vault COMMAND vault_replay)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND)
    add_executable(vault main.cpp)
    target_link_libraries(vault PRIVATE vault_rules SDL2::SDL2)
else()
    message(STATUS "vault: with no SDL2, only the replay is built")
endif()
