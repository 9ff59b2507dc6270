/* Which facts hold of which targets. This only stores them; fact_rules.c runs the rules that say them.

   A fact such as `uses mpi` passes from a target to all that link it, so the targets of one cycle of the link
   graph have the same facts and share one row of bits. Only `skip` holds of a single target.
   `skip source` is not here, since it holds of a step. */
#ifndef SR_PLAN_FACTS_H
#define SR_PLAN_FACTS_H

#include "runtime/plan/model_view.h"

/* The fields are private to facts.c. */
typedef struct {
    sr_arena *arena;
    const sr_model_view *view;
    uint64_t *rows;          /* There is a row for each cycle, with a bit for each fact. */
    size_t words_per_row;    /* The length of a row. */
    bool *skipped;           /* By target: a rule says `skip`, or --target leaves it out. */
    uint64_t *any_row;       /* The facts that hold of some target. */
    const bool **under_user; /* By fact and then target: a selected target that links it has the fact. */
} sr_facts;

/* Makes a table in which nothing holds, except that the targets which are not selected are skipped. */
sr_facts sr_facts_create(sr_arena *arena, const sr_model_view *view);

/* Says a fact of a target. Returns whether that was new. */
bool sr_facts_add(sr_facts *facts, uint32_t fact, uint32_t target);

/* Gives a vertex of the link graph the facts of the vertices that it leads to. */
void sr_facts_inherit(sr_facts *facts, uint32_t vertex);

bool sr_facts_hold(const sr_facts *facts, uint32_t fact, uint32_t target);

/* Whether the fact holds of the target or of a selected target that links it, as `program uses` asks.
   The answers for all targets are kept from the first call, so call it only when that fact is complete. */
bool sr_facts_hold_in_program(sr_facts *facts, uint32_t fact, uint32_t target);

/* Returns false only if the fact holds of no target so far. */
bool sr_facts_may_hold(const sr_facts *facts, uint32_t fact);

#endif
