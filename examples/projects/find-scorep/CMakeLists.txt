# Finds the Score-P that another build tree needs, as a superbuild or a job's driver project would:
#
#   cmake -S examples/projects/openmp -B pi
#   cmake -S examples/projects/find-scorep -B driver -DTREE=$PWD/pi
#   cmake --build driver --target instrument
cmake_minimum_required(VERSION 3.21)
project(driver NONE)

set(TREE "" CACHE PATH "The configured build tree to instrument")
if(NOT TREE)
  message(FATAL_ERROR "Name a configured build tree with -DTREE=PATH")
endif()

find_program(SCOREP_RULES_EXECUTABLE scorep-rules REQUIRED)
file(REAL_PATH ${SCOREP_RULES_EXECUTABLE} program)
cmake_path(GET program PARENT_PATH programs)
list(APPEND CMAKE_MODULE_PATH ${programs}/../share/scorep-rules/cmake)

# The plan sets SCOREP_RULES_COMPONENTS, here to IO_posix, OMP_C and the tree's C compiler.
execute_process(COMMAND ${program} run ${TREE} --scorep none --format cmake
  OUTPUT_FILE ${PROJECT_BINARY_DIR}/plan.cmake COMMAND_ERROR_IS_FATAL ANY)
include(${PROJECT_BINARY_DIR}/plan.cmake)

find_package(ScoreP 7 REQUIRED COMPONENTS ${SCOREP_RULES_COMPONENTS})

add_custom_target(instrument
  COMMAND ${program} apply ${TREE} --scorep $<TARGET_FILE:ScoreP::ScoreP>
  COMMAND ${CMAKE_COMMAND} --build ${TREE}
  USES_TERMINAL VERBATIM)
