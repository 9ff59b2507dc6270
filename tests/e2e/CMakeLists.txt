# The cases run against an installed copy, so that they also test what is installed.
set(stage ${CMAKE_CURRENT_BINARY_DIR}/stage)
add_test(NAME e2e.clear-stage COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage})
add_test(NAME e2e.install
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${stage})
set_tests_properties(e2e.clear-stage e2e.install PROPERTIES FIXTURES_SETUP stage)
set_tests_properties(e2e.install PROPERTIES DEPENDS e2e.clear-stage)

# Each case is a test of its own, so that ctest can show which were skipped.
file(GLOB groups CONFIGURE_DEPENDS cases/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${groups})
foreach(file IN LISTS groups)
  cmake_path(GET file STEM group)
  file(STRINGS ${file} headings REGEX "^== " ENCODING UTF-8)
  foreach(heading IN LISTS headings)
    string(REPLACE "== " "${group}." case "${heading}")
    add_test(NAME e2e.${case}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run --prefix ${stage} ${case})
    set_tests_properties(e2e.${case} PROPERTIES FIXTURES_REQUIRED stage SKIP_RETURN_CODE 77)
  endforeach()
endforeach()
