# The tarball and the Debian package: `cpack -G TGZ` and `cpack -G DEB` in the build directory.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The scorep-rules developers")
set(CPACK_PACKAGE_DESCRIPTION "Reads a configured CMake build tree, works out how Score-P must
instrument each target, and applies that plan with no edit to the project.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/per-generator.cmake)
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

include(CPack)
