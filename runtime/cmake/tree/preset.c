#include "runtime/cmake/tree/preset.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/output.h"
#include "runtime/system/process.h"

enum { LARGEST_PRESET_FILE = 16 << 20 };

/* After a heading, each variable is printed as `  NAME="VALUE"` with nothing escaped, and an empty line ends
   the list. A value may hold quotes and line ends, so it ends only where the next entry or that line starts.
 */
sr_strings sr_preset_parse_environment(sr_arena *arena, const char *output) {
    static const char heading[] = "Preset environment variables:\n\n";
    sr_strings variables = {0};
    const char *at = strstr(output, heading);
    if (!at) {
        return variables;
    }
    at += strlen(heading);
    const char *list_end = strstr(at, "\"\n\n");
    while (list_end && at < list_end && sr_text_starts(at, "  ")) {
        const char *name = at + strlen("  ");
        const char *equals = strstr(name, "=\"");
        if (!equals || equals + 1 >= list_end) {
            break;
        }
        const char *value = equals + strlen("=\"");
        const char *end = strstr(value, "\"\n  ");
        if (!end || end > list_end) {
            end = list_end;
        }
        SR_PUSH(arena, variables,
                sr_text_format(arena, "%.*s=%.*s", (int)(equals - name), name, (int)(end - value), value));
        at = end + strlen("\"\n");
    }
    return variables;
}

const char *sr_preset_add_environment(sr_tree *tree, const char *cmake, sr_strings *environment) {
    sr_arena *arena = tree->arena;
    const char *name = tree->preset;
    if (!name) {
        return NULL;
    }
    /* With -N, CMake only shows the preset. Recent releases show it only when they are verbose. */
    const char *words[] = {cmake, sr_text_format(arena, "--preset=%s", name),
                           "-N",  "--log-level=VERBOSE",
                           "-S",  tree->source_directory,
                           "-B",  tree->build_directory};
    sr_command command = {.arguments = {.items = words, .count = SR_COUNT(words)}};
    sr_outcome outcome = sr_process_run(arena, &command);
    if (outcome.problem && tree->preset_is_remembered) {
        tree->preset = NULL;
        return NULL;
    }
    if (outcome.problem) {
        const char *said = sr_text_format(arena, "%s%s", outcome.errors, outcome.output);
        return sr_text_format(arena, "cannot use the preset '%s': CMake %s%s", name, outcome.problem,
                              sr_output_errors(arena, said));
    }
    sr_strings_append(arena, environment, sr_preset_parse_environment(arena, outcome.output));
    return NULL;
}

bool sr_preset_may_set_environment(const sr_tree *tree) {
    static const char *const names[] = {"CMakePresets.json", "CMakeUserPresets.json"};
    for (size_t i = 0; i < SR_COUNT(names); i++) {
        const char *path = sr_path_join(tree->arena, tree->source_directory, names[i]);
        const char *text = sr_file_read(tree->arena, path, LARGEST_PRESET_FILE, NULL);
        if (text && (strstr(text, "\"environment\"") || strstr(text, "\"include\""))) {
            return true;
        }
    }
    return false;
}
