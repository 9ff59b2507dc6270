/* Turning a session's plans into the table of runtime/stored/plan.h. */
#ifndef SR_APPLIED_PLAN_TABLE_H
#define SR_APPLIED_PLAN_TABLE_H

#include "runtime/applied/history.h"
#include "runtime/session/session.h"
#include "runtime/stored/plan.h"

/* Returns a table with the installation, the steps and the programs of a session that has chosen an
   installation. Relative paths in the arguments start at the current folder. It remarks on paths that Score-P
   would misread. */
sr_table_draft sr_plan_table_make(const sr_session *session, const sr_plan_history *history);

/* Returns what the keys of a stored plan call the configuration of `model`. */
const char *sr_plan_table_configuration(const sr_tree *tree, const sr_model *model);

#endif
