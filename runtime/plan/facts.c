#include "runtime/plan/facts.h"

enum { WORD_BITS = 64 };

sr_facts sr_facts_create(sr_arena *arena, const sr_model_view *view) {
    size_t fact_count = view->program->facts.count;
    size_t words_per_row = (fact_count + WORD_BITS - 1) / WORD_BITS;
    sr_facts facts = {.arena = arena,
                      .view = view,
                      .rows = SR_NEW_ARRAY(arena, uint64_t, view->graph.cycles.count * words_per_row),
                      .words_per_row = words_per_row,
                      .skipped = SR_NEW_ARRAY(arena, bool, view->model->targets.count),
                      .any_row = SR_NEW_ARRAY(arena, uint64_t, words_per_row),
                      .under_user = SR_NEW_ARRAY(arena, const bool *, fact_count)};
    for (size_t target = 0; target < view->model->targets.count; target++) {
        facts.skipped[target] = !view->selected[target];
    }
    return facts;
}

static uint64_t *row_of_vertex(const sr_facts *facts, uint32_t vertex) {
    return &facts->rows[facts->view->graph.cycles.of[vertex] * facts->words_per_row];
}

/* Returns the fact's bit within its word of a row. */
static uint64_t bit_of(uint32_t fact) {
    return (uint64_t)1 << (fact % WORD_BITS);
}

static bool row_has(const uint64_t *row, uint32_t fact) {
    return (row[fact / WORD_BITS] & bit_of(fact)) != 0;
}

static void add_row(const sr_facts *facts, uint64_t *row, const uint64_t *more) {
    for (size_t word = 0; word < facts->words_per_row; word++) {
        row[word] |= more[word];
    }
}

bool sr_facts_hold(const sr_facts *facts, uint32_t fact, uint32_t target) {
    if (fact == SR_FACT_SKIPPED) {
        return facts->skipped[target];
    }
    return row_has(row_of_vertex(facts, sr_vertex_built(target)), fact);
}

bool sr_facts_add(sr_facts *facts, uint32_t fact, uint32_t target) {
    if (sr_facts_hold(facts, fact, target)) {
        return false;
    }
    if (fact == SR_FACT_SKIPPED) {
        facts->skipped[target] = true;
    } else {
        row_of_vertex(facts, sr_vertex_built(target))[fact / WORD_BITS] |= bit_of(fact);
        facts->any_row[fact / WORD_BITS] |= bit_of(fact);
    }
    return true;
}

void sr_facts_inherit(sr_facts *facts, uint32_t vertex) {
    uint64_t *row = row_of_vertex(facts, vertex);
    sr_indexes linked = sr_digraph_neighbours(&facts->view->graph.down, vertex);
    SR_EACH(lower, linked) {
        add_row(facts, row, row_of_vertex(facts, *lower));
    }
}

bool sr_facts_may_hold(const sr_facts *facts, uint32_t fact) {
    return fact == SR_FACT_SKIPPED || row_has(facts->any_row, fact);
}

/* Marks the targets that some selected target with the fact links, directly or not. */
static const bool *mark_under_users(const sr_facts *facts, uint32_t fact) {
    const sr_model_view *view = facts->view;
    sr_arena scratch = {0};
    sr_indexes users = {0};
    SR_EACH(target, view->built) {
        if (view->selected[*target] && sr_facts_hold(facts, fact, *target)) {
            SR_PUSH(&scratch, users, sr_vertex_built(*target));
        }
    }
    const bool *marks = sr_link_graph_mark(facts->arena, &view->graph.down, users, NULL);
    sr_arena_free(&scratch);
    return marks;
}

bool sr_facts_hold_in_program(sr_facts *facts, uint32_t fact, uint32_t target) {
    if (!facts->under_user[fact]) {
        facts->under_user[fact] = mark_under_users(facts, fact);
    }
    return facts->under_user[fact][target] || sr_facts_hold(facts, fact, target);
}
