/* Finds the project's programs that its own build runs, such as a generator of tables or of source code.

   The File API does not list custom commands. It does list that a target depends on a program, and which
   CMake command made it so. A program counts if a custom command names it on the way to something that is
   compiled. One that only a target such as `check` or `run` names does not count, since the user runs that.
 */
#ifndef SR_CMAKE_BUILD_TOOLS_H
#define SR_CMAKE_BUILD_TOOLS_H

#include <cjson/cJSON.h>

#include "lang/support/map.h"

/* The search in one configuration. It starts zeroed but for its arena. */
typedef struct {
    sr_arena *arena;
    sr_map needed;    /* The set of the targets that are built before something is compiled. */
    sr_map utilities; /* Maps the name of each custom target to what is known of it. */
    sr_map tools;     /* The set of the targets that have been found to be named by custom commands. */
} sr_build_tools;

/* Takes note of one target's file of the File API. The order of the targets does not matter. */
void sr_build_tools_add(sr_build_tools *search, const cJSON *target);

/* Ends the search, and returns the set of names. It may hold libraries and custom targets too. */
sr_map sr_build_tools_finish(sr_build_tools *search);

#endif
