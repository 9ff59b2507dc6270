/* Configure presets. A preset's `environment` shapes a configure, but CMake does not record it in the tree.
 */
#ifndef SR_CMAKE_PRESET_H
#define SR_CMAKE_PRESET_H

#include "runtime/cmake/tree/tree.h"

/* Adds to `environment` what the tree's `preset` sets, if it has one, by asking the program `cmake`. Nothing
   else is taken from the preset, so the cache keeps what the user has changed in it since. A remembered
   preset that no longer exists is dropped. Returns NULL, or a message that says why the preset cannot be
   used. */
const char *sr_preset_add_environment(sr_tree *tree, const char *cmake, sr_strings *environment);

/* Whether the project has a file of presets that mentions an environment, or includes another such file. */
bool sr_preset_may_set_environment(const sr_tree *tree);

/* Returns "NAME=VALUE" for each environment variable that `cmake --preset NAME -N` has printed. */
sr_strings sr_preset_parse_environment(sr_arena *arena, const char *output);

#endif
