abut_add_test(test_geometry SOURCES capsule_test.cpp penetration_test.cpp shape_test.cpp LIBRARIES abut_oracle)
