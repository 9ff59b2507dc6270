#include "runtime/model/variables.h"

sr_map sr_variables_local(sr_arena *arena, const sr_model *model) {
    sr_map names = {0};
    const sr_map *previous = NULL;
    SR_EACH(target, model->targets) {
        for (size_t i = 0;
             target->variables && target->variables != previous && i < target->variables->entries.count;
             i++) {
            sr_map_mark(arena, &names, target->variables->entries.items[i].key);
        }
        previous = target->variables;
    }
    return names;
}

static const char *own_value(const sr_model *model, uint32_t target, const char *name) {
    const sr_map *variables = model->targets.items[target].variables;
    return variables ? sr_map_get(variables, name) : NULL;
}

static const uint32_t *find_holders(sr_arena *arena, const sr_graph *graph, const sr_variable *variable) {
    sr_arena scratch = {0};
    uint32_t count = (uint32_t)graph->model->targets.count;
    uint32_t *holder = SR_NEW_ARRAY(arena, uint32_t, count);
    sr_indexes seeds = {0};
    for (uint32_t target = 0; target < count; target++) {
        holder[target] = own_value(graph->model, target, variable->name) ? target : SR_NO_VERTEX;
        if (holder[target] == target && !variable->common) {
            SR_PUSH(&scratch, seeds, sr_vertex_used(target));
        }
    }
    sr_indexes order = {0};
    uint32_t *nearest = sr_digraph_search(&scratch, &graph->up, seeds, NULL, &order);
    SR_EACH(vertex, order) {
        uint32_t target = sr_vertex_target(*vertex);
        nearest[*vertex] = nearest[nearest[*vertex]];
        if (*vertex == sr_vertex_built(target) && holder[target] == SR_NO_VERTEX) {
            holder[target] = sr_vertex_target(nearest[*vertex]);
        }
    }
    sr_arena_free(&scratch);
    return holder;
}

sr_variable sr_variable_resolve(sr_arena *arena, const sr_graph *graph, const sr_map *local,
                                const char *name) {
    sr_variable variable = {.name = name, .common = sr_map_get(&graph->model->variables, name)};
    variable.holder = sr_map_find(local, name) ? find_holders(arena, graph, &variable) : NULL;
    return variable;
}

const char *sr_variable_value(const sr_variable *variable, const sr_model *model, uint32_t target) {
    bool held = variable->holder && variable->holder[target] != SR_NO_VERTEX;
    return held ? own_value(model, variable->holder[target], variable->name) : variable->common;
}

sr_strings sr_variables_set(sr_arena *arena, const sr_project *project) {
    sr_strings names = {0};
    sr_strings_append(arena, &names, project->other_variables);
    SR_EACH(model, project->models) {
        sr_map local = sr_variables_local(arena, model);
        sr_strings_append(arena, &names, sr_map_keys(arena, &local));
        sr_strings_append(arena, &names, sr_map_keys(arena, &model->variables));
    }
    sr_strings_sort(&names);
    return names;
}
