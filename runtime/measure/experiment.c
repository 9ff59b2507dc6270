#include "runtime/measure/experiment.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/system/quote.h"

static const char profile_suffix[] = ".cubex";
static const char trace_suffix[] = ".otf2";

/* Score-P writes this file as soon as it has made the directory. */
static const char settings_name[] = "scorep.cfg";

const char *sr_experiment_new_name(sr_arena *arena, const char *parent) {
    const char *folder = sr_path_resolve(arena, parent);
    if (!folder) {
        return NULL;
    }
    char date[sizeof "YYYYMMDD_HHMMSS"] = "";
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y%m%d_%H%M%S", localtime(&now));
    /* Jobs on several nodes may start in one second and in one folder, and even have the same process id. */
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    for (unsigned attempt = 0;; attempt++) {
        uint64_t hash = sr_map_hash(sr_text_format(arena, "%u %d %s", attempt, (int)getpid(), host));
        const char *name = sr_text_format(arena, "scorep-%s_%06x", date, (unsigned)(hash & 0xFFFFFF));
        if (!sr_file_exists(sr_path_join(arena, folder, name))) {
            return sr_path_join(arena, folder, name);
        }
    }
}

bool sr_experiment_is_other_folder(sr_arena *arena, const char *path) {
    sr_strings names = {0};
    sr_file_list(arena, path, &names);
    return names.count > 0 && !sr_strings_have(names, settings_name);
}

const char *sr_experiment_show(sr_arena *arena, const char *path) {
    const char *folder = sr_path_resolve(arena, ".");
    if (folder && sr_text_starts(path, sr_text_format(arena, "%s/", folder))) {
        path += strlen(folder) + 1;
    }
    return sr_quote(arena, sr_quote_shell, path);
}

/* Adds the paths of the folder's entries whose names start with `prefix`. */
static void add_entries(sr_arena *arena, const char *folder, const char *prefix, sr_strings *paths) {
    sr_strings names = {0};
    sr_file_list(arena, folder, &names);
    SR_EACH(name, names) {
        if (sr_text_starts(*name, prefix)) {
            SR_PUSH(arena, *paths, sr_path_join(arena, folder, *name));
        }
    }
}

/* Returns the directory and the entries in it. Those that are no folders do no harm, as they list nothing. */
static sr_strings with_inner_folders(sr_arena *arena, const char *directory) {
    sr_strings folders = {0};
    SR_PUSH(arena, folders, directory);
    add_entries(arena, directory, "", &folders);
    return folders;
}

/* Score-P renames a directory that is in its way by adding "-" and the date, which starts with "2". */
static sr_strings folders_of(sr_arena *arena, const char *directory) {
    sr_strings folders = with_inner_folders(arena, directory);
    add_entries(arena, sr_path_parent(arena, directory),
                sr_text_format(arena, "%s-2", sr_path_name(directory)), &folders);
    return folders;
}

/* Returns the files in a folder that show how far a measurement has come. */
static sr_strings telling_files(sr_arena *arena, const char *folder) {
    sr_strings paths = {0};
    sr_strings telling = {0};
    add_entries(arena, folder, "", &paths);
    SR_EACH(path, paths) {
        if (sr_text_ends(*path, profile_suffix) || sr_text_ends(*path, trace_suffix) ||
            sr_text_equal(sr_path_name(*path), settings_name)) {
            SR_PUSH(arena, telling, *path);
        }
    }
    return telling;
}

/* Returns a text that stays the same while the file does, also when its folder is renamed. */
static const char *identity_of(sr_arena *arena, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return sr_text_format(arena, "%ju %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec);
}

sr_experiment sr_experiment_begin(sr_arena *arena, const char *directory) {
    size_t length = strlen(directory);
    while (length > 1 && directory[length - 1] == '/') {
        length--;
    }
    sr_experiment experiment = {.directory = sr_text_slice(arena, directory, length)};
    sr_strings folders = folders_of(arena, experiment.directory);
    SR_EACH(folder, folders) {
        sr_strings files = telling_files(arena, *folder);
        SR_EACH(file, files) {
            sr_map_mark(arena, &experiment.earlier_files, identity_of(arena, *file));
        }
    }
    return experiment;
}

static void add_results(sr_arena *arena, const sr_experiment *experiment, const char *folder,
                        sr_results *results) {
    bool has_begun = false;
    bool has_ended = false;
    sr_strings files = telling_files(arena, folder);
    SR_EACH(file, files) {
        if (sr_map_find(&experiment->earlier_files, identity_of(arena, *file))) {
            continue;
        }
        if (sr_text_ends(*file, profile_suffix)) {
            SR_PUSH(arena, results->profiles, *file);
            has_ended = true;
        } else if (sr_text_ends(*file, trace_suffix)) {
            SR_PUSH(arena, results->traces, *file);
            has_ended = true;
        } else {
            has_begun = true;
        }
    }
    results->unfinished += has_begun && !has_ended;
}

sr_results sr_experiment_end(sr_arena *arena, const sr_experiment *experiment) {
    sr_results results = {0};
    sr_strings folders = folders_of(arena, experiment->directory);
    SR_EACH(folder, folders) {
        add_results(arena, experiment, *folder, &results);
    }
    return results;
}

sr_strings sr_experiment_profiles(sr_arena *arena, const char *path) {
    sr_results results = {0};
    if (!sr_file_is_directory(path)) {
        SR_PUSH(arena, results.profiles, path);
        return results.profiles;
    }
    sr_strings folders = with_inner_folders(arena, path);
    SR_EACH(folder, folders) {
        add_results(arena, &(sr_experiment){0}, *folder, &results);
    }
    return results.profiles;
}
