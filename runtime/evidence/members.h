/* Which members of archives a target's link pulls in. Private to runtime/evidence. */
#ifndef SR_EVIDENCE_MEMBERS_H
#define SR_EVIDENCE_MEMBERS_H

#include "runtime/evidence/inventory.h"

/* A unit that a link holds, and where it lies. */
typedef struct {
    const sr_code_unit *unit;
    const sr_binary *binary;
    uint32_t vertex;
} sr_linked_unit;

typedef SR_VECTOR(sr_linked_unit) sr_linked_units;

/* Returns all units that the target holds or loads, the nearest first. This walks the graph under it. */
sr_linked_units sr_members_link(sr_arena *arena, sr_inventory *inventory, uint32_t target);

/* Returns the `calls` of all those units. The store keeps them until a file under the target changes. */
sr_symbols sr_members_list_calls(sr_inventory *inventory, uint32_t target);

#endif
