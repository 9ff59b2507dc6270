/* Keeping stored model files quiet when the shipped rules learn to read more.

   An import records only the variables and the -D and -I flags that its rules read, and a rule that reads
   another draws a warning. But users store model files with their goldens, and cannot always import them
   again. What later shipped rules read besides counts as unset there, and draws no warning. */
#ifndef SR_PLAN_STORED_MODELS_H
#define SR_PLAN_STORED_MODELS_H

#include "runtime/model/model.h"

/* Returns whether the project was imported with the shipped rules of some release, and not with --no-std. */
bool sr_stored_model_had_shipped_rules(const sr_project *project);

/* Returns whether the shipped rules of every release read the variable. A model that lacks such a one was
   imported with a rule disabled, which is worth a warning. */
bool sr_stored_model_always_watches(const char *variable);

#endif
