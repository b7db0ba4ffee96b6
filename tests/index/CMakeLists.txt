abut_add_test(test_index SOURCES index_test.cpp)
