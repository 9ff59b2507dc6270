# A project that knows nothing of Score-P. The preset "profile" in CMakePresets.json instruments it:
#
#   export SCOREP_RULES_ROOT=/where/scorep-rules/is/installed
#   cmake --preset profile && cmake --build --preset profile && build/profile/heat
cmake_minimum_required(VERSION 3.21)
project(heat C)

find_package(OpenMP REQUIRED)

add_executable(heat heat.c)
target_link_libraries(heat PRIVATE OpenMP::OpenMP_C)
