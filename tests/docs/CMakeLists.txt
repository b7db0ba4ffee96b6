# Every C++ sample in the README and the manual.
include(${PROJECT_SOURCE_DIR}/cmake/Samples.cmake)
abut_add_samples(docs . ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
