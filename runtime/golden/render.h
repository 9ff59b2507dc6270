/* The format of expected.txt. Users store such files, so the format never changes. For the same reason it
   holds nothing that depends on the machine, no place in a rules file, and none of our own wording. */
#ifndef SR_GOLDEN_RENDER_H
#define SR_GOLDEN_RENDER_H

#include "runtime/golden/case_answer.h"

/* Returns the lines of the golden for an answer: the targets, the messages, the chosen installation if there
   were any to choose from, and the exit status. */
sr_strings sr_golden_render(const sr_case_answer *answer);

/* Returns the lines as the first release wrote them, which had notes where the shipped rules now set
   variables too. They are the same as above if other rules set any. */
sr_strings sr_golden_render_without_shipped_variables(const sr_case_answer *answer);

#endif
