abut_add_test(test_world SOURCES body_test.cpp const_test.cpp hardening_test.cpp message_test.cpp overlap_test.cpp pixels_test.cpp query_test.cpp ricochet_test.cpp
              LIBRARIES abut_oracle)

find_package(Threads REQUIRED)
abut_add_test(test_threads SOURCES threads_test.cpp LIBRARIES Threads::Threads LABEL threads)
