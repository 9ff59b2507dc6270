/* Where installations are. */
#include <stdlib.h>

#include "lang/support/file.h"
#include "runtime/scorep/state.h"

static const char config_name[] = "scorep-config";

static const char *config_in(sr_arena *arena, const char *directory) {
    const char *path = sr_path_join(arena, directory, config_name);
    return sr_file_exists(path) ? path : NULL;
}

const char *sr_scorep_locate(sr_arena *arena, const char *place) {
    const char *resolved = sr_path_resolve(arena, place);
    if (!resolved) {
        return NULL;
    }
    const char *directory = sr_file_is_directory(resolved) ? resolved : sr_path_parent(arena, resolved);
    const char *path = config_in(arena, sr_path_join(arena, resolved, "bin"));
    path = path ? path : config_in(arena, directory);
    /* Follow a link from a shared bin folder, unless the program could tell the difference by its name. */
    const char *target = path ? sr_path_resolve(arena, path) : NULL;
    return target && sr_text_equal(sr_path_name(target), config_name) ? target : path;
}

typedef enum { ROOTS, PREFIXES, PROGRAM_FOLDERS } list_kind;

typedef struct {
    sr_diagnostics *diagnostics;
    sr_strings prefixes;
    sr_map seen;
} search;

static void search_list(search *found, const char *variable, list_kind kind) {
    sr_arena *arena = found->diagnostics->arena;
    sr_strings places = sr_text_split(arena, getenv(variable), kind == PROGRAM_FOLDERS ? ":" : ":;");
    SR_EACH(place, places) {
        bool skipped = kind == PROGRAM_FOLDERS && !config_in(arena, *place);
        const char *config = skipped ? NULL : sr_scorep_locate(arena, *place);
        if (config && sr_map_mark(arena, &found->seen, config)) {
            const char *folder = sr_path_parent(arena, config);
            bool is_bin = sr_text_equal(sr_path_name(folder), "bin");
            SR_PUSH(arena, found->prefixes, is_bin ? sr_path_parent(arena, folder) : folder);
        } else if (!config && kind == ROOTS) {
            sr_diagnose(found->diagnostics, SR_WARNING, "%s names '%s', which has no bin/%s", variable,
                        *place, config_name);
        }
    }
}

sr_strings sr_installation_search(sr_diagnostics *diagnostics) {
    search found = {.diagnostics = diagnostics};
    search_list(&found, "ScoreP_ROOT", ROOTS);
    search_list(&found, "SCOREP_ROOT", ROOTS);
    search_list(&found, "CMAKE_PREFIX_PATH", PREFIXES);
    search_list(&found, "PATH", PROGRAM_FOLDERS);
    return found.prefixes;
}
