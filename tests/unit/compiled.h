/* Compiling and evaluating rules that a test holds as text, over a few declared options. */
#ifndef SR_TESTS_COMPILED_H
#define SR_TESTS_COMPILED_H

#include "lang/compile/compile.h"
#include "runtime/plan/evaluate.h"

/* Each text is one layer. Returns NULL after errors. */
const sr_compilation *compiled_rules(sr_diagnostics *diagnostics, sr_strings layers);

/* Returns NULL if the model is unusable. */
sr_evaluation *compiled_evaluate(sr_diagnostics *diagnostics, const sr_program *program, const char *model);

#endif
