abut_add_test(test_motion SOURCES bounce_test.cpp corner_test.cpp feel_test.cpp move_test.cpp push_test.cpp spread_test.cpp tangle_test.cpp walk_test.cpp LIBRARIES abut_oracle)
