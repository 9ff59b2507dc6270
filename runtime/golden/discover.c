/* Finding the golden cases in and below a folder. */
#include <errno.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"
#include "runtime/golden/case_files.h"
#include "runtime/golden/suite.h"

/* Returns whether a file of this name makes its folder a case. A golden or checks without an input do so too,
   so that the folder fails and is not silently left out. */
static bool marks_a_case(const char *name) {
    return strcmp(name, SR_CASE_MODEL_FILE) == 0 || strcmp(name, SR_CASE_PROJECT_FILE) == 0 ||
           strcmp(name, SR_CASE_GOLDEN_FILE) == 0 || strcmp(name, SR_CASE_CHECKS_FILE) == 0;
}

static bool is_case(sr_strings names) {
    SR_EACH(name, names) {
        if (marks_a_case(*name)) {
            return true;
        }
    }
    return false;
}

/* Reports each pipe or device among the files that the case would read, and returns whether there was none.
   This cannot be left to the reading, since CMake reads CMakeLists.txt, and a session lets a model file be a
   pipe. */
static bool check_regular_files(sr_suite *suite, const char *folder, sr_strings names) {
    bool all_regular = true;
    SR_EACH(name, names) {
        bool is_read = marks_a_case(*name) || strcmp(*name, SR_CASE_OPTIONS_FILE) == 0 ||
                       sr_text_like(*name, "[!.]*.rules");
        const char *path = sr_path_join(suite->arena, folder, *name);
        if (is_read && sr_file_is_special(path)) {
            sr_fail(suite->diagnostics, "cannot read '%s': %s", path, sr_file_strerror(SR_FILE_NOT_REGULAR));
            all_regular = false;
        }
    }
    return all_regular;
}

/* Returns the file of a case that a name was probably meant for, as "checks.txt" for "check.txt",
   "Checks.txt" or "checks.txt.txt". Returns NULL if there is none, or if the case has that file too. */
static const char *find_meant_file(sr_arena *arena, const char *name, sr_strings names) {
    static const char *const known[] = {SR_CASE_CHECKS_FILE, SR_CASE_GOLDEN_FILE, SR_CASE_OPTIONS_FILE};
    for (size_t i = 0; i < SR_COUNT(known); i++) {
        bool is_near = sr_suggest_distance(name, known[i]) <= 1 ||
                       sr_text_equal(name, sr_text_format(arena, "%s.txt", known[i])) ||
                       sr_text_equal(known[i], sr_text_format(arena, "%s.txt", name));
        if (is_near && !sr_strings_have(names, known[i])) {
            return known[i];
        }
    }
    if (sr_text_ends(name, ".rule") || sr_text_ends(name, ".rules.txt")) {
        return "*.rules";
    }
    return NULL;
}

/* A misnamed file is not read, and so the case would pass without it. */
static void warn_of_misnamed_files(sr_suite *suite, const char *folder, sr_strings names) {
    SR_EACH(name, names) {
        const char *meant = find_meant_file(suite->arena, *name, names);
        if (meant) {
            sr_diagnose(suite->diagnostics, SR_WARNING, "'%s' is not read; should it be named %s?",
                        sr_path_join(suite->arena, folder, *name), meant);
        }
    }
}

/* Adds the folder to `cases` if it is a case, and otherwise adds its subfolders to `queue`. It does neither
   for a build tree, or for a folder that has been searched under any path. Returns false on an error. */
static bool search_folder(sr_suite *suite, const char *folder, sr_strings *queue, sr_strings *cases) {
    sr_arena *arena = suite->arena;
    const char *real_path = sr_path_resolve(arena, folder);
    sr_strings names = {0};
    if (!real_path || !sr_file_list(arena, folder, &names)) {
        return sr_fail(suite->diagnostics, "cannot look for cases in '%s': %s", folder, strerror(errno));
    }
    if (!sr_map_mark(arena, &suite->searched_folders, real_path) ||
        sr_strings_have(names, "CMakeCache.txt")) {
        return true;
    }
    if (is_case(names)) {
        SR_PUSH(arena, *cases, folder);
        warn_of_misnamed_files(suite, folder, names);
        return check_regular_files(suite, folder, names);
    }
    SR_EACH(name, names) {
        const char *path = sr_path_join(arena, folder, *name);
        if (**name != '.' && sr_file_is_directory(path)) {
            SR_PUSH(arena, *queue, path);
        }
    }
    return true;
}

bool sr_suite_discover(sr_suite *suite, const char *folder) {
    size_t searched_before = suite->searched_folders.entries.count;
    sr_strings queue = {0};
    sr_strings cases = {0};
    SR_PUSH(suite->arena, queue, folder);
    for (size_t next = 0; next < queue.count; next++) {
        if (!search_folder(suite, queue.items[next], &queue, &cases)) {
            return false;
        }
    }
    sr_strings_sort_unique(&cases);
    SR_EACH(path, cases) {
        SR_PUSH(suite->arena, suite->cases, (sr_case){.folder = *path, .searched = folder});
    }
    /* A folder that is named twice yields nothing the second time, and that is no error. */
    bool is_new_folder = suite->searched_folders.entries.count > searched_before;
    if (cases.count == 0 && is_new_folder) {
        sr_fail(suite->diagnostics,
                "there is no case in '%s'; a case is a folder with a model.json or a CMakeLists.txt", folder);
    }
    return true;
}
