add_library(abut_oracle STATIC
    abuse.cpp audit.cpp crowd.cpp describe.cpp describe_scene.cpp dice.cpp figure.cpp form.cpp judge_contact.cpp
    judge_displacements.cpp judge_jam.cpp judge_moves.cpp judge_order.cpp judge_push.cpp judge_queries.cpp
    judge_rays.cpp judge_riders.cpp judge_sensors.cpp numbers.cpp outcome.cpp pile.cpp ray.cpp room.cpp stage.cpp)
target_link_libraries(abut_oracle PUBLIC abut::abut PRIVATE Boost::headers)
abut_warnings(abut_oracle)
set_target_properties(abut_oracle PROPERTIES UNITY_BUILD ON)
if(NOT MSVC)
    target_compile_options(abut_oracle PRIVATE $<$<NOT:$<CONFIG:Release>>:-O1>)
endif()

abut_add_test(test_oracle SOURCES oracle_test.cpp LIBRARIES abut_oracle)
