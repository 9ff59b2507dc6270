#include "runtime/cmake/import/external.h"

#include "lang/support/path.h"
#include "runtime/cmake/tree/path.h"

/* Returns the folder's absolute path with a final "/". One folder lies in another, or is the same, exactly if
   this spelling of it starts with the other's. */
static const char *as_prefix(sr_arena *arena, const char *top, const char *folder) {
    return sr_path_join(arena, sr_path_collapse(arena, top, folder), "");
}

static bool starts_with_any(const char *text, sr_strings prefixes) {
    SR_EACH(prefix, prefixes) {
        if (sr_text_starts(text, *prefix)) {
            return true;
        }
    }
    return false;
}

const bool *sr_external_directories(sr_arena *arena, const sr_recording *recording,
                                    const sr_configuration *configuration) {
    const char *top = as_prefix(arena, "/", recording->directories.items[0]->source);
    sr_strings candidates = {0};
    sr_strings_append(arena, &candidates, recording->fetched_folders);
    SR_PUSH(arena, candidates, configuration->folder);
    /* A folder that holds the whole project does not count. That is so in a build in the source directory,
       and in a project of tests or examples that fetches its own parent. */
    sr_strings foreign_folders = {0};
    SR_EACH(candidate, candidates) {
        const char *folder = as_prefix(arena, top, *candidate);
        if (!sr_text_starts(top, folder)) {
            SR_PUSH(arena, foreign_folders, folder);
        }
    }
    bool *external = SR_NEW_ARRAY(arena, bool, recording->directories.count);
    SR_EACH(directory, recording->directories) {
        const char *folder = as_prefix(arena, top, (*directory)->source);
        external[(*directory)->index] =
            !sr_text_starts(folder, top) || starts_with_any(folder, foreign_folders);
    }
    return external;
}
