add_library(sr_compile STATIC
  attributes.c check.c comparison.c compile.c declare.c declare_installation.c declare_measurement.c emit.c
  layers.c lets.c lists.c nowarn.c option_use.c output_settings.c phase.c query_text.c satisfy.c selection.c
  shared_names.c source_tests.c strata.c
  lint.c lint_comparisons.c lint_components.c lint_dialect.c lint_entries.c lint_given_names.c
  lint_installations.c lint_logic.c lint_lookalikes.c lint_outputs.c lint_paths.c lint_project_paths.c
  lint_reaches.c lint_spelling.c lint_subject.c lint_values.c)
target_link_libraries(sr_compile PUBLIC sr_syntax sr_bytecode sr_regex)
