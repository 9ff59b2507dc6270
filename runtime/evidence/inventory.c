#include "runtime/evidence/inventory.h"

#include <stdlib.h>

#include "lang/support/file.h"
#include "runtime/evidence/libraries.h"

static sr_symbols symbols_of(sr_arena *arena, sr_strings names) {
    sr_symbols symbols = {0};
    SR_EACH(name, names) {
        SR_PUSH(arena, symbols, (sr_symbol){*name, *name});
    }
    return symbols;
}

/* A model file does not divide a target into objects, so all that it lists counts for each consumer. */
static void add_listed(sr_inventory *inventory, const sr_target *target, sr_vertex_code *code) {
    sr_arena *arena = inventory->arena;
    if (!target->calls.is_given && sr_target_is_built(target)) {
        code->gap = "the model lists no \"calls\"";
    }
    if (!target->calls.is_given && !target->defines.is_given) {
        return;
    }
    sr_binary *binary = SR_NEW(arena, sr_binary);
    SR_PUSH(arena, binary->units,
            (sr_code_unit){.member = "",
                           .calls = symbols_of(arena, target->calls.names),
                           .defines = symbols_of(arena, target->defines.names),
                           .needs = "",
                           .provides = ""});
    SR_PUSH(arena, code->inputs, (sr_link_input){.binary = binary});
    code->own_count = 1;
}

static bool is_finished(const sr_inventory *inventory, uint32_t target) {
    return !inventory->request->is_finished || inventory->request->is_finished[target];
}

static bool was_ever_made(const sr_inventory *inventory, const sr_target *target) {
    const char *top = inventory->request->tree->build_directory;
    return target->artifacts.count > 0 &&
           sr_file_exists(sr_path_join(inventory->arena, top, target->artifacts.items[0]));
}

/* Returns the stamp of the state in which an object counts, or NULL if it does not.

   One that is gone counts as it was last read. An applied plan removes the objects whose arguments the
   evidence has changed, and if the evidence went with them, the plan would change back. */
static const char *stamp_object(sr_inventory *inventory, uint32_t target, const char *path) {
    const char *last = sr_store_last_stamp(sr_binaries_store(&inventory->binaries), path);
    if (!is_finished(inventory, target) &&
        (last || !was_ever_made(inventory, &inventory->graph->model->targets.items[target]))) {
        return last;
    }
    const char *now = sr_store_stamp(inventory->arena, path);
    return now ? now : last;
}

/* Returns the plain name of the target's archive, or NULL if its code is always there. */
static const char *name_archive(sr_arena *arena, const sr_target *target) {
    if (sr_target_is_linked(target)) {
        return NULL;
    }
    if (target->type == SR_STATIC_LIBRARY && target->artifacts.count > 0) {
        return sr_library_name(arena, target->artifacts.items[0]);
    }
    return target->name;
}

static void add_objects(sr_inventory *inventory, uint32_t index, sr_vertex_code *code) {
    sr_arena *arena = inventory->arena;
    const sr_target *target = &inventory->graph->model->targets.items[index];
    sr_strings stamps = {0};
    SR_EACH(path, target->files.objects) {
        const char *stamp = stamp_object(inventory, index, *path);
        if (!stamp) {
            code->is_unbuilt = true;
            code->gap = sr_text_format(arena, "%s is not built yet", sr_path_name(*path));
            return;
        }
        SR_PUSH(arena, stamps, stamp);
    }
    const char *archive = name_archive(arena, target);
    for (size_t i = 0; i < stamps.count; i++) {
        sr_binary *binary = sr_binaries_add(&inventory->binaries, target->files.objects.items[i],
                                            stamps.items[i], SR_BINARY_OWN_OBJECT);
        SR_PUSH(arena, code->inputs, (sr_link_input){binary, archive});
    }
    code->own_count = code->inputs.count;
}

/* A library's -l may be found through a -L of the program over it, so the folders of all links count. */
static sr_strings list_library_folders(const sr_inventory *inventory) {
    sr_arena *arena = inventory->arena;
    sr_map folders = {0};
    SR_EACH(target, inventory->graph->model->targets) {
        SR_EACH(folder, target->files.library_folders) {
            sr_map_mark(arena, &folders, *folder);
        }
    }
    sr_strings all = sr_map_keys(arena, &folders);
    sr_strings_append(arena, &all, inventory->request->tree->library_folders);
    sr_strings_append(arena, &all, sr_text_split(arena, getenv("LIBRARY_PATH"), ":"));
    return all;
}

static void add_libraries_of_vertex(sr_inventory *inventory, sr_libraries *libraries, uint32_t vertex) {
    const sr_target *target = &inventory->graph->model->targets.items[sr_vertex_target(vertex)];
    sr_vertex_code *code = &inventory->vertices[vertex];
    sr_strings items = target->interface.libraries;
    if (sr_vertex_is_built(vertex)) {
        items = target->own.libraries;
    }
    SR_EACH(item, items) {
        const sr_library *library = sr_libraries_find(libraries, *item);
        if (!code->gap) {
            code->gap = library->gap;
        }
        SR_EACH(binary, library->files) {
            sr_link_input input = {.binary = *binary};
            if (sr_text_ends((*binary)->path, ".a")) {
                input.archive = sr_library_name(inventory->arena, (*binary)->path);
            }
            SR_PUSH(inventory->arena, code->inputs, input);
        }
    }
}

/* Adds the outside libraries that the targets which are built reach. So a fresh tree costs no `nm`. */
static void add_libraries(sr_inventory *inventory) {
    const sr_link_graph *graph = inventory->graph;
    sr_arena scratch = {0};
    sr_indexes built = {0};
    for (uint32_t target = 0; target < graph->model->targets.count; target++) {
        if (sr_target_is_built(&graph->model->targets.items[target]) &&
            !inventory->vertices[sr_vertex_built(target)].is_unbuilt) {
            SR_PUSH(&scratch, built, sr_vertex_built(target));
        }
    }
    sr_indexes reached = {0};
    sr_digraph_search(&scratch, &graph->down, built, NULL, &reached);
    sr_libraries libraries = {.binaries = &inventory->binaries, .folders = list_library_folders(inventory)};
    SR_EACH(vertex, reached) {
        add_libraries_of_vertex(inventory, &libraries, *vertex);
    }
    sr_arena_free(&scratch);
}

/* Makes a gap of each file that could not be read. The first that is the project's own draws a warning. */
static void note_problems(sr_inventory *inventory, sr_diagnostics *diagnostics) {
    bool has_warned = false;
    for (uint32_t vertex = 0; vertex < inventory->graph->down.vertex_count; vertex++) {
        sr_vertex_code *code = &inventory->vertices[vertex];
        for (size_t i = 0; i < code->inputs.count; i++) {
            const sr_binary *binary = code->inputs.items[i].binary;
            if (!binary->problem) {
                continue;
            }
            code->gap = sr_text_format(inventory->arena, "cannot read the symbols of %s: %s", binary->path,
                                       binary->problem);
            code->is_unbuilt = i < code->own_count;
            if (code->is_unbuilt && !has_warned && is_finished(inventory, sr_vertex_target(vertex))) {
                has_warned = true;
                sr_diagnose(
                    diagnostics, SR_WARNING,
                    "%s\nso the plan goes without what that code calls; set CMAKE_NM to a program that "
                    "reads it",
                    code->gap);
            }
            break;
        }
    }
}

static const bool *mark_gaps(const sr_inventory *inventory) {
    sr_arena scratch = {0};
    sr_indexes gaps = {0};
    for (uint32_t vertex = 0; vertex < inventory->graph->down.vertex_count; vertex++) {
        if (inventory->vertices[vertex].gap) {
            SR_PUSH(&scratch, gaps, vertex);
        }
    }
    const bool *marks = sr_link_graph_mark(inventory->arena, &inventory->graph->up, gaps, NULL);
    sr_arena_free(&scratch);
    return marks;
}

static void add_new_symbols(sr_arena *arena, sr_symbols symbols, sr_map *seen, sr_symbols *all) {
    SR_EACH(symbol, symbols) {
        if (sr_map_mark(arena, seen, symbol->name)) {
            SR_PUSH(arena, *all, *symbol);
        }
    }
}

static void gather_symbols(sr_inventory *inventory) {
    sr_map called = {0};
    sr_map defined = {0};
    for (uint32_t vertex = 0; vertex < inventory->graph->down.vertex_count; vertex++) {
        SR_EACH(input, inventory->vertices[vertex].inputs) {
            SR_EACH(unit, input->binary->units) {
                add_new_symbols(inventory->arena, unit->calls, &called, &inventory->all_symbols.calls);
                add_new_symbols(inventory->arena, unit->defines, &defined, &inventory->all_symbols.defines);
            }
        }
    }
}

sr_inventory *sr_inventory_take(const sr_link_graph *graph, const sr_evidence_request *request,
                                sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_inventory *inventory = SR_NEW(arena, sr_inventory);
    *inventory = (sr_inventory){.arena = arena,
                                .graph = graph,
                                .request = request,
                                .binaries = {.arena = arena, .request = request},
                                .vertices = SR_NEW_ARRAY(arena, sr_vertex_code, graph->down.vertex_count)};
    for (uint32_t index = 0; index < graph->model->targets.count; index++) {
        const sr_target *target = &graph->model->targets.items[index];
        sr_vertex_code *code = &inventory->vertices[sr_vertex_built(index)];
        if (request->tree) {
            add_objects(inventory, index, code);
        } else {
            add_listed(inventory, target, code);
        }
    }
    if (request->tree) {
        add_libraries(inventory);
        sr_binaries_read(&inventory->binaries);
        note_problems(inventory, diagnostics);
    }
    gather_symbols(inventory);
    inventory->has_gap = mark_gaps(inventory);
    return inventory;
}
