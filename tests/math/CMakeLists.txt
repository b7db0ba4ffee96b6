abut_add_test(test_math SOURCES fixed_test.cpp wide_test.cpp LIBRARIES abut_oracle)
