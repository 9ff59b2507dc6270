#include "runtime/cmake/buildfiles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lang/base/file.h"
#include "runtime/cmake/probe.h"

enum { LARGEST_LIST = 256 << 20 };

/* Ninja's record of what is built. CMake has it tidied, which a full disk or a damaged build file empties. */
static bool is_history(const char *path) {
    return sr_text_ends(path, ".ninja_log") || sr_text_ends(path, ".ninja_deps");
}

/* CMake replaces these files whole, so a hard link keeps one, and can be put back on a full disk. */
static void save_whole(sr_arena *arena, const sr_tree *tree, const char *path, sr_buildfiles *saved) {
    sr_linked_file file = {
        .path = path, .kept = sr_probe_path(tree, sr_text_format(arena, "kept-%zu", saved->linked.count))};
    if (link(file.path, file.kept) == 0) {
        SR_PUSH(arena, saved->linked, file);
    } else {
        SR_PUSH(arena, saved->structure, sr_stamp_take(file.path));
    }
}

static void save_ninja(sr_arena *arena, const sr_tree *tree, const char *folder, sr_buildfiles *saved) {
    sr_strings names = {0};
    sr_file_list(arena, folder, &names);
    SR_EACH(name, names) {
        if (sr_text_ends(*name, ".ninja") || is_history(*name)) {
            save_whole(arena, tree, sr_path_join(arena, folder, *name), saved);
        }
    }
}

static void save_make(sr_arena *arena, const sr_tree *tree, const char *folder, sr_buildfiles *saved) {
    save_whole(arena, tree, sr_path_join(arena, tree->build_directory, "Makefile"), saved);
    save_whole(arena, tree, sr_path_join(arena, folder, "Makefile.cmake"), saved);
    const char *list =
        sr_file_read(arena, sr_path_join(arena, folder, "TargetDirectories.txt"), LARGEST_LIST, NULL);
    sr_strings targets = sr_text_split(arena, list, "\n");
    SR_EACH(target, targets) {
        sr_products_keep(arena, sr_stamp_take(sr_path_join(arena, *target, "flags.make")), &saved->make);
        sr_products_keep(arena, sr_stamp_take(sr_path_join(arena, *target, "link.txt")), &saved->make);
        SR_PUSH(arena, saved->structure, sr_stamp_take(sr_path_join(arena, *target, "build.make")));
    }
}

sr_buildfiles sr_buildfiles_save(sr_arena *arena, const sr_tree *tree) {
    sr_buildfiles saved = {0};
    const char *folder = sr_path_join(arena, tree->build_directory, "CMakeFiles");
    const char *generator = sr_map_get(&tree->cache, "CMAKE_GENERATOR");
    if (generator && strstr(generator, "Ninja")) {
        save_ninja(arena, tree, tree->build_directory, &saved);
        save_ninja(arena, tree, folder, &saved);
    } else {
        save_make(arena, tree, folder, &saved);
    }
    return saved;
}

/* Equal runs of CMake order a Ninja file differently, so files are compared by sums over their lines. */
typedef struct {
    uint64_t definitions, flags;
} sums;

static void add_line(sums *total, const char *line, bool ninja) {
    const char *value = strstr(line, " =");
    size_t name = value ? (size_t)(value - line) : 0;
    if (memmem(line, name, "DEFINES", strlen("DEFINES")) ||
        memmem(line, name, "INCLUDES", strlen("INCLUDES"))) {
        total->definitions += sr_map_hash(line);
    } else if (!ninja || sr_text_starts(line, "  FLAGS =") || sr_text_starts(line, "  LINK_")) {
        total->flags += sr_map_hash(line);
    }
}

/* Closes the stream, which may be NULL. */
static sums sum_up(FILE *stream, bool ninja) {
    sums total = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (stream && getline(&line, &capacity, stream) > 0) {
        if (!ninja || line[0] == ' ') {
            add_line(&total, line, ninja);
        }
    }
    free(line);
    if (stream) {
        fclose(stream);
    }
    return total;
}

static sr_commands_change compare(FILE *old, const char *path, bool ninja, sr_commands_change so_far) {
    sums before = sum_up(old, ninja);
    sums after = sum_up(fopen(path, "re"), ninja);
    sr_commands_change change = before.flags != after.flags               ? SR_COMMANDS_OTHER_FLAGS
                                : before.definitions != after.definitions ? SR_COMMANDS_OTHER_DEFINITIONS
                                                                          : SR_COMMANDS_SAME;
    return change > so_far ? change : so_far;
}

sr_commands_change sr_buildfiles_compare(const sr_buildfiles *saved) {
    sr_commands_change change = SR_COMMANDS_SAME;
    SR_EACH(file, saved->linked) {
        if (sr_text_ends(file->path, ".ninja")) {
            change = compare(fopen(file->kept, "re"), file->path, true, change);
        }
    }
    SR_EACH(file, saved->make) {
        if (!sr_stamp_holds(file->stamp)) {
            change = compare(fmemopen((void *)file->text, (size_t)file->stamp.size, "r"), file->stamp.path,
                             false, change);
        }
    }
    return change;
}

bool sr_buildfiles_restore(const sr_buildfiles *saved) {
    SR_EACH(stamp, saved->structure) {
        if (!sr_stamp_holds(*stamp)) {
            return false;
        }
    }
    bool restored = sr_products_restore(saved->make, true);
    SR_EACH(file, saved->linked) {
        if (!is_history(file->path)) {
            /* It takes the new file's time, or the build could think it older than what CMake just wrote. */
            sr_stamp replaced = sr_stamp_take(file->path);
            restored = rename(file->kept, file->path) == 0 && sr_stamp_restore(replaced) && restored;
        }
    }
    return restored;
}

bool sr_buildfiles_roll_back(const sr_buildfiles *saved) {
    bool restored = true;
    SR_EACH(file, saved->linked) {
        restored = rename(file->kept, file->path) == 0 && restored;
    }
    return sr_products_restore(saved->make, true) && restored;
}

void sr_buildfiles_discard(const sr_buildfiles *saved) {
    SR_EACH(file, saved->linked) {
        unlink(file->kept);
    }
}
