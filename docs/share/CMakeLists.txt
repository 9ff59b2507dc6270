# sr_share(FILE PATH) installs the file as share/PATH, and copies it there in the build directory too.
function(sr_share file path)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/${path} COPYONLY)
endfunction()

sr_share(scorep-rules.1 man/man1/scorep-rules.1)
sr_share(scorep-rules.bash bash-completion/completions/scorep-rules)
foreach(kind IN ITEMS ftdetect ftplugin syntax)
  sr_share(vim/${kind}/scoreprules.vim vim/vimfiles/${kind}/scoreprules.vim)
endforeach()
