/* Answers whether a target gets a certain flag or library from something that it links. */
#ifndef SR_CMAKE_SUPPLIERS_H
#define SR_CMAKE_SUPPLIERS_H

#include "runtime/cmake/import/draft.h"

typedef struct {
    const sr_draft *draft; /* Its edges must not change any more. */
    sr_map by_key;         /* It starts empty, and is private to suppliers.c. */
} sr_suppliers;

/* Notes that the node of that index supplies `key`, which is a flag or the plain name of a library.
   All suppliers must be added before the first question. */
void sr_suppliers_add(sr_suppliers *suppliers, const char *key, uint32_t node);

/* Whether the node links a supplier of `key`, directly or through any other targets. */
bool sr_suppliers_serve(sr_suppliers *suppliers, const char *key, const sr_draft_node *node);

#endif
