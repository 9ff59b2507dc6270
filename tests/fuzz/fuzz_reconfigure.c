/* What a reconfigure reads of CMake's: the input is taken for a trace, for build files and for a preset's
 * listing. */
#include <stdlib.h>

#include "runtime/cmake/transaction/commands.h"
#include "runtime/cmake/transaction/writes.h"
#include "runtime/cmake/tree/layout.h"
#include "runtime/cmake/tree/preset.h"
#include "tests/fuzz/fuzz.h"

static void read_as_trace(sr_arena *arena, char *text, size_t size) {
    FILE *stream = fmemopen(text, size, "r");
    if (!stream) {
        return;
    }
    sr_writes writes = {0};
    sr_writes_read(arena, stream, (sr_trace_context){"/s", "/b", sr_text_split(arena, "Debug", " ")},
                   &writes);
    fclose(stream);
    SR_EACH(write, writes) {
        if (write->path[0] != '/') {
            abort();
        }
    }
}

static sr_build_commands read_as_build_files(sr_arena *arena, const char *text) {
    static const char *const names[] = {"build.ninja", "flags.make", "build.make", "link.txt",
                                        "TargetDirectories.txt"};
    sr_build_commands commands = {0};
    for (size_t i = 0; i < SR_COUNT(names); i++) {
        sr_build_commands_add(arena, &commands, names[i], sr_text_copy(arena, text));
    }
    return commands;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    sr_arena arena = {0};
    char *text = sr_text_slice(&arena, (const char *)data, size);
    read_as_trace(&arena, text, size);
    sr_writes_are_possible(text);
    sr_layout_ninja_inputs(&arena, text);
    sr_preset_parse_environment(&arena, text);

    sr_build_commands first = read_as_build_files(&arena, text);
    sr_build_commands same = read_as_build_files(&arena, text);
    sr_build_commands other = read_as_build_files(&arena, sr_text_replace(&arena, text, "1", "2"));
    if (sr_build_commands_difference(&arena, &first, &same, NULL)) {
        abort();
    }
    sr_build_commands_difference(&arena, &first, &other, &same);
    sr_arena_free(&arena);
    return 0;
}
