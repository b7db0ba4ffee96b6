# abut_warnings(<target>): the warnings for abut's own code. They never reach a game that links the target.
function(abut_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 $<$<BOOL:${ABUT_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                               $<$<BOOL:${ABUT_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
        # At -O3 it sees overlapping copies in any "literal" + std::string (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# abut_library(<target>): what the two public libraries have in common, static or shared.
function(abut_library target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    abut_warnings(${target})
    # Structs gain fields between minor versions, which keeps sources working but not binaries.
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        CXX_EXTENSIONS OFF DEFINE_SYMBOL "" VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS ON)
    if(BUILD_SHARED_LIBS)
        # The headers mark no exports, so a game's -fvisibility=hidden must not apply here.
        set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
    endif()
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Keeps position-independent code as fast as the rest.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
        if(BUILD_SHARED_LIBS)
            target_link_options(${target} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
        endif()
    endif()
endfunction()
