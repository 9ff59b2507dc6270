# The plan follows the backends of whichever Kokkos is found.
cmake_minimum_required(VERSION 3.21)
project(squares CXX)

find_package(Kokkos REQUIRED)

add_executable(squares main.cpp)
target_link_libraries(squares PRIVATE Kokkos::kokkos)

# Debian's Kokkos, a part of Trilinos, gives its target an include directory that does not exist.
if(Kokkos_INCLUDE_DIRS)
  set_property(TARGET Kokkos::kokkos PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${Kokkos_INCLUDE_DIRS})
endif()
