/* Turns the raw link properties of targets into edges, libraries and flags. */
#ifndef SR_CMAKE_LINKS_H
#define SR_CMAKE_LINKS_H

#include "runtime/cmake/import/draft.h"

/* Fills in the `own` links and the `interface` of every built target, and of all that those reach. */
void sr_draft_add_links(sr_draft *draft);

#endif
