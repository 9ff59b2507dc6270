/* The table's key is a library's name as rules know it, and its words are outputs of a rule. */
#include "runtime/applied/other_trees.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/table.h"

/* Whether a link over the target fails or aborts with another value of the option. */
static bool is_binding(const sr_evaluation *evaluation, uint32_t target, const sr_option *option) {
    if (option->flow_facts.count > 0) {
        const sr_program *program = evaluation->view->program;
        uint32_t fact = option->flow_fact;
        return fact < program->facts.count && sr_facts_hold(&evaluation->facts, fact, target);
    }
    return option->changes_code ||
           (option->binds_shared && sr_evaluation_target(evaluation, target)->type == SR_SHARED_LIBRARY);
}

/* Adds what a step of the library asks for. Options such as filters are the business of each tree alone. */
static void add_needs(sr_arena *arena, const sr_evaluation *evaluation, const sr_step_state *step,
                      sr_strings *outputs) {
    SR_EACH(vote, step->chosen) {
        const sr_setting *setting = vote->setting;
        if (setting->key->kind != SR_KEY_OPTION || !sr_setting_is_need(setting)) {
            continue;
        }
        sr_form form = SR_FORM_ON;
        const sr_option *option = sr_program_option(evaluation->view->program, setting->key->name, &form);
        if (is_binding(evaluation, step->target, option)) {
            SR_PUSH(arena, *outputs, setting->text);
        } else if (option->kind == SR_OPTION_SWITCH || option->flow_facts.count > 0 || option->binds_shared) {
            SR_PUSH(arena, *outputs, sr_text_format(arena, "weak %s", setting->text));
        }
    }
}

static void add_library(sr_arena *arena, const sr_evaluation *evaluation, uint32_t target,
                        sr_map *libraries) {
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    SR_EACH(step, steps) {
        if (!step->is_instrumented) {
            continue;
        }
        SR_EACH(file, sr_evaluation_target(evaluation, target)->artifacts) {
            const char *name = sr_library_name(arena, *file);
            add_needs(arena, evaluation, step, SR_MAP_OBTAIN(arena, libraries, name, sr_strings));
        }
    }
}

const char *sr_other_trees_table(const sr_session *session) {
    sr_arena *arena = session->arena;
    sr_map libraries = {0};
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->view->built) {
            sr_target_type type = sr_evaluation_target(*evaluation, *target)->type;
            if (type == SR_STATIC_LIBRARY || type == SR_SHARED_LIBRARY) {
                add_library(arena, *evaluation, *target, &libraries);
            }
        }
    }
    sr_table_draft table = {.arena = arena};
    SR_EACH(library, libraries.entries) {
        sr_strings *outputs = library->value;
        sr_strings_sort_unique(outputs);
        sr_table_add(&table, library->key, *outputs);
    }
    return sr_table_format(&table);
}

/* The search for the trees that a project's libraries come from. */
typedef struct {
    const sr_session *session;
    sr_strings related;
    sr_map tables; /* It maps the path of each table that has been looked for to its sr_table. */
    sr_map seen;   /* It is the set of the link items that have been looked up. */
    sr_strings names;
    sr_buffer rules;
} library_search;

static sr_table table_of(library_search *search, const char *tree) {
    sr_arena *arena = search->session->arena;
    const char *path = sr_stored_path(arena, tree, SR_STORED_LIBRARIES);
    bool is_new = !sr_map_find(&search->tables, path);
    sr_table *table = SR_MAP_OBTAIN(arena, &search->tables, path, sr_table);
    if (is_new) {
        sr_table_open(path, table);
    }
    return *table;
}

/* Returns the innermost build tree that holds the file, or NULL if that is none or the session's own. */
static const char *tree_around(const sr_session *session, const char *file) {
    sr_arena *arena = session->arena;
    const char *folder = file;
    while (folder[0] == '/' && folder[1] != '\0') {
        folder = sr_path_parent(arena, folder);
        if (sr_text_equal(folder, session->tree->build_directory)) {
            return NULL;
        }
        if (sr_file_exists(sr_path_join(arena, folder, "CMakeCache.txt"))) {
            return folder;
        }
    }
    return NULL;
}

/* Whether the text stands for itself in a quoted pattern. */
static bool is_literal(const char *text) {
    return !strpbrk(text, "\"\\$*?[<\n\r");
}

/* An output that this tree's rules do not declare would be an error, and can only come from other rules. */
static bool is_declared(const sr_session *session, const char *output) {
    const char *dashes = strstr(output, "--");
    sr_form form = SR_FORM_ON;
    return dashes && sr_program_option(session->program,
                                       sr_text_slice(session->arena, dashes, strcspn(dashes, "=")), &form);
}

/* Writes the rule for a library if `tree` has instrumented one of that name, and returns whether it has. */
static bool add_rule(library_search *search, const char *tree, const char *name) {
    sr_arena *arena = search->session->arena;
    sr_strings stored;
    if (!sr_table_find(arena, table_of(search, tree), name, &stored)) {
        return false;
    }
    SR_PUSH(arena, search->names, name);
    sr_strings outputs = {0};
    SR_EACH(output, stored) {
        if (is_declared(search->session, *output)) {
            SR_PUSH(arena, outputs, *output);
        }
    }
    if (outputs.count > 0) {
        sr_buffer_print(&search->rules, "step == \"link\" and library \"%s\" => %s\n", name,
                        sr_strings_join(arena, outputs, ", "));
    }
    return true;
}

static void look_up(library_search *search, sr_strings items) {
    sr_arena *arena = search->session->arena;
    SR_EACH(item, items) {
        if (!sr_map_mark(arena, &search->seen, *item)) {
            continue;
        }
        const char *name = sr_library_name(arena, *item);
        if (!is_literal(name)) {
            continue;
        }
        const char *home = tree_around(search->session, *item);
        bool is_found = home && add_rule(search, home, name);
        for (size_t i = 0; !is_found && i < search->related.count; i++) {
            is_found = add_rule(search, search->related.items[i], name);
        }
    }
}

sr_other_libraries sr_other_trees_find(const sr_session *session, sr_strings related) {
    sr_arena *arena = session->arena;
    library_search search = {.session = session, .related = related, .rules = {.arena = arena}};
    SR_EACH(model, session->project.models) {
        SR_EACH(target, model->targets) {
            look_up(&search, target->own.libraries);
            look_up(&search, target->interface.libraries);
        }
    }
    return (sr_other_libraries){.names = search.names,
                                .rules = sr_buffer_text(&search.rules),
                                .tables = sr_map_keys(arena, &search.tables)};
}
