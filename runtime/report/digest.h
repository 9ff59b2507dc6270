/* What `diff` keeps of one answer, which is each thing that was decided, with the rule behind it. A digest
   refers to nothing of its session, so two of them can be made one after the other for the same tree. */
#ifndef SR_REPORT_DIGEST_H
#define SR_REPORT_DIGEST_H

#include "lang/compile/layers.h"
#include "runtime/plan/evaluation.h"

typedef struct {
    const char *text; /* It reads like "--thread=omp" or "needs CUDA". It is NULL where a `drop` has won. */
    const char *rule; /* The description of the rule behind it, or NULL. */
} sr_decision;

/* The link of a target, or the compile of one source. If the model lists no sources, it is all compiles in
   one language. Different rules may divide the sources into different steps, but they leave these the same.
 */
typedef struct {
    const char *step;   /* It is "link" or the name of the language. */
    const char *source; /* It may be NULL. */
    /* It maps what is decided, such as "--thread", to its sr_decision. Commands may share it. If Score-P does
       not run the command, its only key is SR_DIGEST_PLAIN. */
    const sr_map *decisions;
} sr_digest_command;

#define SR_DIGEST_PLAIN "not instrumented"

typedef struct {
    sr_map commands; /* Its values are sr_digest_command. Equal keys stand for the same command. */
    sr_map messages; /* Its values are sr_decision. */
} sr_digest_target;

typedef struct {
    sr_map targets;   /* It maps each name to its sr_digest_target. */
    sr_map decisions; /* Those about the input as a whole. */
} sr_digest;

/* Makes a digest in `arena`. The folders of the rules files appear in it as "<rules.dir>", since two copies
   of the same rules must have the same digest. */
sr_digest sr_digest_make(sr_arena *arena, sr_evaluation *evaluation, const sr_layers *layers);

/* Adds a decision about the input as a whole, and copies the text. */
void sr_digest_add(sr_arena *arena, sr_digest *digest, const char *topic, const char *text);

#endif
