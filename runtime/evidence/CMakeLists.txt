add_library(sr_evidence STATIC
  store.c
  # The symbols of built code.
  listing.c binaries.c libraries.c inventory.c members.c symbols.c
  # The words of sources.
  tokens.c tokens_c.c tokens_fortran.c phrases.c source_files.c words.c
  evidence.c)
target_link_libraries(sr_evidence PUBLIC sr_query)
set_property(SOURCE store.c PROPERTY COMPILE_DEFINITIONS SR_VERSION="${PROJECT_VERSION}")
