# A serial tool shares a library with an MPI program. Given MPI's arguments too, the tool would record nothing.
cmake_minimum_required(VERSION 3.21)
project(series C)

find_package(MPI REQUIRED)

add_library(series SHARED series.c)

add_executable(tool tool.c)
target_link_libraries(tool PRIVATE series)

add_executable(solver solver.c)
target_link_libraries(solver PRIVATE series MPI::MPI_C)
