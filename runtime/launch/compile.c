#include "runtime/launch/compile.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "lang/support/map.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/depfile.h"
#include "runtime/launch/stand_in.h"

enum { POLL_MILLISECONDS = 20 };

/* Whether OPARI2 may be at work. A needless yes costs only a little time. */
static bool may_be_rewritten(const sr_launch *launch) {
    const char *arguments = sr_strings_join(launch->arena, launch->step.arguments, " ");
    return strstr(arguments, "=omp") || strstr(arguments, "pomp") || strstr(arguments, "opari") ||
           strstr(arguments, "openmp") ||
           strstr(sr_strings_join(launch->arena, launch->words, " "), "openmp");
}

/* Score-P gives OPARI2's temporaries a name of their own only where it preprocesses C or C++. */
static bool has_own_temporaries(const sr_launch *launch) {
    return (launch->language == SR_C || launch->language == SR_CXX) &&
           sr_launch_is_preprocessed_first(launch);
}

/* Waits until no other compile of a source of this name runs in this folder, if OPARI2 would give the
   temporaries of both the same name. It does so by a lock on one byte of a shared file, which lasts as long
   as this process. On a file system that cannot lock, it does not wait. */
static void await_turn(sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char **source = sr_launch_find_source(launch);
    if (!source || has_own_temporaries(launch) || !may_be_rewritten(launch)) {
        return;
    }
    const char *name = sr_path_name(*source);
    const char *stem =
        sr_text_format(arena, "%s/%.*s", sr_path_resolve(arena, "."), (int)strcspn(name, "."), name);
    struct flock turn = {.l_type = F_WRLCK, .l_start = (off_t)(sr_map_hash(stem) % INT_MAX), .l_len = 1};
    fcntl(open(sr_path_join(arena, launch->home, "turns"), O_WRONLY | O_CREAT, 0666), F_SETLKW, &turn);
}

/* Under OPARI2 the compiler writes the depfile twice: with the headers as it preprocesses, and then with
   temporaries only. Catching the first version saves preprocessing again. Returns a descriptor, or -1.
   Ending a watch takes some milliseconds, so other commands go without. */
static int watch_depfile(const sr_launch *launch, const char *path) {
    sr_arena *arena = launch->arena;
    if (!may_be_rewritten(launch) || !sr_launch_is_preprocessed_first(launch)) {
        return -1;
    }
    int watch = inotify_init1(IN_CLOEXEC);
    if (watch >= 0 && inotify_add_watch(watch, sr_path_parent(arena, path), IN_CLOSE_WRITE) < 0) {
        close(watch);
        return -1;
    }
    return watch;
}

static bool has_ended(pid_t child) {
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

/* The first whole depfile that appears while `child` runs, if any. Ends the watch. */
static sr_depfile catch_depfile(sr_arena *arena, int watch, pid_t child, const char *path) {
    sr_depfile caught = {0};
    if (watch < 0) {
        return caught;
    }
    while (child >= 0 && !caught.targets && !has_ended(child)) {
        char events[4096];
        struct pollfd ready = {.fd = watch, .events = POLLIN};
        if (poll(&ready, 1, POLL_MILLISECONDS) > 0 && read(watch, events, sizeof events) > 0) {
            caught = sr_depfile_read(arena, path);
        }
    }
    close(watch);
    return caught;
}

/* The depfile that preprocessing alone writes. Reports and returns no rule on failure. */
static sr_depfile preprocess_again(const sr_launch *launch, const char *path) {
    sr_arena *arena = launch->arena;
    const char *folder = sr_launch_folder(launch);
    if (!folder) {
        return (sr_depfile){0};
    }
    const char *output = sr_path_join(arena, folder, "preprocessed");
    sr_launch again = *launch;
    again.words = (sr_strings){0};
    for (size_t i = 0; i < launch->words.count; i++) {
        const char *word = launch->words.items[i];
        if (i > 0 && sr_text_equal(launch->words.items[i - 1], "-o")) {
            word = output;
        } else if (sr_text_equal(word, "-c")) {
            word = "-E";
        }
        SR_PUSH(arena, again.words, word);
    }
    int status = sr_launch_wait(sr_launch_start(launch, sr_launch_through_scorep(&again)));
    unlink(output);
    sr_depfile rule = {0};
    if (status == 0) {
        rule = sr_depfile_read(arena, path);
    }
    if (!rule.targets) {
        sr_fail(launch->diagnostics, "cannot work out the dependencies for %s", path);
    }
    return rule;
}

/* Returns the file that the compiler was given, which it lists first, or NULL if the rule lists none. */
static const char *main_file(const sr_depfile *rule) {
    if (rule->files.count == 0) {
        return NULL;
    }
    return rule->files.items[0];
}

/* Whether the compiler read a file that OPARI2 wrote. Such a file is gone by now, unless Score-P was told to
 * keep it. */
static bool was_rewritten(const sr_depfile *rule, const char *source) {
    const char *name = sr_path_name(main_file(rule));
    return !sr_file_exists(main_file(rule)) ||
           (strstr(name, ".opari.") && !sr_text_equal(name, sr_path_name(source)));
}

/* The rule with the headers of a source that OPARI2 rewrote. Where Score-P did not preprocess first, as with
   nvcc, the compile itself read them. */
static sr_depfile rule_with_headers(const sr_launch *launch, const char *path, sr_depfile written,
                                    sr_depfile caught) {
    if (!sr_launch_is_preprocessed_first(launch)) {
        return written;
    }
    if (main_file(&caught) && !sr_text_equal(main_file(&caught), main_file(&written))) {
        return caught;
    }
    return preprocess_again(launch, path);
}

/* Rewrites the depfile so that it names the real source and its headers, and no temporary. `caught` is what
   catch_depfile returned. Reports and returns false on failure. */
static bool mend_depfile(sr_launch *launch, const char *path, sr_depfile caught) {
    sr_arena *arena = launch->arena;
    sr_depfile rule = sr_depfile_read(arena, path);
    const char **source = sr_launch_find_source(launch);
    if (!main_file(&rule) || !source) {
        return true;
    }
    bool rewritten = was_rewritten(&rule, *source);
    if (rewritten) {
        rule = rule_with_headers(launch, path, rule, caught);
        SR_PUSH(arena, rule.files, *source);
    }
    if (!rewritten && !launch->home_alias) {
        return true;
    }
    SR_EACH(file, rule.files) {
        *file = sr_alias_for_depfile(launch, *file);
    }
    return rule.targets && sr_launch_write(launch, path, sr_depfile_format(arena, &rule));
}

static int compile_with_depfile(sr_launch *launch, const char *path) {
    unlink(path);
    int watch = watch_depfile(launch, path);
    pid_t child = sr_launch_start(launch, sr_launch_through_scorep(launch));
    sr_depfile caught = catch_depfile(launch->arena, watch, child, path);
    int status = sr_launch_wait(child);
    if (status == 0 && !mend_depfile(launch, path, caught)) {
        return SR_LAUNCH_FAILED;
    }
    return status;
}

/* OPARI2 puts preprocessor lines into Fortran that Ninja has preprocessed already. */
static void allow_preprocessing(sr_launch *launch) {
    size_t kept = 0;
    SR_EACH(word, launch->words) {
        if (launch->language != SR_FORTRAN || !sr_text_equal(*word, "-fpreprocessed")) {
            launch->words.items[kept++] = *word;
        }
    }
    launch->words.count = kept;
}

int sr_launch_compile(sr_launch *launch) {
    if (!sr_stand_in_prepare(launch)) {
        return SR_LAUNCH_FAILED;
    }
    allow_preprocessing(launch);
    await_turn(launch);
    const char *depfile = sr_launch_word_after(launch, "-MF");
    if (depfile) {
        return compile_with_depfile(launch, depfile);
    }
    return sr_launch_wait(sr_launch_start(launch, sr_launch_through_scorep(launch)));
}

int sr_launch_preprocess(sr_launch *launch) {
    if (!sr_stand_in_prepare(launch)) {
        return SR_LAUNCH_FAILED;
    }
    if (!sr_launch_word_after(launch, "-o")) { /* Score-P needs the name of an output file. */
        SR_PUSH(launch->arena, launch->words, "-o");
        SR_PUSH(launch->arena, launch->words, "/dev/stdout");
    }
    await_turn(launch);
    return sr_launch_become(launch, sr_launch_through_scorep(launch));
}
