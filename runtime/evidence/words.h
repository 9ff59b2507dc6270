/* The answers to `mentions`. Private to runtime/evidence, and evidence.h has the contracts. */
#ifndef SR_EVIDENCE_WORDS_H
#define SR_EVIDENCE_WORDS_H

#include "runtime/evidence/request.h"

typedef struct sr_words sr_words;
typedef struct sr_word_question sr_word_question;

sr_words *sr_words_create(sr_arena *arena, const sr_model *model, const sr_evidence_request *request);
sr_strings sr_words_list_files(const sr_words *words);
sr_word_question *sr_words_pose(sr_words *words, sr_strings globs);
sr_finding sr_words_answer(sr_word_question *question, uint32_t target, const sr_step *step);
sr_witness sr_words_find_witness(sr_arena *arena, sr_word_question *question, uint32_t target,
                                 const sr_step *step);

#endif
