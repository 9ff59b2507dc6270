# sr_unit_test(NAME LIBRARY...) builds test_NAME.c into the test unit.NAME.
function(sr_unit_test name)
  add_executable(test_${name} test_${name}.c)
  target_include_directories(test_${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_${name} PRIVATE ${ARGN} ${CMOCKA_LIBRARY})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit.${name} COMMAND test_${name})
endfunction()

sr_unit_test(base sr_base)
sr_unit_test(scorep sr_scorep)
sr_unit_test(launch sr_launch)
