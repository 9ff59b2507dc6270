/* The probe of an applied plan. It stays in the tree and records every configure, so that a model can be made
   without running CMake.

   It is a copy of the probe's scripts, in which every name has another prefix. So it can run beside the probe
   that a reconfigure injects, even one of another release, and neither disturbs the other. */
#ifndef SR_CMAKE_PROBE_LASTING_H
#define SR_CMAKE_PROBE_LASTING_H

#include "runtime/cmake/probe/probe.h"

/* A script that belongs with the lasting probe: its name, and its text with the names of the injected one.
   Writes it into the plan's folder. On failure the reason is in errno. */
bool sr_lasting_probe_write_script(const sr_tree *tree, const char *name, const char *text);

/* Writes the probe's own scripts. On failure the reason is in errno. */
bool sr_lasting_probe_install(const sr_tree *tree);

/* Returns what the next configure will record. */
sr_probe_request sr_lasting_probe_request(const sr_tree *tree);

/* Adds the names in `request` to those that each configure records, and takes over its `unwatched`. Names are
   never removed, since the plan in force may still need them. On failure the reason is in errno. */
bool sr_lasting_probe_ask(const sr_tree *tree, const sr_probe_request *request);

/* Whether the tree's build files carry a plan that follows the project. */
bool sr_lasting_probe_is_in_build(const sr_tree *tree);

/* If the configure that wrote the build files has left a recording, stores what that covers and returns true.
 */
bool sr_lasting_probe_has_recorded(const sr_tree *tree, sr_probe_request *covered);

#endif
