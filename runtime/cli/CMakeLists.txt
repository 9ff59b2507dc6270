add_executable(scorep-rules
  apply.c
  call.c
  check.c
  commands.c
  disasm.c
  explain.c
  find.c
  fmt.c
  import.c
  layers.c
  main.c
  options.c
  run.c
  terminal.c
  test.c)
target_link_libraries(scorep-rules PRIVATE sr_golden)
target_compile_definitions(scorep-rules PRIVATE "SR_VERSION=\"${PROJECT_VERSION}\"")
install(TARGETS scorep-rules)
