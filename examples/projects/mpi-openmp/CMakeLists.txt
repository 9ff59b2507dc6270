# A hybrid program: MPI between processes, and OpenMP within each.
cmake_minimum_required(VERSION 3.21)
project(primes C)

find_package(MPI REQUIRED)
find_package(OpenMP REQUIRED)

add_executable(primes main.c)
target_link_libraries(primes PRIVATE MPI::MPI_C OpenMP::OpenMP_C)
