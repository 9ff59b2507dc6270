/* The launcher that an applied plan puts in front of the build's commands:

       launch ROLE [--kokkos WRAPPER COMPILER] COMMAND...

   ROLE is a language to compile, "preprocess" for Fortran, or "link". A command that carries a marker runs
   through Score-P, and any other runs as it is. `launch stale` only fails, saying that the plan no longer
   fits the project. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/compile.h"
#include "runtime/launch/link.h"
#include "runtime/system/compiler_cache.h"
#include "runtime/system/quote.h"

enum { LARGEST_STEP = 16 << 20, KOKKOS_WORDS = 3 };

static int refuse(const sr_launch *launch, const char *reason) {
    sr_arena *arena = launch->arena;
    const char *build = sr_path_parent(arena, sr_path_parent(arena, launch->home));
    const char *shown = sr_quote(arena, sr_quote_shell, build);
    sr_fail(launch->diagnostics,
            "%s\nrun `scorep-rules apply %s` again, with the options that you gave before,\n"
            "or `scorep-rules apply --undo %s` to build without Score-P",
            reason, shown, shown);
    return SR_LAUNCH_FAILED;
}

static sr_strings after(sr_strings words, size_t count) {
    return (sr_strings){.items = words.items + count, .count = words.count - count};
}

/* Does the job of kokkos_launch_compiler, which cannot do it with a launcher before the compiler. */
static sr_strings redirect_for_kokkos(sr_arena *arena, sr_strings words) {
    if (words.count <= KOKKOS_WORDS || !sr_text_equal(words.items[0], "--kokkos")) {
        return words;
    }
    const char *wrapper = words.items[1];
    const char *compiler = words.items[2];
    sr_strings command = after(words, KOKKOS_WORDS);
    if (sr_text_equal(command.items[0], compiler) && !sr_text_equal(wrapper, compiler) &&
        sr_strings_have(sr_launch_expand(arena, command), "-DKOKKOS_DEPENDENCE")) {
        setenv("NVCC_WRAPPER_DEFAULT_COMPILER", compiler, 0);
        command.items[0] = wrapper;
    }
    return command;
}

/* With CC="ccache gcc", CMake takes ccache for the compiler, and so would Score-P. */
static sr_strings without_cache(sr_strings command) {
    bool names_compiler = command.count > 1 && command.items[1][0] != '-';
    if (names_compiler && sr_compiler_cache_is_named(command.items[0])) {
        return after(command, 1);
    }
    return command;
}

static bool load_step(sr_launch *launch, const char *hash, const char *kind) {
    const char *path = sr_text_format(launch->arena, "%s/" SR_STEP_FOLDER "/%s.%s", launch->home, hash, kind);
    const char *text = sr_file_read(launch->arena, path, LARGEST_STEP, NULL);
    return text && sr_step_file_parse(launch->arena, text, &launch->step);
}

/* A role also gets commands of other kinds: compiles come with the preprocessing, and CUDA has compiles and
   links that make only device code. */
static bool fits_role(const sr_launch *launch, const char *role) {
    if (sr_text_equal(role, "preprocess")) {
        const char *source = sr_launch_word_after(launch, "-E");
        return source && sr_file_exists(source);
    }
    static const char *const device_flags[] = {"-dlink", "-ptx", "-cubin", "-fatbin", "-optix-ir"};
    for (size_t i = 0; i < SR_COUNT(device_flags); i++) {
        if (sr_strings_have(launch->words, device_flags[i])) {
            return false;
        }
    }
    return true;
}

static int run_step(sr_launch *launch, const char *role, sr_strings command) {
    /* A compiler may be ccache in disguise, which cannot see all that shapes an instrumented object. */
    setenv("CCACHE_DISABLE", "1", 1);
    if (!sr_alias_pass_arguments(launch) || !sr_launch_name_compiler(launch)) {
        return SR_LAUNCH_FAILED;
    }
    if (sr_text_equal(role, "link")) {
        return sr_launch_link(launch);
    }
    if (sr_launch_precompiles_header(
            launch)) { /* Without the marker, a target that is left plain can reuse it. */
        sr_launch_take_marker(&command);
        return sr_launch_become(launch, command);
    }
    if (sr_launch_is_too_long(launch->words)) { /* Then its flags are better left in their response file. */
        launch->words = after(command, 1);
    }
    if (sr_text_equal(role, "preprocess")) {
        return sr_launch_preprocess(launch);
    }
    return sr_launch_compile(launch);
}

static int run(sr_launch *launch, const char *role, sr_strings words) {
    if (sr_text_equal(role, "stale")) {
        return refuse(launch, "the project has changed since Score-P was applied to it");
    }
    if (words.count == 0) {
        sr_fail(launch->diagnostics, "this program is only for builds that `scorep-rules apply` has set up");
        return SR_LAUNCH_FAILED;
    }
    sr_strings command = without_cache(redirect_for_kokkos(launch->arena, words));
    launch->compiler = command.items[0];
    launch->words = sr_launch_expand(launch->arena, after(command, 1));
    const char *hash = sr_launch_take_marker(&launch->words);
    if (!hash || !fits_role(launch, role)) {
        return sr_launch_become(launch, command);
    }
    const char *kind = sr_text_equal(role, "preprocess") ? sr_language_name(SR_FORTRAN) : role;
    sr_language_parse(kind, &launch->language);
    if (!load_step(launch, hash, kind)) {
        return refuse(launch, "the applied plan has no arguments for this command");
    }
    if (access(launch->step.scorep_program, X_OK) != 0) {
        return refuse(launch, sr_text_format(launch->arena, "%s is gone", launch->step.scorep_program));
    }
    return run_step(launch, role, command);
}

/* The launcher's folder, as an absolute path. A build folder with an awkward name has it called by a relative
 * one. */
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
    int status = run(&launch, argv[1], after(words, argc > 1 ? 2 : 1));
    SR_EACH(diagnostic, diagnostics.list) {
        fprintf(stderr, "scorep-rules: error: %s\n",
                sr_quote(&arena, sr_quote_terminal, diagnostic->message));
    }
    sr_arena_free(&arena);
    return status;
}
