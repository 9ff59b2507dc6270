/* Symptoms: the signs by which a failed measurement is recognised, each with its cure. Rules declare them. */
#ifndef SR_DOMAIN_SYMPTOM_H
#define SR_DOMAIN_SYMPTOM_H

#include "lang/support/text.h"

/* What can be said of a command besides its output and its arguments. A set of these is their union.
   Applied plans store the numbers, so those never change. */
typedef enum {
    SR_STATE_COMPILING = 1 << 0, /* It is a compile that fails with Score-P, and not without. */
    SR_STATE_SUCCEEDED = 1 << 1, /* It ended with status 0. */
    SR_STATE_FAILED = 1 << 2,
    SR_STATE_BEGUN = 1 << 3, /* Score-P has made its experiment directory. */
    SR_STATE_NOT_BEGUN = 1 << 4,
    SR_STATE_LINKING = 1 << 5, /* It is a link that fails with Score-P. */
} sr_states;

/* A symptom shows if each of its tests passes. An empty test always does. */
typedef struct {
    const char *name;
    sr_states states;     /* The command is in all of these. It is one of the build only if they say so. */
    sr_strings outputs;   /* It wrote one of these texts. */
    sr_strings arguments; /* One of these globs matches one of Score-P's arguments for it. */
    /* If there are such globs, the symptom is looked for before the run, and in no other way. It shows if
       programs that start together differ in the arguments that match them, or if only some are plain. */
    sr_strings differences;
    const char *advice; /* The word BUILD in it stands for the build directory. */
} sr_symptom;

typedef SR_VECTOR(sr_symptom) sr_symptoms;

/* What was seen of a command that has ended. */
typedef struct {
    sr_states states;
    sr_strings outputs; /* Those texts of sr_symptoms_outputs that it wrote. */
    sr_strings arguments;
    bool has_result; /* It left a profile or a trace. */
} sr_observation;

/* The names of the states as a declaration writes them, with commas between them. */
#define SR_STATE_NAMES "compiling, succeeded, failed, begun, not_begun, linking"

/* Returns the state of that name, or 0. */
sr_states sr_state_parse(sr_arena *arena, const char *name);

/* Returns the symptom of that name, and adds an empty one if it is new. The pointer holds until the next
   addition. */
sr_symptom *sr_symptoms_enter(sr_arena *arena, sr_symptoms *symptoms, const char *name);

/* Returns all texts that the output of a command must be searched for. */
sr_strings sr_symptoms_outputs(sr_arena *arena, sr_symptoms symptoms);

/* Returns whether the arguments pass the symptom's test of them. */
bool sr_symptom_fits_arguments(const sr_symptom *symptom, sr_strings arguments);

/* Returns the symptoms that show. One without a test of the output is only a guess, so it counts only where
   there is no result, and no other symptom explains that. */
sr_symptoms sr_symptoms_find(sr_arena *arena, sr_symptoms symptoms, const sr_observation *observation);

/* Returns the symptom's advice for the build directory that a shell calls `quoted_build`. */
const char *sr_symptom_advice(sr_arena *arena, const sr_symptom *symptom, const char *quoted_build);

#endif
