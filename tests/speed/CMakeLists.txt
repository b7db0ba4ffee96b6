abut_add_test(test_fast_paths SOURCES fast_paths_test.cpp)
abut_add_test(test_allocation SOURCES allocation_test.cpp ../support/heap.cpp)

find_package(Threads REQUIRED)
abut_add_test(test_threads SOURCES threads_test.cpp LIBRARIES Threads::Threads LABEL threads)
