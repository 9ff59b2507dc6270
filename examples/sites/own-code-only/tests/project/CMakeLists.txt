cmake_minimum_required(VERSION 3.21)
project(demo C)

# The case is only configured, so its sources can be empty.
set(empty ${PROJECT_BINARY_DIR}/empty.c)
file(TOUCH ${empty})

add_subdirectory(third_party)
add_library(core STATIC ${empty})
target_link_libraries(core PRIVATE logging)
add_executable(app ${empty})
target_link_libraries(app PRIVATE core)
add_executable(core_test ${empty})
target_link_libraries(core_test PRIVATE core)
add_executable(logging_test ${empty})
target_link_libraries(logging_test PRIVATE logging)
