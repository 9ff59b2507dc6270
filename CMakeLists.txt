cmake_minimum_required(VERSION 3.21)
project(scorep-rules VERSION 0.2.0 LANGUAGES C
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

# The rest describes the packages. In the build directory, `cpack -G TGZ` makes the tarball and `cpack -G DEB`
# the Debian package.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The scorep-rules developers")
set(CPACK_PACKAGE_DESCRIPTION "Reads a configured CMake build tree, works out how Score-P must
instrument each target, and applies that plan with no edit to the project.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "cmake (>= 3.21)")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Login nodes rarely have cJSON, so the tarball brings the shared library with its licence.
file(REAL_PATH ${CJSON_LIBRARY} cjson_file)
cmake_path(GET cjson_file FILENAME cjson_name)
set(bundled DESTINATION lib/scorep-rules COMPONENT bundled EXCLUDE_FROM_ALL)
if(cjson_name MATCHES "^(.*\\.so\\.[0-9]+)")
  install(FILES ${cjson_file} RENAME ${CMAKE_MATCH_1} ${bundled})
endif()
file(READ ${CJSON_INCLUDE_DIR}/cjson/cJSON.h cjson_header)
string(FIND "${cjson_header}" "#ifndef" licence_length)
string(SUBSTRING "${cjson_header}" 0 ${licence_length} cjson_licence)
file(WRITE ${PROJECT_BINARY_DIR}/cJSON-licence.txt "${cjson_licence}")
install(FILES ${PROJECT_BINARY_DIR}/cJSON-licence.txt ${bundled})

# CPack runs this script once for each kind of package. Only archives get the bundled files, since the other
# kinds can depend on cJSON.
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/bundle-in-archives.cmake)
file(WRITE ${CPACK_PROJECT_CONFIG_FILE} [[
if(CPACK_GENERATOR MATCHES "^(T[A-Z0-9]+|ZIP)$")
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 1 project)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${project} bundled /)
endif()
]])

include(CPack)
