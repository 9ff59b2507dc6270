#include "runtime/query/variables.h"

sr_map sr_variable_local_names(sr_arena *arena, const sr_model *model) {
    sr_map names = {0};
    const sr_map *previous = NULL;
    SR_EACH(target, model->targets) {
        /* The targets of one directory mostly follow each other, and share its map. */
        if (!target->variables || target->variables == previous) {
            continue;
        }
        previous = target->variables;
        SR_EACH(entry, target->variables->entries) {
            sr_map_mark(arena, &names, entry->key);
        }
    }
    return names;
}

/* Returns the value that the target's own directory has, or NULL. */
static const char *local_value(const sr_model *model, uint32_t target, const char *name) {
    const sr_map *variables = model->targets.items[target].variables;
    if (!variables) {
        return NULL;
    }
    return sr_map_get(variables, name);
}

/* Gives each target that has no holder the nearest one that it links, by one search up from all holders. */
static void inherit_holders(const sr_link_graph *graph, uint32_t *holder) {
    sr_arena scratch = {0};
    sr_indexes seeds = {0};
    for (uint32_t target = 0; target < graph->model->targets.count; target++) {
        if (holder[target] == target) {
            SR_PUSH(&scratch, seeds, sr_vertex_used(target));
        }
    }
    sr_indexes nearest_first = {0};
    uint32_t *seed_of = sr_digraph_search(&scratch, &graph->up, seeds, NULL, &nearest_first);
    SR_EACH(vertex, nearest_first) {
        /* The search gave the vertex that this one was found from, whose own seed is known by now. */
        seed_of[*vertex] = seed_of[seed_of[*vertex]];
        uint32_t target = sr_vertex_target(*vertex);
        if (sr_vertex_is_built(*vertex) && holder[target] == SR_NO_VERTEX) {
            holder[target] = sr_vertex_target(seed_of[*vertex]);
        }
    }
    sr_arena_free(&scratch);
}

sr_variable sr_variable_resolve(sr_arena *arena, const sr_link_graph *graph, const sr_map *local_names,
                                const char *name) {
    const sr_model *model = graph->model;
    sr_variable variable = {.name = name, .common = sr_map_get(&model->variables, name)};
    if (!sr_map_find(local_names, name)) {
        return variable;
    }
    uint32_t *holder = SR_NEW_ARRAY(arena, uint32_t, model->targets.count);
    for (uint32_t target = 0; target < model->targets.count; target++) {
        holder[target] = SR_NO_VERTEX;
        if (local_value(model, target, name)) {
            holder[target] = target;
        }
    }
    if (!variable.common) {
        inherit_holders(graph, holder);
    }
    variable.holder = holder;
    return variable;
}

const char *sr_variable_value(const sr_variable *variable, const sr_model *model, uint32_t target) {
    if (!variable->holder || variable->holder[target] == SR_NO_VERTEX) {
        return variable->common;
    }
    return local_value(model, variable->holder[target], variable->name);
}

sr_strings sr_variable_all_names(sr_arena *arena, const sr_project *project) {
    sr_strings names = {0};
    sr_strings_append(arena, &names, project->other_variables);
    SR_EACH(model, project->models) {
        sr_map local = sr_variable_local_names(arena, model);
        sr_strings_append(arena, &names, sr_map_keys(arena, &local));
        sr_strings_append(arena, &names, sr_map_keys(arena, &model->variables));
    }
    sr_strings_sort_unique(&names);
    return names;
}
