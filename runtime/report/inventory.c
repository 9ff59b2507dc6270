#include "runtime/report/inventory.h"

#include "runtime/report/names.h"

/* Further names are only counted. What is nearest to the target comes first. */
enum { MOST_NAMES = 40 };

/* Each map has names as its keys. */
typedef struct {
    sr_arena *arena;
    sr_map targets, libraries, flags, facts, arguments;
} inventory;

void sr_inventory_note_misses(const sr_program *program, sr_trace trace, sr_missed_kinds *missed) {
    SR_EACH(test, trace.tests) {
        if (test->result || test->negated) {
            continue;
        }
        sr_opcode opcode = test->instruction.opcode;
        if (opcode == SR_OP_REACHES) {
            sr_reach reach = program->queries.items[test->instruction.operand].reach;
            missed->targets |= reach == SR_REACH_TARGET;
            missed->libraries |= reach == SR_REACH_LIBRARY;
            missed->flags |= reach == SR_REACH_FLAG;
        }
        missed->facts |= opcode == SR_OP_USES || opcode == SR_OP_PROGRAM_USES;
        missed->arguments |= opcode == SR_OP_HAS_ARGUMENT || opcode == SR_OP_HAS_VALUE;
    }
}

static void add_flags(inventory *found, sr_strings flags) {
    SR_EACH(flag, flags) {
        sr_map_mark(found->arena, &found->flags, *flag);
    }
}

static void add_links(inventory *found, const sr_links *links) {
    SR_EACH(library, links->libraries) {
        sr_map_mark(found->arena, &found->libraries, sr_library_name(found->arena, *library));
    }
    add_flags(found, links->flags);
}

/* Adds what a search of runtime/query/reach.c can find at the vertex. */
static void add_vertex(inventory *found, const sr_target *target, uint32_t vertex) {
    if (!sr_vertex_is_built(vertex)) {
        sr_map_mark(found->arena, &found->targets, target->name);
        add_links(found, &target->interface);
        return;
    }
    add_links(found, &target->own);
    SR_EACH(step, target->compiles) {
        add_flags(found, step->flags);
        add_flags(found, step->inherited_flags);
    }
    add_flags(found, target->link.flags);
    add_flags(found, target->link.inherited_flags);
}

static inventory take_inventory(sr_arena *arena, const sr_evaluation *evaluation, uint32_t target,
                                sr_step_states steps) {
    inventory found = {.arena = arena};
    uint32_t start = sr_vertex_built(target);
    sr_indexes nearest_first = {0};
    sr_digraph_search(arena, &evaluation->view->graph.down, (sr_indexes){&start, 1, 1}, NULL, &nearest_first);
    SR_EACH(vertex, nearest_first) {
        add_vertex(&found, sr_evaluation_target(evaluation, sr_vertex_target(*vertex)), *vertex);
    }
    sr_strings facts = evaluation->view->program->facts;
    for (uint32_t fact = SR_FACT_SOURCE_SKIPPED + 1; fact < facts.count; fact++) {
        if (sr_facts_hold(&evaluation->facts, fact, target)) {
            sr_map_mark(arena, &found.facts, facts.items[fact]);
        }
    }
    SR_EACH(step, steps) {
        SR_EACH(vote, step->chosen) {
            if (vote->setting->key->kind == SR_KEY_OPTION && vote->setting->form != SR_FORM_DROP) {
                sr_map_mark(arena, &found.arguments, vote->setting->text);
            }
        }
    }
    return found;
}

static void write_names(sr_buffer *out, const char *label, const sr_map *names) {
    const char *list = "none";
    if (names->entries.count > 0) {
        list = sr_names_abridge(out->arena, sr_map_keys(out->arena, names), MOST_NAMES);
    }
    sr_buffer_print(out, "    %-11s%s\n", label, list);
}

void sr_inventory_write(sr_buffer *out, const sr_evaluation *evaluation, uint32_t target,
                        sr_step_states steps, sr_missed_kinds missed) {
    /* Targets and libraries are easily taken for each other, so either brings both. */
    bool shows_links = missed.targets || missed.libraries;
    if (!shows_links && !missed.flags && !missed.facts && !missed.arguments) {
        return;
    }
    inventory found = take_inventory(out->arena, evaluation, target, steps);
    sr_buffer_print(out, "\nWhat %s does have, itself or through its links:\n",
                    sr_evaluation_target_name(evaluation, target));
    if (shows_links) {
        write_names(out, "link", &found.targets);
        write_names(out, "library", &found.libraries);
    }
    if (missed.flags) {
        write_names(out, "flag", &found.flags);
    }
    if (missed.facts) {
        write_names(out, "uses", &found.facts);
    }
    if (missed.arguments) {
        write_names(out, "arg", &found.arguments);
    }
}
