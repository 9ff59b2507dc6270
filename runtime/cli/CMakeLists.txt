set(commands apply.c check.c disasm.c explain.c find.c fmt.c import.c layers.c run.c test.c)
add_executable(scorep-rules
  ${commands} commands.c help.c invocation.c main.c options.c request_options.c terminal.c)
target_link_libraries(scorep-rules PRIVATE sr_golden)
target_compile_definitions(scorep-rules PRIVATE "SR_VERSION=\"${PROJECT_VERSION}\"")
install(TARGETS scorep-rules)
