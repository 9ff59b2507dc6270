# The program of docs/guide.md. It calls one tiny function so often that measuring it would distort the profile.
cmake_minimum_required(VERSION 3.21)
project(particles C)

find_package(MPI REQUIRED)
find_package(OpenMP REQUIRED)

add_executable(particles main.c physics.c)
target_link_libraries(particles PRIVATE MPI::MPI_C OpenMP::OpenMP_C m)
