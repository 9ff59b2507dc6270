/* The launcher, which an applied plan puts into the build. runtime/cmake/apply/hook.cmake writes these calls:

       launcher compile STAMP TARGET LANGUAGE OBJECT SOURCE --then-run COMMAND...
       launcher link STAMP TARGET OBJECT_FOLDER --then-run COMMAND...
       launcher update make|early|late|outputs
       launcher program ARGUMENT...

   The first two look up their step in the plan, and run the command through Score-P or as it is. STAMP is
   there only for Ninja to see: it is new whenever the notes about the objects start afresh. `update` is the
   first step of a build. `program` runs `scorep-rules in-build ARGUMENT...`, wherever that is now. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/launch/advice.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/compile.h"
#include "runtime/launch/fallback.h"
#include "runtime/launch/front.h"
#include "runtime/launch/link.h"
#include "runtime/launch/makefiles.h"
#include "runtime/launch/outputs.h"
#include "runtime/launch/preprocess.h"
#include "runtime/launch/update.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"
#include "runtime/system/quote.h"

/* The places of the launcher's own arguments. */
enum { ROLE, STAMP, TARGET, DETAILS };

/* Returns the configuration that an object or its folder belongs to, or NULL. CMake puts it after the
   target's folder, as in "CMakeFiles/app.dir/Debug/main.c.o", or ".o/1a2b/Debug/3c4d.o" with short names. */
static const char *find_configuration(const sr_launch *launch, const char *object) {
    sr_strings configurations = sr_table_words(launch->arena, launch->plan, SR_PLAN_KEY_CONFIGURATIONS);
    if (configurations.count == 0) {
        return "";
    }
    sr_strings names = sr_text_split(launch->arena, object, "/");
    for (size_t i = 2; i < names.count; i++) {
        bool follows_target =
            sr_text_ends(names.items[i - 1], ".dir") || sr_text_equal(names.items[i - 2], ".o");
        if (follows_target && sr_strings_have(configurations, names.items[i])) {
            return names.items[i];
        }
    }
    return NULL;
}

/* Sets the launch's step. Reports and returns false if there is none, or if its Score-P is gone. */
static bool load_step(sr_launch *launch, sr_step_key key) {
    const char *problem = NULL;
    if (!key.configuration || !sr_stored_step_find(launch->arena, launch->plan, key, &launch->step)) {
        problem =
            sr_text_format(launch->arena, "the applied plan has no %s step for '%s'", key.kind, key.target);
        if (sr_update_program(launch).count == 0) {
            sr_update_refuse_without_program(launch, problem);
            return false;
        }
    } else if (launch->step.instrumented && access(launch->step.scorep_program, X_OK) != 0) {
        problem = sr_text_format(launch->arena, "%s is gone", launch->step.scorep_program);
    }
    if (problem) {
        sr_update_refuse(launch, problem);
    }
    return !problem;
}

static bool has_any_word(sr_strings words, const char *const wanted[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sr_strings_have(words, wanted[i])) {
            return true;
        }
    }
    return false;
}

/* CMake also gives the launcher commands that make no code for the host: CUDA's for device code, and those
   that only look for the headers or the modules that a source needs. */
static bool makes_host_code(sr_strings words) {
    static const char *const others[] = {"-dlink",    "-ptx", "-cubin", "-fatbin",
                                         "-optix-ir", "-M",   "-MM",    "-fdeps-format=p1689r5"};
    return !has_any_word(words, others, SR_COUNT(others));
}

/* Divides the command, and returns whether it is one for Score-P. */
static bool is_for_scorep(sr_launch *launch, sr_strings command) {
    sr_strings compilers = sr_table_words(launch->arena, launch->plan, SR_PLAN_KEY_COMPILERS);
    if (!launch->step.instrumented || !sr_front_divide(launch, command, compilers)) {
        return false;
    }
    return makes_host_code(sr_launch_expand(launch->arena, launch->words)) &&
           !sr_strings_have(launch->front, "-format=p1689");
}

/* Does what compiles and links have in common. Reports and returns false on failure. */
static bool prepare_for_scorep(sr_launch *launch) {
    /* A compiler may be ccache in disguise, which cannot see all that shapes an instrumented object. */
    setenv("CCACHE_DISABLE", "1", 1);
    return sr_alias_pass_arguments(launch) && sr_launch_name_compiler(launch);
}

static int compile_through_scorep(sr_launch *launch) {
    int status = sr_front_run_checkers(launch);
    if (status != 0) {
        return status;
    }
    if (sr_preprocess_lacks_usual_flag(launch)) {
        return sr_preprocess_without_scorep(launch);
    }
    if (!prepare_for_scorep(launch)) {
        return SR_LAUNCH_FAILED;
    }
    sr_strings expanded = sr_launch_expand(launch->arena, launch->words);
    if (!sr_launch_is_too_long(expanded)) { /* Otherwise the flags are better left in their response file. */
        launch->words = expanded;
    }
    if (sr_strings_have(expanded, "-E")) {
        return sr_launch_preprocess(launch);
    }
    sr_strings plain_words = {0};
    sr_strings_append(launch->arena, &plain_words, launch->words);
    status = sr_launch_compile(launch);
    if (status != 0 && status < SR_LAUNCH_SIGNALLED && launch->diagnostics->errors == 0) {
        sr_launch_advise(launch, plain_words);
    }
    return status;
}

/* `details` are the language, the object and the source. Ninja does not always quote the object, so a space
   in it may have made several words of it. */
static int compile(sr_launch *launch, const char *target, sr_strings details, sr_strings command) {
    sr_arena *arena = launch->arena;
    if (details.count < 3 || !sr_language_parse(details.items[0], &launch->language)) {
        return sr_launch_become(launch, command);
    }
    launch->source = details.items[details.count - 1];
    const char *object = sr_strings_join(arena, (sr_strings){details.items + 1, details.count - 2, 0}, " ");
    const char *source = sr_outputs_real_source(launch, object, launch->source);
    sr_step_key key = {find_configuration(launch, object), target, sr_language_name(launch->language),
                       sr_path_join(arena, sr_launch_build_directory(launch), source)};
    if (!load_step(launch, key) || !sr_outputs_note_compile(launch, object, key, command)) {
        return SR_LAUNCH_FAILED;
    }
    if (launch->step.instrumented && !sr_makefiles_mark_for_object(launch, object)) {
        return SR_LAUNCH_FAILED;
    }
    if (is_for_scorep(launch, command) && !sr_launch_precompiles_header(launch)) {
        return compile_through_scorep(launch);
    }
    return sr_launch_become(launch, command);
}

static int link_through_scorep(sr_launch *launch) {
    if (!prepare_for_scorep(launch)) {
        return SR_LAUNCH_FAILED;
    }
    return sr_launch_link(launch);
}

static int link_target(sr_launch *launch, const char *target, sr_strings details, sr_strings command) {
    /* A command of CUDA's device link may come without the folder, and so without a configuration. */
    if (!makes_host_code(command)) {
        return sr_launch_become(launch, command);
    }
    if (!sr_update_before_link(launch)) {
        return SR_LAUNCH_FAILED;
    }
    const char *folder = sr_strings_join(launch->arena, details, " ");
    sr_step_key key = {find_configuration(launch, folder), target, SR_STEP_KIND_LINK, NULL};
    sr_update_for_link_evidence(launch, key);
    if (!load_step(launch, key)) {
        return SR_LAUNCH_FAILED;
    }
    sr_outputs_note_link(launch, key);
    if (!is_for_scorep(launch, command)) {
        return sr_launch_become(launch, command);
    }
    launch->words = sr_launch_expand(launch->arena, launch->words);
    return sr_fallback_link(launch, target, link_through_scorep);
}

/* A project's launcher may start with settings for the shell, as in "CCACHE_CPP2=yes ccache". This makes
   them, and returns the rest of the command. */
static sr_strings take_settings(sr_arena *arena, sr_strings command) {
    static const char name_characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    while (command.count > 1) {
        const char *word = command.items[0];
        size_t length = strspn(word, name_characters);
        if (length == 0 || word[length] != '=') {
            break;
        }
        setenv(sr_text_slice(arena, word, length), word + length + 1, 1);
        command = sr_launch_words_from(command, 1);
    }
    return command;
}

static int refuse_call(const sr_launch *launch) {
    sr_fail(launch->diagnostics, "this program is only for builds that `scorep-rules apply` has set up");
    return SR_LAUNCH_FAILED;
}

static int run_command(sr_launch *launch, sr_strings words) {
    size_t end = DETAILS;
    while (end < words.count && !sr_text_equal(words.items[end], SR_STORED_LAUNCHER_END)) {
        end++;
    }
    if (end + 1 >= words.count) {
        return refuse_call(launch);
    }
    sr_strings details = {.items = words.items + DETAILS, .count = end - DETAILS};
    sr_strings command = take_settings(launch->arena, sr_launch_words_from(words, end + 1));
    if (sr_text_equal(words.items[ROLE], "link")) {
        return link_target(launch, words.items[TARGET], details, command);
    }
    return compile(launch, words.items[TARGET], details, command);
}

static int run_update(sr_launch *launch, const char *time) {
    if (sr_text_equal(time, "early")) {
        return sr_update_run(launch, SR_UPDATE_EARLY);
    }
    if (sr_text_equal(time, "late")) {
        return sr_update_run(launch, SR_UPDATE_LATE);
    }
    if (sr_text_equal(time, "outputs")) {
        return sr_update_outputs(launch);
    }
    return sr_update_run(launch, SR_UPDATE_FOR_MAKE);
}

static int run_program(const sr_launch *launch, sr_strings arguments) {
    sr_strings command = sr_update_program(launch);
    if (command.count == 0) {
        sr_fail(launch->diagnostics,
                "this step needs scorep-rules, which has been moved or removed; put it into "
                "PATH and build again");
        return SR_LAUNCH_FAILED;
    }
    sr_strings_append(launch->arena, &command, arguments);
    return sr_launch_become(launch, command);
}

/* Returns the folder in which the build tool has started this command. For Ninja's first step, the shell has
   since changed to the folder that CMake has configured. */
static const char *starting_folder(const sr_launch *launch, sr_strings words) {
    const char *previous = getenv("OLDPWD");
    bool is_ninja_step = sr_text_equal(words.items[ROLE], "update") &&
                         (sr_text_equal(words.items[1], "early") || sr_text_equal(words.items[1], "late"));
    if (is_ninja_step && previous) {
        return sr_path_resolve(launch->arena, previous);
    }
    return sr_path_resolve(launch->arena, ".");
}

/* The commands in a copy of a tree still call the launcher of the original. Reports and returns false if
   `folder` is such a copy. */
static bool check_not_in_copy(const sr_launch *launch, const char *folder) {
    sr_arena *arena = launch->arena;
    const char *build = sr_launch_build_directory(launch);
    sr_table plan;
    if (!folder || sr_bounds_is_same_folder(arena, folder, build) ||
        !sr_table_open(sr_stored_path(arena, folder, SR_STORED_PLAN), &plan) ||
        !sr_stored_plan_is_for(arena, plan, build)) {
        return true;
    }
    const char *quoted = sr_quote(arena, sr_quote_shell, folder);
    return sr_fail(launch->diagnostics,
                   "%s is a copy of %s, and building it would change the original\n"
                   "remove its CMakeCache.txt, configure it, and run `scorep-rules apply --keep %s`",
                   folder, build, quoted);
}

static int run(sr_launch *launch, sr_strings words) {
    if (words.count < 2) {
        return refuse_call(launch);
    }
    bool is_in_build_step =
        !sr_text_equal(words.items[ROLE], "program") && !sr_text_equal(words.items[1], "outputs");
    if (!sr_bounds_check_links(sr_launch_build_directory(launch), launch->diagnostics) ||
        (is_in_build_step && !check_not_in_copy(launch, starting_folder(launch, words)))) {
        return SR_LAUNCH_FAILED;
    }
    sr_table_open(sr_path_join(launch->arena, launch->home, SR_STORED_PLAN), &launch->plan);
    if (sr_text_equal(words.items[ROLE], "update")) {
        return run_update(launch, words.items[1]);
    }
    if (sr_text_equal(words.items[ROLE], "program")) {
        return run_program(launch, sr_launch_words_from(words, 1));
    }
    return run_command(launch, words);
}

/* Returns the launcher's folder, as an absolute path. In a build folder with an awkward name, the launcher is
   called by a relative one. */
static const char *home_of(sr_arena *arena, const char *program) {
    const char *folder = sr_path_parent(arena, program);
    const char *resolved = sr_path_resolve(arena, folder);
    if (folder[0] != '/' && resolved) {
        return resolved;
    }
    return folder;
}

int main(int argc, char **argv) {
    sr_arena arena = {0};
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_launch launch = {.arena = &arena, .diagnostics = &diagnostics, .home = home_of(&arena, argv[0])};
    sr_strings words = {.items = (const char **)argv, .count = (size_t)argc};
    int status = run(&launch, sr_launch_words_from(words, 1));
    sr_launch_print_errors(&launch);
    sr_arena_free(&arena);
    return status;
}
