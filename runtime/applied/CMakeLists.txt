add_library(sr_applied STATIC
  apply.c changes.c history.c in_build.c next_build.c options.c other_trees.c plan_table.c request.c superbuild.c surroundings.c
  work_out.c)
target_link_libraries(sr_applied PUBLIC sr_session sr_report PRIVATE sr_launch sr_measure)
