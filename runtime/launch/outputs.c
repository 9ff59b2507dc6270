#include "runtime/launch/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/note.h"

enum { LARGEST_LINK_STAMP = 1 << 10 };

static const char *notes_folder(const sr_launch *launch) {
    return sr_path_join(launch->arena, launch->home, "objects");
}

/* Returns the path by which a note knows a file of the running command. */
static const char *noted_path(const sr_launch *launch, const char *file) {
    sr_arena *arena = launch->arena;
    const char *path = sr_path_join(arena, sr_path_resolve(arena, "."), file);
    const char *top = sr_path_join(arena, sr_path_resolve(arena, sr_launch_build_directory(launch)), "");
    if (sr_text_starts(path, top)) {
        return path + strlen(top);
    }
    return path;
}

static const char *note_path(const sr_launch *launch, const char *object) {
    return sr_path_join(launch->arena, notes_folder(launch),
                        sr_stored_hash(launch->arena, noted_path(launch, object)));
}

/* Whether `file` is the source of `object` after Ninja has preprocessed it. For "a.F90.o" that is
 * "a.F90-pp.f90". */
static bool is_preprocessed_for(const char *object, const char *file) {
    const char *dot = strrchr(object, '.');
    return dot && file && strncmp(object, file, (size_t)(dot - object)) == 0 &&
           sr_text_starts(file + (dot - object), "-pp");
}

/* Returns the noted path of the preprocessed source that the command reads or writes, or "". */
static const char *find_preprocessed(const sr_launch *launch, const char *object, sr_strings command) {
    SR_EACH(word, command) {
        if (is_preprocessed_for(object, *word)) {
            return noted_path(launch, *word);
        }
    }
    return "";
}

/* Removes a file that a note names, unless it lies outside the tree's `folders`. */
static bool remove_noted(const sr_launch *launch, const sr_map *folders, const char *noted) {
    const char *path = sr_path_join(launch->arena, sr_launch_build_directory(launch), noted);
    if (*noted && sr_bounds_contain(launch->arena, folders, path) && unlink(path) != 0 && errno != ENOENT &&
        errno != ENOTDIR) {
        return sr_fail(launch->diagnostics, "cannot remove %s: %s", path, strerror(errno));
    }
    return true;
}

bool sr_outputs_note_compile(const sr_launch *launch, const char *object, sr_step_key key,
                             sr_strings command) {
    sr_arena *arena = launch->arena;
    sr_map file_hashes = {0};
    sr_object_note note = {.object = noted_path(launch, object),
                           .preprocessed = find_preprocessed(launch, object, command),
                           .key = key,
                           .identity = sr_stored_step_identity(arena, &launch->step, &file_hashes)};
    const char *path = note_path(launch, object);
    sr_object_note old;
    /* If this compile fails, the object of another step must not stay behind under the new note. */
    if (sr_object_note_read(arena, path, &old) && !sr_text_equal(old.identity, note.identity)) {
        unlink(object);
    }
    if (!sr_stored_note(path, sr_object_note_format(arena, &note))) {
        return sr_fail(launch->diagnostics, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

const char *sr_outputs_real_source(const sr_launch *launch, const char *object, const char *source) {
    sr_object_note note;
    if (is_preprocessed_for(object, source) &&
        sr_object_note_read(launch->arena, note_path(launch, object), &note)) {
        return note.key.source;
    }
    return source;
}

/* An object whose step the plan lacks is left, with its note: its target may come back with the next branch.
 */
static bool is_outdated(const sr_launch *launch, const sr_object_note *note, sr_map *file_hashes) {
    sr_stored_step step;
    return sr_stored_step_find(launch->arena, launch->plan, note->key, &step) &&
           !sr_text_equal(note->identity, sr_stored_step_identity(launch->arena, &step, file_hashes));
}

bool sr_outputs_remove_objects(const sr_launch *launch, size_t *count) {
    sr_arena *arena = launch->arena;
    const char *folder = notes_folder(launch);
    sr_map own_folders = sr_bounds_folders(arena, sr_launch_build_directory(launch));
    sr_map file_hashes = {0};
    sr_strings names = {0};
    sr_file_list(arena, folder, &names);
    SR_EACH(name, names) {
        const char *path = sr_path_join(arena, folder, *name);
        sr_object_note note;
        if (!sr_object_note_read(arena, path, &note) || !is_outdated(launch, &note, &file_hashes)) {
            continue;
        }
        /* A preprocessed source has Score-P's macros in it. */
        if (!remove_noted(launch, &own_folders, note.preprocessed) ||
            !remove_noted(launch, &own_folders, note.object)) {
            return false;
        }
        unlink(path);
        ++*count;
    }
    return true;
}

sr_strings sr_outputs_outdated_targets(const sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char *folder = notes_folder(launch);
    sr_map file_hashes = {0};
    sr_strings names = {0};
    sr_strings targets = {0};
    sr_file_list(arena, folder, &names);
    SR_EACH(name, names) {
        sr_object_note note;
        if (sr_object_note_read(arena, sr_path_join(arena, folder, *name), &note) &&
            is_outdated(launch, &note, &file_hashes) &&
            sr_file_exists(sr_path_join(arena, sr_launch_build_directory(launch), note.object))) {
            SR_PUSH(arena, targets, note.key.target);
        }
    }
    sr_strings_sort_unique(&targets);
    return targets;
}

/* hook.cmake makes a link depend on this file. */
static const char *link_stamp_path(const sr_launch *launch, const char *configuration, const char *target) {
    return sr_text_format(launch->arena, "%s/relink/%s-%s", launch->home, target, configuration);
}

/* Returns the contents of that file. The hook makes it empty. It stays so for a plain link, which therefore
   is not made due. */
static const char *link_identity(sr_arena *arena, const sr_stored_step *step, sr_map *file_hashes) {
    if (!step->instrumented) {
        return "";
    }
    return sr_stored_step_identity(arena, step, file_hashes);
}

static bool renew_link(const sr_launch *launch, sr_step_key key, sr_map *file_hashes, size_t *count) {
    sr_arena *arena = launch->arena;
    sr_stored_step step;
    sr_stored_step_find(arena, launch->plan, key, &step);
    const char *identity = link_identity(arena, &step, file_hashes);
    const char *path = link_stamp_path(launch, key.configuration, key.target);
    const char *old = sr_file_read(arena, path, LARGEST_LINK_STAMP, NULL);
    if (sr_text_equal(old, identity)) {
        return true;
    }
    if (old && *old) {
        ++*count;
    }
    if (!sr_stored_note(path, identity)) {
        return sr_fail(launch->diagnostics, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

/* If the note cannot be written, the next build only links once more. */
void sr_outputs_note_link(const sr_launch *launch, sr_step_key key) {
    const char *path = link_stamp_path(launch, key.configuration, key.target);
    struct stat before;
    if (stat(path, &before) != 0) {
        return;
    }
    sr_map file_hashes = {0};
    sr_stored_note(path, link_identity(launch->arena, &launch->step, &file_hashes));
    const struct timespec times[] = {before.st_atim, before.st_mtim};
    utimensat(AT_FDCWD, path, times, 0);
}

bool sr_outputs_link_is_outdated(const sr_launch *launch, sr_step_key key, const char *file) {
    sr_arena *arena = launch->arena;
    const char *path = link_stamp_path(launch, key.configuration, key.target);
    const char *noted = sr_file_read(arena, path, LARGEST_LINK_STAMP, NULL);
    struct stat made, stamp;
    if (!noted || stat(file, &made) != 0 || stat(path, &stamp) != 0) {
        return false;
    }
    sr_stored_step step;
    sr_stored_step_find(arena, launch->plan, key, &step);
    if (!sr_text_equal(noted, link_identity(arena, &step, &(sr_map){0}))) {
        return true;
    }
    /* A build has made the link due, but has failed or was for other targets. */
    if (made.st_mtim.tv_sec == stamp.st_mtim.tv_sec) {
        return step.instrumented && made.st_mtim.tv_nsec < stamp.st_mtim.tv_nsec;
    }
    return step.instrumented && made.st_mtim.tv_sec < stamp.st_mtim.tv_sec;
}

bool sr_outputs_renew_links(const sr_launch *launch, size_t *count) {
    sr_map file_hashes = {0};
    sr_strings keys = sr_table_keys(launch->arena, launch->plan, SR_PLAN_KEY_STEPS);
    SR_EACH(text, keys) {
        sr_step_key key = sr_step_key_parse(launch->arena, *text);
        if (sr_text_equal(key.kind, SR_STEP_KIND_LINK) && !renew_link(launch, key, &file_hashes, count)) {
            return false;
        }
    }
    return true;
}
