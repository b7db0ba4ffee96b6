# Finds what abut::levels links, and lists in abut_levels_missing what it cannot. The build and the installed
# package both use this. A target that the game has made already is left alone.
set(abut_levels_missing)

macro(abut_find_package package target)
    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    if(NOT TARGET ${target})
        list(APPEND abut_levels_missing ${package})
    endif()
endmacro()

# For libraries whose CMake packages go by different names on each system, or are not there at all.
macro(abut_find_library name)
    find_path(ABUT_${name}_INCLUDE_DIR ${name}.h)
    find_library(ABUT_${name}_LIBRARY NAMES ${name} ${name}_static)
    if(NOT ABUT_${name}_INCLUDE_DIR OR NOT ABUT_${name}_LIBRARY)
        list(APPEND abut_levels_missing ${name})
    elseif(NOT TARGET abut::${name})
        add_library(abut::${name} UNKNOWN IMPORTED)
        set_target_properties(abut::${name} PROPERTIES IMPORTED_LOCATION "${ABUT_${name}_LIBRARY}"
                              INTERFACE_INCLUDE_DIRECTORIES "${ABUT_${name}_INCLUDE_DIR}")
    endif()
endmacro()

abut_find_package(ZLIB ZLIB::ZLIB)
abut_find_package(PNG PNG::PNG)
abut_find_package(pugixml pugixml::pugixml)
abut_find_library(zstd)
abut_find_library(utf8proc)
