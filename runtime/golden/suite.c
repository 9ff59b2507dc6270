/* The list of cases, and sums over it. */
#include <errno.h>
#include <string.h>

#include "lang/domain/value.h"
#include "lang/support/file.h"
#include "runtime/golden/golden.h"

/* A folder with a golden but no input is a case too, so that it fails and is not silently left out. */
static bool is_case(sr_strings names) {
    return sr_strings_have(names, "model.json") || sr_strings_have(names, "CMakeLists.txt") ||
           sr_strings_have(names, "expected.txt");
}

/* A pipe among a case's files says nothing about the rules, so it stops the run and is no failed case.
   The check cannot be left to reading, since CMake reads CMakeLists.txt, and model.json counts as named. */
static bool has_regular_files(sr_suite *suite, const char *folder, sr_strings names) {
    bool regular = true;
    SR_EACH(name, names) {
        bool is_read = sr_value_in_list(*name, "model.json;CMakeLists.txt;options;expected.txt") ||
                       sr_text_like(*name, "[!.]*.rules");
        const char *path = sr_path_join(suite->arena, folder, *name);
        if (is_read && sr_file_is_special(path)) {
            regular = sr_fail(suite->diagnostics, "cannot read '%s': %s", path,
                              sr_file_strerror(SR_FILE_NOT_REGULAR));
        }
    }
    return regular;
}

/* Breadth first, and never twice through one folder, whatever links there are. */
bool sr_suite_find(sr_suite *suite, const char *folder) {
    sr_arena *arena = suite->arena;
    sr_strings waiting = {0};
    sr_strings found = {0};

    SR_PUSH(arena, waiting, folder);
    for (size_t next = 0; next < waiting.count; next++) {
        const char *path = waiting.items[next];
        const char *real_path = sr_path_resolve(arena, path);
        sr_strings names = {0};
        if (!real_path || !sr_file_list(arena, path, &names)) {
            return sr_fail(suite->diagnostics, "cannot look for cases in '%s': %s", path, strerror(errno));
        }
        if (!sr_map_mark(arena, &suite->folders, real_path) || sr_strings_have(names, "CMakeCache.txt")) {
            continue;
        }
        if (is_case(names)) {
            if (!has_regular_files(suite, path, names)) {
                return false;
            }
            SR_PUSH(arena, found, path);
            continue;
        }
        SR_EACH(name, names) {
            if (**name != '.' && sr_file_is_directory(sr_path_join(arena, path, *name))) {
                SR_PUSH(arena, waiting, sr_path_join(arena, path, *name));
            }
        }
    }
    sr_strings_sort_unique(&found);
    SR_EACH(path, found) {
        SR_PUSH(arena, suite->cases, (sr_case){.folder = *path});
    }
    return true;
}

sr_strings sr_suite_unfired(const sr_suite *suite) {
    sr_strings unfired = {0};
    SR_EACH(entry, suite->rules.entries) {
        const sr_rule_use *use = entry->value;
        if (!use->fired) {
            SR_PUSH(suite->arena, unfired, use->description);
        }
    }
    return unfired;
}

size_t sr_suite_failures(const sr_suite *suite) {
    size_t failures = 0;
    SR_EACH(test, suite->cases) {
        failures += test->outcome == SR_CASE_FAILED;
    }
    return failures;
}
