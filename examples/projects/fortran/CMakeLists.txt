# Fortran with a module and OpenMP.
cmake_minimum_required(VERSION 3.21)
project(heat Fortran)

find_package(OpenMP REQUIRED)

add_executable(heat main.f90 rod.f90)
target_link_libraries(heat PRIVATE OpenMP::OpenMP_Fortran)
