/* Facts only travel from what is linked to what links it. So one pass over the cycles of the link graph,
   lowest first, finds them all, and the targets of one cycle share theirs. */
#include "runtime/eval/phases.h"

enum { WORD_BITS = 64 };

static uint64_t *facts_of(const sr_evaluation *evaluation, uint32_t vertex) {
    return &evaluation->facts[evaluation->world->graph.cycles.of[vertex] * evaluation->fact_words];
}

static bool has_bit(const uint64_t *facts, uint32_t fact) {
    return facts[fact / WORD_BITS] >> fact % WORD_BITS & 1;
}

bool sr_facts_hold(const sr_evaluation *evaluation, uint32_t fact, uint32_t target) {
    if (fact == SR_FACT_SKIPPED) {
        return evaluation->skipped[target];
    }
    return has_bit(facts_of(evaluation, sr_vertex_built(target)), fact);
}

bool sr_facts_hold_above(sr_evaluation *evaluation, uint32_t fact, uint32_t target) {
    if (!evaluation->under_user[fact]) {
        sr_indexes users = {0};
        SR_EACH(user, evaluation->world->built) {
            if (evaluation->world->selected[*user] && sr_facts_hold(evaluation, fact, *user)) {
                SR_PUSH(evaluation->arena, users, sr_vertex_built(*user));
            }
        }
        evaluation->under_user[fact] =
            sr_graph_mark(evaluation->arena, &evaluation->world->graph.down, users, NULL);
    }
    return evaluation->under_user[fact][target] || sr_facts_hold(evaluation, fact, target);
}

/* Returns whether any of the last rule's facts was new. */
static bool take_facts(sr_vm *vm) {
    sr_evaluation *evaluation = vm->evaluation;
    uint32_t target = vm->step->target;
    bool changed = false;
    SR_EACH(effect, vm->effects) {
        uint32_t fact = effect->operand;
        if (effect->opcode != SR_OP_ESTABLISH || sr_facts_hold(evaluation, fact, target)) {
            continue;
        }
        if (fact == SR_FACT_SKIPPED) {
            evaluation->skipped[target] = true;
        } else {
            facts_of(evaluation, sr_vertex_built(target))[fact / WORD_BITS] |= (uint64_t)1
                                                                               << fact % WORD_BITS;
        }
        changed = true;
    }
    return changed;
}

static bool run_stratum(sr_vm *vm, const sr_stratum *stratum, uint32_t target) {
    bool changed = false;
    sr_step_states steps = sr_evaluation_steps(vm->evaluation, target);
    SR_EACH(step, steps) {
        sr_vm_enter(vm, step);
        SR_EACH(rule, stratum->rules) {
            changed |= sr_vm_run(vm, &vm->program->rules.items[*rule]) && take_facts(vm);
        }
    }
    return changed;
}

static void unite(const sr_evaluation *evaluation, uint64_t *facts, const uint64_t *more) {
    for (size_t word = 0; word < evaluation->fact_words; word++) {
        facts[word] |= more[word];
    }
}

static void inherit(const sr_evaluation *evaluation, uint32_t vertex) {
    sr_indexes linked = sr_digraph_neighbours(&evaluation->world->graph.down, vertex);
    SR_EACH(lower, linked) {
        unite(evaluation, facts_of(evaluation, vertex), facts_of(evaluation, *lower));
    }
}

static void settle_cycle(sr_vm *vm, sr_indexes vertices) {
    bool has_steps = false;
    SR_EACH(vertex, vertices) {
        inherit(vm->evaluation, *vertex);
        has_steps |= *vertex == sr_vertex_built(sr_vertex_target(*vertex));
    }
    for (size_t i = 0; has_steps && i < vm->program->strata.count;) {
        const sr_stratum *stratum = &vm->program->strata.items[i];
        bool changed = false;
        SR_EACH(vertex, vertices) {
            changed |= *vertex == sr_vertex_built(sr_vertex_target(*vertex)) &&
                       run_stratum(vm, stratum, sr_vertex_target(*vertex));
        }
        i += !(changed && stratum->recursive);
    }
}

void sr_facts_establish(sr_vm *vm) {
    sr_evaluation *evaluation = vm->evaluation;
    const sr_partition *cycles = &evaluation->world->graph.cycles;
    evaluation->fact_words = (vm->program->facts.count + WORD_BITS - 1) / WORD_BITS;
    evaluation->facts = SR_NEW_ARRAY(evaluation->arena, uint64_t, cycles->count * evaluation->fact_words);
    evaluation->under_user = SR_NEW_ARRAY(evaluation->arena, const bool *, vm->program->facts.count);
    evaluation->unused_facts = SR_NEW_ARRAY(evaluation->arena, bool, vm->program->facts.count);
    uint64_t *anywhere = SR_NEW_ARRAY(evaluation->arena, uint64_t, evaluation->fact_words);
    for (uint32_t cycle = 0; cycle < cycles->count; cycle++) {
        settle_cycle(vm, sr_digraph_neighbours(&cycles->members, cycle));
        unite(evaluation, anywhere, &evaluation->facts[cycle * evaluation->fact_words]);
    }
    for (uint32_t fact = SR_FACT_SKIPPED + 1; fact < vm->program->facts.count; fact++) {
        evaluation->unused_facts[fact] = !has_bit(anywhere, fact);
    }
}
