add_library(sr_golden STATIC
  case.c case_answer.c case_files.c case_input.c checks.c coverage.c diff.c discover.c junit.c
  omitted_rules.c parts.c render.c verdict.c)
target_link_libraries(sr_golden PUBLIC sr_session sr_report)
