/* A generator expression, which is also the property SELF of the one target, t. */
#include <stdlib.h>
#include <string.h>

#include "runtime/cmake/genex/genex.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, size ? (const char *)data : "", size);
    sr_recorded_directory directory = {.source = "/"};
    sr_recorded_target target = {.name = "t", .directory = &directory, .imported = true};
    sr_recording recording = {.platform = "Linux"};
    sr_map_set(&arena, &target.properties, "SELF", text);
    sr_map_set(&arena, &target.properties, "INTERFACE_LINK_LIBRARIES", text);
    sr_map_set(&arena, &recording.global_targets, "t", &target);
    sr_map_set(&arena, &recording.compilers, "C",
               &(sr_recorded_compiler){.identity = {"GNU", "12.2", "/bin/cc"}});
    sr_genex_context context = {.arena = &arena,
                                .recording = &recording,
                                .config = "Debug",
                                .directory = &directory,
                                .owner = &target};
    /* Half of all inputs are evaluated for a known consumer. */
    if (size % 2) {
        context.consumer = &target;
        context.language = "C";
    }
    sr_strings elements = sr_genex_split(&arena, text);
    SR_EACH(element, elements) {
        if (!**element || !sr_genex_evaluate(&context, *element) || context.depth != 0) {
            abort();
        }
    }
    sr_arena_free(&arena);
    return 0;
}
