abut_add_test(test_math SOURCES fixed_test.cpp LIBRARIES abut_oracle)
