cmake_minimum_required(VERSION 3.21)
project(scorep-rules VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Choose Score-P's arguments and installation for a CMake build, by rules")

include(GNUInstallDirs)

option(SCOREP_RULES_TESTS "Build the tests, which need cmocka and Python" OFF)
option(SCOREP_RULES_WERROR "Treat compiler warnings as errors" OFF)
option(SCOREP_RULES_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SCOREP_RULES_FUZZ "Link the fuzz targets among the tests with libFuzzer, which needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The installed program finds the cJSON that the tarball brings, or else the one that it was linked with.
list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN/../lib/scorep-rules")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
  $<$<BOOL:${SCOREP_RULES_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR})
if(SCOREP_RULES_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SCOREP_RULES_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(lang)
add_subdirectory(runtime)
add_subdirectory(docs/share)
if(SCOREP_RULES_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(runtime/package/package.cmake)
