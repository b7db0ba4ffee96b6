abut_add_fuzzer(fuzz_api SOURCES fuzz_api.cpp LIBRARIES abut_oracle CORPUS corpus)
