#include "runtime/applied/plan_table.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/launch/value.h"
#include "runtime/measure/preload.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/symptoms.h"

typedef struct {
    const sr_session *session;
    const sr_plan_history *history;
    sr_table_draft table;
    sr_map named_files; /* It is the set of the files that arguments name. */
    sr_strings compiled, linked, plain;
    const char *preloaded; /* The libraries that the preload's placeholder stands for, or NULL. */
} plan_writer;

static bool has_several_configurations(const sr_tree *tree) {
    return sr_text_equal(sr_map_get(&tree->cache, "CMAKE_GENERATOR"), "Ninja Multi-Config");
}

const char *sr_plan_table_configuration(const sr_tree *tree, const sr_model *model) {
    if (has_several_configurations(tree)) {
        return model->config;
    }
    return "";
}

/* Notes the file that an argument names, if any, and says once what becomes of a path that is not plain. */
static void add_named_file(plan_writer *writer, const char *argument, bool is_path) {
    sr_diagnostics *diagnostics = writer->session->diagnostics;
    const char *path = sr_launch_value_of(argument);
    if (path[0] != '/' || sr_map_find(&writer->named_files, path) || !sr_launch_is_regular_file(path)) {
        return;
    }
    sr_map_mark(writer->table.arena, &writer->named_files, path);
    if (is_path && !sr_launch_is_plain_path(path)) {
        sr_diagnose(diagnostics, SR_NOTE,
                    "Score-P could misread the path '%s', so it gets a link to that file under another name",
                    path);
    } else if (!is_path && strchr(path, ' ')) {
        sr_diagnose(diagnostics, SR_WARNING,
                    "Score-P hands the path '%s' to a shell without quotes, so the build is likely to fail\n"
                    "move the file to a path without spaces, and apply again",
                    path);
    }
}

/* `planned` is NULL for a plain step. */
static sr_stored_step stored_step(plan_writer *writer, const sr_plan *plan, const sr_planned_step *planned) {
    sr_arena *arena = writer->table.arena;
    if (!planned) {
        return (sr_stored_step){0};
    }
    sr_stored_step step = {.instrumented = true, .flags = planned->flags};
    SR_EACH(given, planned->arguments) {
        bool is_path = sr_launch_is_value_of(arena, *given, plan->path_options);
        const char *argument = sr_launch_make_absolute(arena, *given, is_path);
        add_named_file(writer, argument, is_path);
        if (is_path) {
            SR_PUSH(arena, step.path_arguments, argument);
        } else {
            SR_PUSH(arena, step.arguments, argument);
        }
    }
    return step;
}

static void add_step(plan_writer *writer, sr_step_key key, const sr_stored_step *planned) {
    sr_stored_step step =
        sr_history_continue(writer->table.arena, writer->history, writer->session->program, key, *planned);
    sr_stored_step_add(&writer->table, key, &step);
}

static void add_for_each_source(plan_writer *writer, sr_step_key key, sr_strings sources,
                                const sr_stored_step *step) {
    SR_EACH(source, sources) {
        key.source = sr_path_join(writer->table.arena, writer->session->tree->source_directory, *source);
        add_step(writer, key, step);
    }
}

/* The first step in the language stands for it, and only the sources of the others get keys of their own. */
static void add_language(plan_writer *writer, const sr_plan *plan, const sr_planned_target *target,
                         sr_language language, sr_step_key key) {
    static const sr_stored_step plain = {0};
    key.kind = sr_language_name(language);
    bool is_instrumented = false;
    SR_EACH(planned, target->compiles) {
        if (planned->language != language) {
            continue;
        }
        sr_stored_step step = stored_step(writer, plan, planned);
        if (is_instrumented) {
            add_for_each_source(writer, key, planned->sources, &step);
        } else {
            add_step(writer, key, &step);
        }
        is_instrumented = true;
    }
    if (!is_instrumented) {
        add_step(writer, key, &plain);
        return;
    }
    SR_EACH(skipped, target->skipped) {
        if (skipped->language == language) {
            add_for_each_source(writer, key, skipped->sources, &plain);
        }
    }
}

/* Returns whether a variable's value is the placeholder of `declare preload`. */
static bool wants_preload(const sr_session *session, const char *variable) {
    return sr_text_equal(strchr(variable, '=') + 1, session->program->preload.placeholder);
}

/* Returns the libraries that serve all links which want some. Returns NULL if there is no such link, and
   after a warning. */
static const char *make_preload(const sr_session *session) {
    sr_strings arguments = {0};
    bool is_wanted = false;
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            for (size_t i = 0; target->link && i < target->link->environment.count; i++) {
                if (wants_preload(session, target->link->environment.items[i])) {
                    sr_strings_append(session->arena, &arguments, target->link->arguments);
                    is_wanted = true;
                }
            }
        }
    }
    if (!is_wanted) {
        return NULL;
    }
    return sr_preload_libraries(
        &session->program->preload, session->installation->scorep_program, arguments,
        sr_stored_path(session->arena, session->tree->build_directory, SR_STORED_PRELOAD),
        session->diagnostics);
}

static sr_strings stored_environment(const plan_writer *writer, const sr_planned_step *link) {
    sr_arena *arena = writer->table.arena;
    sr_strings variables = {0};
    SR_EACH(variable, link->environment) {
        if (!wants_preload(writer->session, *variable)) {
            SR_PUSH(arena, variables, *variable);
        } else if (writer->preloaded) {
            SR_PUSH(
                arena, variables,
                sr_text_format(arena, "%.*s=%s", (int)strcspn(*variable, "="), *variable, writer->preloaded));
        }
    }
    return variables;
}

static void add_link(plan_writer *writer, const sr_plan *plan, const sr_planned_target *target,
                     sr_step_key key) {
    sr_arena *arena = writer->table.arena;
    key.kind = SR_STEP_KIND_LINK;
    sr_stored_step step = stored_step(writer, plan, target->link);
    add_step(writer, key, &step);
    sr_stored_program program = {.configuration = key.configuration,
                                 .target = key.target,
                                 .type = sr_target_type_name(target->target->type)};
    SR_EACH(artifact, target->target->artifacts) {
        SR_PUSH(arena, program.files, sr_path_join(arena, writer->session->tree->build_directory, *artifact));
    }
    if (target->link) {
        program.environment = stored_environment(writer, target->link);
    }
    sr_stored_program_add(&writer->table, &program);
}

static void add_target(plan_writer *writer, const sr_plan *plan, const sr_planned_target *target) {
    sr_arena *arena = writer->table.arena;
    const char *name = target->target->name;
    sr_step_key key = {.configuration = sr_plan_table_configuration(writer->session->tree, plan->model),
                       .target = name};
    bool is_added[SR_LANGUAGE_COUNT] = {0};
    SR_EACH(group, target->target->compiles) {
        if (!is_added[group->language]) {
            add_language(writer, plan, target, group->language, key);
        }
        is_added[group->language] = true;
    }
    if (sr_target_is_linked(target->target)) {
        add_link(writer, plan, target, key);
    }
    if (target->compiles.count > 0) {
        SR_PUSH(arena, writer->compiled, name);
    } else if (target->link) {
        SR_PUSH(arena, writer->linked, name);
    } else {
        SR_PUSH(arena, writer->plain, name);
    }
}

static bool is_planned(const sr_session *session, const char *configuration) {
    SR_EACH(evaluation, session->evaluations) {
        if (sr_text_equal((*evaluation)->plan.model->config, configuration)) {
            return true;
        }
    }
    return false;
}

/* Lists the configurations of a multi-config tree. Those that --config leaves out stay plain. */
static void add_configurations(plan_writer *writer) {
    const sr_session *session = writer->session;
    sr_strings names = {0};
    SR_EACH(model, session->project.models) {
        SR_PUSH(session->arena, names, model->config);
        if (!is_planned(session, model->config)) {
            sr_stored_step_add(&writer->table, (sr_step_key){.configuration = model->config},
                               &(sr_stored_step){0});
        }
    }
    sr_table_add(&writer->table, SR_PLAN_KEY_CONFIGURATIONS, names);
}

static void add_sorted(plan_writer *writer, const char *key, sr_strings words) {
    sr_strings_sort_unique(&words);
    sr_table_add(&writer->table, key, words);
}

/* Adds what the launcher needs in order to know when the evidence may have changed. */
static void add_evidence(plan_writer *writer) {
    const sr_session *session = writer->session;
    sr_strings sources = {0};
    SR_EACH(evaluation, session->evaluations) {
        sr_strings_append(session->arena, &sources, sr_evidence_list_sources((*evaluation)->view->evidence));
    }
    sr_strings_sort_unique(&sources);
    sr_table_add(&writer->table, SR_PLAN_KEY_EVIDENCE, (sr_strings){0});
    sr_table_add(&writer->table, SR_PLAN_KEY_ANSWERS, sr_installation_answers(session->installation));
    sr_table_add(&writer->table, SR_PLAN_KEY_SOURCES, sources);
    sr_table_add_word(&writer->table, SR_PLAN_KEY_SOURCES_STAMP,
                      sr_stored_stamp_files(session->arena, sources));
}

sr_table_draft sr_plan_table_make(const sr_session *session, const sr_plan_history *history) {
    plan_writer writer = {.session = session,
                          .history = history,
                          .table = {.arena = session->arena},
                          .preloaded = make_preload(session)};
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            add_target(&writer, &(*evaluation)->plan, target);
        }
    }
    if (has_several_configurations(session->tree)) {
        add_configurations(&writer);
    }
    if (sr_program_reads_evidence(session->program)) {
        add_evidence(&writer);
    }
    const sr_installation *installation = session->installation;
    sr_table_add_word(&writer.table, SR_PLAN_KEY_BUILD, session->tree->build_directory);
    sr_table_add_word(&writer.table, SR_PLAN_KEY_SCOREP_PROGRAM, installation->scorep_program);
    sr_table_add_word(&writer.table, SR_PLAN_KEY_SCOREP_PREFIX, installation->prefix);
    sr_table_add_word(&writer.table, SR_PLAN_KEY_SCOREP_VERSION, installation->version);
    if (installation->module) {
        sr_table_add_word(&writer.table, SR_PLAN_KEY_SCOREP_MODULE, installation->module);
    }
    add_sorted(&writer, SR_PLAN_KEY_NAMED_FILES, sr_map_keys(session->arena, &writer.named_files));
    add_sorted(&writer, SR_PLAN_KEY_COMPILED, writer.compiled);
    add_sorted(&writer, SR_PLAN_KEY_LINKED, writer.linked);
    add_sorted(&writer, SR_PLAN_KEY_PLAIN, writer.plain);
    sr_stored_symptoms_add(&writer.table, session->program->symptoms);
    return writer.table;
}
