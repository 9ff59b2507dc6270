#include "runtime/cmake/transaction/restore.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/cmake/transaction/test_list.h"

/* A file's time is cut off to the kernel's last tick, and on some file systems to a whole second. */
enum { SECOND = 1000000000, LONGEST_TICK = SECOND / 50 };

static bool has_old_contents(const sr_saved_file *saved) {
    if (!saved->text) {
        return false;
    }
    sr_arena scratch = {0};
    size_t length = 0;
    const char *text = sr_file_read(&scratch, saved->stamp.path, (size_t)saved->stamp.size, &length);
    bool same = text && (int64_t)length == saved->stamp.size && memcmp(text, saved->text, length) == 0;
    sr_arena_free(&scratch);
    return same;
}

/* Whether the last change to a file was made while the write's command ran. This goes by the time of the
   file's status, because file(COPY) and file(RENAME) give a file the time of its source. */
static bool was_changed_by(const struct stat *status, const sr_write *write,
                           const sr_write_evidence *evidence) {
    int64_t changed = sr_stamp_nanoseconds(status->st_ctim);
    if (write->kind == SR_WRITE_WHEN_GENERATING) {
        return changed >= evidence->generating_since;
    }
    int64_t earliest = write->start - LONGEST_TICK;
    if (status->st_ctim.tv_nsec == 0) {
        earliest -= SECOND;
    }
    if (evidence->clock_lead < 0) {
        return changed - evidence->clock_lead >= earliest && changed <= write->end;
    }
    return changed >= earliest && changed - evidence->clock_lead <= write->end;
}

/* The state of looking for rewritten files. */
typedef struct {
    sr_arena *arena;
    const sr_snapshot *snapshot;
    const sr_write_evidence *evidence;
    sr_map found_paths;
    sr_rewritten_files found;
} search;

/* Adds the file if the write accounts for how it differs from the snapshot. */
static void consider(search *state, const sr_saved_file *saved, const sr_write *write) {
    bool can_be_restored = saved->text || saved->stamp.size < 0;
    if (saved->role != SR_FILE_UNKNOWN || !can_be_restored) {
        return;
    }
    struct stat status;
    bool accounted_for = false;
    if (lstat(saved->stamp.path, &status) != 0) {
        accounted_for = write->kind == SR_WRITE_REMOVAL && errno == ENOENT && saved->text;
    } else if (write->kind != SR_WRITE_REMOVAL && S_ISREG(status.st_mode)) {
        accounted_for = !sr_stamp_holds(saved->stamp) && was_changed_by(&status, write, state->evidence);
    }
    if (accounted_for && sr_map_mark(state->arena, &state->found_paths, saved->stamp.path)) {
        SR_PUSH(state->arena, state->found, (sr_rewritten_file){saved, has_old_contents(saved)});
    }
}

static void consider_folder(search *state, const sr_write *write) {
    const char *prefix = sr_path_join(state->arena, write->path, "");
    SR_EACH(entry, state->snapshot->files.entries) {
        if (!sr_text_starts(entry->key, prefix)) {
            continue;
        }
        /* A job may write its own files into a folder while others are copied there. */
        if (!write->original ||
            sr_file_exists(sr_path_join(state->arena, write->original, entry->key + strlen(prefix)))) {
            consider(state, entry->value, write);
        }
    }
}

sr_rewritten_files sr_restore_find_rewritten(sr_arena *arena, const sr_snapshot *snapshot,
                                             const sr_write_evidence *evidence) {
    search state = {.arena = arena, .snapshot = snapshot, .evidence = evidence};
    SR_EACH(write, evidence->writes) {
        const sr_saved_file *saved = sr_map_get(&snapshot->files, write->path);
        if (sr_map_find(&snapshot->folders, write->path)) {
            consider_folder(&state, write);
        } else if (saved) {
            consider(&state, saved, write);
        } else if (sr_map_find(&snapshot->folders, sr_path_parent(arena, write->path))) {
            sr_saved_file *absent = SR_NEW(arena, sr_saved_file);
            absent->stamp = (sr_stamp){.path = write->path, .size = -1};
            consider(&state, absent, write);
        }
    }
    return state.found;
}

/* Writes into the file itself, so that a program that has it open goes on using the same file. */
static bool write_old_contents(const sr_saved_file *saved) {
    const char *path = saved->stamp.path;
    sr_arena scratch = {0};
    sr_file_make_directories(sr_path_parent(&scratch, path));
    sr_arena_free(&scratch);
    chmod(path, (saved->mode & 07777) | S_IWUSR); /* configure_file copies a read-only mode from its input. */
    FILE *stream = fopen(path, "we");
    if (!stream) {
        return false;
    }
    size_t length = (size_t)saved->stamp.size;
    bool written = fwrite(saved->text, 1, length, stream) == length;
    bool closed = fclose(stream) == 0;
    chmod(path, saved->mode & 07777);
    return written && closed;
}

/* Only a file's owner can set its time. Without the old time the build has more work, but is still right. */
bool sr_restore_rewritten(const sr_rewritten_file *file) {
    if (file->saved->stamp.size < 0) {
        return unlink(file->saved->stamp.path) == 0;
    }
    if (!file->has_old_contents && !write_old_contents(file->saved)) {
        return false;
    }
    sr_stamp_restore(file->saved->stamp);
    return true;
}

static bool restore_generated_file(const sr_saved_file *saved) {
    if (saved->second_name) {
        return rename(saved->second_name, saved->stamp.path) == 0;
    }
    if (!saved->text && saved->stamp.size >= 0) {
        return false;
    }
    return sr_restore_rewritten(&(sr_rewritten_file){saved, has_old_contents(saved)});
}

/* Where only the scripts are put back, a plan may have come or gone, and its line in them stays as it is now.
 */
static bool restore_in_scope(const sr_saved_file *saved, sr_restore_scope scope) {
    if (scope != SR_RESTORE_SCRIPTS || saved->role != SR_FILE_SCRIPT) {
        return restore_generated_file(saved);
    }
    sr_arena scratch = {0};
    const char *line = sr_test_list_plan_line(&scratch, saved->stamp.path);
    bool restored =
        restore_generated_file(saved) && sr_test_list_set_plan_line(&scratch, saved->stamp.path, line);
    sr_arena_free(&scratch);
    return restored;
}

static bool is_in_scope(sr_file_role role, sr_restore_scope scope) {
    switch (role) {
    case SR_FILE_UNKNOWN: return false;
    /* A Ninja that has started us goes on adding to that log by the old numbers. */
    case SR_FILE_HEADER_LOG:
    case SR_FILE_SCRIPT: return true;
    /* The log has the manifest's time, so the two must be of one age. */
    case SR_FILE_BUILD_LOG: return scope == SR_RESTORE_ALL_AS_OLD;
    case SR_FILE_BUILD:
    case SR_FILE_MANIFEST: break;
    }
    return scope != SR_RESTORE_SCRIPTS;
}

/* Recent releases of CMake have Ninja compare the inputs with the scripts as well as with the manifests. */
static bool keeps_new_time(sr_file_role role, sr_restore_scope scope) {
    return scope != SR_RESTORE_ALL_AS_OLD && (role == SR_FILE_MANIFEST || role == SR_FILE_SCRIPT);
}

bool sr_restore_generated(const sr_snapshot *snapshot, sr_restore_scope scope) {
    bool restored = true;
    SR_EACH(entry, snapshot->files.entries) {
        const sr_saved_file *saved = entry->value;
        if (!is_in_scope(saved->role, scope) || sr_stamp_holds(saved->stamp)) {
            continue;
        }
        sr_stamp as_new = sr_stamp_take(saved->stamp.path);
        if (!restore_in_scope(saved, scope)) {
            restored = false;
        } else if (keeps_new_time(saved->role, scope) && saved->stamp.size >= 0 && as_new.size >= 0) {
            sr_stamp_restore(as_new);
        }
    }
    return restored;
}
