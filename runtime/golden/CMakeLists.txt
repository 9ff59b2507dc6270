add_library(sr_golden STATIC case.c diff.c junit.c render.c suite.c)
target_link_libraries(sr_golden PUBLIC sr_session sr_report)
