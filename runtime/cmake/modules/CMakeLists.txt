set(destination ${CMAKE_INSTALL_DATADIR}/scorep-rules/cmake)
foreach(module FindScoreP.cmake ScorePRules.cmake)
  # A module finds the program by a relative path, so that an installed copy may be moved.
  file(RELATIVE_PATH module_to_programs ${CMAKE_INSTALL_FULL_DATADIR}/scorep-rules/cmake ${CMAKE_INSTALL_FULL_BINDIR})
  configure_file(${module} ${module} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${module} DESTINATION ${destination})

  # The build directory works as a prefix too.
  set(module_to_programs ../../../bin)
  configure_file(${module} ${PROJECT_BINARY_DIR}/share/scorep-rules/cmake/${module} @ONLY)
endforeach()
