# The native side of the tests in bindings/js/test, which scripts/test-web runs.
add_executable(native_server EXCLUDE_FROM_ALL server.cpp)
target_link_libraries(native_server PRIVATE abut::abut)
abut_warnings(native_server)

# Never built here: it shows the linter the sources that only Emscripten compiles.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/js/wasm/*.cpp ${PROJECT_SOURCE_DIR}/apps/web/wasm/*.cpp)
add_library(wasm_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(wasm_sources PRIVATE ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/bindings/js/wasm)
target_link_libraries(wasm_sources PRIVATE abut::abut)
abut_warnings(wasm_sources)
