/* The symptoms that the rules of an applied plan declare, as keys of its table. So the launcher and `exec`
   need not compile any rules. */
#ifndef SR_STORED_SYMPTOMS_H
#define SR_STORED_SYMPTOMS_H

#include "lang/domain/symptom.h"
#include "runtime/stored/table.h"

void sr_stored_symptoms_add(sr_table_draft *plan, sr_symptoms symptoms);

/* Returns them in the order in which they were added. */
sr_symptoms sr_stored_symptoms_read(sr_arena *arena, sr_table plan);

#endif
