/* Working out a link takes a walk of the graph under it, and most targets need none. Two searches up from the
   files that match give the targets that surely hold one, and those that reach one in some archive. Only for
   the latter does it matter which members are pulled in. */
#include "runtime/evidence/symbols.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/evidence/members.h"

struct sr_symbol_question {
    sr_inventory *inventory;
    const sr_search *search;
    /* These are by target. The last two are NULL where only a target's own objects count. */
    const bool *in_own_objects, *surely_linked, *in_some_archive;
    bool varies;
};

static bool asks_only_own_objects(const sr_search *search) {
    return search->direct || search->reach == SR_REACH_DEFINITION;
}

/* Returns the first of the symbols that a glob matches, or NULL. */
static const sr_symbol *find_among(sr_symbols symbols, sr_strings globs) {
    SR_EACH(symbol, symbols) {
        if (sr_symbol_match(*symbol, globs) < globs.count) {
            return symbol;
        }
    }
    return NULL;
}

static const sr_symbol *find_in_unit(const sr_code_unit *unit, const sr_search *search) {
    if (search->reach == SR_REACH_DEFINITION) {
        return find_among(unit->defines, search->globs);
    }
    return find_among(unit->calls, search->globs);
}

static bool is_in_binary(const sr_binary *binary, const sr_search *search) {
    SR_EACH(unit, binary->units) {
        if (find_in_unit(unit, search)) {
            return true;
        }
    }
    return false;
}

/* Whether the answer is known for some of the project's targets, and unknown for others. */
static bool findings_differ(sr_symbol_question *question) {
    const sr_model *model = question->inventory->graph->model;
    bool is_seen[SR_NOT_KNOWN + 1] = {false};
    for (uint32_t target = 0; target < model->targets.count; target++) {
        if (sr_target_is_built(&model->targets.items[target])) {
            is_seen[sr_symbols_answer(question, target)] = true;
        }
    }
    return is_seen[SR_NOT_FOUND] && is_seen[SR_NOT_KNOWN];
}

sr_symbol_question *sr_symbols_pose(sr_inventory *inventory, const sr_search *search) {
    const sr_link_graph *graph = inventory->graph;
    sr_arena scratch = {0};
    bool *in_own_objects = SR_NEW_ARRAY(inventory->arena, bool, graph->model->targets.count);
    sr_indexes always_there = {0};
    sr_indexes in_archives = {0};
    /* Most patterns match nothing in a project, which the few distinct symbols show at once. */
    bool has_match = find_in_unit(&inventory->all_symbols, search) != NULL;
    for (uint32_t vertex = 0; has_match && vertex < graph->up.vertex_count; vertex++) {
        const sr_vertex_code *code = &inventory->vertices[vertex];
        for (size_t i = 0; i < code->inputs.count; i++) {
            if (!is_in_binary(code->inputs.items[i].binary, search)) {
                continue;
            }
            in_own_objects[sr_vertex_target(vertex)] |= i < code->own_count;
            if (code->inputs.items[i].archive) {
                SR_PUSH(&scratch, in_archives, vertex);
            } else {
                SR_PUSH(&scratch, always_there, vertex);
            }
        }
    }
    sr_symbol_question *question = SR_NEW(inventory->arena, sr_symbol_question);
    *question =
        (sr_symbol_question){.inventory = inventory, .search = search, .in_own_objects = in_own_objects};
    if (!asks_only_own_objects(search)) {
        question->surely_linked = sr_link_graph_mark(inventory->arena, &graph->up, always_there, NULL);
        question->in_some_archive = sr_link_graph_mark(inventory->arena, &graph->up, in_archives, NULL);
    }
    /* Without a match, no answer needs a link to be worked out, and so all are cheap to compare. */
    question->varies = has_match || findings_differ(question);
    sr_arena_free(&scratch);
    return question;
}

bool sr_symbols_vary(const sr_symbol_question *question) {
    return question->varies;
}

/* Returns why not even the target's own part of the answer is known, or NULL if it is. */
static const char *find_own_gap(const sr_symbol_question *question, uint32_t index) {
    const sr_inventory *inventory = question->inventory;
    const sr_vertex_code *code = &inventory->vertices[sr_vertex_built(index)];
    const sr_target *target = &inventory->graph->model->targets.items[index];
    if (inventory->request->tree && !code->is_unbuilt) {
        return NULL;
    }
    if (inventory->request->tree || question->search->reach == SR_REACH_CALL) {
        return code->gap;
    }
    if (!target->defines.is_given) {
        return "the model lists no \"defines\"";
    }
    return NULL;
}

sr_finding sr_symbols_answer(sr_symbol_question *question, uint32_t target) {
    if (find_own_gap(question, target)) {
        return SR_NOT_KNOWN;
    }
    if (question->in_own_objects[target]) {
        return SR_FOUND;
    }
    if (asks_only_own_objects(question->search)) {
        return SR_NOT_FOUND;
    }
    if (question->surely_linked[target] ||
        (question->in_some_archive[target] &&
         find_among(sr_members_list_calls(question->inventory, target), question->search->globs))) {
        return SR_FOUND;
    }
    if (question->inventory->has_gap[target]) {
        return SR_NOT_KNOWN;
    }
    return SR_NOT_FOUND;
}

/* Returns the way from the target to a vertex under it, as "app -> core". */
static const char *describe_way(sr_arena *arena, const sr_link_graph *graph, uint32_t target,
                                uint32_t vertex) {
    const uint32_t *found_from =
        sr_digraph_search(arena, &graph->up, (sr_indexes){&vertex, 1, 1}, NULL, NULL);
    return sr_link_graph_describe_route(arena, graph, found_from, sr_vertex_built(target));
}

static const char *describe_gap(sr_arena *arena, const sr_symbol_question *question, uint32_t target) {
    const sr_link_graph *graph = question->inventory->graph;
    const char *own_gap = find_own_gap(question, target);
    if (own_gap) {
        return own_gap;
    }
    uint32_t start = sr_vertex_built(target);
    sr_indexes nearest_first = {0};
    sr_digraph_search(arena, &graph->down, (sr_indexes){&start, 1, 1}, NULL, &nearest_first);
    const uint32_t *vertex = nearest_first.items;
    while (!question->inventory->vertices[*vertex].gap) {
        vertex++;
    }
    return sr_text_format(arena, "%s: %s", describe_way(arena, graph, target, *vertex),
                          question->inventory->vertices[*vertex].gap);
}

/* Returns a unit's file, from the build directory if it lies in that. */
static const char *describe_file(sr_arena *arena, const sr_inventory *inventory, sr_linked_unit linked) {
    const char *path = linked.binary->path;
    if (!path) {
        return "the model";
    }
    const char *top = sr_path_join(arena, inventory->request->tree->build_directory, "");
    if (sr_text_starts(path, top)) {
        path += strlen(top);
    }
    if (*linked.unit->member) {
        return sr_text_format(arena, "%s(%s)", path, linked.unit->member);
    }
    return path;
}

sr_witness sr_symbols_find_witness(sr_arena *arena, sr_symbol_question *question, uint32_t target) {
    if (sr_symbols_answer(question, target) == SR_NOT_KNOWN) {
        return (sr_witness){.text = describe_gap(arena, question, target)};
    }
    sr_inventory *inventory = question->inventory;
    sr_linked_units held = sr_members_link(arena, inventory, target);
    SR_EACH(linked, held) {
        const sr_symbol *symbol = find_in_unit(linked->unit, question->search);
        if (!symbol) {
            continue;
        }
        const char *text =
            sr_text_format(arena, "%s in %s", symbol->readable, describe_file(arena, inventory, *linked));
        if (sr_vertex_target(linked->vertex) != target) {
            text = sr_text_format(arena, "%s, of %s", text,
                                  describe_way(arena, inventory->graph, target, linked->vertex));
        }
        return (sr_witness){text, sr_symbol_match(*symbol, question->search->globs)};
    }
    return (sr_witness){.text = "its link has it"};
}
