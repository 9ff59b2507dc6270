#include "runtime/measure/programs.h"

#include <sys/stat.h>

#include "lang/support/path.h"
#include "lang/support/suggest.h"
#include "runtime/launch/outputs.h"
#include "runtime/launch/update.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/symptoms.h"
#include "runtime/system/process.h"

bool sr_run_plan_add_tree(sr_arena *arena, sr_run_plan *plan, const char *build) {
    sr_table table;
    if (!sr_table_open(sr_stored_path(arena, build, SR_STORED_PLAN), &table)) {
        return false;
    }
    if (!plan->scorep_program) {
        plan->scorep_program = sr_table_word(arena, table, SR_PLAN_KEY_SCOREP_PROGRAM);
        plan->symptoms = sr_stored_symptoms_read(arena, table);
    }
    sr_launch launch = {.arena = arena, .home = sr_path_join(arena, build, SR_STORED_FOLDER), .plan = table};
    sr_strings_append(arena, &plan->to_compile, sr_update_outdated_targets(&launch));
    sr_stored_programs programs = sr_stored_programs_read(arena, table);
    SR_EACH(program, programs) {
        sr_step_key key = {
            .configuration = program->configuration, .target = program->target, .kind = SR_STEP_KIND_LINK};
        sr_stored_step link = {0};
        sr_stored_step_find(arena, table, key, &link);
        sr_runnable runnable = {.stored = *program, .instrumented = link.instrumented};
        sr_strings_append(arena, &runnable.arguments, link.arguments);
        sr_strings_append(arena, &runnable.arguments, link.path_arguments);
        if (program->files.count > 0) {
            runnable.is_outdated = sr_outputs_link_is_outdated(&launch, key, program->files.items[0]);
        }
        SR_PUSH(arena, plan->runnables, runnable);
    }
    return plan->scorep_program != NULL;
}

bool sr_runnable_is_program(const sr_runnable *runnable) {
    return sr_text_equal(runnable->stored.type, "EXECUTABLE");
}

sr_strings sr_run_plan_lagging(sr_arena *arena, const sr_run_plan *plan, sr_runnables chosen) {
    sr_strings names = {0};
    sr_strings_append(arena, &names, plan->to_compile);
    SR_EACH(runnable, chosen) {
        if (runnable->is_outdated) {
            SR_PUSH(arena, names, runnable->stored.target);
        }
    }
    SR_EACH(runnable, plan->runnables) {
        if (runnable->is_outdated && (chosen.count == 0 || !sr_runnable_is_program(runnable))) {
            SR_PUSH(arena, names, runnable->stored.target);
        }
    }
    sr_strings_sort_unique(&names);
    return names;
}

static bool makes_file(const sr_runnable *runnable, const struct stat *file) {
    SR_EACH(path, runnable->stored.files) {
        struct stat made;
        if (stat(*path, &made) == 0 && made.st_dev == file->st_dev && made.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

/* Launchers such as mpirun look for a bare name in the current folder too. */
static const char *program_for_word(sr_arena *arena, const char *word) {
    const char *path = sr_process_find(arena, word);
    if (!path) {
        return sr_process_find_in(arena, word, ".");
    }
    return path;
}

sr_runnables sr_run_plan_named_by(sr_arena *arena, const sr_run_plan *plan, sr_strings command) {
    sr_runnables named = {0};
    SR_EACH(word, command) {
        const char *path = program_for_word(arena, *word);
        struct stat file;
        if (!path || stat(path, &file) != 0) {
            continue;
        }
        SR_EACH(runnable, plan->runnables) {
            if (sr_runnable_is_program(runnable) && makes_file(runnable, &file)) {
                SR_PUSH(arena, named, *runnable);
                break;
            }
        }
    }
    return named;
}

bool sr_run_plan_select(const sr_run_plan *plan, sr_strings globs, sr_runnables *selected,
                        sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    SR_EACH(glob, globs) {
        size_t count_before = selected->count;
        sr_strings names = {0};
        SR_EACH(runnable, plan->runnables) {
            SR_PUSH(arena, names, runnable->stored.target);
            if (sr_text_like(runnable->stored.target, *glob)) {
                SR_PUSH(arena, *selected, *runnable);
            }
        }
        if (selected->count == count_before) {
            return sr_fail(diagnostics, "--target '%s' matches no program, shared library or module%s", *glob,
                           sr_suggest_hint(arena, *glob, names));
        }
    }
    return true;
}
