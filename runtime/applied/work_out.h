/* Working out a tree's plan from its request and the model that the last configure has left, and storing it.
   `apply` and the build's first step both do this, and neither starts CMake for it. */
#ifndef SR_APPLIED_WORK_OUT_H
#define SR_APPLIED_WORK_OUT_H

#include "runtime/applied/history.h"
#include "runtime/applied/request.h"
#include "runtime/cmake/apply/apply.h"
#include "runtime/cmake/apply/build_rules.h"
#include "runtime/session/session.h"
#include "runtime/stored/table.h"

/* Start one by setting the first two fields. The session's tree must be open, and sr_surroundings_compile
   must have compiled the request. */
typedef struct {
    sr_session *session;
    sr_applied_request *request;

    sr_plan_history history; /* Only its `by_evidence` may be set at the start. */
    sr_build_rules rules;
    sr_table_draft table;
    sr_strings
        outside_inputs;       /* These are the files of the project and of other trees that have been read. */
    const char *outside_hash; /* It is their hash from the time when they were read. */
} sr_plan_work;

/* Fills the session's evaluations, as sr_session_plan does. The result is SR_APPLY_DONE even if they have
 * errors. */
sr_apply_result sr_work_out_evaluate(sr_plan_work *work);

/* Does that, checks that the build can carry the plan, and makes its table. */
sr_apply_result sr_work_out_plan(sr_plan_work *work);

/* Returns those of `steps` that are plain in all configurations. They have the form of the rules'
 * `left_alone`. */
sr_strings sr_work_out_still_plain(const sr_plan_work *work, sr_strings steps);

/* Stores the request and the plan, for the configure that the tree has now. Reports and returns false on
   failure, and the tree then keeps the old ones. */
bool sr_work_out_store(sr_plan_work *work);

/* Returns what a stored plan calls a message, among its SR_PLAN_KEY_WARNINGS. */
const char *sr_work_out_message_key(sr_arena *arena, const sr_diagnostic *message);

#endif
