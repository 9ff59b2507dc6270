#include "runtime/cmake/tree/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/cache.h"
#include "runtime/cmake/tree/output.h"
#include "runtime/system/process.h"
#include "runtime/system/quote.h"

enum { OLDEST_MAJOR = 3, OLDEST_MINOR = 21 };

const char *sr_tree_quoted_path(const sr_tree *tree) {
    return sr_quote(tree->arena, sr_quote_shell, tree->shown_path);
}

static bool holds(sr_arena *arena, const char *directory, const char *name) {
    return sr_file_exists(sr_path_join(arena, directory, name));
}

/* The nearest folder above `path` that has a cache, or NULL. */
static const char *enclosing_tree(sr_arena *arena, const char *path) {
    while (strcmp(path, "/") != 0) {
        path = sr_path_parent(arena, path);
        if (holds(arena, path, "CMakeCache.txt")) {
            return path;
        }
    }
    return NULL;
}

/* Reports that the folder has no cache, and suggests what the user may have meant. Returns false. */
static bool refuse_folder(const sr_tree *tree) {
    sr_arena *arena = tree->arena;
    const char *path = tree->shown_path;
    const char *above = enclosing_tree(arena, tree->build_directory);
    const char *build = sr_quote(arena, sr_quote_shell, sr_path_join(arena, path, "build"));
    if (above && (holds(arena, path, "CMakeFiles") || !holds(arena, path, "CMakeLists.txt"))) {
        return sr_fail(tree->diagnostics, "'%s' is inside a build tree; give the top of it: %s", path,
                       sr_quote(arena, sr_quote_shell, above));
    }
    if (holds(arena, path, "CMakeLists.txt")) {
        return sr_fail(tree->diagnostics,
                       "'%s' is a source directory, not a build tree; configure it, and give %s instead:\n"
                       "  cmake -S %s -B %s",
                       path, build, sr_tree_quoted_path(tree), build);
    }
    return sr_fail(tree->diagnostics,
                   "'%s' is not a CMake build tree: it has no CMakeCache.txt; make one with\n"
                   "  cmake -S SOURCE -B %s",
                   path, sr_tree_quoted_path(tree));
}

static bool is_same_folder(const char *left, const char *right) {
    struct stat first;
    struct stat second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static long cached_number(const sr_tree *tree, const char *name) {
    const char *value = sr_map_get(&tree->cache, name);
    if (!value) {
        return 0;
    }
    return strtol(value, NULL, 10);
}

/* Takes the paths as the cache spells them: under another spelling CMake would rewrite every command. */
static bool read_identity(sr_tree *tree) {
    const char *home = sr_map_get(&tree->cache, "CMAKE_CACHEFILE_DIR");
    tree->source_directory = sr_map_get(&tree->cache, "CMAKE_HOME_DIRECTORY");
    tree->project = sr_map_get(&tree->cache, "CMAKE_PROJECT_NAME");
    if (!home || !tree->source_directory || !tree->project) {
        return sr_fail(
            tree->diagnostics,
            "CMake has not finished configuring '%s'; run this until it succeeds:\n"
            "  cmake -S %s -B %s",
            tree->shown_path,
            sr_quote(tree->arena, sr_quote_shell, tree->source_directory ? tree->source_directory : "SOURCE"),
            sr_tree_quoted_path(tree));
    }
    if (!is_same_folder(home, tree->build_directory)) {
        return sr_fail(tree->diagnostics,
                       "'%s' was moved or copied from '%s', and CMake cannot use it here; "
                       "give the original, or configure a new build tree",
                       tree->shown_path, home);
    }
    tree->build_directory = home;
    tree->state_directory = sr_path_join(tree->arena, home, ".scorep-rules");
    return true;
}

sr_tree *sr_tree_open(sr_arena *arena, const char *path, sr_diagnostics *diagnostics) {
    sr_tree *tree = SR_NEW(arena, sr_tree);
    *tree = (sr_tree){.arena = arena, .diagnostics = diagnostics, .shown_path = path, .lock = -1};
    tree->build_directory = sr_path_resolve(arena, path);
    if (!tree->build_directory) {
        sr_fail(diagnostics, "cannot open '%s': %s", path, strerror(errno));
        return NULL;
    }
    if (!sr_file_exists(sr_cache_path(tree)) && errno != EACCES) {
        refuse_folder(tree);
        return NULL;
    }
    if (!sr_cache_read(tree) || !read_identity(tree)) {
        return NULL;
    }
    return tree;
}

/* CMake would wait for ever on a pipe in place of a file that it reads. These are the files that every
   configure reads; those that only a project names cannot be known beforehand. */
static bool has_regular_files(const sr_tree *tree) {
    sr_arena *arena = tree->arena;
    const char *build = tree->build_directory;
    const char *records = sr_text_format(
        arena, "%s/CMakeFiles/%ld.%ld.%ld", build, cached_number(tree, "CMAKE_CACHE_MAJOR_VERSION"),
        cached_number(tree, "CMAKE_CACHE_MINOR_VERSION"), cached_number(tree, "CMAKE_CACHE_PATCH_VERSION"));
    sr_strings paths = {0};
    SR_PUSH(arena, paths, sr_path_join(arena, tree->source_directory, "CMakeLists.txt"));
    SR_PUSH(arena, paths, sr_path_join(arena, build, "build.ninja"));
    SR_PUSH(arena, paths, sr_path_join(arena, build, "Makefile"));
    const char *const folders[] = {sr_path_parent(arena, records), records};
    for (size_t i = 0; i < SR_COUNT(folders); i++) {
        sr_strings names = {0};
        sr_file_list(arena, folders[i], &names);
        SR_EACH(name, names) {
            SR_PUSH(arena, paths, sr_path_join(arena, folders[i], *name));
        }
    }
    SR_EACH(path, paths) {
        if (sr_file_is_special(*path)) {
            return sr_fail(tree->diagnostics, "cannot read '%s': %s", *path,
                           sr_file_strerror(SR_FILE_NOT_REGULAR));
        }
    }
    return true;
}

const char *sr_tree_cmake(sr_tree *tree) {
    const char *command = sr_map_get(&tree->cache, "CMAKE_COMMAND");
    long major = cached_number(tree, "CMAKE_CACHE_MAJOR_VERSION");
    long minor = cached_number(tree, "CMAKE_CACHE_MINOR_VERSION");
    if (major < OLDEST_MAJOR || (major == OLDEST_MAJOR && minor < OLDEST_MINOR)) {
        sr_fail(tree->diagnostics,
                "'%s' was configured by CMake %ld.%ld; configure it with %d.%d or later:\n  cmake %s",
                tree->shown_path, major, minor, OLDEST_MAJOR, OLDEST_MINOR, sr_tree_quoted_path(tree));
        return NULL;
    }
    if (!command || !sr_process_find(tree->arena, command)) {
        sr_fail(tree->diagnostics,
                "'%s' was configured by %s, which cannot be run here; make that CMake available, or hand the "
                "tree to another one, which may cause a rebuild:\n  cmake %s",
                tree->shown_path, command ? command : "an unknown CMake", sr_tree_quoted_path(tree));
        return NULL;
    }
    if (!has_regular_files(tree)) {
        return NULL;
    }
    return command;
}

void sr_tree_close(sr_tree *tree) {
    if (tree && tree->lock >= 0) {
        /* Closing is not enough: CMake inherited the lock, and may have left a daemon behind. */
        flock(tree->lock, LOCK_UN);
        close(tree->lock);
        tree->lock = -1;
    }
}

bool sr_tree_create(const char *source, const char *build, sr_strings options, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *cmake = getenv("CMAKE");
    if (!cmake || !*cmake) {
        cmake = "cmake";
    }
    const char *start[] = {cmake, "-S", source, "-B", build};
    sr_command command = {0};
    for (size_t i = 0; i < SR_COUNT(start); i++) {
        SR_PUSH(arena, command.arguments, start[i]);
    }
    sr_strings_append(arena, &command.arguments, options);
    /* A name without "=" takes that variable out of the environment. */
    command.environment =
        sr_text_split(arena,
                      "CC CXX FC CUDACXX HIPCXX CFLAGS CXXFLAGS FFLAGS CUDAFLAGS HIPFLAGS LDFLAGS "
                      "CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES CMAKE_TOOLCHAIN_FILE",
                      " ");
    sr_outcome outcome = sr_process_run(arena, &command);
    if (outcome.problem) {
        return sr_fail(diagnostics, "cannot configure '%s': %s %s%s", source, cmake, outcome.problem,
                       sr_output_errors(arena, outcome.errors));
    }
    return true;
}
