/* The libraries that bring Score-P into a host that was not linked with it, such as Python.

   One of them lists the adapters in use, so it has to be compiled for the modules' arguments. That happens
   with the plan, since a compute node may have no compiler. All modules of a tree share one, as a host may
   load several. Score-P's scorep-preload-init would do the same, but from release 9 it refuses OPARI2. */
#ifndef SR_MEASURE_PRELOAD_H
#define SR_MEASURE_PRELOAD_H

#include "lang/domain/preload.h"
#include "lang/support/diagnostics.h"

/* Returns the libraries with colons between them, for modules that have been linked with these arguments.
   What has to be compiled goes below `folder`, unless it is there already. On failure this warns, and returns
   NULL. */
const char *sr_preload_libraries(const sr_preload *preload, const char *scorep_program, sr_strings arguments,
                                 const char *folder, sr_diagnostics *diagnostics);

#endif
