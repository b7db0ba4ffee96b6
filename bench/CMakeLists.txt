# Debian 12 has Box2D 2.4. CMAKE_PREFIX_PATH says where a later one is installed.
find_package(box2d 3.2 QUIET)
if(NOT box2d_FOUND)
    find_package(box2d 2.4 REQUIRED)
endif()
find_package(Boost REQUIRED CONFIG)
find_package(embree 3 REQUIRED)
find_package(Threads REQUIRED)
find_library(ABUT_CHIPMUNK chipmunk REQUIRED)

# The peers know nothing of abut, so a change to it does not compile them again.
add_library(abut_bench_peers OBJECT inputs.cpp contest.cpp peers/boost.cpp peers/box2d${box2d_VERSION_MAJOR}.cpp
            peers/chipmunk.cpp peers/chipmunk_space.cpp peers/embree.cpp peers/pixels.cpp)
target_include_directories(abut_bench_peers PUBLIC .)
target_link_libraries(abut_bench_peers PUBLIC box2d::box2d Boost::headers embree ${ABUT_CHIPMUNK})
abut_warnings(abut_bench_peers)

add_executable(abut_bench main.cpp bytes.cpp chase.cpp games.cpp jobs.cpp piles.cpp report.cpp rooms.cpp scaling.cpp
               shapes.cpp stages.cpp state.cpp versus.cpp ../tests/support/heap.cpp)
target_include_directories(abut_bench PRIVATE ../tests)
target_compile_definitions(abut_bench PRIVATE ABUT_LEVELS_FOLDER="${PROJECT_SOURCE_DIR}/../shared/levels")
target_link_libraries(abut_bench PRIVATE abut::abut abut::levels abut_bench_peers Threads::Threads)
abut_warnings(abut_bench)
