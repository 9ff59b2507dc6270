/* Turns the real command lines of the built targets into the model's steps. */
#ifndef SR_CMAKE_STEPS_H
#define SR_CMAKE_STEPS_H

#include "runtime/cmake/import/draft.h"

/* Gives each built target its compile groups and its link, and adds to its own libraries those on its link's
   command line that nothing else accounts for. All edges must be in place. */
void sr_draft_add_steps(sr_draft *draft);

#endif
