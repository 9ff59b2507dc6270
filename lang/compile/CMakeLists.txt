add_library(sr_compile STATIC
  check.c comparison.c compile.c declare.c emit.c layers.c lets.c lint_logic.c lint_spelling.c lists.c
  option_use.c output_settings.c phase.c satisfy.c selection.c shared_names.c source_tests.c strata.c)
target_link_libraries(sr_compile PUBLIC sr_syntax sr_bytecode sr_regex)
