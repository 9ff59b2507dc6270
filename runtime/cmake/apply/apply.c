/* A plan is applied through the cache: CMAKE_PROJECT_*INCLUDE entries name the entry script, and the
   entries below say the rest. Every later release must be able to undo that much. */
#include "runtime/cmake/apply/apply.h"

#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/apply/files.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/cmake/transaction/reconfigure.h"

#define GENERAL_HOOK "CMAKE_PROJECT_INCLUDE"
#define ENTRY_PREFIX "SCOREP_RULES_APPLIED_"
#define PLAN_ENTRY ENTRY_PREFIX "PLAN"       /* The name of the plan's file. */
#define STATE_ENTRY ENTRY_PREFIX "STATE"     /* If empty, the hook records the project's state in it. */
#define CHAINED_ENTRY ENTRY_PREFIX "CHAINED" /* The user's own value of the hook that we have taken. */
#define PRESET_ENTRY ENTRY_PREFIX "PRESET"   /* The configure preset that `apply` was given. */

enum { LARGEST_REPORT = 256 << 20 };

typedef struct {
    const char *report_path; /* Where the hook leaves its notes and refusals, and then "end". */
    const char *plan;        /* The name of the new plan's file. */
    const char *refusal;
} attempt;

static const char *applied_plan(const sr_tree *tree) {
    return sr_map_get(&tree->cache, PLAN_ENTRY);
}

static bool is_hook(const sr_tree *tree, const sr_map_entry *entry) {
    return sr_text_starts(entry->key, "CMAKE_PROJECT_") &&
           sr_text_equal(sr_path_name(entry->value), sr_path_name(sr_apply_entry_path(tree)));
}

static sr_strings find_hooks(const sr_tree *tree) {
    sr_strings names = {0};
    SR_EACH(entry, tree->cache.entries) {
        if (is_hook(tree, entry)) {
            SR_PUSH(tree->arena, names, entry->key);
        }
    }
    return names;
}

bool sr_apply_is_applied(const sr_tree *tree) {
    return applied_plan(tree) || find_hooks(tree).count > 0;
}

const char *sr_apply_preset(const sr_tree *tree) {
    return sr_map_get(&tree->cache, PRESET_ENTRY);
}

bool sr_apply_repair(sr_tree *tree) {
    if (find_hooks(tree).count == 0 || sr_apply_entry_is_whole(tree)) {
        return true;
    }
    return sr_tree_lock(tree) && sr_apply_write_entry(tree);
}

static bool is_scorep_wrapper(sr_arena *arena, const char *compiler) {
    const char *file = sr_path_resolve(arena, compiler);
    return sr_text_starts(sr_path_name(compiler), "scorep-") ||
           sr_text_equal(sr_path_name(compiler), "scorep") ||
           (file && sr_text_starts(sr_path_name(file), "scorep-"));
}

bool sr_apply_is_possible(sr_tree *tree, const sr_model *model) {
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    if (generator && !strstr(generator, "Ninja") && !strstr(generator, "Makefiles")) {
        return sr_fail(tree->diagnostics,
                       "the generator %s has no launchers: configure with Ninja or Makefiles", generator);
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const char *compiler = model->compilers[language].path;
        if (compiler && is_scorep_wrapper(tree->arena, compiler)) {
            return sr_fail(tree->diagnostics,
                           "the %s compiler %s runs Score-P already, and twice does not link\n"
                           "configure a new build directory with the plain compiler, and apply to that",
                           sr_language_name(language), compiler);
        }
    }
    return true;
}

/* A `value` of NULL removes the entry. */
static void change(const sr_tree *tree, sr_cache_changes *changes, const char *entry, const char *value) {
    SR_PUSH(tree->arena, *changes, (sr_cache_change){entry, value});
}

static const char *named_hook(const sr_tree *tree) {
    return sr_text_format(tree->arena, "CMAKE_PROJECT_%s_INCLUDE", tree->project);
}

static bool is_free(const sr_tree *tree, const char *name) {
    const sr_map_entry *entry = sr_map_find(&tree->cache, name);
    return (!entry || is_hook(tree, entry)) && !strpbrk(name, ":=");
}

/* Takes both entries if it can, because an ordinary variable can hide either, and renaming
   the project ends the named one. If the user has set both, the entry script takes the named
   one and includes the user's file. */
static void add_hooks(const sr_tree *tree, sr_cache_changes *changes) {
    const char *named = named_hook(tree);
    bool takes_general = is_free(tree, GENERAL_HOOK) && !sr_map_find(&tree->cache, CHAINED_ENTRY);
    const char *displaced = is_free(tree, named) || takes_general ? NULL : sr_map_get(&tree->cache, named);
    if (displaced) {
        sr_diagnose(tree->diagnostics, SR_NOTE,
                    "the plan has taken the place of %s, whose file still runs; giving that option to CMake "
                    "again ends the plan",
                    named);
        change(tree, changes, CHAINED_ENTRY, displaced);
    }
    if (displaced || is_free(tree, named)) {
        change(tree, changes, named, sr_apply_entry_path(tree));
    }
    if (takes_general) {
        change(tree, changes, GENERAL_HOOK, sr_apply_entry_path(tree));
    }
}

/* Passes on what the hook has said, and returns whether it ran to its end. */
static bool relay_report(const sr_tree *tree, attempt *current) {
    const char *text = sr_file_read(tree->arena, current->report_path, LARGEST_REPORT, NULL);
    unlink(current->report_path);
    sr_strings lines = sr_text_split(tree->arena, text, "\n");
    sr_strings_sort_unique(&lines);
    SR_EACH(line, lines) {
        if (sr_text_starts(*line, "refusal ")) {
            current->refusal = *line + strlen("refusal ");
        } else if (sr_text_starts(*line, "note ")) {
            sr_diagnose(tree->diagnostics, SR_NOTE, "%s", *line + strlen("note "));
        }
    }
    return sr_strings_have(lines, "end");
}

/* A signal that was held back while CMake ran is about to end the program, which must then change nothing.
   And CMake reports success even if it could not replace the cache. */
static bool has_taken_effect(sr_tree *tree, bool cache_shows_it) {
    if (sr_reconfigure_is_interrupted()) {
        return sr_fail(tree->diagnostics, "interrupted");
    }
    if (!cache_shows_it) {
        return sr_fail(tree->diagnostics, "CMake could not write the cache of '%s'; is the disk full?",
                       tree->shown_path);
    }
    return true;
}

static bool accept_plan(sr_tree *tree, void *context) {
    attempt *current = context;
    if (relay_report(tree, current)) {
        return has_taken_effect(tree, sr_text_equal(applied_plan(tree), current->plan));
    }
    current->refusal =
        sr_text_format(tree->arena,
                       "CMake did not carry out the plan: the project hides both %s and " GENERAL_HOOK
                       ", or cancels deferred calls\n"
                       "use Score-P's wrapper compilers with `scorep-rules run --format flags` instead",
                       named_hook(tree));
    return false;
}

static bool accept_removal(sr_tree *tree, void *context) {
    (void)context;
    return has_taken_effect(tree, !sr_apply_is_applied(tree));
}

/* Goes by the cache, whichever plan that has ended up with. */
static void remove_unused_files(const sr_tree *tree) {
    if (applied_plan(tree) || !sr_apply_is_applied(tree)) {
        sr_apply_remove_files(tree, applied_plan(tree));
    }
}

bool sr_apply_keeps_program(sr_tree *tree) {
    if (!tree->last_trial.other_commands) {
        return true;
    }
    return sr_fail(tree->diagnostics, "%s", tree->last_trial.other_commands);
}

static sr_apply_result switch_to_plan(sr_tree *tree, const sr_application *application) {
    attempt current = {.report_path = sr_path_join(tree->arena, sr_apply_folder(tree), "report"),
                       .plan = sr_apply_write_files(tree, application)};
    if (!current.plan) {
        return SR_APPLY_FAILED;
    }
    unlink(current.report_path);
    sr_reconfiguration run = {.activity = "applying the plan", .accept = accept_plan, .context = &current};
    add_hooks(tree, &run.cache_changes);
    change(tree, &run.cache_changes, PLAN_ENTRY, current.plan);
    change(tree, &run.cache_changes, STATE_ENTRY, "");
    change(tree, &run.cache_changes, PRESET_ENTRY, tree->preset);
    sr_reconfigure_result result = sr_tree_reconfigure(tree, &run);
    if (result.done) {
        return SR_APPLY_DONE;
    }
    /* The hook stops CMake when it refuses. The user then gets its reason, and not CMake's account of the
     * stop. */
    relay_report(tree, &current);
    if (current.refusal) {
        sr_fail(tree->diagnostics, "%s", current.refusal);
        return SR_APPLY_REFUSED;
    }
    sr_reconfigure_report(tree, result);
    return SR_APPLY_FAILED;
}

sr_apply_result sr_apply_plans(sr_tree *tree, const sr_application *application) {
    if (!sr_tree_lock(tree)) {
        return SR_APPLY_FAILED;
    }
    sr_apply_result result = switch_to_plan(tree, application);
    remove_unused_files(tree);
    return result;
}

static sr_cache_changes changes_that_remove_plan(const sr_tree *tree) {
    sr_cache_changes changes = {0};
    SR_EACH(entry, tree->cache.entries) {
        if (is_hook(tree, entry)) {
            change(tree, &changes, entry->key, sr_map_get(&tree->cache, CHAINED_ENTRY));
        } else if (sr_text_starts(entry->key, ENTRY_PREFIX)) {
            change(tree, &changes, entry->key, NULL);
        }
    }
    return changes;
}

static sr_apply_result remove_plan(sr_tree *tree) {
    /* A trial that CMake fails is no obstacle, because it may be the plan that makes it fail. */
    sr_reconfigure_result trial = sr_tree_reconfigure(
        tree, &(sr_reconfiguration){.activity = "running CMake to check the environment"});
    if (!trial.done && !trial.failure) {
        return SR_APPLY_FAILED;
    }
    if (!sr_apply_keeps_program(tree)) {
        return SR_APPLY_REFUSED;
    }
    sr_reconfiguration run = {.activity = "removing the plan",
                              .cache_changes = changes_that_remove_plan(tree),
                              .accept = accept_removal};
    if (!sr_reconfigure_report(tree, sr_tree_reconfigure(tree, &run))) {
        return SR_APPLY_FAILED;
    }
    return SR_APPLY_DONE;
}

sr_apply_result sr_apply_undo(sr_tree *tree) {
    if (!sr_tree_lock(tree)) {
        return SR_APPLY_FAILED;
    }
    sr_apply_result result = SR_APPLY_DONE;
    if (sr_apply_is_applied(tree)) {
        result = remove_plan(tree);
    }
    remove_unused_files(tree);
    return result;
}
