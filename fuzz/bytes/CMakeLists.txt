abut_add_fuzzer(fuzz_bytes SOURCES fuzz_bytes.cpp CORPUS ${PROJECT_SOURCE_DIR}/tests/state/samples)
