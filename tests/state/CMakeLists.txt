abut_add_test(test_state SOURCES bytes_test.cpp ../support/heap.cpp LIBRARIES abut_oracle)
