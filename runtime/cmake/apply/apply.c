/* A plan is applied through the cache: CMAKE_PROJECT_*INCLUDE entries name the entry script, and the
   entries below say the rest. Every later release must be able to undo that much. */
#include "runtime/cmake/apply/apply.h"

#include <errno.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/apply/files.h"
#include "runtime/cmake/probe/lasting.h"
#include "runtime/cmake/transaction/edits.h"
#include "runtime/cmake/transaction/lock.h"
#include "runtime/cmake/transaction/reconfigure.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"

#define GENERAL_HOOK "CMAKE_PROJECT_INCLUDE"
#define EARLY_HOOK "CMAKE_PROJECT_INCLUDE_BEFORE"
#define ENTRY_PREFIX "SCOREP_RULES_APPLIED_"
#define PLAN_ENTRY ENTRY_PREFIX "PLAN"       /* The name of the plan's file. */
#define STATE_ENTRY ENTRY_PREFIX "STATE"     /* Only format 1 has it. */
#define CHAINED_ENTRY ENTRY_PREFIX "CHAINED" /* The user's own value of the hook that we have taken. */
#define PRESET_ENTRY ENTRY_PREFIX "PRESET"   /* The configure preset that `apply` was given. */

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

static bool is_in_cache(const sr_tree *tree) {
    return applied_plan(tree) || find_hooks(tree).count > 0;
}

sr_plan_origin sr_apply_origin(const sr_tree *tree) {
    if (applied_plan(tree) && !sr_text_equal(applied_plan(tree), SR_STORED_HOOK)) {
        return SR_PLAN_IN_FORMAT_1;
    }
    if (is_in_cache(tree)) {
        return SR_PLAN_BY_APPLY;
    }
    if (sr_lasting_probe_is_in_build(tree)) {
        return SR_PLAN_BY_MODULE;
    }
    return SR_PLAN_ABSENT;
}

bool sr_apply_follows_project(const sr_tree *tree) {
    sr_plan_origin origin = sr_apply_origin(tree);
    return origin == SR_PLAN_BY_APPLY || origin == SR_PLAN_BY_MODULE;
}

bool sr_apply_has_lapsed(const sr_tree *tree) {
    return sr_apply_origin(tree) == SR_PLAN_BY_APPLY && !sr_lasting_probe_is_in_build(tree);
}

const char *sr_apply_preset(const sr_tree *tree) {
    return sr_map_get(&tree->cache, PRESET_ENTRY);
}

bool sr_apply_repair(sr_tree *tree) {
    if (!sr_bounds_check_links(tree->build_directory, tree->diagnostics)) {
        return false;
    }
    if (find_hooks(tree).count == 0 || sr_apply_entry_is_whole(tree)) {
        return true;
    }
    return sr_tree_lock(tree) && sr_apply_write_entry(tree);
}

bool sr_apply_is_for_ninja(const sr_tree *tree) {
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    return generator && strstr(generator, "Ninja");
}

bool sr_apply_check_generator(const sr_tree *tree) {
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    if (generator && !strstr(generator, "Ninja") && !strstr(generator, "Makefiles")) {
        return sr_fail(tree->diagnostics,
                       "the generator %s has no launchers: configure with Ninja or Makefiles", generator);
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

/* Returns the changes to the cache that put the hook in. It takes both entries if it can, because an ordinary
   variable can hide either, and renaming the project ends the named one. If the user has set both, the entry
   script takes the named one and includes the user's file. Otherwise a third entry carries the plan over a
   renaming, should the general one be or become the user's. */
static sr_cache_changes changes_that_add_hook(const sr_tree *tree) {
    sr_cache_changes changes = {0};
    const char *named = named_hook(tree);
    bool takes_general = is_free(tree, GENERAL_HOOK) && !sr_map_find(&tree->cache, CHAINED_ENTRY);
    const char *displaced = NULL;
    if (!is_free(tree, named) && !takes_general) {
        displaced = sr_map_get(&tree->cache, named);
    }
    if (displaced) {
        sr_diagnose(tree->diagnostics, SR_NOTE,
                    "the plan has taken the place of %s, whose file still runs; giving that option to CMake "
                    "again ends the plan",
                    named);
        change(tree, &changes, CHAINED_ENTRY, displaced);
    }
    if (displaced || is_free(tree, named)) {
        change(tree, &changes, named, sr_apply_entry_path(tree));
    }
    if (takes_general) {
        change(tree, &changes, GENERAL_HOOK, sr_apply_entry_path(tree));
    }
    bool is_chained = displaced || sr_map_find(&tree->cache, CHAINED_ENTRY);
    if (is_free(tree, EARLY_HOOK)) {
        change(tree, &changes, EARLY_HOOK, is_chained ? NULL : sr_apply_entry_path(tree));
    }
    change(tree, &changes, PLAN_ENTRY, SR_STORED_HOOK);
    change(tree, &changes, STATE_ENTRY, NULL);
    return changes;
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

/* One attempt to put the hook in. */
typedef struct {
    sr_plan_origin origin; /* It is how the plan is to be in the tree afterwards. */
    sr_apply_decision *decide;
    void *context;
    sr_apply_result result;
} hook_attempt;

static bool accept_hook(sr_tree *tree, void *context) {
    hook_attempt *attempt = context;
    if (!sr_lasting_probe_is_in_build(tree)) {
        attempt->result = SR_APPLY_REFUSED;
        return sr_fail(tree->diagnostics,
                       "CMake did not carry out the plan: the project hides both %s and " GENERAL_HOOK "\n"
                       "use Score-P's wrapper compilers with `scorep-rules run --format flags` instead",
                       named_hook(tree));
    }
    if (!has_taken_effect(tree, sr_apply_origin(tree) == attempt->origin)) {
        return false;
    }
    attempt->result = SR_APPLY_DONE;
    if (attempt->decide) {
        attempt->result = attempt->decide(attempt->context);
    }
    return attempt->result == SR_APPLY_DONE;
}

/* Runs CMake, and once more without watches if a value in the project breaks them. */
static sr_reconfigure_result reconfigure_watching(sr_tree *tree, sr_reconfiguration run,
                                                  sr_probe_request *watched) {
    static const sr_probe_request no_watches = {.unwatched = true};
    while (sr_apply_watch(tree, watched)) {
        /* This also stops the watches of a plan in format 1. */
        if (watched->unwatched) {
            run.to_record = &no_watches;
        }
        sr_reconfigure_result result = sr_tree_reconfigure(tree, &run);
        if (result.done || watched->unwatched || !sr_probe_broke_watch(result.errors)) {
            return result;
        }
        watched->unwatched = true;
    }
    return (sr_reconfigure_result){0};
}

/* Reports and returns false if the tree's last trial came to other commands than the tree has. Any change to
   the cache would then change the program too. */
static bool trial_keeps_program(sr_tree *tree) {
    if (tree->last_trial.other_commands) {
        return sr_fail(tree->diagnostics, "%s", tree->last_trial.other_commands);
    }
    return true;
}

/* The same for a configure that a build needs. If the user could only accept the difference by running CMake,
   a warning serves better than a build that stops. */
static bool trial_lets_build_go_on(sr_tree *tree) {
    if (!tree->last_trial.certain_difference) {
        return trial_keeps_program(tree);
    }
    sr_diagnose(
        tree->diagnostics, SR_WARNING,
        "the plan needs CMake to run again, and the project's second configure differs from its first:\n  %s",
        tree->last_trial.certain_difference);
    return true;
}

static const sr_reconfiguration environment_check = {.activity = "running CMake to check the environment"};

/* Mostly one run of CMake is enough, because it changes the commands by nothing but the launcher. Any other
   difference may be harmless, as a date or the steps for external projects are, or it may be a change to the
   program. So that run is taken back, and `judge` decides by a trial without the hook. */
static sr_apply_result run_hook(sr_tree *tree, sr_probe_request watched, bool (*judge)(sr_tree *),
                                sr_apply_decision *decide, void *context) {
    hook_attempt attempt = {SR_PLAN_BY_MODULE, decide, context, SR_APPLY_FAILED};
    sr_reconfiguration run = {.activity = "running CMake to apply the plan",
                              .purpose = SR_CHANGE_IF_COMMANDS_STAY,
                              .accept = accept_hook,
                              .context = &attempt};
    if (sr_apply_origin(tree) != SR_PLAN_BY_MODULE) {
        attempt.origin = SR_PLAN_BY_APPLY;
        run.cache_changes = changes_that_add_hook(tree);
        if (!sr_apply_write_entry(tree)) {
            return SR_APPLY_FAILED;
        }
    }
    change(tree, &run.cache_changes, PRESET_ENTRY, tree->preset);
    if (!sr_file_api_place(tree, SR_QUERY_OF_APPLIED_PLAN)) {
        sr_fail(tree->diagnostics, "cannot write in '%s': %s", tree->shown_path, sr_file_strerror(errno));
        return SR_APPLY_FAILED;
    }
    sr_reconfigure_result result = reconfigure_watching(tree, run, &watched);
    if (result.commands_differed) {
        if (!sr_reconfigure_report(tree, reconfigure_watching(tree, environment_check, &watched))) {
            return SR_APPLY_FAILED;
        }
        if (!judge(tree)) {
            return SR_APPLY_REFUSED;
        }
        run.purpose = SR_CHANGE;
        result = reconfigure_watching(tree, run, &watched);
    }
    sr_reconfigure_report(tree, result);
    return attempt.result;
}

sr_apply_result sr_apply_run_hook(sr_tree *tree, sr_probe_request watched, sr_apply_decision *decide,
                                  void *context) {
    return run_hook(tree, watched, trial_keeps_program, decide, context);
}

bool sr_apply_configure_in_build(sr_tree *tree) {
    return run_hook(tree, sr_lasting_probe_request(tree), trial_lets_build_go_on, NULL, NULL) ==
           SR_APPLY_DONE;
}

bool sr_apply_rehearse_configure(sr_tree *tree) {
    sr_build_layout layout = sr_layout_read(tree->arena, tree);
    if (sr_edits_are_pending(&layout)) {
        return true;
    }
    tree->preset = NULL;
    return sr_reconfigure_report(tree, sr_tree_reconfigure(tree, &environment_check)) &&
           trial_lets_build_go_on(tree);
}

void sr_apply_tidy(const sr_tree *tree) {
    switch (sr_apply_origin(tree)) {
    case SR_PLAN_ABSENT: sr_apply_remove_files(tree); break;
    case SR_PLAN_IN_FORMAT_1: sr_file_api_withdraw(tree, SR_QUERY_OF_APPLIED_PLAN); break;
    case SR_PLAN_BY_APPLY:
    case SR_PLAN_BY_MODULE: sr_apply_remove_format_1(tree); break;
    }
}

static sr_cache_changes changes_that_remove_plan(const sr_tree *tree) {
    sr_cache_changes changes = {0};
    SR_EACH(entry, tree->cache.entries) {
        if (is_hook(tree, entry) && !sr_text_equal(entry->key, EARLY_HOOK)) {
            change(tree, &changes, entry->key, sr_map_get(&tree->cache, CHAINED_ENTRY));
        } else if (is_hook(tree, entry) || sr_text_starts(entry->key, ENTRY_PREFIX)) {
            change(tree, &changes, entry->key, NULL);
        }
    }
    return changes;
}

static bool accept_removal(sr_tree *tree, void *context) {
    (void)context;
    return has_taken_effect(tree, !is_in_cache(tree));
}

static sr_apply_result remove_plan(sr_tree *tree) {
    /* A trial that CMake fails is no obstacle, because it may be the plan that makes it fail. */
    sr_reconfigure_result trial = sr_tree_reconfigure(tree, &environment_check);
    if (!trial.done && !trial.failure) {
        return SR_APPLY_FAILED;
    }
    if (!trial_keeps_program(tree)) {
        return SR_APPLY_REFUSED;
    }
    sr_reconfiguration run = {.activity = "removing the plan",
                              .purpose = SR_CHANGE,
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
    if (is_in_cache(tree)) {
        result = remove_plan(tree);
    }
    sr_apply_tidy(tree);
    return result;
}
