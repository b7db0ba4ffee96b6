# This build's answers against the pinned hash. scripts/portability checks the other compilers and processors.
add_executable(portability_replay replay.cpp)
abut_test_defaults(portability_replay)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pinned.txt)
file(STRINGS pinned.txt pinned)
add_test(NAME Portability.AnswersMatchThePinnedHash COMMAND portability_replay)
set_tests_properties(Portability.AnswersMatchThePinnedHash PROPERTIES LABELS portability
                     PASS_REGULAR_EXPRESSION ${pinned} FAIL_REGULAR_EXPRESSION "never met")

find_package(X11 QUIET)
if(WIN32 OR X11_FOUND)
    add_library(portability_headers OBJECT system_headers.cpp)
    abut_test_defaults(portability_headers)
    target_link_libraries(portability_headers PRIVATE $<TARGET_NAME_IF_EXISTS:X11::X11>)
endif()
