if(NOT TARGET abut_levels)
    return()
endif()

abut_add_test(test_levels SOURCES formats_test.cpp real_test.cpp refusals_test.cpp roles_test.cpp
              LIBRARIES abut::levels PNG::PNG ZLIB::ZLIB)
