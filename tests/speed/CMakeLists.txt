abut_add_test(test_fast_paths SOURCES cliff_test.cpp fast_paths_test.cpp)
abut_add_test(test_allocation SOURCES allocation_test.cpp ../support/heap.cpp)
