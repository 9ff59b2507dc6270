add_library(sr_report STATIC
  candidates.c cmake_code.c messages.c messages_json.c names.c step_lines.c
  plan_cmake.c plan_flags.c plan_json.c plan_text.c
  condition_text.c explain.c explainer.c inventory.c matches.c reasons.c why_not.c
  changes.c digest.c)
target_link_libraries(sr_report PUBLIC sr_plan PRIVATE sr_launch)
