/* Which of an imported target's configurations serves one of the project's. */
#ifndef SR_CMAKE_IMPORTED_H
#define SR_CMAKE_IMPORTED_H

#include "runtime/cmake/import/recording.h"

/* Its MAP_IMPORTED_CONFIG for `config`. */
sr_strings sr_imported_mapped_configs(sr_arena *arena, const sr_recorded_target *target, const char *config);

/* A property such as IMPORTED_LOCATION, in the configuration that CMake picks for `config`, or "". */
const char *sr_imported_property(sr_arena *arena, const sr_recorded_target *target, const char *config,
                                 const char *name);

#endif
