/* Where Score-P installations are. Nothing here runs a program. */
#ifndef SR_SCOREP_SEARCH_H
#define SR_SCOREP_SEARCH_H

#include "lang/support/diagnostics.h"

/* Returns the prefixes that the environment variables offer, in the order of preference and without repeats.
   It warns about a ScoreP_ROOT or SCOREP_ROOT that holds no installation. */
sr_strings sr_search_environment(sr_diagnostics *diagnostics);

/* Returns the path of scorep-config for a place, or NULL if there is none. The place may be a prefix, the
   folder of the programs, or one of the programs. */
const char *sr_search_config_program(sr_arena *arena, const char *place);

/* Returns whether the path is a folder with a bin/scorep-config. It costs one look at the file system. */
bool sr_search_is_prefix(sr_arena *arena, const char *path);

#endif
