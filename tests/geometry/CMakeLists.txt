abut_add_test(test_geometry SOURCES shape_test.cpp LIBRARIES abut_oracle)
