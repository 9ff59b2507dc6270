# The program itself shows no OpenMP: it comes from the static library under it.
cmake_minimum_required(VERSION 3.21)
project(pi C)

find_package(OpenMP REQUIRED)

add_library(quadrature STATIC quadrature.c)
target_link_libraries(quadrature PRIVATE OpenMP::OpenMP_C)

add_executable(pi main.c)
target_link_libraries(pi PRIVATE quadrature)
