/* A project may link a library of its own by its file or with -l, as it must for --whole-archive. */
#ifndef SR_CMAKE_FILE_LINKS_H
#define SR_CMAKE_FILE_LINKS_H

#include "runtime/cmake/import/draft.h"

/* Turns such links into edges, whether they are among a node's libraries or in its link options. */
void sr_draft_add_file_links(sr_draft *draft);

#endif
