/* Planning a program together with the modules that it may load. Private to runtime/plan.

   No link shows that a program opens a module, and yet its link must provide for the module's code. So a
   program with a fact of `declare evidence modules loaded_by(...)` counts as linking every module. */
#ifndef SR_PLAN_MODULES_H
#define SR_PLAN_MODULES_H

#include "runtime/plan/evaluation.h"

/* Returns a view whose model has those links, going by the facts of the evaluation. Returns NULL if there is
   no such program, or no module. */
sr_model_view *sr_modules_link_to_loaders(const sr_evaluation *evaluation);

#endif
