add_library(sr_scorep STATIC
  ask.c built_with.c catalogue_search.c compiler.c description.c installation.c range.c remembered.c search.c
  summary.c)
target_link_libraries(sr_scorep PUBLIC sr_domain sr_system)
