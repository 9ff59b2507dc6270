/* The compile and link options that a target hands to its consumers. */
#ifndef SR_CMAKE_INTERFACE_OPTIONS_H
#define SR_CMAKE_INTERFACE_OPTIONS_H

#include "runtime/cmake/import/draft.h"

/* Adds the node's INTERFACE_COMPILE_OPTIONS and INTERFACE_LINK_OPTIONS to its interface, for each enabled
   language. They become single words, spelled as on the consumers' real command lines. */
void sr_draft_add_interface_options(const sr_draft *draft, sr_draft_node *node);

#endif
