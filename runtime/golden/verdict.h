/* Holding the checks of a case against its answer. */
#ifndef SR_GOLDEN_VERDICT_H
#define SR_GOLDEN_VERDICT_H

#include "runtime/golden/case_answer.h"
#include "runtime/golden/checks.h"

/* Reports an error at each check that does not hold, with what the answer has instead. A check that could not
   fail counts as not holding. That is one whose target or step does not exist, or that denies something which
   the rules do not know. */
void sr_verdict_judge(sr_checks checks, const sr_case_answer *answer, sr_diagnostics *failures);

#endif
