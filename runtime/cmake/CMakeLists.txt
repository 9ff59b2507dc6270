# Opening a build tree, and running CMake on it without harm.
add_library(sr_cmake STATIC
  tree/cache.c tree/compilers.c tree/file_api.c tree/globs.c tree/layout.c tree/output.c tree/path.c tree/preset.c
  tree/stamp.c tree/tree.c
  probe/lasting.c probe/probe.c
  transaction/backup.c transaction/commands.c transaction/comparison.c transaction/edits.c
  transaction/left_model.c transaction/lock.c transaction/project_code.c transaction/reconfigure.c
  transaction/restore.c transaction/snapshot.c transaction/space.c transaction/test_list.c transaction/writes.c)
target_link_libraries(sr_cmake PUBLIC sr_model sr_stored PRIVATE sr_regex)
sr_embed(sr_cmake sr_probe_scripts
  probe/aliases.cmake probe/follow.cmake probe/guard.cmake probe/inject.cmake probe/policy_warnings.cmake
  probe/record.cmake probe/start.cmake probe/targets.cmake probe/trace_marks.cmake probe/variables.cmake)

target_sources(sr_cmake PRIVATE
  recording/directory_values.c recording/imported.c recording/parse.c recording/recording.c
  genex/genex.c genex/operations.c genex/queries.c
  import/build_tools.c import/codemodel.c import/command_line.c import/draft.c import/external.c import/file_links.c
  import/fresh_import.c import/import.c import/interface_options.c import/link_words.c import/links.c
  import/make_model.c import/saved_import.c import/steps.c import/suppliers.c import/target_files.c)
set_property(SOURCE import/saved_import.c PROPERTY COMPILE_DEFINITIONS SR_VERSION="${PROJECT_VERSION}")

target_sources(sr_cmake PRIVATE apply/apply.c apply/build_rules.c apply/files.c apply/own_scorep.c)
sr_embed(sr_cmake sr_apply_entry apply/entry.cmake)
sr_embed(sr_cmake sr_apply_test_script apply/ctest.cmake)
sr_embed(sr_cmake sr_apply_hook apply/plan-2.cmake)
sr_embed(sr_cmake sr_apply_scripts apply/commands.cmake apply/external.cmake apply/hook.cmake)
sr_embed(sr_cmake sr_apply_launcher $<TARGET_FILE:sr_launcher>)
