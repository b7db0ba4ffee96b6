// What goes before a function that JavaScript supplies, or calls.
#pragma once

#ifdef __wasm__
#define WASM_IMPORT(module, name) extern "C" __attribute__((import_module(#module), import_name(#name)))
#define WASM_EXPORT(name) extern "C" __attribute__((export_name(#name)))
#else  // For the linter.
#define WASM_IMPORT(module, name) extern "C"
#define WASM_EXPORT(name) extern "C"
#endif
