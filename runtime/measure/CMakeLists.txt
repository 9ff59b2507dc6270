add_library(sr_measure STATIC
  environment.c experiment.c measurement.c overhead.c preload.c programs.c score.c screen.c tuned_files.c tuning.c)
target_link_libraries(sr_measure PUBLIC sr_scorep sr_stored PRIVATE sr_launch sr_report)

# The paragraphs that `tune` copies belong to no layer.
set(tuning_rules ${PROJECT_SOURCE_DIR}/stdrules/tuning/tuned.rules)
sr_embed(sr_measure sr_tuning_rules ${tuning_rules})
install(FILES ${tuning_rules} DESTINATION ${CMAKE_INSTALL_DATADIR}/scorep-rules/stdrules/tuning)
