#include "runtime/launch/front.h"

#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/system/compiler_cache.h"

/* Kokkos's launcher is followed by two arguments: the wrapper, and the compiler that the wrapper replaces. */
enum { KOKKOS_ARGUMENTS = 2 };

/* With CC="ccache gcc", CMake takes ccache for the compiler, and so would Score-P. */
static size_t skip_cache(sr_strings command, size_t compiler) {
    bool has_program = compiler + 1 < command.count && command.items[compiler + 1][0] != '-';
    if (has_program && sr_compiler_cache_is_named(command.items[compiler])) {
        return compiler + 1;
    }
    return compiler;
}

/* Does the job of kokkos_launch_compiler, which cannot do it with Score-P before the compiler. */
static void redirect_for_kokkos(sr_launch *launch, const char *wrapper, const char *replaced) {
    if (sr_text_equal(launch->compiler, replaced) && !sr_text_equal(wrapper, replaced) &&
        sr_strings_have(sr_launch_expand(launch->arena, launch->words), "-DKOKKOS_DEPENDENCE")) {
        setenv("NVCC_WRAPPER_DEFAULT_COMPILER", replaced, 0);
        launch->compiler = wrapper;
    }
}

/* Returns the launchers without compiler caches. A cache's own options, such as ccache's "KEY=VALUE" and the
   words that start with a dash, go with it. */
static sr_strings without_caches(sr_arena *arena, sr_strings front) {
    sr_strings kept = {0};
    bool follows_cache = false;
    SR_EACH(word, front) {
        bool is_option = (*word)[0] == '-' || strchr(*word, '=');
        follows_cache = sr_compiler_cache_is_named(*word) || (follows_cache && is_option);
        if (!follows_cache) {
            SR_PUSH(arena, kept, *word);
        }
    }
    return kept;
}

bool sr_front_divide(sr_launch *launch, sr_strings command, sr_strings compilers) {
    const char **for_kokkos = NULL;
    sr_strings front = {0};
    size_t at = 0;
    for (; at < command.count && !sr_strings_have(compilers, command.items[at]); at++) {
        bool is_kokkos = sr_text_equal(sr_path_name(command.items[at]), "kokkos_launch_compiler");
        if (is_kokkos && at + KOKKOS_ARGUMENTS < command.count) {
            for_kokkos = &command.items[at + 1];
            at += KOKKOS_ARGUMENTS;
        } else {
            SR_PUSH(launch->arena, front, command.items[at]);
        }
    }
    if (at == command.count) {
        return false;
    }
    at = skip_cache(command, at);
    launch->front = without_caches(launch->arena, front);
    launch->compiler = command.items[at];
    launch->words = sr_launch_words_from(command, at + 1);
    if (for_kokkos) {
        redirect_for_kokkos(launch, for_kokkos[0], for_kokkos[1]);
    }
    return true;
}

/* The wrapper's command is "cmake -E __run_co_compile --launcher=LIST --tidy=... -- COMPILER...". It runs the
   checkers, and then the compile behind the launchers of LIST. With the launcher `true`, it only checks. */
int sr_front_run_checkers(sr_launch *launch) {
    static const char option[] = "--launcher=";
    sr_arena *arena = launch->arena;
    sr_strings front = launch->front;
    size_t at = 2;
    while (at < front.count && !sr_text_equal(front.items[at], "__run_co_compile")) {
        at++;
    }
    if (at >= front.count) {
        return 0;
    }
    sr_strings checks = {0};
    launch->front = (sr_strings){0};
    for (size_t i = 0; i < front.count; i++) {
        const char *word = front.items[i];
        if (i < at - 2) {
            SR_PUSH(arena, launch->front, word);
        } else if (sr_text_starts(word, option)) {
            sr_strings launchers = sr_text_split(arena, word + strlen(option), ";");
            sr_strings_append(arena, &launch->front, without_caches(arena, launchers));
        } else {
            SR_PUSH(arena, checks, word);
        }
        if (i == at) {
            SR_PUSH(arena, checks, "--launcher=true");
        }
    }
    SR_PUSH(arena, checks, launch->compiler);
    sr_strings_append(arena, &checks, launch->words);
    return sr_launch_wait(sr_launch_start(launch, checks));
}
