# CPack reads this once for each kind of package. Only an archive has no way to depend on cJSON.
if(CPACK_GENERATOR MATCHES "^(T[A-Z0-9]+|ZIP)$")
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 1 project)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${project} bundled /)
endif()
