set(commands apply.c check.c diff.c disasm.c eval.c explain.c find.c fmt.c import.c layers.c rules.c
  run.c status.c test.c)
add_executable(scorep-rules
  ${commands} commands.c help.c in_build.c invocation.c main.c options.c plan_summary.c request_options.c terminal.c)
target_link_libraries(scorep-rules PRIVATE sr_applied sr_golden)
target_compile_definitions(scorep-rules PRIVATE "SR_VERSION=\"${PROJECT_VERSION}\"")
install(TARGETS scorep-rules)
