add_library(sr_golden STATIC case.c case_files.c coverage.c diff.c discover.c junit.c render.c)
target_link_libraries(sr_golden PUBLIC sr_session sr_report)
