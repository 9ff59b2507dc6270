/* Which parts of the rules' conditions matter to an evaluation.

   A part is an arm of an `or`, an entry of a list, or an exception such as `and not A`. It "decides" if, at
   some step, one of its rules would come out otherwise without it. So `A or B` needs one case in which A
   holds and B does not, and one the other way round. That a part merely holds is not enough, since it could
   then be misspelt without any effect. */
#ifndef SR_GOLDEN_PARTS_H
#define SR_GOLDEN_PARTS_H

#include "runtime/plan/runner.h"

/* One use of a part. An entry of a named list has one for each test that reads the list. */
typedef struct {
    sr_span span;  /* Its text. */
    sr_span place; /* Where it stands. That is mostly `span`, but equal tests share the spans of entries. */
    const char *list; /* The named list that it is an entry of, or NULL. */

    /* The rest is private to parts.c. */
    uint32_t start, end;     /* The addresses of the code that changes if the part is taken out. */
    sr_instruction stand_in; /* What each of those instructions is replaced by. */
} sr_part;

/* The state of examining one evaluation, which stays as it is. */
typedef struct {
    SR_VECTOR(sr_part) parts;

    /* The rest is private to parts.c. */
    sr_arena *arena;
    const sr_program *original;
    sr_program program; /* The copy that parts are taken out of. */
    sr_evaluation evaluation;
    sr_diagnostics unreported;
    sr_runner *runner;
} sr_part_probe;

/* Lists the parts of the evaluation's program. All memory is in `arena`. */
sr_part_probe *sr_parts_open(sr_arena *arena, const sr_evaluation *evaluation);
void sr_parts_close(sr_part_probe *probe);

/* Returns the indexes of the rules that the part belongs to, directly or through `let` names. */
sr_indexes sr_parts_rules(sr_part_probe *probe, const sr_part *part);

/* Returns whether the part decides one of these rules, which are its own. */
bool sr_parts_decides(sr_part_probe *probe, const sr_part *part, sr_indexes rules);

#endif
