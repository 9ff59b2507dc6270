/* A part is taken out by changing a copy of the bytecode, and its rules are then run with and without that
   change. For `(link (a, b) or UNIX) and not uses mpi` the changes are:

       the entry a       REACHES link a, b    becomes   REACHES link b
       the arm UNIX      VARIABLE UNIX        becomes   REACHES (no patterns, and so false)
                         IS_TRUE                        REACHES (no patterns)
       the exception     USES mpi             becomes   ALWAYS
                         NOT                            ALWAYS

   The copy has a view of its own. That gives room for the answers to the new queries, and keeps the user from
   being warned about tests that the real evaluation never came to. */
#include "runtime/golden/parts.h"

#include <string.h>

static uint32_t add_query(sr_part_probe *probe, sr_query query) {
    SR_PUSH(probe->arena, probe->program.queries, query);
    return (uint32_t)probe->program.queries.count - 1;
}

static sr_instruction ask(sr_part_probe *probe, sr_query query) {
    return (sr_instruction){SR_OP_REACHES, add_query(probe, query)};
}

static void add_clauses(sr_part_probe *probe) {
    sr_instruction never = ask(probe, (sr_query){.reach = SR_REACH_TARGET, .text = ""});
    SR_EACH(clause, probe->original->clauses) {
        sr_part part = {.span = clause->entry.span,
                        .place = clause->entry.span,
                        .list = clause->entry.list,
                        .start = clause->start,
                        .end = clause->end,
                        .stand_in = never};
        if (clause->is_exception) {
            part.stand_in = (sr_instruction){SR_OP_ALWAYS, 0};
        }
        SR_PUSH(probe->arena, probe->parts, part);
    }
}

/* Returns the globs twice in a row. All but one of them are then a stretch of that, and need no copy. */
static sr_constant *repeat_globs(sr_arena *arena, sr_constants globs) {
    sr_constant *twice = SR_NEW_ARRAY(arena, sr_constant, 2 * globs.count);
    for (size_t i = 0; i < globs.count; i++) {
        twice[i] = globs.items[i];
        twice[globs.count + i] = globs.items[i];
    }
    return twice;
}

static bool lies_in(sr_span inner, sr_span outer) {
    return inner.source == outer.source && inner.offset >= outer.offset &&
           inner.offset < outer.offset + outer.length;
}

/* Adds a part for each of the `entries` of the test at `address`. `globs` is the field of `query` that they
   describe, and is changed. */
static void add_entries(sr_part_probe *probe, uint32_t address, sr_query *query, sr_constants *globs,
                        sr_list_entries entries) {
    sr_span test = probe->original->origins.items[address].span;
    sr_constant *twice = repeat_globs(probe->arena, *globs);
    for (size_t i = 0; i < entries.count; i++) {
        *globs = (sr_constants){.items = twice + i + 1, .count = entries.count - 1};
        sr_part part = {.span = entries.items[i].span,
                        .place = entries.items[i].span,
                        .list = entries.items[i].list,
                        .start = address,
                        .end = address + 1,
                        .stand_in = ask(probe, *query)};
        if (!part.list && !lies_in(part.span, test)) {
            part.place = test;
        }
        SR_PUSH(probe->arena, probe->parts, part);
    }
}

static void add_entries_of_query(sr_part_probe *probe, uint32_t address, const sr_query *query) {
    /* A pattern that stands alone is the whole test, and no part of it. */
    if (query->patterns.count > 1 || query->pattern_entries.items[0].list) {
        sr_query shorter = *query;
        add_entries(probe, address, &shorter, &shorter.patterns, query->pattern_entries);
    }
    sr_query wider = *query;
    add_entries(probe, address, &wider, &wider.via, query->via_entries);
}

/* Gives the probe a program whose code and queries can be changed. */
static void copy_program(sr_part_probe *probe) {
    const sr_program *original = probe->original;
    probe->program = *original;
    memset(&probe->program.code, 0, sizeof probe->program.code);
    SR_EACH(instruction, original->code) {
        SR_PUSH(probe->arena, probe->program.code, *instruction);
    }
    memset(&probe->program.queries, 0, sizeof probe->program.queries);
    SR_EACH(query, original->queries) {
        add_query(probe, *query);
    }
}

sr_part_probe *sr_parts_open(sr_arena *arena, const sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    sr_part_probe *probe = SR_NEW(arena, sr_part_probe);
    *probe = (sr_part_probe){
        .arena = arena, .original = view->program, .evaluation = *evaluation, .unreported = {.arena = arena}};
    copy_program(probe);
    add_clauses(probe);
    for (uint32_t address = 0; address < probe->original->code.count; address++) {
        sr_instruction instruction = probe->original->code.items[address];
        if (instruction.opcode == SR_OP_REACHES) {
            add_entries_of_query(probe, address, &probe->original->queries.items[instruction.operand]);
        }
    }
    probe->evaluation.view =
        sr_model_view_create(&probe->program, view->project, view->model, view->request, &probe->unreported);
    probe->runner = sr_runner_create(arena, &probe->evaluation, SR_RUN_TO_EXPLAIN);
    return probe;
}

void sr_parts_close(sr_part_probe *probe) {
    sr_runner_destroy(probe->runner);
}

/* Returns whether the routine holds the part, or calls one of the marked `let` names. */
static bool has_part(const sr_program *program, sr_routine routine, const sr_part *part,
                     const bool *let_has_part) {
    if (part->start >= routine.start && part->start < routine.end) {
        return true;
    }
    for (uint32_t address = routine.start; address < routine.end; address++) {
        sr_instruction instruction = program->code.items[address];
        if (instruction.opcode == SR_OP_LET && let_has_part[instruction.operand]) {
            return true;
        }
    }
    return false;
}

sr_indexes sr_parts_rules(sr_part_probe *probe, const sr_part *part) {
    const sr_program *program = probe->original;
    bool *let_has_part = SR_NEW_ARRAY(probe->arena, bool, program->lets.count);
    for (size_t i = 0; i < program->lets.count; i++) {
        let_has_part[i] = has_part(program, program->lets.items[i].routine, part, let_has_part);
    }
    sr_indexes rules = {0};
    for (uint32_t i = 0; i < program->rules.count; i++) {
        if (has_part(program, program->rules.items[i].routine, part, let_has_part)) {
            SR_PUSH(probe->arena, rules, i);
        }
    }
    return rules;
}

static bool says_a_fact(sr_arena *arena, const sr_program *program, const sr_rule *rule) {
    sr_effects effects = sr_effects_of_rule(arena, program, rule);
    SR_EACH(effect, effects) {
        if (effect->kind == SR_EFFECT_FACT) {
            return true;
        }
    }
    return false;
}

static void take_out(sr_part_probe *probe, const sr_part *part) {
    for (uint32_t address = part->start; address < part->end; address++) {
        probe->program.code.items[address] = part->stand_in;
    }
}

static void put_back(sr_part_probe *probe, const sr_part *part) {
    for (uint32_t address = part->start; address < part->end; address++) {
        probe->program.code.items[address] = probe->original->code.items[address];
    }
}

/* Unlike a plain run, a trace relies on nothing that the machine remembers of the code as it was before. */
static bool decides_at_step(sr_part_probe *probe, const sr_part *part, const sr_rule *rule,
                            const sr_step_state *step) {
    sr_arena scratch = {0};
    sr_runner_begin_step(probe->runner, step);
    bool holds = sr_vm_trace(probe->runner->vm, rule, &scratch).holds;
    take_out(probe, part);
    bool holds_without = sr_vm_trace(probe->runner->vm, rule, &scratch).holds;
    put_back(probe, part);
    sr_arena_free(&scratch);
    return holds != holds_without;
}

bool sr_parts_decides(sr_part_probe *probe, const sr_part *part, sr_indexes rules) {
    SR_EACH(index, rules) {
        const sr_rule *rule = &probe->program.rules.items[*index];
        /* Only facts count at a step that Score-P does not run. */
        bool counts_everywhere = says_a_fact(probe->arena, probe->original, rule);
        SR_EACH(step, probe->evaluation.steps) {
            if ((step->is_instrumented || counts_everywhere) && decides_at_step(probe, part, rule, step)) {
                return true;
            }
        }
    }
    return false;
}
