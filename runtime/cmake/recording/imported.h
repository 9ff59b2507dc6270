/* An imported target can have a file for each of several configurations. These functions find the one that
   CMake uses for a configuration of the project. */
#ifndef SR_CMAKE_IMPORTED_H
#define SR_CMAKE_IMPORTED_H

#include "runtime/cmake/recording/recording.h"

/* Returns the configurations that the target's MAP_IMPORTED_CONFIG_<CONFIG> lists for `config`. */
sr_strings sr_imported_mapped_configs(sr_arena *arena, const sr_recorded_target *target, const char *config);

/* Returns a property such as IMPORTED_LOCATION in the configuration that CMake picks for `config`, or "". */
const char *sr_imported_property(sr_arena *arena, const sr_recorded_target *target, const char *config,
                                 const char *name);

#endif
