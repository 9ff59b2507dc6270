#include "runtime/eval/world.h"

#include <stdlib.h>
#include <string.h>

#include "lang/base/suggest.h"

struct sr_query_memo {
    sr_search search;
    const bool *answers;
    bool answered;
};

static int compare_names(const void *left, const void *right, void *model) {
    const sr_target *targets = ((const sr_model *)model)->targets.items;
    return strcmp(targets[*(const uint32_t *)left].name, targets[*(const uint32_t *)right].name);
}

static void list_built(sr_world *world) {
    for (uint32_t target = 0; target < world->model->targets.count; target++) {
        if (sr_target_is_built(&world->model->targets.items[target])) {
            SR_PUSH(world->arena, world->built, target);
        }
    }
    if (world->built.count > 1) {
        qsort_r(world->built.items, world->built.count, sizeof(uint32_t), compare_names,
                (void *)world->model);
    }
}

sr_strings sr_world_target_names(sr_arena *arena, const sr_world *world) {
    sr_strings names = {0};
    SR_EACH(target, world->built) {
        SR_PUSH(arena, names, world->model->targets.items[*target].name);
    }
    return names;
}

static bool is_called(const sr_target *target, const char *glob) {
    bool called = sr_text_like(target->name, glob);
    SR_EACH(alias, target->aliases) {
        called = called || sr_text_like(*alias, glob);
    }
    return called && !target->imported;
}

static bool select_targets(sr_world *world) {
    bool *matched = SR_NEW_ARRAY(world->arena, bool, world->model->targets.count);
    sr_indexes seeds = {0};
    bool all_found = true;
    SR_EACH(glob, world->settings->targets) {
        size_t before = seeds.count;
        for (uint32_t i = 0; i < world->model->targets.count; i++) {
            const sr_target *target = &world->model->targets.items[i];
            if (is_called(target, *glob)) {
                matched[i] = true;
                SR_PUSH(world->arena, seeds,
                        sr_target_is_built(target) ? sr_vertex_built(i) : sr_vertex_used(i));
            }
        }
        if (seeds.count == before) {
            all_found =
                sr_fail(world->diagnostics, "no target matches '%s'%s", *glob,
                        sr_suggest_hint(world->arena, *glob, sr_world_target_names(world->arena, world)));
        }
    }
    world->matched = world->settings->targets.count ? matched : NULL;
    world->selected = world->matched ? sr_graph_mark(world->arena, &world->graph.down, seeds, NULL)
                                     : memset(matched, true, world->model->targets.count);
    return all_found;
}

sr_world *sr_world_create(const sr_program *program, const sr_project *project, const sr_model *model,
                          const sr_settings *settings, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_world *world = SR_NEW(arena, sr_world);
    *world = (sr_world){
        .arena = arena,
        .diagnostics = diagnostics,
        .program = program,
        .project = project,
        .model = model,
        .settings = settings,
        .graph = sr_graph_build(arena, model),
        .local_variables = sr_variables_local(arena, model),
        .queries = SR_NEW_ARRAY(arena, struct sr_query_memo, program->queries.count * SR_LANGUAGE_COUNT),
        .variables = SR_NEW_ARRAY(arena, sr_variable, program->texts.count * SR_LANGUAGE_COUNT)};
    world->index = sr_reach_build(arena, &world->graph);
    world->fired = SR_NEW_ARRAY(arena, bool, program->rules.count);
    list_built(world);
    return select_targets(world) ? world : NULL;
}

static sr_strings spell(sr_arena *arena, sr_constants constants, sr_language language) {
    sr_strings texts = {0};
    SR_EACH(constant, constants) {
        SR_PUSH(arena, texts, constant->in[language]);
    }
    return texts;
}

/* The memos of one language lie together, as a step reads only those. */
static struct sr_query_memo *query_memo(sr_world *world, uint32_t index, sr_language language) {
    const sr_query *query = &world->program->queries.items[index];
    struct sr_query_memo *memo =
        &world->queries[(query->varies ? language : 0) * world->program->queries.count + index];
    if (memo->search.globs.count == 0) {
        memo->search =
            (sr_search){query->reach, query->direct, spell(world->arena, query->patterns, language),
                        spell(world->arena, query->via, language)};
    }
    return memo;
}

const sr_search *sr_world_search(sr_world *world, uint32_t query, sr_language language) {
    return &query_memo(world, query, language)->search;
}

static void doubt_unwatched_flags(sr_world *world, uint32_t address, sr_strings globs) {
    SR_EACH(glob, globs) {
        if (sr_text_like(*glob, "-[DI]*") && !sr_strings_find(world->project->watched_flags, *glob)) {
            sr_world_doubt(
                world, address,
                sr_text_format(
                    world->arena,
                    "the model does not record flags like '%s'; import the build again with these rules",
                    *glob));
        }
    }
}

static void answer(sr_world *world, uint32_t address, struct sr_query_memo *memo) {
    const sr_query *query = &world->program->queries.items[world->program->code.items[address].operand];
    memo->answers = sr_reach_find(world->arena, &world->index, &memo->search);
    memo->answered = true;
    if (!memo->answers && query->reach == SR_REACH_FLAG && world->project->imported) {
        doubt_unwatched_flags(world, address, memo->search.globs);
    }
    if (!memo->answers && !query->shipped && query->reach == SR_REACH_TARGET &&
        memo->search.globs.count == 1) {
        const char *hint = sr_reach_lookalike(world->arena, &world->index, memo->search.globs.items[0]);
        if (hint) {
            sr_world_doubt(world, address, hint);
        }
    }
}

bool sr_world_reaches(sr_world *world, uint32_t address, uint32_t target, const sr_step *step, bool *varies) {
    struct sr_query_memo *memo =
        query_memo(world, world->program->code.items[address].operand, step->language);
    if (!memo->answered) {
        answer(world, address, memo);
    }
    if (!memo->answers) {
        return false;
    }
    *varies = true;
    bool of_step = memo->search.direct && memo->search.reach == SR_REACH_FLAG;
    return memo->answers[target] && (!of_step || sr_reach_step_flag(step, memo->search.globs));
}

static sr_variable resolve(sr_world *world, uint32_t address, const char *name) {
    const char *defined = sr_map_get(&world->settings->definitions, name);
    if (defined) {
        return (sr_variable){.name = name, .common = defined};
    }
    sr_variable variable = sr_variable_resolve(world->arena, &world->graph, &world->local_variables, name);
    if (world->project->imported && !variable.common && !variable.holder &&
        !sr_strings_find(world->project->watched, name)) {
        sr_world_doubt(world, address,
                       sr_text_format(world->arena,
                                      "the model does not record '%s', so it counts as unset; import the "
                                      "build again with these rules, or give it with -D",
                                      name));
    }
    return variable;
}

const sr_variable *sr_world_variable(sr_world *world, uint32_t address, sr_language language) {
    uint32_t text = world->program->code.items[address].operand;
    sr_variable *variable = &world->variables[language * world->program->texts.count + text];
    if (!variable->name) {
        *variable = resolve(world, address, world->program->texts.items[text].in[language]);
    }
    return variable;
}

const char *sr_world_environment(const sr_world *world, const char *name) {
    const char *defined = sr_map_get(&world->settings->definitions, name);
    return defined || world->settings->ignores_environment ? defined : getenv(name + strlen("env."));
}

void sr_world_doubt(sr_world *world, uint32_t address, const char *message) {
    if (sr_map_mark(world->arena, &world->doubts, message)) {
        sr_report_at(world->diagnostics, SR_WARNING, world->program->origins.items[address].span, "%s",
                     message);
    }
}
