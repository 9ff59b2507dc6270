set(commands
  apply.c check.c diff.c disasm.c env.c eval.c exec.c explain.c find.c fmt.c import.c layers.c profile.c
  rules.c run.c status.c test.c tune.c tuned_plan.c)
add_executable(scorep-rules
  ${commands} commands.c help.c in_build.c invocation.c main.c options.c plan_summary.c request_options.c
  running.c terminal.c)
target_link_libraries(scorep-rules PRIVATE sr_applied sr_golden sr_measure)
target_compile_definitions(scorep-rules PRIVATE "SR_VERSION=\"${PROJECT_VERSION}\"")
install(TARGETS scorep-rules)
