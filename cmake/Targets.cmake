# abut_warnings(<target>): the warnings for abut's own code. They never reach a game that links the target.
function(abut_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8 $<$<BOOL:${ABUT_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                               $<$<BOOL:${ABUT_WERROR}>:-Werror>)
    endif()
endfunction()
