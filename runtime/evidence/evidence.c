#include "runtime/evidence/evidence.h"

#include "runtime/evidence/symbols.h"
#include "runtime/evidence/words.h"

struct sr_evidence {
    const sr_link_graph *graph;
    sr_evidence_request request;
    sr_diagnostics *diagnostics;
    /* Each of these is NULL until a question needs it. */
    sr_inventory *inventory;
    sr_words *words;
};

/* Exactly one of the two is set. */
struct sr_evidence_question {
    sr_symbol_question *of_symbols;
    sr_word_question *of_words;
};

sr_evidence *sr_evidence_create(const sr_link_graph *graph, sr_evidence_request request,
                                sr_diagnostics *diagnostics) {
    sr_evidence *evidence = SR_NEW(diagnostics->arena, sr_evidence);
    *evidence = (sr_evidence){.graph = graph, .request = request, .diagnostics = diagnostics};
    return evidence;
}

static sr_inventory *inventory_of(sr_evidence *evidence) {
    if (!evidence->inventory) {
        evidence->inventory = sr_inventory_take(evidence->graph, &evidence->request, evidence->diagnostics);
    }
    return evidence->inventory;
}

sr_evidence_question *sr_evidence_pose(sr_evidence *evidence, const sr_search *search) {
    sr_arena *arena = evidence->diagnostics->arena;
    sr_evidence_question *question = SR_NEW(arena, sr_evidence_question);
    if (search->reach != SR_REACH_MENTION) {
        question->of_symbols = sr_symbols_pose(inventory_of(evidence), search);
        return question;
    }
    if (!evidence->words) {
        evidence->words = sr_words_create(arena, evidence->graph->model, &evidence->request);
    }
    question->of_words = sr_words_pose(evidence->words, search->globs);
    return question;
}

sr_finding sr_evidence_answer(sr_evidence_question *question, uint32_t target, const sr_step *step) {
    if (question->of_symbols) {
        return sr_symbols_answer(question->of_symbols, target);
    }
    return sr_words_answer(question->of_words, target, step);
}

bool sr_evidence_varies(const sr_evidence_question *question) {
    return question->of_words || sr_symbols_vary(question->of_symbols);
}

sr_witness sr_evidence_find_witness(sr_arena *arena, sr_evidence_question *question, uint32_t target,
                                    const sr_step *step) {
    if (question->of_symbols) {
        return sr_symbols_find_witness(arena, question->of_symbols, target);
    }
    return sr_words_find_witness(arena, question->of_words, target, step);
}

bool sr_evidence_is_complete(sr_evidence *evidence, uint32_t target) {
    return !inventory_of(evidence)->has_gap[target];
}

sr_strings sr_evidence_list_sources(const sr_evidence *evidence) {
    if (!evidence->words) {
        return (sr_strings){0};
    }
    return sr_words_list_files(evidence->words);
}
