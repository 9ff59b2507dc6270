#include "runtime/launch/makefiles.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"

/* The table of marks has these words for each marked flags.make: the hash of what CMake wrote, and the time.
 */
enum { HASH, SECONDS, NANOSECONDS, MARK_WORDS };
enum { LARGEST_FILE = 256 << 20 };

static const char comment[] = "# A plan for Score-P is applied to this target.\n";

/* CMake names a target's folder "NAME.dir", unless it was asked for short names. Those do not show whose they
   are, so all of them are marked. */
static bool may_be_instrumented(sr_arena *arena, const char *folder, sr_strings instrumented) {
    const char *name = sr_path_name(folder);
    if (!sr_text_ends(name, ".dir")) {
        return true;
    }
    return sr_strings_find(instrumented, sr_text_slice(arena, name, strlen(name) - strlen(".dir")));
}

/* Only a file's owner can set its time. Without the old time the build has more work, but is still right. */
static void restore_time(const char *path, sr_strings mark) {
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT},
                               {.tv_sec = strtoll(mark.items[SECONDS], NULL, 10),
                                .tv_nsec = strtol(mark.items[NANOSECONDS], NULL, 10)}};
    utimensat(AT_FDCWD, path, times, 0);
}

/* Marks one flags.make, and adds it to `marks`. `old_mark` is its entry in the last table, and may be empty.
 */
static bool mark_file(const sr_launch *launch, const char *path, sr_strings old_mark, sr_table_draft *marks) {
    sr_arena *arena = launch->arena;
    char *text = sr_file_read(arena, path, LARGEST_FILE, NULL);
    if (!text) { /* A target that compiles nothing has no such file. */
        return true;
    }
    bool has_comment = sr_text_ends(text, comment);
    if (has_comment) {
        text[strlen(text) - strlen(comment)] = '\0';
    }
    const char *hash = sr_stored_hash(arena, text);
    if (!has_comment && !sr_stored_note(path, sr_text_format(arena, "%s%s", text, comment))) {
        return sr_fail(launch->diagnostics, "cannot write %s: %s", path, strerror(errno));
    }
    if (!has_comment && old_mark.count == MARK_WORDS && sr_text_equal(old_mark.items[HASH], hash)) {
        restore_time(path, old_mark);
    }
    struct stat status;
    if (stat(path, &status) == 0) {
        const char *words[MARK_WORDS] = {hash,
                                         sr_text_format(arena, "%lld", (long long)status.st_mtim.tv_sec),
                                         sr_text_format(arena, "%ld", status.st_mtim.tv_nsec)};
        sr_table_add(marks, path, (sr_strings){.items = words, .count = MARK_WORDS});
    }
    return true;
}

/* Returns the flags.make of the object's target, or NULL if the tree has no Makefiles. */
static const char *find_flags_file(sr_arena *arena, const char *object) {
    const char *folder = sr_path_parent(arena, object);
    while (!sr_text_equal(folder, ".") && !sr_text_equal(folder, "/")) {
        const char *path = sr_path_join(arena, folder, "flags.make");
        if (sr_file_exists(path)) {
            return path;
        }
        folder = sr_path_parent(arena, folder);
    }
    return NULL;
}

bool sr_makefiles_mark_for_object(const sr_launch *launch, const char *object) {
    const char *path = find_flags_file(launch->arena, object);
    const char *text = NULL;
    if (path) {
        text = sr_file_read(launch->arena, path, LARGEST_FILE, NULL);
    }
    return !text || sr_text_ends(text, comment) || sr_makefiles_mark_targets(launch);
}

bool sr_makefiles_mark_targets(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    /* hook.cmake removes this table if the tree has been configured without the plan meanwhile. */
    const char *table_path = sr_path_join(arena, launch->home, "marks");
    sr_table old_marks;
    sr_table_open(table_path, &old_marks);
    sr_strings instrumented = sr_table_words(arena, launch->plan, SR_PLAN_KEY_COMPILED);
    sr_strings folders = sr_bounds_target_folders(arena, sr_launch_build_directory(launch));
    sr_table_draft marks = {.arena = arena};
    SR_EACH(folder, folders) {
        const char *path = sr_path_join(arena, *folder, "flags.make");
        sr_strings old_mark = sr_table_words(arena, old_marks, path);
        bool is_wanted = old_mark.count > 0 || may_be_instrumented(arena, *folder, instrumented);
        if (is_wanted && !mark_file(launch, path, old_mark, &marks)) {
            return false;
        }
    }
    const char *text = sr_table_format(&marks);
    if (!sr_stored_update(table_path, text, strlen(text))) {
        return sr_fail(launch->diagnostics, "cannot write %s: %s", table_path, strerror(errno));
    }
    return true;
}
