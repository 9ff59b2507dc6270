/* Running a program over a model, for one installation or none. */
#ifndef SR_EVAL_EVALUATE_H
#define SR_EVAL_EVALUATE_H

#include "runtime/eval/votes.h"
#include "runtime/eval/world.h"
#include "runtime/model/plan.h"

/* The `scorep.` values. All are NULL without an installation. */
typedef struct {
    const char *version, *components, *prefix;
} sr_scorep_values;

typedef struct {
    const sr_step *source;
    uint32_t target;
    bool is_link;
    bool active;         /* Score-P runs it. */
    sr_votes chosen;     /* The winners, once they have flowed. */
    sr_votes adapted;    /* The same, as respelled for the installation. */
    sr_indexes speakers; /* The rules that fired with a component or a message. */
} sr_step_state;

/* Why a component is needed, taken from the first step that needs it. */
typedef struct {
    const sr_rule *rule;
    const sr_vote *cause; /* The argument that brought it, or NULL. */
    uint32_t target;
    uint32_t last_target;
    size_t target_count;
} sr_requirement;

typedef struct {
    sr_arena *arena;
    sr_world *world;
    const char *builtins[SR_BUILTIN_COUNT]; /* Those that are the same for every step, or set by -D. */
    SR_VECTOR(sr_step_state) steps;         /* Each target's compiles and then its link, target by target. */
    uint32_t *first_step;                   /* By target, with one more entry for the end. */
    uint64_t *facts;                        /* `fact_words` for each cycle of the link graph. */
    size_t fact_words;
    bool *unused_facts;           /* By fact: once all are known, no target has it. */
    bool *skipped, *instrumented; /* By target. */
    const bool **under_user;      /* By fact, then target: for `program uses`. Filled on demand. */
    sr_map arguments, texts;      /* Interned results of the VM. */
    size_t conflicts;
    sr_map requirements; /* From a component to its sr_requirement. */
    sr_diagnostics diagnostics;
    sr_plan plan;
} sr_evaluation;

/* Always gives a plan. Conflicts and the rules' messages are in its `diagnostics`. */
sr_evaluation *sr_evaluate(sr_arena *arena, sr_world *world, sr_scorep_values scorep);

static inline const sr_target *sr_evaluation_target(const sr_evaluation *evaluation, uint32_t target) {
    return &evaluation->world->model->targets.items[target];
}

/* A target's steps. */
typedef SR_VECTOR(sr_step_state) sr_step_states;
static inline sr_step_states sr_evaluation_steps(const sr_evaluation *evaluation, uint32_t target) {
    uint32_t first = evaluation->first_step[target];
    return (sr_step_states){.items = evaluation->steps.items + first,
                            .count = evaluation->first_step[target + 1] - first};
}

bool sr_facts_hold(const sr_evaluation *evaluation, uint32_t fact, uint32_t target);

/* "link", or the language of a compile. */
const char *sr_step_name(const sr_step_state *step);

#endif
