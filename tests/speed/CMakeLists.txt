abut_add_test(test_fast_paths SOURCES fast_paths_test.cpp)
abut_add_test(test_allocation SOURCES allocation_test.cpp ../support/heap.cpp)
