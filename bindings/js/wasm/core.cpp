// What JavaScript needs beside the C API: memory, and function pointers that lead back to it.
#include "linkage.hpp"

#include <abut/abut.h>

#include <cstddef>
#include <new>

WASM_IMPORT(host, predicate) bool host_predicate(void* context, abut_body body);
WASM_IMPORT(host, responder) int32_t host_responder(void* context, const abut_contact* contact);
WASM_IMPORT(host, line_test) bool host_line_test(void* context, double x1, double y1, double x2, double y2);
/// Throws.
WASM_IMPORT(host, out_of_memory) void host_out_of_memory();

WASM_EXPORT(start) void abut_js_start() { std::set_new_handler(host_out_of_memory); }

WASM_EXPORT(allocate) void* abut_js_allocate(std::size_t size) { return operator new(size); }
WASM_EXPORT(release) void abut_js_release(void* memory) { operator delete(memory); }

WASM_EXPORT(predicate) abut_predicate abut_js_predicate() { return host_predicate; }
WASM_EXPORT(responder) abut_responder abut_js_responder() { return host_responder; }
WASM_EXPORT(line_test) abut_line_test abut_js_line_test() { return host_line_test; }
