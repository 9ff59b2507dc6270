# sr_share(FILE PATH) installs the file as share/PATH, and copies it there in the build directory too.
function(sr_share file path)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/${path} COPYONLY)
endfunction()

sr_share(scorep-rules.bash bash-completion/completions/scorep-rules)
foreach(kind IN ITEMS compiler ftdetect ftplugin syntax)
  sr_share(vim/${kind}/scoreprules.vim vim/vimfiles/${kind}/scoreprules.vim)
endforeach()

# The man pages are made from the program's --help and from the manual, so that nothing is described twice.
find_program(AWK_PROGRAM awk REQUIRED)
function(sr_man_page section script)
  set(folder ${PROJECT_BINARY_DIR}/share/man/man${section})
  set(page ${folder}/scorep-rules.${section})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -E env PROGRAM=$<TARGET_FILE:scorep-rules>
      ${AWK_PROGRAM} -f roff.awk -f ${script} ${ARGN} > ${page}
    DEPENDS scorep-rules roff.awk ${script} ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  add_custom_target(man${section} ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endfunction()
sr_man_page(1 command-page.awk scorep-rules.1)
sr_man_page(5 language-page.awk ../language.md ../conditions.md ../deciding.md ../outputs.md ../evidence.md
  ../warnings.md)

# The manual and the examples keep their places beside the README, so that the links between them hold.
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC FILES_MATCHING PATTERN *.md REGEX /docs/share$ EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples TYPE DOC USE_SOURCE_PERMISSIONS
  PATTERN run EXCLUDE PATTERN build EXCLUDE)
