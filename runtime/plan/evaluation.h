/* The state of one evaluation: a program's answer for one configuration and one installation, or none.
   This is data with a few ways to look at it. evaluate.c runs the phases that fill it in. */
#ifndef SR_PLAN_EVALUATION_H
#define SR_PLAN_EVALUATION_H

#include "lang/vm/vm.h"
#include "runtime/plan/avoidance.h"
#include "runtime/plan/facts.h"
#include "runtime/plan/plan.h"
#include "runtime/plan/votes.h"

/* The values that rules read as `scorep.version` and so on. All are NULL without an installation. */
typedef struct {
    const char *version, *components, *prefix;
    const char *libdir; /* Where it is NULL, the folder "lib" of the prefix stands for it. */
    const char *module; /* Only reports show this. It is NULL unless the catalogue names one. */
} sr_scorep_values;

/* A step is a group of a target's commands that the rules cannot tell apart: the link, or the compiles of
   some sources of one compile group. Nothing may assume that a language has only one. */
typedef struct {
    const sr_step *in_model; /* Its language, flags and sources. */
    /* It is the step whose sources `mentions` searches. That is `in_model`, unless the step has only been
       split off to be explained, which must not change an answer. A link has NULL, for all sources. */
    const sr_step *searched;
    /* What reports call it. Once there is a plan, that is the name of the planned step that stands for it. */
    const char *name;
    uint32_t target;
    bool is_link;
    bool is_split;        /* It has only some of its group's sources. */
    bool needs_split;     /* An output read `source.path` here, although the step has several sources. */
    bool is_skipped;      /* A rule says `skip source` of it. That never holds of a link. */
    bool is_instrumented; /* Score-P runs it. A step that it does not run has no votes. */
    sr_votes chosen;      /* The winning votes, sorted. The flows between targets change them. */
    sr_votes adapted;     /* The same, as the `adapt` rules and the rules that test `arg` leave them. */
    /* The rules that fired with a component, an `avoid` or a message. Whether those stand depends on who
     * wins. */
    SR_VECTOR(sr_firing) pending_firings;
    sr_strings components; /* The components that it needs, sorted. */
} sr_step_state;

typedef SR_VECTOR(sr_step_state) sr_step_states;

/* Why a component is needed. The reason is that of the first step that needs it. */
typedef struct {
    const sr_rule *rule;  /* The rule that names the component. */
    const sr_vote *cause; /* The winning vote that it comes with, or NULL if it depends on none. */
    uint32_t target;      /* The first target that needs it. */
    uint32_t last_target; /* The latest one so far, which lets each target be counted once. */
    size_t target_count;
} sr_requirement;

typedef struct {
    sr_arena *arena;
    sr_model_view *view;
    /* The built-in values that are the same for every step, and those that -D sets. The rest are NULL. */
    const char *fixed_builtins[SR_BUILTIN_COUNT];
    sr_step_states steps; /* Each target's compiles and then its link, target by target. */
    uint32_t *first_step; /* By target, the index of its first step. One more entry marks the end. */
    sr_facts facts;
    bool *measured;             /* By target: see sr_evaluation_measures. */
    bool *fired_rules;          /* By rule: its condition has held for some step. */
    sr_map requirements;        /* It maps each needed component to its sr_requirement. */
    sr_avoidances avoidances;   /* What the rules hold against the installation. */
    bool has_conflicts;         /* Some votes could not stand together, so some winners are arbitrary. */
    sr_map reported_conflicts;  /* The conflicts that have a message, as keys. Private to conflicts.c. */
    sr_diagnostics diagnostics; /* The conflicts, bad values and messages of the rules. */
    sr_plan plan;               /* The result, once all phases have run. */
} sr_evaluation;

/* Makes an evaluation that has a step for each compile group and each link, and as yet no facts or votes. */
sr_evaluation *sr_evaluation_create(sr_arena *arena, sr_model_view *view, sr_scorep_values scorep);

/* Returns a step of the target as it is before any rule has run. */
sr_step_state sr_evaluation_new_step(const sr_evaluation *evaluation, uint32_t target,
                                     const sr_step *in_model);

/* Gives the evaluation these steps, which are in the order of its own, in place of those that it has. */
void sr_evaluation_set_steps(sr_evaluation *evaluation, sr_step_states steps);

static inline const sr_target *sr_evaluation_target(const sr_evaluation *evaluation, uint32_t target) {
    return &evaluation->view->model->targets.items[target];
}

static inline const char *sr_evaluation_target_name(const sr_evaluation *evaluation, uint32_t target) {
    return sr_evaluation_target(evaluation, target)->name;
}

/* Returns the target's steps, as a part of the evaluation's own list. A target that is not built has none. */
static inline sr_step_states sr_evaluation_steps(const sr_evaluation *evaluation, uint32_t target) {
    uint32_t first = evaluation->first_step[target];
    return (sr_step_states){.items = evaluation->steps.items + first,
                            .count = evaluation->first_step[target + 1] - first};
}

/* Whether Score-P is to measure some of the target's own code: it has steps, it is selected, and neither it
   nor all of its sources are skipped. This is known once the facts are. */
static inline bool sr_evaluation_measures(const sr_evaluation *evaluation, uint32_t target) {
    return evaluation->measured[target];
}

/* Returns the target's link if Score-P runs it, or NULL. */
sr_step_state *sr_evaluation_link(const sr_evaluation *evaluation, uint32_t target);

/* Which of a step's two lists of winners is meant. */
typedef enum { SR_CHOSEN_VOTES, SR_ADAPTED_VOTES } sr_which_votes;

/* Returns the options that some step has a vote for, in the order of their declarations.
   Work that is done for each option goes through these, so that unused declarations cost nothing. */
typedef SR_VECTOR(const sr_option *) sr_option_list;
sr_option_list sr_evaluation_voted_options(sr_arena *arena, const sr_evaluation *evaluation,
                                           sr_which_votes which);

/* Marks the targets that hold code, of their own or from under them, that is compiled with the switch on. */
const bool *sr_evaluation_mark_compiled_with(sr_arena *arena, const sr_evaluation *evaluation,
                                             const sr_option *option, sr_which_votes which);

#endif
