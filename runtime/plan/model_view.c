#include "runtime/plan/model_view.h"

#include <stdlib.h>
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/support/suggest.h"
#include "runtime/plan/stored_models.h"

/* A query for one language. Each part is filled in when it is first needed. */
struct sr_cached_query {
    sr_search search;
    const bool *answers; /* By target, or NULL if the query is false for all. */
    bool is_answered;
    sr_evidence_question *question; /* It stands in for `answers` in a query for evidence. */
};

/* A variable for one language. It is filled in when it is first needed. */
struct sr_cached_variable {
    sr_variable variable;
    bool needs_warning; /* The import did not look for it, and no warning has said so yet. */
    bool is_new;        /* The shipped rules did not read it in the first release. */
};

static int compare_target_names(const void *left, const void *right, void *model) {
    const sr_target *targets = ((const sr_model *)model)->targets.items;
    return strcmp(targets[*(const uint32_t *)left].name, targets[*(const uint32_t *)right].name);
}

static void list_built_targets(sr_model_view *view) {
    for (uint32_t target = 0; target < view->model->targets.count; target++) {
        if (sr_target_is_built(&view->model->targets.items[target])) {
            SR_PUSH(view->arena, view->built, target);
        }
    }
    if (view->built.count > 1) {
        qsort_r(view->built.items, view->built.count, sizeof(uint32_t), compare_target_names,
                (void *)view->model);
    }
}

sr_strings sr_model_view_target_names(sr_arena *arena, const sr_model_view *view) {
    sr_strings names = {0};
    SR_EACH(target, view->built) {
        SR_PUSH(arena, names, view->model->targets.items[*target].name);
    }
    return names;
}

/* Whether the glob of a --target matches the name or an alias of one of the project's own targets. */
static bool glob_names_target(const char *glob, const sr_target *target) {
    if (target->imported) {
        return false;
    }
    SR_EACH(alias, target->aliases) {
        if (sr_text_like(*alias, glob)) {
            return true;
        }
    }
    return sr_text_like(target->name, glob);
}

/* Marks the targets that the glob names, and adds the vertices from which to select what is under them.
   Reports and returns false if there are none. */
static bool match_targets(sr_model_view *view, const char *glob, bool *matched, sr_indexes *vertices) {
    bool found = false;
    for (uint32_t i = 0; i < view->model->targets.count; i++) {
        const sr_target *target = &view->model->targets.items[i];
        if (!glob_names_target(glob, target)) {
            continue;
        }
        found = true;
        matched[i] = true;
        /* An interface library links nothing itself, so it stands for what it hands to its consumers. */
        if (sr_target_is_built(target)) {
            SR_PUSH(view->arena, *vertices, sr_vertex_built(i));
        } else {
            SR_PUSH(view->arena, *vertices, sr_vertex_used(i));
        }
    }
    if (!found) {
        sr_fail(view->diagnostics, "no target matches '%s'%s", glob,
                sr_suggest_hint(view->arena, glob, sr_model_view_target_names(view->arena, view)));
    }
    return found;
}

/* Fills in `matched` and `selected`. Returns false if it reported a --target that matches nothing. */
static bool select_targets(sr_model_view *view) {
    bool *marks = SR_NEW_ARRAY(view->arena, bool, view->model->targets.count);
    if (view->request->targets.count == 0) {
        view->selected = memset(marks, true, view->model->targets.count);
        return true;
    }
    sr_indexes vertices = {0};
    bool all_found = true;
    SR_EACH(glob, view->request->targets) {
        all_found &= match_targets(view, *glob, marks, &vertices);
    }
    view->matched = marks;
    view->selected = sr_link_graph_mark(view->arena, &view->graph.down, vertices, NULL);
    return all_found;
}

/* Returns whether the model may be older than what a rule reads at that place. See stored_models.h. */
static bool may_predate(const sr_model_view *view, sr_span place) {
    return view->had_shipped_rules && sr_program_is_shipped(view->program, place);
}

static void warn_of_unrecorded_external(sr_model_view *view) {
    if (!view->project->imported || view->project->records_external) {
        return;
    }
    const sr_span *place = sr_program_find_reading(view->program, SR_BUILTIN_TARGET_EXTERNAL);
    if (place && !may_predate(view, *place)) {
        sr_model_view_warn_once(view, SR_WARN_NOT_RECORDED, place,
                                "the model does not record which targets come from FetchContent; import the "
                                "build again with these rules");
    }
}

static const bool *mark_finished_targets(const sr_model_view *view) {
    const sr_plan_request *request = view->request;
    if (!request->linked_target) {
        return NULL;
    }
    bool is_in_this_model =
        !*request->linked_configuration || sr_text_equal(request->linked_configuration, view->model->config);
    sr_indexes linked = {0};
    SR_EACH(target, view->built) {
        if (is_in_this_model &&
            sr_text_equal(view->model->targets.items[*target].name, request->linked_target)) {
            SR_PUSH(view->arena, linked, sr_vertex_built(*target));
        }
    }
    return sr_link_graph_mark(view->arena, &view->graph.down, linked, NULL);
}

static sr_evidence *create_evidence(const sr_model_view *view) {
    const sr_program *program = view->program;
    sr_evidence_request request = {.calls = sr_program_globs(view->arena, program, SR_REACH_CALL),
                                   .defines = sr_program_globs(view->arena, program, SR_REACH_DEFINITION),
                                   .mentions = sr_program_globs(view->arena, program, SR_REACH_MENTION),
                                   .tables = program->evidence_tables,
                                   .tree = view->project->files,
                                   .is_finished = view->is_finished};
    return sr_evidence_create(&view->graph, request, view->diagnostics);
}

/* Works out all that depends on the view's model. Returns false if it reported a --target. */
static bool look_at_model(sr_model_view *view) {
    sr_arena *arena = view->arena;
    const sr_program *program = view->program;
    view->graph = sr_link_graph_build(arena, view->model);
    view->reach_index = sr_reach_build(arena, &view->graph);
    view->local_variables = sr_variable_local_names(arena, view->model);
    view->queries = SR_NEW_ARRAY(arena, struct sr_cached_query, program->queries.count * SR_LANGUAGE_COUNT);
    view->variables =
        SR_NEW_ARRAY(arena, struct sr_cached_variable, program->texts.count * SR_LANGUAGE_COUNT);
    view->built = (sr_indexes){0};
    list_built_targets(view);
    /* A derived view keeps the marks, since the build does not wait for the modules that it links. */
    if (!view->is_finished) {
        view->is_finished = mark_finished_targets(view);
    }
    view->evidence = create_evidence(view);
    return select_targets(view);
}

sr_model_view *sr_model_view_create(const sr_program *program, const sr_project *project,
                                    const sr_model *model, const sr_plan_request *request,
                                    sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_model_view *view = SR_NEW(arena, sr_model_view);
    *view = (sr_model_view){.arena = arena,
                            .diagnostics = diagnostics,
                            .program = program,
                            .project = project,
                            .model = model,
                            .request = request,
                            .had_shipped_rules = sr_stored_model_had_shipped_rules(project),
                            .warnings = SR_NEW(arena, sr_map)};
    warn_of_unrecorded_external(view);
    if (!look_at_model(view)) {
        return NULL;
    }
    return view;
}

sr_model_view *sr_model_view_derive(const sr_model_view *original, const sr_model *model) {
    sr_model_view *view = SR_NEW(original->arena, sr_model_view);
    *view = *original;
    view->model = model;
    look_at_model(view); /* It has the same targets, so each --target matches again. */
    return view;
}

void sr_model_view_warn_once(sr_model_view *view, sr_warning warning, const sr_span *place,
                             const char *format, ...) {
    sr_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = sr_text_vformat(&scratch, format, arguments);
    va_end(arguments);
    if (sr_map_mark(view->arena, view->warnings, message)) {
        sr_warn(view->diagnostics, warning, *place, "%s", message);
    }
    sr_arena_free(&scratch);
}

/* Returns the patterns with `<lang>` expanded for the language. */
static sr_strings expand_patterns(sr_arena *arena, sr_constants patterns, sr_language language) {
    sr_strings texts = {0};
    SR_EACH(pattern, patterns) {
        SR_PUSH(arena, texts, pattern->in[language]);
    }
    return texts;
}

/* Returns the query's entry for the language, with its search filled in. A query without `<lang>` has one
   entry for all languages. The entries of one language lie together, because a step reads only those. */
static struct sr_cached_query *find_query(sr_model_view *view, uint32_t index, sr_language language) {
    const sr_query *query = &view->program->queries.items[index];
    struct sr_cached_query *cached = &view->queries[index];
    if (query->varies) {
        cached += language * view->program->queries.count;
    }
    if (cached->search.globs.count == 0) {
        cached->search = (sr_search){.reach = query->reach,
                                     .direct = query->direct,
                                     .globs = expand_patterns(view->arena, query->patterns, language),
                                     .via = expand_patterns(view->arena, query->via, language)};
    }
    return cached;
}

const sr_search *sr_model_view_search(sr_model_view *view, uint32_t query, sr_language language) {
    return &find_query(view, query, language)->search;
}

/* An import records only those -D and -I flags that its rules asked about. Warns of globs for other ones. */
static void warn_of_unrecorded_flags(sr_model_view *view, const sr_query *query, sr_strings globs,
                                     const sr_span *place) {
    for (size_t i = 0; i < globs.count; i++) {
        const char *glob = globs.items[i];
        const sr_list_entry *entry = &query->pattern_entries.items[i];
        if (!sr_text_like(glob, "-[DI]*") || sr_strings_find(view->project->watched_flags, glob) ||
            may_predate(view, entry->span)) {
            continue;
        }
        sr_model_view_warn_once(
            view, SR_WARN_NOT_RECORDED, entry->list ? &entry->span : place,
            "the model does not record flags like '%s'; import the build again with these rules", glob);
    }
}

/* Warns if a query that is false for every target is likely to be so by mistake. */
static void warn_of_near_miss(sr_model_view *view, const sr_query *query, sr_strings globs,
                              const sr_span *place) {
    if (query->reach == SR_REACH_FLAG && view->project->imported) {
        warn_of_unrecorded_flags(view, query, globs, place);
    } else if (query->reach == SR_REACH_TARGET && !query->shipped && globs.count == 1) {
        const char *hint = sr_reach_lookalike(view->arena, &view->reach_index, globs.items[0]);
        if (hint) {
            sr_model_view_warn_once(view, SR_WARN_UNKNOWN_TARGET, place, "%s", hint);
        }
    }
}

const bool *sr_model_view_answers(sr_model_view *view, uint32_t query, sr_language language,
                                  const sr_span *place) {
    struct sr_cached_query *cached = find_query(view, query, language);
    if (!cached->is_answered) {
        cached->is_answered = true;
        cached->answers = sr_reach_find(view->arena, &view->reach_index, &cached->search);
        if (!cached->answers) {
            warn_of_near_miss(view, &view->program->queries.items[query], cached->search.globs, place);
        }
    }
    return cached->answers;
}

sr_evidence_question *sr_model_view_question(sr_model_view *view, uint32_t query, sr_language language) {
    struct sr_cached_query *cached = find_query(view, query, language);
    if (!cached->question) {
        cached->question = sr_evidence_pose(view->evidence, &cached->search);
    }
    return cached->question;
}

static struct sr_cached_variable resolve_variable(sr_model_view *view, const char *name) {
    const char *defined = sr_map_get(&view->request->definitions, name);
    if (defined) {
        return (struct sr_cached_variable){.variable = {.name = name, .common = defined}};
    }
    sr_variable variable = sr_variable_resolve(view->arena, &view->graph, &view->local_variables, name);
    bool is_unset = !variable.common && !variable.holder;
    return (struct sr_cached_variable){.variable = variable,
                                       .needs_warning = is_unset && view->project->imported &&
                                                        !sr_strings_find(view->project->watched, name),
                                       .is_new = !sr_stored_model_always_watches(name)};
}

const sr_variable *sr_model_view_variable(sr_model_view *view, uint32_t name, sr_language language,
                                          const sr_span *place) {
    struct sr_cached_variable *cached = &view->variables[language * view->program->texts.count + name];
    if (!cached->variable.name) {
        *cached = resolve_variable(view, view->program->texts.items[name].in[language]);
    }
    if (cached->needs_warning && !(cached->is_new && may_predate(view, *place))) {
        cached->needs_warning = false;
        sr_model_view_warn_once(
            view, SR_WARN_NOT_RECORDED, place,
            "the model does not record '%s', so it counts as unset; import the build again "
            "with these rules, or give it with -D",
            cached->variable.name);
    }
    return &cached->variable;
}

const char *sr_plan_request_environment(const sr_plan_request *request, const char *name) {
    const char *defined = sr_map_get(&request->definitions, name);
    if (defined || request->ignores_environment) {
        return defined;
    }
    return getenv(name + strlen(SR_NAME_ENVIRONMENT_PREFIX));
}

/* A model that is written by hand may well list the sources of only those targets that it is about. */
static void warn_of_unlisted_sources(sr_model_view *view, const sr_span *place) {
    if (view->project->imported) {
        sr_model_view_warn_once(view, SR_WARN_NOT_RECORDED, place,
                                "the model does not record the sources, so 'source.path' counts as unset; "
                                "import the build again with these rules");
    } else if (!view->project->lists_files) {
        sr_model_view_warn_once(view, SR_WARN_NOT_RECORDED, place,
                                "the model lists no sources, so 'source.path' counts as unset; give its "
                                "targets \"sources\"");
    }
}

const char *sr_model_view_source(sr_model_view *view, uint32_t target, const sr_step *step,
                                 const sr_span *place) {
    if (step->sources.count == 0) {
        if (place) {
            warn_of_unlisted_sources(view, place);
        }
        return NULL;
    }
    const char *path = step->sources.items[0];
    if (place && view->selected[target] && sr_path_is_unity_source(path)) {
        sr_model_view_warn_once(
            view, SR_WARN_NOT_RECORDED, place,
            "'%s' is a unity build, so 'source.path' names CMake's unity files, and not "
            "the sources in them; configure with -DCMAKE_UNITY_BUILD=OFF, or give a source "
            "the property SKIP_UNITY_BUILD_INCLUSION",
            view->model->targets.items[target].name);
    }
    return path;
}
