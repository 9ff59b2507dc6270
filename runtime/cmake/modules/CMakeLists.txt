# The module finds the program by a relative path, so that an installed copy may be moved.
set(destination ${CMAKE_INSTALL_DATADIR}/scorep-rules/cmake)
file(RELATIVE_PATH module_to_programs ${CMAKE_INSTALL_FULL_DATADIR}/scorep-rules/cmake ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(FindScoreP.cmake FindScoreP.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/FindScoreP.cmake DESTINATION ${destination})

# The build directory works as a prefix too.
set(module_to_programs ../../../bin)
configure_file(FindScoreP.cmake ${PROJECT_BINARY_DIR}/share/scorep-rules/cmake/FindScoreP.cmake @ONLY)
