/* The answers to `calls` and `defines`. Private to runtime/evidence, and evidence.h has the contracts. */
#ifndef SR_EVIDENCE_SYMBOLS_H
#define SR_EVIDENCE_SYMBOLS_H

#include "runtime/evidence/inventory.h"
#include "runtime/query/reach.h"

typedef struct sr_symbol_question sr_symbol_question;

sr_symbol_question *sr_symbols_pose(sr_inventory *inventory, const sr_search *search);
sr_finding sr_symbols_answer(sr_symbol_question *question, uint32_t target);
bool sr_symbols_vary(const sr_symbol_question *question);
sr_witness sr_symbols_find_witness(sr_arena *arena, sr_symbol_question *question, uint32_t target);

#endif
