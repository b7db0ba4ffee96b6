abut_add_test(test_gml SOURCES gml_test.cpp)
