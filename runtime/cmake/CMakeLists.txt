add_library(sr_cmake STATIC
  # Opening and reconfiguring a build tree
  backup.c buildfiles.c cache.c compilers.c globs.c lock.c output.c probe.c products.c query.c reconfigure.c
  stamp.c tree.c
  # Importing
  assemble.c by_file.c codemodel.c digest.c genex.c genex_operations.c genex_queries.c import.c imported.c inspect.c
  links.c options.c steps.c survey.c variables.c
)
sr_embed(sr_cmake sr_probe_scripts
  probe/aliases.cmake probe/follow.cmake probe/guard.cmake probe/inject.cmake probe/start.cmake
  probe/survey.cmake probe/targets.cmake probe/variables.cmake)
set_property(SOURCE digest.c PROPERTY COMPILE_DEFINITIONS SR_VERSION="${PROJECT_VERSION}")
target_link_libraries(sr_cmake PUBLIC sr_model)

target_sources(sr_cmake PRIVATE apply/apply.c apply/files.c)
target_link_libraries(sr_cmake PRIVATE sr_launch)
sr_embed(sr_cmake sr_apply_entry apply/entry.cmake)
sr_embed(sr_cmake sr_apply_scripts apply/state.cmake apply/launchers.cmake apply/hook.cmake)
sr_embed(sr_cmake sr_apply_launcher $<TARGET_FILE:sr_launcher>)
